package lab

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/inspect"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

// MaxProgramCases is fewer than MaxCases, since a DOS program's runs are all held until the last is over.
const MaxProgramCases = 50

// CheckProgram reports why a DOS program cannot be measured as the plan says. A window has no such limits.
func (p Plan) CheckProgram(cases []Case) error {
	switch {
	case p.Framed():
		return nil
	case len(cases) > MaxProgramCases:
		return fmt.Errorf("a DOS program takes up to %d combinations, not %d: shorten a list", MaxProgramCases, len(cases))
	case p.For > inspect.MaxLength:
		return fmt.Errorf("a DOS program is measured for up to %s: shorten --for", clock.Span(inspect.MaxLength))
	}
	return p.inspection().Check()
}

func (p Plan) inspection() inspect.Options { return inspect.Options{Keys: p.Keys, Length: p.For} }

// measureProgram runs a DOS program. It declares no frames and no intended
// speed, so the inspector finds the one, and judges its speed on each machine against the first.
func (p Plan) measureProgram(ctx context.Context, cases []Case, progress func(time.Duration)) (Result, error) {
	settings := make([]run.Settings, len(cases))
	for i, c := range cases {
		settings[i] = c.Over(run.Defaults())
	}
	options := p.inspection()
	options.Progress = progress
	outcomes, err := inspect.Compare(ctx, *p.Program, options, settings)
	if err != nil {
		return Result{}, err
	}
	if last := len(cases) - 1; !slices.ContainsFunc(outcomes, func(o inspect.Outcome) bool { return o.Err == nil }) {
		return Result{}, fmt.Errorf("%s on the %s: %w", p.Subject(), cases[last].Machine(), outcomes[last].Err)
	}
	runs := make([]Run, len(cases))
	for i, o := range outcomes {
		runs[i] = Run{Case: cases[i], Err: o.Err}
		if r, s := &runs[i], &o.Status; o.Err == nil {
			r.Speed, r.BIOSError, r.Busy = o.Speed, s.BIOSError(), o.Busy
			if o.Late != nil {
				r.CanBeLate, r.Late = true, *o.Late
			}
			var times histogram
			for _, f := range o.Frames {
				times.add(f.Length())
			}
			r.FPS, r.P50, r.P99, r.Jitter = o.FPS, times.percentile(50), times.percentile(99), times.deviation()
			if s.DOS.Exited {
				r.Remark = fmt.Sprintf("ended after %s with code %d", clock.Span(s.Now), s.DOS.ExitCode)
			}
		}
	}
	Parallel(len(runs), func(i int) {
		if runs[i].Err == nil {
			runs[i].KeyDelay = p.timeKey(ctx, cases[i])
		}
	})
	return Result{p, runs, conclude(p, runs, concludeProgram)}, ctx.Err()
}

func concludeProgram(f findings) []string {
	var said sentences
	name, timed := f.plan.Subject(), f.where(func(r Run) bool { return r.Speed > 0 }).runs
	switch {
	case len(f.runs) == 1:
		said.add("%s ran on only one machine (%s), so there is nothing to compare its speed with.", name, f.name(f.runs[0]))
	case len(timed) < 2:
		said.add("The speed of %s could not be measured, as no frame was found: use --keys to get past a title screen.", name)
	default:
		if slow, fast := extremes(timed, speed); alike(slow.Speed, fast.Speed) {
			said.add("%s keeps its speed, to within %.0f%%, in all %d runs that could be timed.", name, 100*tolerance, len(timed))
		} else {
			said.add("The speed of %s varies: it is %s times as fast in the fastest run (%s) as in the slowest (%s).",
				name, Figure(fast.Speed/slow.Speed), f.name(fast), f.name(slow))
		}
	}
	if _, worst := extremes(f.runs, dayErrorSize); worst.BIOSError.Abs() > time.Second/2 {
		said.add("It leaves the time of day %s.", dayError(worst))
	}
	said.add(`"retro inspect" tells what paces it, and what to run it with.`)
	return said
}
