package guest

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// Status is what the runtime counts about a Go game.
type Status struct {
	Clock int64 // the variable that INT 8 adds one to
	// Divisor is that of the game's ticks, which counter 0 does not hold while a sample plays.
	Divisor clock.Divisor

	Paced        bool          // it uses Frames, so a method is in charge
	Marked       bool          // it marks the frames of a loop of its own
	Period       time.Duration // what a frame's work may last; 0 if the method runs flat out
	Frames, Late int64
	Played, Span time.Duration // game time, and the true time that it took
	Recent       [RecentFrames]Frame

	// Interrupts is the time spent in handlers during Since, which began when
	// the divisor or machine last changed.
	Interrupts, Since time.Duration
}

// RecentFrames is how many frames a Status keeps. Frame n, from 0, is at Recent[n%RecentFrames].
const RecentFrames = 128

// A Frame is one pass of a game's loop. Work is 0 until it is over.
type Frame struct {
	Start, Work, Step time.Duration
	Period            time.Duration // what its work may last; 0 if there is no limit
	Handlers          time.Duration // what interrupts took while it waited to start; those during it are in Work
	First             bool          // of a loop, so the time since the last frame was no method's doing
}

// Counted reports whether the game tells of its frames, so that their figures apply.
func (g *Status) Counted() bool { return g.Paced || g.Marked }

// Starved reports whether interrupts leave the game less than a third of the CPU.
func (g *Status) Starved() bool { return g.Since > 0 && g.Interrupts > g.Since/3*2 }

// Speed returns game time over true time.
func (g *Status) Speed() float64 {
	if g.Span == 0 {
		return 0
	}
	return float64(g.Played) / float64(g.Span)
}

// Status returns the figures now or, once the game is over, as they were at its end.
func (g *Guest) Status() Status {
	if g.final != nil {
		return *g.final
	}
	s := g.frameStatus()
	s.Clock, s.Divisor = g.timer.ticks, g.Divisor()
	s.Interrupts, s.Since = g.board.InterruptTime()-g.timer.interruptsBefore, g.Now()-g.timer.shareFrom
	return s
}

// Finish implements machine.Blocking.
func (g *Guest) Finish() { g.final = new(g.Status()) }
