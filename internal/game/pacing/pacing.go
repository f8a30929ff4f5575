// Package pacing holds the ways that games have paced themselves, and the
// clocks that they read. A method decides when each frame starts, and what
// step of game time the game believes in. The methods are written against the
// public runtime/pacing, whose calls are carried out here.
package pacing

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
)

// A PC is the machine that a method runs on. Looking at it is free; only Spend,
// the waits and the ports take time.
type PC interface {
	Now() time.Duration
	Spend(instructions int)
	Burn(loop board.Loop, passes int)
	Halt()
	Sleep(until time.Duration)
	Spin(until time.Duration)
	In(port uint16) byte
	Out(port uint16, v byte)

	Divisor() clock.Divisor
	// GameClock gives the INT 8 variable, and the timer pulses that its ticks have spanned.
	GameClock() (ticks, pulses int64)
	// Reload gives the count that counter 0 starts from, and Reloaded the game's pulses when it last did.
	// They differ from the above while a sample has sped the timer up.
	Reload() clock.Divisor
	Reloaded() int64
	BIOSTicks() bios.Ticks
	// BIOSPeriod gives the usual time between moves of that count.
	BIOSPeriod() time.Duration
	// RTCTicks gives the count of the battery clock's periodic interrupts.
	RTCTicks() int64
	NextRetrace() time.Duration
	FramePeriod() time.Duration
}

// Params are the facts that methods and clocks are built on.
type Params struct {
	Design     time.Duration // the frame that the game was designed for
	Rate       int           // the accumulator's pixels a second
	TimeOfDay  time.Duration // at power-on
	Uptime     time.Duration // how long Windows had already been running by then
	DelayLoops int           // in each frame of the delay-loop method; 0 for its own count
}
