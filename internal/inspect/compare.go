package inspect

import (
	"context"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
)

// An Outcome is how a program did with one choice of settings. What could not be measured is 0.
type Outcome struct {
	Status run.Status
	Err    error
	// Speed is 1 for the first outcome that could be timed.
	Speed  float64
	FPS    float64
	Frames []time.Duration // their lengths, in order
}

// Compare runs a program for the whole length with each of the settings, and measures its speed as Run does.
func Compare(ctx context.Context, program run.Program, options Options, settings []run.Settings) ([]Outcome, error) {
	q, err := newInquiry(ctx, program, options, thorough)
	if err != nil {
		return nil, err
	}
	q.whole = true
	_ = q.bootAll(settings) // each outcome has its own
	q.disqualifyXTs()
	figures := make([]figure, len(settings))
	if q.lead != nil && q.unfit(q.lead) == nil {
		q.findFrame()
		q.timeMachines()
		figures = q.figures(q.timings)
	}
	outcomes := make([]Outcome, len(settings))
	for i, t := range q.boots {
		outcomes[i] = Outcome{Status: t.status, Err: t.err, Speed: figures[i].speed, FPS: figures[i].fps, Frames: frameTimes(figures[i].laps)}
	}
	return outcomes, ctx.Err()
}

// disqualifyXTs fails the runs on an 8086, which runs on through instructions that it lacks.
func (q *inquiry) disqualifyXTs() {
	var why error
	if i := slices.IndexFunc(q.boots, func(t *boot) bool { return t.model.AT && t.err != nil && !overflows(t.err) }); i >= 0 {
		why = q.boots[i].err
	} else if slices.ContainsFunc(q.boots, func(t *boot) bool { return !t.model.AT && t.newer != nil }) {
		why = errNeeds(x86.I80286)
	}
	for _, t := range q.boots {
		if !t.model.AT && why != nil {
			t.err = why
		}
	}
}
