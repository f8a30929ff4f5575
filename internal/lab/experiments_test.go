package lab

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/pc/clock"
)

func concludes(t *testing.T, r Result, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !slices.ContainsFunc(r.Conclusions, func(s string) bool { return strings.Contains(s, phrase) }) {
			t.Errorf("no conclusion says %q in:\n%s", phrase, strings.Join(r.Conclusions, "\n"))
		}
	}
}

func TestConclusionsFollowTheFigures(t *testing.T) {
	p := experiment(t, "speed")
	p.For = 200 * ms
	concludes(t, measure(t, p),
		"on every machine: tick, double-tick, retrace, frame-cap, elapsed, accumulator and fixed-step.",
		"delay-loop depends on the machine: speed 1.00 on the xt",
		"wm-timer is the same on every machine, but at 0.60 times")
	p.Work = 40 * ms // too long for a retrace or a 33 ms cap
	concludes(t, measure(t, p), "retrace is the same on every machine, but at 0.33 times", "uncapped is the same on every machine, but at 1.37 times")
}

// 50,000 instructions and the scene take a 286 69 ms: over a tick, and under two.
func TestALoadIsBlamedForWhatItSlows(t *testing.T) {
	p := experiment(t, "speed")
	p.For, p.Load, p.Grid.Models = time.Second, 50_000, models("286")
	concludes(t, Result{Conclusions: p.Verdict(measure(t, p).Runs)}, "speed: double-tick, elapsed, accumulator and fixed-step.",
		"while its work fits its frame", "no further than the rest: tick, retrace, frame-cap and wm-timer.")
}

func TestManyRunsAreSummedUpByMethod(t *testing.T) {
	p := experiment(t, "speed")
	p.For, p.Work = 200*ms, 5*ms
	p.Grid = Grid{Models: models("486"), Divisors: []clock.Divisor{65536, 32768}}
	concludes(t, measure(t, p),
		"in every run: retrace, frame-cap, elapsed, accumulator and fixed-step.",
		"tick varies in speed, from 1.00 (divisor 65536) to 2.00 (divisor 32768).",
		"wm-timer runs at 0.60 times")
}

func TestDivisorExperiment(t *testing.T) {
	p := experiment(t, "divisor")
	p.For, p.Work = 4*time.Second, 900*time.Microsecond
	result := measure(t, p)
	for _, r := range result.Runs {
		faster := 65536 / float64(r.Divisor)
		switch r.Pacing.Method {
		case pacing.Tick, pacing.DoubleTick:
			within(t, r, "speed", r.Speed, faster, 0.01)
		case pacing.Retrace, pacing.FrameCap, pacing.Elapsed, pacing.Accumulator:
			within(t, r, "speed", r.Speed, 1, 0.01)
		}
		want := map[guest.BIOSClock]float64{guest.Fast: 4 * (faster - 1), guest.Stopped: -4}[r.BIOSClock]
		if got := r.BIOSError.Seconds(); math.Abs(got-want) > 2/tickHz {
			t.Errorf("%s: the time of day is %.2f s off, want %.2f", label(r), got, want)
		}
	}
	concludes(t, result, "tick changes with the timer: speed 1.00 at 18.21 Hz, 54.93 at 1000 Hz", "stopped, the time of day after 4s is 4.00 s behind")
}

func TestOverloadExperiment(t *testing.T) {
	result := measure(t, experiment(t, "overload"))
	budgets := map[pacing.MethodName]float64{
		pacing.Tick: 262_144, pacing.DoubleTick: 2 * 262_144, pacing.Retrace: 262_144 * tickHz / retraceHz,
	}
	for _, r := range result.Runs {
		switch budget, ok := budgets[r.Pacing.Method]; {
		case r.Model.Name != "xt" && r.Late > 0:
			t.Errorf("%s: %d late frames, want none", label(r), r.Late)
		case r.Model.Name == "xt" && ok:
			within(t, r, "the first late frame in CPU clocks", r.FirstLate.Work.Seconds()*float64(r.Model.Hz), budget, 0.02)
			if r.WorstLag < 2 {
				t.Errorf("%s: a lag of %d for frames of over two ticks", label(r), r.WorstLag)
			}
		case r.Pacing.Method == pacing.Elapsed:
			within(t, r, "speed", r.Speed, 1, 0.01)
		}
	}
	concludes(t, result, "tick (xt) is first late after 4.2", "still at the intended speed: elapsed (xt)")
}

func TestClocksExperiment(t *testing.T) {
	p := experiment(t, "clocks")
	p.For = 2 * time.Second
	result := measure(t, p)
	steps := map[pacing.ClockName]float64{
		pacing.Game: 1 / tickHz, pacing.BIOS: 1 / tickHz, pacing.DOS: 0.06, pacing.Mac: 1 / 60.15, pacing.GetTickCount: 0.055,
		pacing.TimeGetTime: 0.001, pacing.TimeGetTimeDefault: 0.005, pacing.GetLocalTime: 0.001, pacing.RTC: 1.0 / 1024,
	}
	for _, r := range result.Runs {
		if step, ok := steps[r.Clock()]; ok && r.Pacing.Method == pacing.Elapsed {
			within(t, r, "the longest step", r.LongestStep.Seconds(), step, 0.001)
		}
	}
	concludes(t, result, "under a pixel at a time on pit", "jumps up to 12 pixels on dos", "elapsed has speed 1.00 on all 10 clocks")
}

func TestStallExperiment(t *testing.T) {
	p := experiment(t, "stall")
	p.Work = ms
	result := measure(t, p)
	for _, r := range result.Runs {
		switch r.Pacing.Method {
		case pacing.Elapsed, pacing.Accumulator:
			within(t, r, "speed", r.Speed, 1, 0.002)
		case pacing.FixedStep:
			within(t, r, "seconds behind", -r.Lead, 0.75, 0.005)
		case pacing.Tick, pacing.Retrace, pacing.FrameCap:
			within(t, r, "seconds behind", -r.Lead, 1, 0.11) // less up to two of its own frames
		}
	}
	concludes(t, result, "Caught up in one leap of 200 pixels: elapsed and accumulator.", "no more than 50 pixels, and let the rest go: fixed-step.")
}

func TestRolloverExperiment(t *testing.T) {
	p := experiment(t, "rollover")
	p.Grid.Methods = []pacing.MethodName{pacing.Elapsed, pacing.FrameCap, pacing.Tick}
	result := measure(t, p)
	concludes(t, result, "runs on through the wrap: elapsed (bios),") // not all of these have the intended speed
	for _, r := range result.Runs {
		switch {
		case r.Frozen != r.Pacing.Naive:
			t.Errorf("%s: frozen is %v", label(r), r.Frozen)
		case r.Frozen:
			within(t, r, "the moment of freezing", r.FrozeAt.Seconds(), 5, 0.03)
		case r.Pacing.Method == pacing.Elapsed:
			within(t, r, "speed", r.Speed, 1, 0.002)
		}
	}
	concludes(t, measure(t, experiment(t, "rollover")), "through the wrap, at the intended speed: bios,", "freezes the game at the wrap, 5.0 s in: bios, dos,")
}

func TestRefreshExperiment(t *testing.T) {
	p := experiment(t, "refresh")
	p.For = time.Second
	result := measure(t, p)
	for _, r := range result.Runs {
		lines, speed := map[Refresh]float64{70: 449, 60: 525}[r.Refresh], 1.0
		if r.Pacing.Own == pacing.Retrace70 {
			speed = 449 / lines
		}
		if within(t, r, "speed", r.Speed, speed, 0.001); r.Pacing.Method != pacing.FixedStep {
			within(t, r, "fps", r.FPS, 25.175e6/800/lines, 0.001)
		}
	}
	concludes(t, result, "retrace-70 follows the monitor: speed 1.00 at 70 Hz, 0.86 at 60 Hz.", "speed of: retrace and fixed-step.")
}

func TestEveryExperimentConcludesSomethingFromAnyOneRun(t *testing.T) {
	for _, e := range Experiments() {
		for _, method := range methods(pacing.MethodNames()...) {
			p := planOf(method, pacing.Mac, 5*ms, 50*ms)
			p.Experiment, p.Grid.Divisors, p.Grid.BIOSClocks = e, []clock.Divisor{65536}, []guest.BIOSClock{guest.Kept}
			said := strings.Join(measure(t, p).Conclusions, " ")
			if said == "" || strings.Contains(said, "NaN") || strings.Contains(said, "Inf") || strings.Contains(said, "%!") {
				t.Errorf("%s with %s concludes %q", e.Name, method, said)
			}
		}
	}
}

func TestListsGiveExactlyTheirCombinations(t *testing.T) {
	p := experiment(t, "speed")
	p.Grid = Grid{Methods: methods("tick", "uncapped", "tick"), Models: models("486", "xt"), Divisors: []clock.Divisor{100}}
	cases, err := p.Cases()
	want := []string{"tick, 486, divisor 100", "tick, xt, divisor 100", "uncapped, 486, divisor 100", "uncapped, xt, divisor 100"}
	if got := (Axes{ByMethod, ByMachine, ByDivisor}).Labels(cases); err != nil || len(cases) != 4 || !slices.Equal(got, want) {
		t.Errorf("cases %q, error %v; want %q", got, err, want)
	}
}

func TestLimits(t *testing.T) {
	divisors := func(n int) func(*Plan) {
		return func(p *Plan) {
			for i := range n {
				p.Grid.Divisors = append(p.Grid.Divisors, clock.Divisor(1000+i))
			}
		}
	}
	for _, tt := range []struct {
		set  func(*Plan)
		want string
	}{
		{divisors(MaxCases / 55), ""},
		{divisors(MaxCases/55 + 1), "more than 4000 combinations"},
		{divisors(60_000), "more than 4000 combinations"},
		{func(p *Plan) { p.Rate = -1 }, "--rate"},
		{func(p *Plan) { p.Grid.MHz = []float64{33, 0.5} }, "0.5 MHz is out of range"},
	} {
		p := experiment(t, "speed")
		tt.set(&p)
		if _, err := p.Cases(); (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("error %v, want %q", err, tt.want)
		}
	}
}

// The first release took 2,000 combinations, of experiments with fewer methods and clocks.
func TestTheLongestListsOfTheFirstReleaseStillFit(t *testing.T) {
	for name, rows := range map[string]int{"speed": 50, "divisor": 36, "overload": 12, "clocks": 18, "stall": 8, "rollover": 10} {
		p := experiment(t, name)
		for i := range 2000 / rows {
			p.Grid.MHz = append(p.Grid.MHz, float64(5+i))
		}
		if _, err := p.Cases(); err != nil {
			t.Errorf("%s with %d CPU clocks: %v", name, len(p.Grid.MHz), err)
		}
	}
}
