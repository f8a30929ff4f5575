package guest

import (
	"cmp"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/pic"
)

// timer is the state of the runtime's INT 8 handler.
type timer struct {
	ticks  int64 // the game clock
	pulses int64 // the timer pulses that those ticks spanned
	carry  int64 // of those, the ones not yet passed on to the BIOS

	period int64 // of the next tick, where the sampler knows it better than the timer

	mode      board.TickMode
	listeners []*func()

	shareFrom, interruptsBefore time.Duration // where the count of time spent in handlers starts
}

const (
	portPIC = 0x20
	// tickCost is the instructions that save registers, count and test the carry.
	tickCost = 8
)

// onTimer is INT 8. It adds up each tick's real length and not the divisor, so
// the BIOS time stays right across a change of divisor. A lost tick stays lost.
func (g *Guest) onTimer(bios func()) {
	t := &g.timer
	period, before := cmp.Or(t.period, int64(g.board.LastPeriod())), clock.PIT.Time(t.pulses)
	t.period = 0
	t.ticks++
	g.board.Signal(board.GameTicked, t.ticks)
	t.pulses += period
	t.carry += period
	g.Spend(tickCost)
	g.playSound(clock.PIT.Time(t.pulses) - before)
	for i, listener := range t.listeners {
		g.board.Signal(board.ListenerCalled, int64(i+1))
		(*listener)()
	}
	g.startSampler()

	passOn := t.carry / int64(clock.DefaultDivisor)
	t.carry %= int64(clock.DefaultDivisor)
	switch g.choices.BIOSClock {
	case Fast:
		passOn = 1
	case Stopped:
		passOn = 0
	}
	if passOn == 0 {
		g.Out(portPIC, pic.EOI)
	}
	for range passOn {
		bios() // which sends the EOI
	}
}

// OnTick has INT 8 call listener, before the EOI.
func (g *Guest) OnTick(listener func()) (unhook func()) {
	t := &g.timer
	t.listeners = append(slices.Clone(t.listeners), &listener)
	return func() {
		t.listeners = slices.DeleteFunc(slices.Clone(t.listeners), func(l *func()) bool { return l == &listener })
	}
}

// GameClock returns the ticks that INT 8 has counted, and the timer pulses that they spanned.
func (g *Guest) GameClock() (ticks, pulses int64) { return g.timer.ticks, g.timer.pulses }

// Divisor returns the timer pulses in one of the game's ticks. That is the count in counter 0, unless a sample is playing.
func (g *Guest) Divisor() clock.Divisor {
	if g.sampler.fast != 0 {
		return g.sampler.game
	}
	return g.board.Divisor()
}

// SetDivisor restarts counter 0 with a new count.
func (g *Guest) SetDivisor(d clock.Divisor) {
	g.board.SetTick(d, g.timer.mode)
	g.stopSampler()
	g.restartShare()
	g.board.Work(3 * (g.model.Port + g.model.Instruction))
}

// TickMode implements machine.Process.
func (g *Guest) TickMode() board.TickMode {
	if g.choices.Pacing.NeedsMode2() {
		return board.RateGenerator
	}
	return board.SquareWave
}

// followTickMode restarts counter 0 if the pacing needs it in its other mode.
func (g *Guest) followTickMode() {
	was := cmp.Or(g.timer.mode, board.SquareWave)
	if g.timer.mode = g.TickMode(); g.timer.mode != was && g.sampler.fast == 0 {
		g.board.SetTick(g.Divisor(), g.timer.mode)
	}
}

func (g *Guest) restartShare() {
	g.timer.shareFrom, g.timer.interruptsBefore = g.Now(), g.board.InterruptTime()
}
