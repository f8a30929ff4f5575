// Package pacing is for writing a pacing method: the loop that decides when each
// of a game's frames starts, and how much game time it stands for.
//
// A method is a few lines on a [Pacer]. This one draws whenever its clock moves:
//
//	func elapsed(p *pacing.Pacer) error {
//		for old := p.Read(); ; {
//			now := p.Next(old)
//			if !p.Frame(p.Between(old, now)) {
//				return nil
//			}
//			old = now
//		}
//	}
//
// The methods that "retro list" names are written against this package too, so
// any of them can be copied from the lab's report and changed. Package runtime/lab
// races yours beside them.
package pacing

import (
	"time"

	"github.com/retro/retro/internal/game/handle"
)

// A Method is one way to pace a game. Fields may be added, so name the ones that you set.
type Method struct {
	// Name is what --pacing takes: small letters, digits and dashes.
	Name string
	// About says what it does, in words that follow the name: "never waits".
	About string
	// Clock is the clock that it reads unless --clock names another: one from
	// "retro list clocks". Leave it empty if Loop reads none.
	Clock string
	// Loop runs frames until Frame or Draw returns false, and then returns nil. An error ends
	// the game. Loop starts afresh for each of a game's Frames loops, and may be running on
	// several machines at once, so it must keep its state in local variables.
	Loop func(*Pacer) error
	// Period, if set, returns how long a frame's work may last before the frame counts as late.
	Period func(*Pacer) time.Duration
}

// A Pacer is a method's hold on one emulated PC and the game on it. Time passes only
// inside its calls. The runtime makes it: the zero value is of no use.
type Pacer struct{ state }

type state = handle.Of[driver]

// A driver does a Pacer's work.
type driver interface {
	Update(time.Duration)
	Draw(float64) bool
	DesignStep() time.Duration
	PixelsPerSecond() int
	Read() Reading
	Next(Reading) Reading
	After(Reading, time.Duration) Reading
	Between(old, now Reading) time.Duration
	Resolution() time.Duration
	Now() time.Duration
	SleepUntil(time.Duration)
	WaitRetrace()
	RefreshPeriod() time.Duration
	Delay(int)
	LoopsPerTick() int
	CalibratedDelay(int)
}

func (p *Pacer) driver() driver { return handle.Value(p.state) }

// Frame moves the game on by a step of game time, and draws it. It reports whether
// the game wants another frame. It is Update(step) and then Draw(1).
func (p *Pacer) Frame(step time.Duration) bool {
	p.Update(step)
	return p.Draw(1)
}

// Update moves the game on by a step without drawing it, which takes no time. A game
// sees the updates of one frame as equal parts of their sum.
func (p *Pacer) Update(step time.Duration) { p.driver().Update(step) }

// Draw draws one frame, a fraction of the way through the last update: 0 shows the
// game as it was before that update, and 1 as it is. All of a frame's work is paid
// for here. It reports whether the game wants another frame.
func (p *Pacer) Draw(fraction float64) bool { return p.driver().Draw(fraction) }

// DesignStep returns the step that the game was designed for: 54.925 ms, unless its
// Config has a divisor.
func (p *Pacer) DesignStep() time.Duration { return p.driver().DesignStep() }

// PixelsPerSecond returns the speed at which the lab's sprite is meant to move.
func (p *Pacer) PixelsPerSecond() int { return p.driver().PixelsPerSecond() }

// A Reading is what the method's clock showed.
type Reading struct {
	// Time may start again from 0, at midnight or after 49.7 days: subtract with [Pacer.Between].
	Time time.Duration
	// Moves goes up by one each time that the clock moves, however far that is.
	Moves int64
}

// Read reads the method's clock.
func (p *Pacer) Read() Reading { return p.driver().Read() }

// Next idles until the clock has moved since old, and reads it. If it has already, there is no wait.
func (p *Pacer) Next(old Reading) Reading { return p.driver().Next(old) }

// After idles until the clock shows that d or more has passed since old, and reads it.
func (p *Pacer) After(old Reading, d time.Duration) Reading { return p.driver().After(old, d) }

// Between returns the time from one reading to a later one, even if the clock wrapped in between.
func (p *Pacer) Between(old, now Reading) time.Duration { return p.driver().Between(old, now) }

// Resolution returns the usual time between two moves of the clock.
func (p *Pacer) Resolution() time.Duration { return p.driver().Resolution() }

// Now returns the true time since power-on. No game had such a clock: it is for
// playing the part of an operating system's timer.
func (p *Pacer) Now() time.Duration { return p.driver().Now() }

// SleepUntil idles until [Pacer.Now] reaches t.
func (p *Pacer) SleepUntil(t time.Duration) { p.driver().SleepUntil(t) }

// WaitRetrace keeps the CPU busy until the next vertical retrace begins.
func (p *Pacer) WaitRetrace() { p.driver().WaitRetrace() }

// RefreshPeriod returns the time from one retrace to the next: 14.268 ms, at the VGA's usual 70 Hz.
func (p *Pacer) RefreshPeriod() time.Duration { return p.driver().RefreshPeriod() }

// Delay keeps the CPU busy for so many passes of an empty loop, which costs what LOOP does as x86 code.
func (p *Pacer) Delay(loops int) { p.driver().Delay(loops) }

// A TimedLoop is a delay loop that also watches the BIOS tick, so that it can be timed.
type TimedLoop struct {
	PerTick int // how many of its passes fit between two ticks
	pacer   *Pacer
}

// Calibrate returns the timed loop. The first call on a machine times it, as a program's start-up code would.
func (p *Pacer) Calibrate() TimedLoop { return TimedLoop{p.driver().LoopsPerTick(), p} }

// Delay keeps the CPU busy for so many passes of the loop.
func (l TimedLoop) Delay(loops int) { l.pacer.driver().CalibratedDelay(loops) }
