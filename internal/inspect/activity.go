package inspect

import (
	"maps"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// An activity is one kind of thing that a player would notice a program doing.
type activity struct {
	changes counter
	bursts  [len(pauses)]bursts

	lastChange time.Duration

	newStates timeline                 // its states are what is on the screen
	lastSeen  map[uint64]time.Duration // of those states
	// A picture comes back soon if it is drawn again, and late if the program goes round a cycle.
	fresh, redrawn, cycled int
}

// A counter is a timeline whose states are 1, 2, 3 and so on.
type counter struct {
	timeline
	count uint64
}

func (c *counter) step(now time.Duration) {
	if c.count++; c.keeps(c.count) {
		c.add(c.count, now)
	}
}

// bursts counts the runs of changes that follow a pause. Most often, those are frames.
type bursts struct {
	counter
	paused time.Duration
}

// These are in instructions, so that a program which follows the CPU looks the same
// on every machine. There are several pauses because a step in drawing can be close to any one.
var pauses = [...]clock.Picos{1000, 3000, 9000}

const longestFrame = 400_000

func (a *activity) change(now time.Duration, instruction clock.Picos) {
	gap := now - a.lastChange
	for i := 0; i < len(pauses) && clock.PicosOf(gap) >= pauses[i]*instruction && a.changes.count > 0; i++ {
		a.bursts[i].step(now)
		a.bursts[i].paused += gap
	}
	a.lastChange = now
	a.changes.step(now)
}

// show notes that the screen is in a state which the timeline of new states keeps.
func (a *activity) show(state uint64, now time.Duration, instruction clock.Picos) {
	if a.lastSeen == nil {
		a.lastSeen = map[uint64]time.Duration{}
	}
	last, seen := a.lastSeen[state]
	a.lastSeen[state] = now
	switch {
	case seen && clock.PicosOf(now-last) <= longestFrame*instruction:
		a.redrawn++
	case seen:
		a.cycled++
	default:
		if a.fresh++; a.newStates.add(state, now) {
			maps.DeleteFunc(a.lastSeen, func(state uint64, _ time.Duration) bool { return !a.newStates.keeps(state) })
		}
	}
}

// bursty reports whether pauses of some length take a good part of the time.
func (a *activity) bursty(length int) bool {
	return len(a.changes.marks) > 0 && a.bursts[length].paused > (a.lastChange-a.changes.marks[0].at)/4
}

// compare returns how many times as fast the program went in b as in a, by the best measure that both runs allow.
//
// A program that moves by elapsed time may draw one picture as often as the CPU
// allows, so new pictures come first. They mislead once a cycle has used them up.
func (a *activity) compare(b *activity) (float64, bool) {
	const lasting, manyMoments, fewMoments = time.Second / 2, 8, 3
	if 2*b.cycled <= b.redrawn {
		counted := sameCounts(&a.newStates, &b.newStates)
		measures := [][]milestone{sameStates(&a.newStates, &b.newStates)}
		if 2*b.redrawn > b.fresh {
			measures = append(measures, counted)
		}
		for _, pairs := range measures {
			if ratio, ok := speedup(pairs, manyMoments); ok && span(pairs) >= max(lasting, span(counted)/3) {
				return ratio, true
			}
		}
	}
	var ratios []float64
	for i := range pauses {
		if ratio, ok := speedup(sameStates(&a.bursts[i].timeline, &b.bursts[i].timeline), fewMoments); ok && a.bursty(i) && b.bursty(i) {
			ratios = append(ratios, ratio)
		}
	}
	if ratio, ok := speedup(sameStates(&a.changes.timeline, &b.changes.timeline), fewMoments); ok && len(ratios)%2 == 0 {
		ratios = append(ratios, ratio) // it is the least trusted, and only breaks a tie
	}
	return median(ratios)
}

func median(values []float64) (float64, bool) {
	if len(values) == 0 {
		return 0, false
	}
	slices.Sort(values)
	return values[len(values)/2], true
}
