package frames

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
)

// acts lists when a program did each thing that a frame may do, from the board's account.
// What its interrupt handlers do is left out.
type acts struct {
	board *board.Board
	acted bool // since this was last cleared

	writes     []time.Duration // to the screen
	overwrites []overwrite
	polls      []time.Duration // looks for input
	waits      []board.Wait
	pauses     []time.Duration // the end of each wait that follows a write
	delays     []time.Duration // the end of each long loop that did nothing else
	drawers    []board.Handling

	places  []place
	strokes int
	ink     int64 // how many more places are lit than at the start
	changed time.Duration
}

// A place is the latest write to a place on the screen.
type place struct {
	at   time.Duration
	bits uint32 // that it changed
}

// An overwrite is a write to a place that was last written some time before.
type overwrite struct{ at, age time.Duration }

// instructions returns how long so many ordinary ones take.
func (a *acts) instructions(n clock.Picos) time.Duration {
	return (n * a.board.Model().Instruction).Duration()
}

func last[T any](list []T) (v T) {
	if len(list) > 0 {
		return list[len(list)-1]
	}
	return v
}

func (a *acts) draw(s board.Stroke) {
	a.strokes++
	if a.board.InHandler() {
		return
	}
	latest := &a.places[s.Place+board.Place(s.Plane)*board.Places]
	now, bits, was := a.board.Now(), s.Before^s.After, *latest
	*latest, a.acted = place{now, bits}, true
	if last(a.writes) != now {
		a.writes = append(a.writes, now)
	}
	switch {
	case bits == 0:
	case s.Before == 0:
		a.ink, a.changed = a.ink+1, now
	case s.After == 0:
		a.ink, a.changed = a.ink-1, now
	default:
		a.changed = now
	}
	if otherPixels := bits != 0 && was.bits != 0 && bits&was.bits == 0; was.at == 0 || was.at == now || otherPixels {
		return
	}
	// One stands for its neighbours of about the same age.
	o := overwrite{now, now - was.at}
	for _, near := range a.overwrites[max(len(a.overwrites)-2, 0):] {
		if o.at-near.at < o.age/16 && (o.age-near.age).Abs() < o.age/16 {
			return
		}
	}
	a.overwrites = append(a.overwrites, o)
}

func (a *acts) look(cause board.Cause) {
	const oneLook = 50 // instructions, in which a program may try the keyboard, the mouse and the joystick
	if cause != board.ForInput || a.board.InHandler() {
		return
	}
	a.acted = true
	if now := a.board.Now(); len(a.polls) > 0 && now-last(a.polls) < a.instructions(oneLook) {
		a.polls[len(a.polls)-1] = now
	} else {
		a.polls = append(a.polls, now)
	}
}

func (a *acts) wait(w board.Wait) {
	if w.For == board.ForLine || a.board.InHandler() {
		return
	}
	a.waits = append(a.waits, w)
	if len(a.pauses) == 0 || len(between(a.writes, last(a.pauses), w.From+1)) > 0 {
		a.pauses = append(a.pauses, w.To)
	}
}

// between returns those of some ordered times that are from one time up to another.
func between(times []time.Duration, from, to time.Duration) []time.Duration {
	i, _ := slices.BinarySearch(times, from)
	j, _ := slices.BinarySearch(times[i:], to)
	return times[i : i+j]
}

// waited returns how much of a span was spent waiting.
func (a *acts) waited(from, to time.Duration) (total time.Duration) {
	i, _ := slices.BinarySearchFunc(a.waits, from, func(w board.Wait, t time.Duration) int { return int(min(max(w.To-t, -1), 1)) })
	for ; i < len(a.waits) && a.waits[i].From < to; i++ {
		total += min(a.waits[i].To, to) - max(a.waits[i].From, from)
	}
	return total
}

// redraws reports whether a lap wrote over something that an earlier one had drawn, and that had been there for some time.
func (a *acts) redraws(this, earlier lap, age time.Duration) bool {
	i, _ := slices.BinarySearchFunc(a.overwrites, this.from, func(o overwrite, t time.Duration) int { return int(min(max(o.at-t, -1), 1)) })
	for ; i < len(a.overwrites) && a.overwrites[i].at < this.to; i++ {
		if o := a.overwrites[i]; o.age >= age && o.at-o.age >= earlier.from && o.at-o.age < earlier.to {
			return true
		}
	}
	return false
}
