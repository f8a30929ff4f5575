package history

import (
	"slices"
	"sort"
	"time"
)

// An item is something kept from one time.
type item[T any] interface {
	time() time.Duration
	// size is the bytes that it does not share with the next, which is zero for the last.
	size(next T) int
}

// A series is items in order of time, thinned out to fit its room.
type series[T item[T]] struct {
	items []T
	sizes []int
	used  int
	room  int
}

// add appends an item, and keeps only one from before the horizon.
func (s *series[T]) add(newest T, horizon time.Duration) {
	s.items, s.sizes = append(s.items, newest), append(s.sizes, 0)
	s.measure(len(s.items) - 2)
	s.measure(len(s.items) - 1)
	for len(s.items) > 1 && s.items[1].time() <= horizon {
		s.dropOldest()
	}
	for s.used > s.room {
		i := s.leastMissed()
		s.remove(i, i+1)
	}
}

// leastMissed picks the item whose going leaves the shortest gap for its age,
// since most rewinds are short. The first and the last go only when no other can.
func (s *series[T]) leastMissed() (best int) {
	const halfWorth = 30 * time.Second // the age at which a gap may be twice as long
	now, least := s.items[len(s.items)-1].time(), time.Duration(0)
	for i := 1; i < len(s.items)-1; i++ {
		age := min(now-s.items[i].time(), Reach)
		gap := (s.items[i+1].time() - s.items[i-1].time()) / ((halfWorth + age) / time.Second)
		if best == 0 || gap < least {
			best, least = i, gap
		}
	}
	return best
}

// upTo counts the items that are no later than t.
func (s *series[T]) upTo(t time.Duration) int {
	return sort.Search(len(s.items), func(i int) bool { return s.items[i].time() > t })
}

func (s *series[T]) cut(t time.Duration) { s.remove(s.upTo(t), len(s.items)) }

func (s *series[T]) dropOldest() { s.remove(0, min(1, len(s.items))) }

func (s *series[T]) remove(from, to int) {
	for _, size := range s.sizes[from:to] {
		s.used -= size
	}
	s.items, s.sizes = slices.Delete(s.items, from, to), slices.Delete(s.sizes, from, to)
	s.measure(from - 1)
}

// measure follows a change of what comes after item i.
func (s *series[T]) measure(i int) {
	if i < 0 {
		return
	}
	var next T
	if i+1 < len(s.items) {
		next = s.items[i+1]
	}
	size := s.items[i].size(next)
	s.used, s.sizes[i] = s.used+size-s.sizes[i], size
}
