package board

import (
	"sort"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/pic"
	"github.com/retro/retro/internal/pc/x86"
)

// A Tracer is told of each step of an interrupt's path as it happens, and must change nothing.
type Tracer interface {
	Signal(what Signal, at time.Duration, n int64)
	// Stepping reports whether Stepped is to hear of each instruction for now.
	Stepping() bool
	// Stepped comes after an instruction, but before the routine if it is a trap.
	Stepped(at Address, began time.Duration)
}

// A Signal is something that a Tracer is told of, with a number.
type Signal uint8

// The signals, each with what its number is.
const (
	TickLost    Signal = iota // the last tick, which never reached the CPU
	TickCame                  // its number; 0 for a rise that a control word caused
	KeyPressed                // the key
	Interrupted               // the IRQ times 256, plus the vector, which the CPU is about to take
	Ended                     // the IRQ that an EOI took out of service
	Chained                   // Go code has called the handler at CS:IP

	CardRaised       // the Sound Blaster asks for an interrupt
	CardAcknowledged // and is told to stop
	FMWritten        // the register times 256, plus the value
	DSPWritten       // the byte

	// These come from a Go game's runtime.
	GameTicked     // the game clock
	ListenerCalled // which of the game's tick functions, from 1
	FrameBegan     // its number
	FrameLate
	FrameEnded
)

// Trace sets the board's tracer, or with nil takes it away.
func (b *Board) Trace(t Tracer) { b.tracer = t }

// Signal tells the tracer, if there is one, of something that happens now.
func (b *Board) Signal(what Signal, n int64) {
	if b.tracer != nil {
		b.tracer.Signal(what, b.Now(), n)
	}
}

// traceTick is told of the rise that is due, which may be an instruction ago.
func (b *Board) traceTick() {
	t := b.timer
	if t.unserved {
		b.tracer.Signal(TickLost, t.nextRiseAt, t.ticks)
	}
	b.tracer.Signal(TickCame, t.nextRiseAt, t.ticks+1)
}

// traceEOI compares the first 8259 with what it was before a write.
func (b *Board) traceEOI(was pic.PIC) {
	for irq := range pic.IRQ(8) {
		if was.InService(irq) && !b.pic.InService(irq) {
			b.Signal(Ended, int64(irq))
			b.CPU.Deadline = min(b.CPU.Deadline, b.CPU.Elapsed+1) // the tracer may want the steps from here
		}
	}
}

// traceStep is runCPU for one instruction at most. Where a run is cut changes nothing, so neither does this.
func (b *Board) traceStep() x86.Stop {
	at, began, count := b.IP(), b.Now(), b.CPU.Instructions
	stop := b.stepCPU()
	if at != b.calls.landing && (b.CPU.Instructions != count || b.IP() != at) {
		b.tracer.Stepped(at, began)
	}
	return stop
}

// Controller returns a copy of the first 8259.
func (b *Board) Controller() pic.PIC { return b.pic.PIC }

// InService reports whether an interrupt has been taken, and either 8259 has yet to have its EOI.
func (b *Board) InService(irq IRQ) bool {
	if irq < 8 {
		return b.pic.InService(pic.IRQ(irq))
	}
	return b.pic.InService(cascade) || b.secondPIC.InService(pic.IRQ(irq-8))
}

// ScanAfter returns when the beam starts and ends the picture that follows a vertical retrace.
func (b *Board) ScanAfter(retrace time.Duration) (from, to time.Duration) {
	const blanking = 1
	from, next := b.VGA.NextStatusChange(retrace, blanking), b.VGA.NextRetrace(retrace)
	if from >= next || next == clock.Never {
		return retrace, retrace // the registers leave nothing to show
	}
	over := func(i int) bool { return b.VGA.NextStatusChange(from+time.Duration(i), blanking) > next }
	return from, from + time.Duration(sort.Search(int(next-from), over))
}
