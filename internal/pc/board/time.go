package board

import (
	"sync/atomic"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A timeline is the board's sense of time. The present is base plus the CPU's
// Elapsed, and the CPU's Deadline is the next moment that needs a look: a
// device's event or the host's limit. Until then, passing time is one addition.
type timeline struct {
	base    time.Duration
	limit   time.Duration
	asleep  time.Duration // time halted or asleep, but for a doze in progress
	dozing  bool
	dozedAt time.Duration
	beats   atomic.Uint64
}

// longestStretch keeps Elapsed, which is in picoseconds, far from overflow.
const longestStretch = time.Second

// Now returns the time since power-on.
func (b *Board) Now() time.Duration { return b.base + b.CPU.Elapsed.Duration() }

// SetLimit sets when the board next pauses.
func (b *Board) SetLimit(t time.Duration) { b.limit = t }

// Beats grows for as long as emulated time passes. Any goroutine may call it.
func (b *Board) Beats() uint64 { return b.beats.Load() }

// IdleTime returns how long the CPU has been halted or asleep in all.
func (b *Board) IdleTime() time.Duration {
	if b.dozing {
		return b.asleep + b.Now() - b.dozedAt
	}
	return b.asleep
}

// sync brings the devices up to the present.
func (b *Board) sync() {
	now := b.Now()
	b.syncTimer(now)
	b.syncKeyboard(now)
	b.CPU.INTR = b.pic.Pending()
}

// settle is what happens at a deadline: the devices catch up, the host has its
// turn if that is due, and the next deadline is set.
func (b *Board) settle() {
	b.beats.Add(1)
	b.base = b.Now()
	b.CPU.Elapsed %= clock.Nanosecond
	b.sync()
	for b.base >= b.limit {
		b.host.Pause()
		b.sync()
	}
	b.CPU.Deadline = b.deadlineFor(b.nextEvent())
}

// nextEvent returns when a device next does something unprompted, or the limit if that is sooner.
func (b *Board) nextEvent() time.Duration {
	return min(b.limit, b.timer.nextRiseAt, b.keyboard.nextByte, b.keyboard.nextRepeat)
}

func (b *Board) deadlineFor(t time.Duration) clock.Picos {
	return clock.PicosOf(min(t-b.base, longestStretch))
}

// devicesChanged follows a port access that may have brought an event or an interrupt nearer.
func (b *Board) devicesChanged() {
	b.CPU.INTR = b.pic.Pending()
	b.CPU.Deadline = min(b.CPU.Deadline, b.deadlineFor(b.nextEvent()))
}

// Work passes the time that Go code would have cost. Interrupts are served as
// they come, and the time that they take is added.
func (b *Board) Work(cost clock.Picos) {
	cpu := b.CPU
	for {
		if cpu.INTR {
			b.serve()
		}
		room := cpu.Deadline - cpu.Elapsed
		if cost < room {
			cpu.Elapsed += cost
			return
		}
		if room > 0 {
			cpu.Elapsed += room
			cost -= room
		}
		b.settle()
	}
}

// WorkFor is Work for a cost of any length.
func (b *Board) WorkFor(d time.Duration) {
	for ; d > time.Hour; d -= time.Hour {
		b.Work(clock.PicosOf(time.Hour))
	}
	b.Work(clock.PicosOf(max(d, 0)))
}

// Halt idles until an interrupt has been served.
func (b *Board) Halt() {
	b.doze(clock.Never)
	b.serve()
}

// Sleep idles until t, serving interrupts meanwhile.
func (b *Board) Sleep(t time.Duration) {
	for b.Now() < t {
		b.doze(t)
		b.serve()
	}
}

// Spin is Sleep for a loop that polls: the CPU counts as busy.
func (b *Board) Spin(t time.Duration) {
	for b.Now() < t {
		b.wait(t)
		b.serve()
	}
}

// wait lets time pass until t, or until the CPU could take an interrupt.
func (b *Board) wait(t time.Duration) {
	cpu := b.CPU
	if cpu.INTR {
		b.sync() // the request may have been withdrawn
	}
	for b.Now() < t && !b.interruptDue() {
		cpu.Elapsed = max(cpu.Elapsed, min(cpu.Deadline, b.deadlineFor(t)))
		if cpu.Elapsed >= cpu.Deadline {
			b.settle()
		}
	}
}

// doze is wait with the CPU idle.
func (b *Board) doze(t time.Duration) {
	b.dozing, b.dozedAt = true, b.Now()
	b.wait(t)
	b.asleep, b.dozing = b.IdleTime(), false
}

func (b *Board) interruptDue() bool { return b.CPU.INTR && b.CPU.Flags()&x86.FlagIF != 0 }
