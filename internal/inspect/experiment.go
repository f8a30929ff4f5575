package inspect

import (
	"fmt"
	"math"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/rtc"
)

// boost is how much faster a crystal runs in its experiment.
const boost = 1.5

func boosted(rate clock.Rate) clock.Rate {
	return clock.Rate{Pulses: rate.Pulses * 3, Per: rate.Per * 2}
}

// shares says how far the program's speed follows each thing: 1 in full, 0 not at all.
// Making everything faster would make it faster in step, so the three add up to 1.
type shares struct{ cpu, timer, other float64 }

// clearShare is the share from which a verdict is sure.
const clearShare = 0.75

func (s shares) String() string {
	cpu, timer := effect(math.Pow(2, s.cpu)), effect(math.Pow(boost, s.timer))
	if cpu == effect(1) && timer == cpu {
		return "Neither a faster machine nor a faster timer makes any difference."
	}
	return fmt.Sprintf("A machine twice as fast %s, and a timer 50%% faster %s.", cpu, timer)
}

// share runs a changed copy of a timing, and returns how far the speed followed a change by that factor.
func (q *inquiry) share(base *timing, factor float64, change func(*timing)) (float64, bool) {
	t := q.timingOn(base.model)
	change(t)
	t.run(q)
	ratio, ok := q.speedup(base, t)
	return math.Log(ratio) / math.Log(factor), ok
}

// doubled returns a machine twice as fast. The timer's ports keep their speed, since no bus could read a count before it was loaded.
func (q *inquiry) doubled(model board.Model) board.Model {
	faster := model.Doubled()
	if seen := q.base.looks; seen.count+seen.stopwatch > pollsInAFrame*len(q.base.laps) {
		faster.Port = model.Port
	}
	return faster
}

func (q *inquiry) shares(base *timing) (shares, bool) {
	cpu, cpuOK := q.share(base, 2, func(t *timing) { t.model = q.doubled(t.model) })
	timer, timerOK := q.share(base, boost, func(t *timing) {
		t.change = func(b *board.Board) { b.SetCrystal(boosted(clock.PIT)) }
	})
	return shares{cpu, timer, 1 - cpu - timer}, cpuOK && timerOK
}

func (q *inquiry) followsBatteryClock(base *timing) bool {
	share, ok := q.share(base, boost, func(t *timing) {
		t.change = func(b *board.Board) {
			b.SetRTCCrystal(boosted(clock.Rate{Pulses: int64(rtc.Second), Per: time.Second}))
		}
	})
	return ok && share > 0.5
}

// followsKeptTick is for a program that speeds the timer up and keeps the BIOS's tick right, and so may follow either.
func (q *inquiry) followsKeptTick(base *timing, seen *looks) bool {
	if s := &q.lead.status; s.BIOSError().Abs() >= s.Now/10 && q.From == nil {
		return false
	}
	if base != nil {
		if share, ok := q.share(base, 0.5, func(t *timing) { t.halveBIOS = true }); ok {
			return share > 0.5 && q.From == nil || share > 0.5 && q.lead.chaining() == Sometimes
		}
	}
	return seen.ticks > many
}

// ceiling doubles the machine until that makes no difference, and returns the timing
// there. It returns nil if the program goes on following the CPU.
func (q *inquiry) ceiling() *timing {
	const mostDoublings, same = 5, 1.02
	last, inStep := q.base, 0
	for range mostDoublings {
		next := q.timingOn(q.doubled(last.model))
		next.run(q)
		ratio, ok := q.speedup(last, next)
		if ok && within(ratio, same) {
			return last
		}
		if inStep++; !within(ratio/2, same) {
			inStep = 0
		}
		if !ok || inStep == 3 {
			break
		}
		last = next
	}
	return nil
}

// keepsUp is the share of its full speed from which a machine is fast enough for a program.
const keepsUp = 0.9

// overclock returns the slowest of some clocks at which a machine keeps up with a timing.
func (q *inquiry) overclock(model board.Model, full *timing) (board.Model, bool) {
	for _, mhz := range []float64{133, 166, 200, 266, 333, 500, 750, 1000, 1500, 2000} {
		if faster, err := model.WithMHz(mhz); err == nil && faster.Hz > model.Hz {
			t := q.timingOn(faster)
			t.run(q)
			if ratio, ok := q.speedup(full, t); ok && ratio >= keepsUp {
				return faster, true
			}
		}
	}
	return model, false
}
