// Package pacing holds the ways that games have paced themselves, and the
// clocks that they read. A method decides when each frame starts, and what
// step of game time the game believes in.
package pacing

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/clock"
)

// A PC is the machine that a method runs on. Looking at it is free; only Spend,
// the waits and the ports take time.
type PC interface {
	Now() time.Duration
	Spend(instructions int)
	Halt()
	Sleep(until time.Duration)
	Spin(until time.Duration)
	In(port uint16) byte
	Out(port uint16, v byte)

	Divisor() clock.Divisor
	// GameClock gives the INT 8 variable, and the timer pulses that its ticks have spanned.
	GameClock() (ticks, pulses int64)
	BIOSTicks() bios.Ticks
	// BIOSPeriod gives the usual time between moves of that count.
	BIOSPeriod() time.Duration
	NextRetrace() time.Duration
}

// Params are the facts that methods and clocks are built on.
type Params struct {
	Design    time.Duration // the frame that the game was designed for
	Rate      int           // the accumulator's pixels a second
	TimeOfDay time.Duration // at power-on
	Uptime    time.Duration // how long Windows had already been running by then
}

// A Frame runs one frame of the game, and reports whether to go on.
type Frame func(step time.Duration) bool

// A Pacer runs methods on one PC.
type Pacer struct {
	pc PC
	Params
	clock      *Clock
	naive      bool
	latest     int64 // the furthest that the pit clock has read
	loopsPerMS int   // what calibrated-delay measured at start-up
}

// NewPacer returns a Pacer for pc.
func NewPacer(pc PC, params Params) *Pacer { return &Pacer{pc: pc, Params: params} }

// Run calls frame as a choice paces it, until frame returns false or the method fails.
func (p *Pacer) Run(choice Choice, frame Frame) error {
	p.clock, p.naive = choice.clock(), choice.Naive
	return choice.method().loop(p, frame)
}

// Period returns how long a frame's work may last under a choice before
// the frame is late. It is 0 for a method that runs flat out.
func (p *Pacer) Period(choice Choice) time.Duration {
	if period := choice.method().period; period != nil {
		return period(p, choice.clock())
	}
	return 0
}
