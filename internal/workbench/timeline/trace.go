package timeline

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/latency"
	"github.com/retro/retro/internal/run/session"
)

// Trace runs a session to one time, and records it from there to another. It hands over each
// event in order, and stops early if ctx is done, the program ends, or more reports false.
func Trace(ctx context.Context, s *session.Session, from, to time.Duration, take func(*Event), more func() bool) {
	const stride, slice = 250 * time.Millisecond, 2 * time.Millisecond
	going := func(until time.Duration) bool { return s.Now() < until && !s.Done() && ctx.Err() == nil }
	for going(from - 1) { // so that what happens at that very time is seen
		s.RunUntil(min(s.Now()+stride, from-1))
	}
	if !going(to) {
		return
	}
	r := Record(s.Machine().Board())
	for going(to) && more() {
		if s.RunUntil(min(s.Now()+slice, to)); s.Machine().Stuck() {
			return
		}
		r.Drain(take)
	}
	if s.Machine().Done() {
		finish(r.drawing, r.lastWrite)
	}
	for _, e := range r.Events() {
		take(e)
	}
	r.Stop()
}

// mostAnswers bounds the presses that are measured, since each takes three runs from power-on.
const mostAnswers = 8

// Answers measures the delay from a key to a pixel, for the first presses of a script between two
// times. Each has the keys that came before it. One that is not answered has no End.
func Answers(ctx context.Context, o session.Options, from, to time.Duration) (answers []*Event) {
	for i, step := range o.Keys {
		if !step.Down || step.At < from || step.At >= to || len(answers) == mostAnswers || ctx.Err() != nil {
			continue
		}
		press, others := latency.Press{Key: step.Key, At: step.At, Till: clock.Never}, slices.Clone(o.Keys[:i])
		for _, later := range o.Keys[i+1:] {
			if later.Key == step.Key && !later.Down {
				press.Till = min(press.Till, later.At)
			} else if !later.Down && later.Key != step.Key {
				others = append(others, later)
			}
		}
		delay, answered := latency.Measure(func(keys keyscript.Script) latency.Machine {
			m, _ := run.New(o.Settings, o.Program) // the session has checked the settings
			keys = slices.Concat(others, keys)
			slices.SortStableFunc(keys, func(a, b keyscript.Step) int { return cmp.Compare(a.At, b.At) })
			m.Schedule(keys)
			return m
		}, press)
		e := begin(&Event{Kind: Answer, At: step.At, N: int64(step.Key)})
		if answered {
			e.End = e.At + delay
		}
		answers = append(answers, e)
	}
	return answers
}
