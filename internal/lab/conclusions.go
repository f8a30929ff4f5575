package lab

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/pc/clock"
)

func concludeSpeed(f findings) []string {
	var said, rest sentences
	var right []string
	var steady []Run
	for _, s := range f.along(ByMachine) {
		slow, fast := extremes(s.runs, speed)
		switch {
		case len(s.runs) == 1:
			rest.add("%s draws %s frames a second on the %s, at %s times the intended speed.",
				s.name, Figure(slow.FPS), slow.Machine(), Figure(slow.Speed))
		case alike(slow.Speed, 1) && alike(fast.Speed, 1):
			right, steady = append(right, s.name), append(steady, s.runs[0])
		case alike(slow.Speed, fast.Speed):
			rest.add("%s is the same %s, but at %s times the intended speed.", s.name, f.butFailures("on every machine"), Figure(slow.Speed))
		default:
			rest.add("%s depends on the machine: speed %s on the %s, %s on the %s.",
				s.name, Figure(slow.Speed), slow.Machine(), Figure(fast.Speed), fast.Machine())
		}
	}
	said.about(f.onTime("on every machine"), right)
	if len(steady) > 1 {
		idlest, busiest := extremes(steady, func(r Run) float64 { return r.Busy })
		if busiest.Busy > 2*idlest.Busy && idlest.Model == busiest.Model {
			said.add("Of those, %s keeps the %s busy %.1f%% of the time, and %s %.1f%%.",
				f.name(idlest, ByMachine), idlest.Machine(), 100*idlest.Busy, f.name(busiest, ByMachine), 100*busiest.Busy)
		}
	}
	if rest = append(said, rest...); len(rest) > mostSaid {
		return summarise(f)
	}
	return rest
}

func (f findings) onTime(where string) string {
	return fmt.Sprintf("Within %.0f%% of the intended speed %s", 100*tolerance, f.butFailures(where))
}

// butFailures keeps a claim about every run from taking in those that failed.
func (f findings) butFailures(where string) string {
	if f.someFailed {
		return where + " that did not fail"
	}
	return where
}

// summarise gives each method one sentence at most, when there are too many runs for more.
func summarise(f findings) (said sentences) {
	var right []string
	var rest sentences
	for _, method := range ByMethod.Values(Result{Runs: f.runs}.Cases()) {
		own := f.where(func(r Run) bool { return ByMethod.Of(r.Case) == method })
		switch slow, fast := extremes(own.runs, speed); {
		case alike(slow.Speed, 1) && alike(fast.Speed, 1):
			right = append(right, method)
		case alike(slow.Speed, fast.Speed):
			rest.add("%s runs at %s times the intended speed.", method, Figure(slow.Speed))
		default:
			rest.add("%s varies in speed, from %s (%s) to %s (%s).", method,
				Figure(slow.Speed), own.axes.Label(slow.Case), Figure(fast.Speed), own.axes.Label(fast.Case))
		}
	}
	said.about(f.onTime("in every run"), right)
	return append(said, rest...)
}

func concludeDivisor(f findings) []string {
	var said sentences
	var unmoved []string
	for _, s := range f.where(func(r Run) bool { return r.BIOSClock == f.runs[0].BIOSClock }).along(ByDivisor) {
		slow, fast := extremes(s.runs, speed)
		switch {
		case len(s.runs) == 1:
		case alike(slow.Speed, fast.Speed):
			unmoved = append(unmoved, s.name)
		default:
			said.add("%s changes with the timer: speed %s at %s Hz, %s at %s Hz.", s.name,
				Figure(slow.Speed), Figure(slow.Divisor.Hz()), Figure(fast.Speed), Figure(fast.Divisor.Hz()))
		}
	}
	said = said[:min(len(said), mostSaid/2)]
	said.about("The divisor makes no difference to the speed of", unmoved)
	for _, mode := range []guest.BIOSClock{guest.Kept, guest.Fast, guest.Stopped} {
		if runs := f.where(func(r Run) bool { return r.BIOSClock == mode }).runs; len(runs) > 0 {
			_, worst := extremes(runs, dayErrorSize)
			said.add("With the BIOS clock %s, the time of day after %v is %s.", mode, clock.Span(f.plan.For), dayError(worst))
		}
	}
	return said
}

func dayError(worst Run) string {
	switch off := worst.BIOSError; {
	case off.Abs() < 2*clock.DefaultDivisor.Period():
		return fmt.Sprintf("right to within %.0f ms", math.Ceil(off.Abs().Seconds()*1000))
	case off < 0:
		return Figure(-off.Seconds()) + " s behind"
	case worst.Divisor == clock.DefaultDivisor:
		return Figure(off.Seconds()) + " s ahead"
	default:
		return fmt.Sprintf("%s s ahead at divisor %d", Figure(off.Seconds()), worst.Divisor)
	}
}

// movesByTime reports whether a long frame may move further than a short one, so that being late need not slow the game.
func (r Run) movesByTime() bool {
	method := r.Pacing.Method
	return !r.CanBeLate || method == pacing.Elapsed || method == pacing.Accumulator || method == pacing.FixedStep
}

func concludeOverload(f findings) []string {
	var said sentences
	var kept, coped []string
	for _, r := range f.runs {
		switch {
		case r.movesByTime() && alike(r.Speed, 1) && r.WorstLag > 1:
			kept = append(kept, fmt.Sprintf("%s by jumps of up to %s", f.name(r), f.distance(r.LongestStep.Seconds())))
		case r.Late > 0:
			said.add("%s is first late after %s s, with a frame of %.0f CPU clocks; its lag reaches %d and its speed averages %s.",
				f.name(r), Figure(r.FirstLate.Start.Seconds()), r.FirstLate.Work.Seconds()*float64(r.Model.Hz), r.WorstLag, Figure(r.Speed))
		case r.CanBeLate:
			coped = append(coped, f.name(r))
		}
	}
	said = said[:min(len(said), mostSaid-2)]
	said.about("Overloaded, but still at the intended speed", kept)
	said.about("Never late", coped)
	return said
}

// jumps compares each method's steps on its finest clock and its coarsest.
func jumps(f findings) []string {
	var said sentences
	for _, s := range f.along(ByClock) {
		fine, coarse := extremes(s.runs, func(r Run) float64 { return r.LongestStep.Seconds() })
		if !alike(fine.LongestStep.Seconds(), coarse.LongestStep.Seconds()) {
			said.add("%s moves %s at a time on %s (%s fps), but jumps up to %s on %s (%s fps).", s.name,
				f.distance(fine.LongestStep.Seconds()), fine.Clock(), Figure(fine.FPS),
				f.distance(coarse.LongestStep.Seconds()), coarse.Clock(), Figure(coarse.FPS))
		}
	}
	return said
}

func concludeClocks(f findings) []string {
	said := sentences(jumps(f))
	for _, s := range f.along(ByClock) {
		if len(s.runs) == 1 {
			continue
		}
		if slow, fast := extremes(s.runs, speed); alike(slow.Speed, fast.Speed) {
			said.add("%s has speed %s on all %d clocks.", s.name, Figure(slow.Speed), len(s.runs))
		} else {
			said.add("%s has a speed that depends on its clock: %s on %s (%s fps), %s on %s (%s fps).", s.name,
				Figure(slow.Speed), slow.Clock(), Figure(slow.FPS), Figure(fast.Speed), fast.Clock(), Figure(fast.FPS))
		}
	}
	return said
}

func concludeStall(f findings) []string {
	var said sentences
	var caught, partly, behind []string
	var leap, part, lost time.Duration
	for _, r := range f.runs {
		switch {
		case r.AfterStall >= StallTime*9/10:
			caught, leap = append(caught, f.name(r)), max(leap, r.AfterStall)
		case r.AfterStall >= StallTime/10 && r.AfterStall > r.BeforeStall*3/2:
			partly, part = append(partly, f.name(r)), max(part, r.AfterStall)
		case r.AfterStall > 0:
			behind, lost = append(behind, f.name(r)), max(lost, StallTime-r.AfterStall)
		}
	}
	said.about(fmt.Sprintf("Caught up in one leap of %s", f.distance(leap.Seconds())), caught)
	said.about(fmt.Sprintf("Caught up by no more than %s, and let the rest go", f.distance(part.Seconds())), partly)
	said.about(fmt.Sprintf("Carried on from where they stopped, so the stall cost them up to %s for good", f.distance(lost.Seconds())), behind)
	return append(said, surprises(f)...)
}

func concludeRollover(f findings) []string {
	var said sentences
	for _, naive := range []bool{false, true} {
		way := f.where(func(r Run) bool { return r.Pacing.Naive == naive })
		var fine, frozen []string
		var last time.Duration
		pace := ", at the intended speed"
		for _, r := range way.runs {
			name := way.name(r)
			if slices.Equal(way.axes, Axes{ByClock}) {
				name = string(r.Clock())
			}
			if r.Frozen {
				frozen, last = append(frozen, name), max(last, r.FrozeAt)
			} else if fine = append(fine, name); !alike(r.Speed, 1) {
				pace = ""
			}
		}
		how := "Subtracting two readings"
		if naive {
			how = "Waiting for a larger reading"
		}
		said.about(how+" runs on through the wrap"+pace, fine)
		said.about(fmt.Sprintf("%s freezes the game at the wrap, %.1f s in", how, last.Seconds()), frozen)
	}
	return said
}
