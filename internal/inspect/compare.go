package inspect

import (
	"context"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

// An Outcome is how a program did with one choice of settings. What could not be measured is 0.
type Outcome struct {
	Status run.Status
	Err    error
	// Speed is 1 for the first outcome that could be timed.
	Speed  float64
	FPS    float64
	Frames board.FrameTimes
	Late   *int64  // nil if no clock gives them a period
	Busy   float64 // the share of the time in which it did not wait
}

// Compare runs a program for the whole length with each of the settings, and measures it as Run does.
func Compare(ctx context.Context, program run.Program, options Options, settings []run.Settings) ([]Outcome, error) {
	q, err := newInquiry(ctx, program, options)
	if err != nil {
		return nil, err
	}
	q.whole = true
	failure := q.tryMachines(settings)
	if q.lead == nil {
		return nil, failure
	}
	outcomes, unit := make([]Outcome, len(settings)), 0.0
	for i, t := range q.boots {
		o := &outcomes[i]
		o.Status, o.Err, o.Busy = t.status, q.unfit(t), 1-t.waiting
		switch {
		case t.err != nil:
			o.Err = t.err
		case !t.model.AT && failure != nil && q.lead.err != nil: // an 8086 runs on through what it lacks
			o.Err = failure
		case len(settings) == 1 && runsWild(t.m):
			o.Err = errNeeds(oldestAT)
		}
		if o.Err != nil || failure != nil {
			continue
		}
		r := q.rungOf(t)
		if unit == 0 {
			unit = r.speed
		}
		if r.speed > 0 {
			o.Speed = r.speed / unit
		}
		if len(t.frames) >= fewestBeats {
			o.Frames, o.FPS, o.Late, o.Busy = t.frames.WithoutPauses(), t.frames.PerSecond(), q.late(t), t.frames.Busy()
		}
	}
	return outcomes, ctx.Err()
}
