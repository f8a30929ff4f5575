package lab

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/latency"
)

// A delayMeter finds the mean delay from a key to the pixel that answers it, over every
// moment at which the key could come. It is for the lab's sprite, which takes no keys: a
// frame that updates is taken to read them as it starts, and to have drawn its answer on
// the car's top row when its work is over.
type delayMeter struct {
	polled      time.Duration // when the keys were last read
	row         time.Duration // from a retrace to the beam painting that row
	painted     time.Duration // when it next does
	total, span float64       // the delay summed over that many seconds of moments
}

// add counts a frame that started at a time, and whose work has just ended.
func (d *delayMeter) add(b *board.Board, start time.Duration) {
	if now := b.Now(); d.painted < now {
		retrace, period := b.VGA.NextRetrace(now), b.VGA.FramePeriod()
		if d.row == 0 {
			from, to := b.ScanAfter(retrace)
			d.row = from + (to-from)*carTop/time.Duration(guest.Screen.Dy()) - retrace
		}
		d.painted = now + (retrace+d.row-now)%period
	}
	if waited := (start - d.polled).Seconds(); d.polled > 0 {
		d.total, d.span = d.total+waited*(waited/2+(d.painted-start).Seconds()), d.span+waited
	}
	d.polled = start
}

// mean returns the delay, or 0 if there is none yet.
func (d *delayMeter) mean() time.Duration {
	return time.Duration(d.total / cmp.Or(d.span, 1) * float64(time.Second))
}

// timeKey measures the mean delay of the plan's TimedKey in a game or DOS program, by
// pressing it at several moments of two ticks. It is 0 if a press had no answer.
func (p Plan) timeKey(ctx context.Context, c Case) time.Duration {
	const presses = 8
	if p.TimedKey == nil || ctx.Err() != nil {
		return 0
	}
	mean, _, _ := latency.Mean(func(press keyscript.Script) latency.Machine {
		trial := p
		trial.Keys = slices.Concat(p.Keys, press)
		slices.SortStableFunc(trial.Keys, func(a, b keyscript.Step) int { return cmp.Compare(a.At, b.At) })
		return trial.NewRig(c)
	}, p.TimedKey.Key, p.TimedKey.At, 2*clock.DefaultDivisor.Period(), presses)
	return mean
}
