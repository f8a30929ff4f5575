package board

import (
	"math"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/pic"
	"github.com/retro/retro/pit8253"
)

const (
	irqTimer pic.IRQ = 0

	portTimer        = 0x40
	portTimerControl = 0x43

	latchCounter0 = 0x00
)

// A TickMode is the control word that sets counter 0 ticking.
type TickMode byte

// Both modes tick at the same rate.
const (
	SquareWave    TickMode = 0x36 // mode 3, as IBM's BIOS sets it
	RateGenerator TickMode = 0x34 // mode 2, whose count tells how much of the tick has gone
)

// timer is the 8253 with what the board counts about counter 0.
type timer struct {
	chip  pit8253.Chip
	input clock.Rate
	done  pit8253.Clocks // pulses given to the chip so far

	nextRise   pit8253.Clocks // the pulse at which OUT 0 next rises
	nextRiseAt time.Duration
	lastRise   pit8253.Clocks
	lastPeriod pit8253.Clocks

	ticks, lost int64
	unserved    bool // the last tick has not reached the CPU
}

func newTimer() Device { return &timer{input: clock.PIT, nextRise: math.MaxInt64} }

func (t *timer) Decodes(port uint16) bool { return port&^3 == portTimer }

func (t *timer) In(_ *Board, port uint16) (byte, Reading) { return t.chip.Read(port), Changing }

// latchAt latches counter 0 with no catching up, if its OUT cannot have moved since the last.
func (t *timer) latchAt(now time.Duration) bool { return t.chip.LatchAfter(0, t.pulsesBy(now)-t.done) }

// Out may lift OUT 0, and that rise interrupts like any other.
func (t *timer) Out(b *Board, port uint16, v byte) bool {
	b.noteSound(port, v)
	if latches := port == portTimerControl && v&0x30 == 0; latches {
		t.chip.Write(port, v)
		return true
	}
	was := t.chip.Out(0)
	if t.chip.Write(port, v); !was && t.chip.Out(0) {
		b.Signal(TickCame, 0)
		b.raiseTimerLine()
	}
	if b.timerChanged(); setsRefresh(port, v) {
		b.refreshChanged()
	}
	return true
}

func (t *timer) Copy() Device { return new(*t) }

func (t *timer) NextEvent() time.Duration { return t.nextRiseAt }

// Timer returns a copy of the chip as it is now.
func (b *Board) Timer() pit8253.Chip {
	chip := b.timer.chip
	chip.Advance(b.timer.pulsesBy(b.Now()) - b.timer.done)
	return chip
}

// Ticks returns how many periods counter 0 has ended, and how many of those
// ticks never reached the CPU before the next one came.
func (b *Board) Ticks() (all, lost int64) { return b.timer.ticks, b.timer.lost }

// NextTick returns when counter 0 next rises, or clock.Never.
func (b *Board) NextTick() time.Duration { return b.timer.nextRiseAt }

// LastPeriod returns the pulses between the last two rises of counter 0.
func (b *Board) LastPeriod() pit8253.Clocks { return b.timer.lastPeriod }

// Divisor returns the count that counter 0 was last given.
func (b *Board) Divisor() clock.Divisor { return clock.Divisor(b.timer.chip.State(0).Period) }

func (t *timer) pulsesBy(now time.Duration) pit8253.Clocks { return pit8253.Clocks(t.input.Count(now)) }

func (b *Board) startTimer(model pit8253.Model, divisor clock.Divisor) {
	b.timer.chip = pit8253.New(model)
	b.timer.chip.SetGate(2, false)
	b.timer.chip.Write(portTimerControl, 0x54) // counter 1 paces the memory refresh
	b.timer.chip.Write(portTimer+1, 18)
	b.SetTick(divisor, SquareWave)
}

// SetTick restarts counter 0 at once and free of charge. The control word may
// lift OUT, and that rise is kept from the 8259: it would be one tick too many.
func (b *Board) SetTick(divisor clock.Divisor, mode TickMode) {
	b.timer.CatchUp(b, b.Now())
	chip := &b.timer.chip
	chip.Write(portTimerControl, byte(mode))
	chip.Write(portTimer, byte(divisor))
	chip.Write(portTimer, byte(divisor>>8))
	if b.Now() == 0 {
		chip.Advance(1) // the loading pulse, so that the first tick is one whole period away
	}
	b.pic.Hold(irqTimer)
	b.timerChanged()
	b.devicesChanged()
}

// CatchUp gives the chip its pulses, stopping at each tick to count it.
func (t *timer) CatchUp(b *Board, now time.Duration) {
	due := t.pulsesBy(now)
	if due == t.done {
		return
	}
	for t.nextRise <= due {
		if b.advanceTimer(t.nextRise); b.tracer != nil {
			b.traceTick()
		}
		t.ticks++
		if t.unserved {
			t.lost++
		}
		t.unserved = true
		b.raiseTimerLine()
		t.predict()
	}
	b.advanceTimer(due)
	b.pic.Set(irqTimer, t.chip.Out(0))
}

func (b *Board) advanceTimer(to pit8253.Clocks) {
	if to == b.timer.done {
		return
	}
	b.playEdges(to)
	b.timer.chip.Advance(to - b.timer.done)
	b.timer.done = to
}

func (b *Board) raiseTimerLine() {
	b.timer.lastPeriod, b.timer.lastRise = b.timer.done-b.timer.lastRise, b.timer.done
	b.pic.Set(irqTimer, false)
	b.pic.Set(irqTimer, true)
}

func (t *timer) predict() {
	t.nextRise, t.nextRiseAt = math.MaxInt64, clock.Never
	if n, ok := t.chip.NextRise(0); ok {
		t.nextRise = t.done + n
		t.nextRiseAt = t.input.Time(int64(t.nextRise))
	}
}

// timerChanged passes a change in the chip on to all that is wired to it.
func (b *Board) timerChanged() {
	b.pic.Set(irqTimer, b.timer.chip.Out(0))
	b.timer.predict()
	b.moveSpeaker(b.Now(), &b.timer.chip)
}
