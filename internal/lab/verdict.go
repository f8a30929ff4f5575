package lab

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/pc/clock"
)

// Verdict says in a few sentences which runs held their speed, what it takes to, and why each of the others did not.
func (p Plan) Verdict(runs []Run) []string {
	f := findings{plan: p, runs: runs, axes: Varying(Result{Runs: runs}.Cases())}
	var held []Run
	var reasons []string
	failed := map[string][]Run{}
	for _, r := range runs {
		switch {
		case r.Err != nil || r.FPS == 0 && !r.Frozen:
		case heldSpeed(r):
			held = append(held, r)
		default:
			reason := p.reason(r)
			reasons, failed[reason] = append(reasons, reason), append(failed[reason], r)
		}
	}
	var said sentences
	switch {
	case len(held)+len(reasons) == 0:
		return []string{"No frame was drawn, so there is no speed to judge."}
	case len(held) == 0:
		said.add("None held its speed.")
	case len(held) == len(runs) && len(runs) > 1:
		said.add("All %d held their speed.", len(runs))
	default:
		said.about("Held the intended speed", f.briefly(held))
	}
	said.add("%s", f.why())
	for _, reason := range distinct(reasons) {
		said.about(reason, f.briefly(failed[reason]))
	}
	if p.Experiment.remark != nil {
		said = append(said, p.Experiment.remark(f.where(func(r Run) bool { return r.Err == nil && r.FPS > 0 }))...)
	}
	return said
}

// heldSpeed allows elapsed one move of a coarse clock, which in a short run is more than the tolerance.
func heldSpeed(r Run) bool {
	withinATick := r.Pacing.Method == pacing.Elapsed && math.Abs(r.Lead) < clock.DefaultDivisor.Period().Seconds()
	return !r.Frozen && (alike(r.Speed, 1) || withinATick)
}

const whyLate = "A game keeps its speed while its work fits its frame, and after that only if it moves by the time that has passed."

// why is the experiment's own lesson, unless added work has made that beside the point.
func (f findings) why() string {
	overloaded := func(r Run) bool { return r.Late > 0 && r.Speed < 1-tolerance && !r.movesByTime() }
	if p := f.plan; p.Experiment.Trouble == NoTrouble && (p.Load > 0 || p.Work > 0) && slices.ContainsFunc(f.runs, overloaded) {
		return whyLate
	}
	return f.plan.Experiment.Why
}

// briefly names some of the runs. Where they are all those of a method, or of a way to compare, that is name enough.
func (f findings) briefly(some []Run) (names []string) {
	includesAll := func(a Axis, like Run) bool {
		same := func(r Run) bool { return a.Of(r.Case) == a.Of(like.Case) }
		return len(findings{runs: some}.where(same).runs) == len(f.where(same).runs)
	}
	for _, r := range some {
		switch {
		case f.axes.Has(ByComparison) && includesAll(ByComparison, r):
			names = append(names, fmt.Sprintf("every one marked %q", r.Comparison()))
		case includesAll(ByMethod, r):
			names = append(names, ByMethod.Of(r.Case))
		default:
			names = append(names, f.name(r))
		}
	}
	return distinct(names)
}

// The reasons that surprise people, which the table gives too.
const (
	slowMessages = "Behind from the start, as it asks Windows for a message every 33 ms and gets one every 55"
	cappedLeap   = "Makes up only 250 ms, on purpose, so that the game never leaps far ahead of its player"
)

// reason says why a run that was off its speed was so. It claims a cause only where the figures show it.
func (p Plan) reason(r Run) string {
	var method pacing.MethodName
	if !r.OwnLoop {
		method = r.Pacing.Method
	}
	countsTicks := method == pacing.Tick || method == pacing.DoubleTick
	stalledOnly := r.AfterStall > 0 && r.Speed < 1 && r.Speed > 1-tolerance-1.2*float64(StallTime)/float64(p.For)
	off := "Too slow"
	if r.Speed > 1 {
		off = "Too fast"
	}
	switch {
	case r.Frozen && r.Pacing.Naive:
		return "Froze at the wrap, waiting for a larger reading"
	case r.Frozen:
		return "Stopped drawing"
	case method == pacing.WMTimer && r.P50 < 56*time.Millisecond:
		return slowMessages
	case stalledOnly && method == pacing.FixedStep:
		return cappedLeap
	case stalledOnly && r.AfterStall < StallTime/2:
		return "Lost the stalled second for good, as a long frame moves no further than a short one"
	case method == pacing.Uncapped, method == pacing.DelayLoop:
		return off + ", as the CPU sets the pace"
	case method == pacing.CalibratedDelay && r.Speed < 1:
		return "Too slow, as the frame's work comes on top of its delay"
	case r.Late > 0 && r.Speed < 1 && !r.movesByTime():
		return "Too slow, as frames are late, and a late one moves no further than the rest"
	case countsTicks:
		return off + ", as a frame moves the same distance however often the clock ticks"
	case r.Pacing.Own == pacing.Retrace70 && r.Refresh != Refresh70:
		return fmt.Sprintf("Too slow, as it moves for 70 retraces a second and gets %d", r.Refresh)
	case method == pacing.FrameCap && r.Speed < 1:
		return "Too slow, as a coarse clock rounds its 33 ms up"
	case method == pacing.FixedStep && r.P99 > 250*time.Millisecond:
		return "Too slow, as it makes up only 250 ms of each long frame"
	case method == pacing.Accumulator && r.Speed > 1:
		return "Too fast, as it rounds the milliseconds of a pixel down"
	}
	return off
}

// Recurrence says what an experiment's trouble does in a run that goes on past its length. It may be empty.
func (p Plan) Recurrence() string {
	switch p.Experiment.Trouble {
	case Stall:
		return fmt.Sprintf("The stall comes again every %s, so the gaps go on growing.", clock.Span(p.stallPeriod()))
	case Growth:
		return fmt.Sprintf("The scene starts small again every %s.", clock.Span(p.For))
	}
	return ""
}

func (p Plan) stallPeriod() time.Duration { return max(p.For, 3*StallTime) }

// surprises explains the two methods that do not do as one expects of them in a stall.
func surprises(f findings) (said sentences) {
	for _, reason := range []string{slowMessages, cappedLeap} {
		said.about(reason, f.briefly(slices.DeleteFunc(slices.Clone(f.runs), func(r Run) bool { return heldSpeed(r) || f.plan.reason(r) != reason })))
	}
	return said
}
