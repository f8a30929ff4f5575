package guest

import (
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/pic"
)

// SampleDivisor is the timer pulses between the values of a sample. At 24.9 kHz
// the pulses themselves are too high to hear.
const SampleDivisor clock.Divisor = 48

// SampleClock is the same as a rate.
func SampleClock() clock.Rate {
	return clock.Rate{Pulses: clock.PIT.Pulses, Per: clock.PIT.Per * time.Duration(SampleDivisor)}
}

const (
	oneShot    = 0x90 // counter 2, low byte only, mode 0: OUT is low for the count
	sampleCost = 6    // instructions to fetch a value and count down to the game's tick
	// sampleRamp is the values over which the cone is eased out and back, so that it does not click.
	sampleRamp = 96
)

// sampler plays recorded sound as RealSound did. It speeds counter 0 up, and each
// interrupt sends the speaker one pulse, as wide as the wave is high. It passes
// the game its own ticks, as the game passes the BIOS its.
type sampler struct {
	values []int16
	next   int
	error  int // what rounding left over from the last pulse

	hook   *hook
	fast   clock.Divisor // in counter 0; 0 while the game has the timer
	game   clock.Divisor
	tickAt int64 // the timer pulse at which the game's next tick is due
}

// PlaySample plays values from the next tick on, in place of any earlier ones.
func (g *Guest) PlaySample(values []int16) {
	g.Poll()
	g.sampler.values, g.sampler.next = values, 0
}

func (s *sampler) playing() bool { return s.next < len(s.values) }

// startSampler takes the timer over, from within one of the game's ticks.
func (g *Guest) startSampler() {
	s := &g.sampler
	if s.fast != 0 || !s.playing() || g.board.NextTick() == clock.Never {
		return
	}
	if s.hook == nil {
		s.hook = g.newHook(0x08, g.onSample)
	}
	g.link(s.hook)
	s.game, s.tickAt = g.Divisor(), clock.PIT.Count(g.board.NextTick())
	s.fast = min(g.sampleDivisor(), s.game)
	g.board.SetTick(s.fast, board.RateGenerator)
	g.player.hz = 0
	g.Out(portControl, oneShot)
	g.Out(portSpeaker, g.In(portSpeaker)|speakerOn)
}

// sampleDivisor returns the fastest rate that leaves the game over half of the machine.
// A slow machine's pulses can be heard as a whine, as they were.
func (g *Guest) sampleDivisor() clock.Divisor {
	return SampleDivisor * clock.Divisor(min(1+clock.PIT.Count(g.sampleTime()*9/4)/int64(SampleDivisor), 5))
}

// sampleTime returns about how long the interrupt for one value takes.
func (g *Guest) sampleTime() time.Duration {
	const entryCost = 8 // the interrupt, its return and two OUTs, in instructions
	return ((sampleCost+entryCost)*g.model.Instruction + 2*g.model.Port).Duration()
}

// onSample is INT 8 while a sample plays.
func (g *Guest) onSample(tick func()) {
	s := &g.sampler
	if s.playing() {
		g.Out(portTone, s.pulse())
	}
	g.Spend(sampleCost)
	late := clock.PIT.Count(g.Now()) - s.tickAt
	if s.fast == 0 || late < 0 {
		g.Out(portPIC, pic.EOI)
		return
	}
	s.tickAt += (late/int64(s.game) + 1) * int64(s.game) // a lost tick stays lost
	var next int64
	if !s.playing() {
		g.board.SetTick(s.game, g.timer.mode)
		g.stopSampler()
		next = g.timer.period
	}
	g.timer.period = int64(s.game)
	tick()
	g.timer.period = next
}

// pulse returns the count for the next pulse.
func (s *sampler) pulse() byte {
	values := s.values[s.next:min(s.next+max(int(s.fast/SampleDivisor), 1), len(s.values))]
	level := 0
	for _, v := range values {
		level += int(v) + 1<<15
	}
	level = level / len(values) * min(s.next, len(s.values)-s.next, sampleRamp) / sampleRamp
	s.next += len(values)
	// There are only a few dozen widths. Carrying the error moves its noise up, out of hearing.
	high := level*(int(s.fast)-2) + s.error
	s.error = high & 0xFFFF
	return byte(int(s.fast) - 1 - high>>16)
}

// stopSampler ends any sample, now that counter 0 has been restarted for the game.
func (g *Guest) stopSampler() {
	if s := &g.sampler; s.fast != 0 {
		s.fast, s.values = 0, nil
		g.timer.period = clock.PIT.Count(g.board.NextTick()) - (s.tickAt - int64(s.game))
		g.unlink(s.hook)
		g.board.Firmware().Out(portSpeaker, g.board.Firmware().In(portSpeaker)&^speakerOn)
	}
}

// Reload implements pacing.PC.
func (g *Guest) Reload() clock.Divisor { return g.board.Divisor() }

// Reloaded implements pacing.PC.
func (g *Guest) Reloaded() int64 {
	s := &g.sampler
	if s.fast == 0 {
		return g.timer.pulses
	}
	return g.timer.pulses + clock.PIT.Count(g.board.NextTick()) - int64(s.fast) - (s.tickAt - int64(s.game))
}
