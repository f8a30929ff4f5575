package board

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A timeline is the board's sense of time. The present is base plus the CPU's
// Elapsed, and the CPU's Deadline is the next moment that needs a look: a
// device's event or the host's limit. Until then, passing time is one addition.
type timeline struct {
	base   time.Duration
	limit  time.Duration
	paused bool          // the limit has been reached
	halted time.Duration // in all
}

// longestStretch keeps Elapsed, which is in picoseconds, far from overflow.
const longestStretch = time.Second

// Now returns the time since power-on.
func (b *Board) Now() time.Duration { return b.base + b.CPU.Elapsed.Duration() }

// SetLimit sets when the board next pauses.
func (b *Board) SetLimit(t time.Duration) { b.limit = t }

// Heartbeat grows for as long as emulated time passes. Any goroutine may call it.
func (b *Board) Heartbeat() uint64 { return b.heartbeat.Load() }

// IdleTime returns how long the CPU has been halted or asleep in all.
func (b *Board) IdleTime() time.Duration { return b.halted }

// catchUp brings the devices up to the present.
func (b *Board) catchUp() {
	now := b.Now()
	for _, d := range b.clocked {
		d.CatchUp(b, now)
	}
	b.CPU.INTR = b.pic.Pending()
}

// reschedule is what happens at a deadline: the devices catch up, and either the
// host's turn has come or the next deadline is set.
func (b *Board) reschedule() {
	b.heartbeat.Add(1)
	b.base = b.Now()
	b.CPU.Elapsed %= clock.Nanosecond
	b.catchUp()
	b.paused = b.base >= b.limit
	b.CPU.Deadline = b.deadlineFor(b.nextEvent())
}

// nextEvent returns when a device next does something unprompted, or the limit if that is sooner.
func (b *Board) nextEvent() time.Duration {
	next := b.limit
	for _, d := range b.clocked {
		next = min(next, d.NextEvent())
	}
	return next
}

func (b *Board) deadlineFor(t time.Duration) clock.Picos {
	return clock.PicosOf(min(t-b.base, longestStretch))
}

// devicesChanged follows a port access that may have brought an event or an interrupt nearer.
func (b *Board) devicesChanged() {
	b.CPU.INTR = b.pic.Pending()
	b.CPU.Deadline = min(b.CPU.Deadline, b.deadlineFor(b.nextEvent()))
}

// pass lets time pass until t, or until the CPU could take an interrupt. It
// reports false if the limit came first.
func (b *Board) pass(t time.Duration) (over bool) {
	for cpu := b.CPU; !b.waitIsOver(t); {
		if cpu.Elapsed = max(cpu.Elapsed, min(cpu.Deadline, b.deadlineFor(t))); cpu.Elapsed >= cpu.Deadline {
			if b.reschedule(); b.paused {
				return false
			}
		}
	}
	return true
}

// passHalted is pass with the CPU idle.
func (b *Board) passHalted(t time.Duration) (over bool) {
	from := b.Now()
	over = b.pass(t)
	b.halted += b.Now() - from
	if b.account != nil {
		b.account.halted(from)
	}
	return over
}

func (b *Board) waitIsOver(t time.Duration) bool {
	if b.CPU.INTR {
		b.catchUp() // the request may have been withdrawn
	}
	return b.Now() >= t || b.interruptDue()
}

func (b *Board) interruptDue() bool { return b.CPU.INTR && b.CPU.Flags()&x86.FlagIF != 0 }
