package board

import (
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// An Observer is told what x86 code does, and must change nothing. Any of its functions
// may be nil. It does not hear of the laps of a waiting loop that are skipped.
type Observer struct {
	// In comes before a port is read, and Out after one is written.
	In  func(port uint16)
	Out func(port uint16, v byte)
	// Draw comes before a byte of video memory is written. It makes drawing slower.
	Draw func(addr uint32, v byte)
	// Trap comes before the Go routine at a linear address runs.
	Trap func(addr uint32)
	// Interrupt comes before the CPU takes a hardware interrupt.
	Interrupt func()
	// Visit comes before each instruction that Watch or SetFrameMark names.
	Visit func(addr uint32)
}

// Observe sets the board's observer. What that hears does not depend on where the host paused before.
func (b *Board) Observe(o Observer) { b.observer, b.idle, b.skippedTime = o, idle{}, 0 }

// Watch chooses the instructions that the observer is told of, in place of the frame's mark.
func (b *Board) Watch(w x86.Watch) { b.CPU.SetWatch(b.Memory, w) }

func (u *bus) Visit(addr uint32) {
	if addr == uint32(u.frames.Mark) {
		(*Board)(u).endFrame()
	}
	if u.observer.Visit != nil {
		u.observer.Visit(addr)
	}
}

// SetCrystal gives the timer an input that no PC had, from now on, to see what follows it.
func (b *Board) SetCrystal(rate clock.Rate) {
	b.catchUp()
	t := b.timer
	t.input = rate
	shift := t.pulsesBy(b.Now()) - t.done
	t.done, t.lastRise = t.done+shift, t.lastRise+shift
	b.timerChanged()
	b.refreshChanged()
	b.devicesChanged()
}
