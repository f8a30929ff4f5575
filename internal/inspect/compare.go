package inspect

import (
	"context"
	"slices"

	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
)

// An Outcome is how a program did with one choice of settings.
type Outcome struct {
	Status run.Status
	Err    error
	// Speed is 1 for the first outcome that could be timed. It is 0 if it could not be measured.
	Speed float64
}

// Compare runs a program for the whole length with each of the settings, and measures its speed as Run does.
func Compare(ctx context.Context, program run.Program, options Options, settings []run.Settings) ([]Outcome, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	q := &inquiry{plan: options.plan(program)}
	for i := range settings {
		q.machines = append(q.machines, &trial{model: settings[i].Model, others: &settings[i], whole: true})
	}
	q.runAll(ctx, q.machines...)
	q.disqualifyXTs()
	fit := slices.DeleteFunc(slices.Clone(q.machines), func(t *trial) bool { return t.err != nil })
	if len(fit) > 0 {
		q.chooseMetric(fit)
	}
	outcomes, speeds := make([]Outcome, len(settings)), q.speeds(fit)
	for i, t := range q.machines {
		outcomes[i] = Outcome{Status: t.status, Err: t.err, Speed: speeds[t]}
	}
	return outcomes, ctx.Err()
}

// disqualifyXTs fails the trials on an 8086, which runs on through instructions that it lacks.
func (q *inquiry) disqualifyXTs() {
	var why error
	for _, t := range q.machines {
		switch {
		case t.model.AT && t.err != nil && !overflows(t):
			why = t.err
		case !t.model.AT && t.newer != nil && why == nil:
			why = errNeeds(x86.I80286)
		}
	}
	for _, t := range q.machines {
		if !t.model.AT && why != nil {
			t.err = why
		}
	}
}
