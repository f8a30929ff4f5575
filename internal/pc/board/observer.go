package board

import "github.com/retro/retro/internal/pc/clock"

// An Observer is told what x86 code does, from the program's goroutine, and must
// change nothing. It does not hear of the laps of a waiting loop that are skipped.
type Observer interface {
	// In comes before a port is read, and Out after one is written.
	In(port uint16)
	Out(port uint16, v byte)
	// Draw comes before a byte of video memory is written.
	Draw(addr uint32, v byte)
	// Trap comes before the Go routine at a linear address runs.
	Trap(addr uint32)
}

// Observe sets the board's observer.
func (b *Board) Observe(o Observer) { b.observer = o }

// InTick reports whether a timer interrupt is being served and has had no EOI yet.
func (b *Board) InTick() bool { return b.pic.InService(irqTimer) }

// SetCrystal, at time 0, gives the timer an input that no PC had, to see what follows it.
func (b *Board) SetCrystal(rate clock.Rate) {
	b.timer.input = rate
	b.timerChanged()
	b.devicesChanged()
}
