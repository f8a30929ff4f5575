package lab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/testkit"
)

const (
	ms        = time.Millisecond
	tickHz    = 105e6 / 88 / 65536
	retraceHz = 25.175e6 / 800 / 449
)

// planOf runs one method on one clock on a 486. An empty clock is the method's own.
func planOf(method pacing.MethodName, clock pacing.ClockName, work, length time.Duration) Plan {
	p := NewPlan(Experiments()[0])
	p.Work, p.For = work, length
	p.Grid = Grid{Methods: []pacing.MethodName{method}, Clocks: []pacing.ClockName{clock}, Models: models("486")}
	return p
}

func experiment(t *testing.T, name string) Plan {
	t.Helper()
	e, err := FindExperiment(name)
	if err != nil {
		t.Fatal(err)
	}
	return NewPlan(e)
}

func measure(t *testing.T, p Plan) Result {
	t.Helper()
	result, err := p.Measure(t.Context(), func(time.Duration) {})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// runsOf measures a plan in which nothing should fail.
func runsOf(t *testing.T, p Plan) []Run {
	t.Helper()
	runs := measure(t, p).Runs
	for _, r := range runs {
		if r.Err != nil {
			t.Fatalf("%s: %v", label(r), r.Err)
		}
	}
	return runs
}

func label(r Run) string {
	return Axes{ByMethod, ByClock, ByMachine, ByDivisor, ByBIOSClock, ByComparison}.Label(r.Case)
}

func within(t *testing.T, r Run, what string, got, want, share float64) {
	t.Helper()
	if !(math.Abs(got-want) <= share*math.Abs(want)) {
		t.Errorf("%s: %s is %.4f, want %.4f within %g%%", label(r), what, got, want, 100*share)
	}
}

func TestFrameRatesFollowArithmeticOnEveryMachine(t *testing.T) {
	for _, tt := range []struct {
		method    pacing.MethodName
		clock     pacing.ClockName
		work      time.Duration
		fps, step float64
	}{
		{pacing.Uncapped, "", 8 * ms, 125, 1 / tickHz},
		{pacing.Uncapped, "", 1 * ms, 1000, 1 / tickHz},
		{pacing.Uncapped, "", 2500 * ms, 0.4, 1 / tickHz},
		{pacing.CalibratedDelay, "", 20 * ms, 1 / (0.020 + 1/tickHz), 1 / tickHz},
		{pacing.Tick, "", 10 * ms, tickHz, 1 / tickHz},
		{pacing.Tick, "", 54 * ms, tickHz, 1 / tickHz},
		{pacing.Tick, "", 70 * ms, 1 / 0.070, 1 / tickHz},
		{pacing.Tick, "", 130 * ms, 1 / 0.130, 1 / tickHz},
		{pacing.Tick, pacing.BIOS, 10 * ms, tickHz, 1 / tickHz},
		{pacing.Tick, pacing.DOS, 10 * ms, tickHz, 1 / tickHz},
		{pacing.Tick, pacing.PIT, 20 * ms, 50, 1 / tickHz},
		{pacing.Tick, pacing.Mac, 10 * ms, 60.15, 1 / tickHz},
		{pacing.Tick, pacing.Mac, 20 * ms, 50, 1 / tickHz},
		{pacing.Tick, pacing.GetTickCount, 10 * ms, tickHz, 1 / tickHz},
		{pacing.Tick, pacing.TimeGetTimeDefault, 2 * ms, 200, 1 / tickHz},
		{pacing.Tick, pacing.GetLocalTime, 10 * ms, 100, 1 / tickHz},
		{pacing.DoubleTick, "", 10 * ms, tickHz / 2, 2 / tickHz},
		{pacing.DoubleTick, "", 70 * ms, tickHz / 2, 2 / tickHz},
		{pacing.DoubleTick, "", 125 * ms, 8, 2 / tickHz},
		{pacing.DoubleTick, pacing.BIOS, 70 * ms, tickHz / 2, 2 / tickHz},
		{pacing.DoubleTick, pacing.DOS, 10 * ms, tickHz / 2, 2 / tickHz},
		{pacing.DoubleTick, pacing.DOS, 70 * ms, tickHz / 2, 2 / tickHz},
		{pacing.DoubleTick, pacing.GetTickCount, 10 * ms, tickHz / 2, 2 / tickHz},
		{pacing.DoubleTick, pacing.GetTickCount, 70 * ms, tickHz / 2, 2 / tickHz},
		{pacing.DoubleTick, pacing.TimeGetTimeDefault, 7 * ms, 100, 2 / tickHz},
		{pacing.DoubleTick, pacing.TimeGetTime, 1 * ms, 500, 2 / tickHz},
		{pacing.DoubleTick, pacing.Mac, 20 * ms, 60.15 / 2, 2 / tickHz},
		{pacing.Retrace, "", 10 * ms, retraceHz, 1 / retraceHz},
		{pacing.Retrace, "", 20 * ms, retraceHz / 2, 1 / retraceHz},
		{pacing.Retrace, "", 30 * ms, retraceHz / 3, 1 / retraceHz},
		{pacing.FrameCap, "", 25 * ms, 1 / 0.033, 0.033},
		{pacing.FrameCap, "", 50 * ms, 20, 0.033},
		{pacing.FrameCap, pacing.PIT, 25 * ms, 1 / 0.033, 0.033},
		{pacing.FrameCap, pacing.GetTickCount, 25 * ms, tickHz, 0.033},
		{pacing.FrameCap, pacing.Game, 25 * ms, tickHz, 0.033},
		{pacing.FrameCap, pacing.TimeGetTimeDefault, 25 * ms, 1 / 0.035, 0.033},
		{pacing.FrameCap, pacing.Mac, 25 * ms, 60.15 / 2, 0.033},
		{pacing.WMTimer, "", 10 * ms, tickHz, 0.033},
		{pacing.WMTimer, "", 120 * ms, 1 / 0.120, 0.033},
	} {
		// A minute on the 486; and on every machine, less time than an XT takes to set its video mode.
		for _, length := range testkit.Sample([]time.Duration{100 * ms, time.Minute}, 2) {
			p := planOf(tt.method, tt.clock, tt.work, length)
			if length < time.Minute {
				p.Grid.Models = board.Models()
			}
			for _, r := range runsOf(t, p) {
				what := fmt.Sprintf("with %v of work for %v, ", tt.work, length)
				within(t, r, what+"fps", r.FPS, tt.fps, 0.01)
				within(t, r, what+"speed", r.Speed, tt.fps*tt.step, 0.01)
				within(t, r, what+"the median frame", r.P50.Seconds(), 1/tt.fps, 0.01)
			}
		}
	}
}

func TestElapsedKeepsItsSpeedOnEveryMachineAndClock(t *testing.T) {
	for _, p := range []Plan{planOf(pacing.Elapsed, "", 0, 300*ms), planOf(pacing.Elapsed, "", 70*ms, 10*time.Second)} {
		p.Grid.Models, p.Grid.Clocks = board.Models(), slices.DeleteFunc(convert[pacing.ClockName](pacing.ClockNames()),
			func(c pacing.ClockName) bool { return c == pacing.RTC })
		if p.Work > 0 {
			p.Grid.Divisors = []clock.Divisor{11932}
		}
		runs := runsOf(t, p)
		if len(runs) != 5*9 {
			t.Fatalf("%d runs, want 45", len(runs))
		}
		for _, r := range runs {
			within(t, r, "speed", r.Speed, 1, 0.01)
		}
	}
}

func TestTheBatteryClockIgnoresTheTimerAndIsNotOnTheXT(t *testing.T) {
	p := planOf(pacing.Elapsed, pacing.RTC, 100*time.Microsecond, time.Second)
	p.Grid.Models, p.Grid.Divisors = board.Models(), []clock.Divisor{65536, 19886}
	for _, r := range measure(t, p).Runs {
		if r.Model.Name == "xt" {
			if r.Err == nil || !strings.Contains(r.Err.Error(), "no battery clock") {
				t.Errorf("%s: error %v", label(r), r.Err)
			}
			continue
		}
		within(t, r, "fps", r.FPS, 1024, 0.001)
		within(t, r, "speed", r.Speed, 1, 0.001)
	}
}

func TestAccumulatorMovesAPixelForEachWholeMillisecondCount(t *testing.T) {
	for _, rate := range []int{1, 2, 3, 7, 33, 60, 200, 333, 334, 500, 501, 999, 1000} {
		for _, length := range []time.Duration{time.Minute, 2 * time.Second} {
			p := planOf(pacing.Accumulator, "", 13*ms, length)
			p.Rate = rate
			r := runsOf(t, p)[0]
			within(t, r, fmt.Sprintf("pixels a second at rate %d for %v", rate, length), r.Speed*float64(rate), 1000/float64(1000/rate), 0.01)
		}
	}
	p := planOf(pacing.Accumulator, "", 3*ms, time.Minute)
	p.Rate = 60
	r := runsOf(t, p)[0]
	within(t, r, "pixels ahead after a minute", r.Lead*60, 2.5*60, 0.01)
}

func TestDelayLoopIsRightOnlyOnTheXT(t *testing.T) {
	p := planOf(pacing.DelayLoop, "", 0, 3*time.Second)
	p.Grid.Models = models("xt", "pentium")
	runs := runsOf(t, p)
	within(t, runs[0], "speed", runs[0].Speed, 1, 0.004)
	// The 12,164 LOOPs take 5 clocks each at 100 MHz, and the scene's 9 ms shrink by the ratio of the instruction rates.
	within(t, runs[1], "speed", runs[1].Speed, 54.925/(12164*5/100e3+9*0.24/53), 0.03)
}

func TestFrameTimesLatenessAndBusyShare(t *testing.T) {
	easy := runsOf(t, planOf(pacing.Tick, "", 10*ms, time.Minute))[0]
	within(t, easy, "busy", easy.Busy, 0.010*tickHz, 0.01)
	if easy.Late != 0 || easy.WorstLag != 0 || easy.Jitter > 10*time.Microsecond || !easy.CanBeLate {
		t.Errorf("an easy frame: %d late, lag %d, jitter %v", easy.Late, easy.WorstLag, easy.Jitter)
	}
	hard := runsOf(t, planOf(pacing.Tick, "", 70*ms, time.Minute))[0]
	within(t, hard, "busy", hard.Busy, 1, 0.001)
	within(t, hard, "late frames", float64(hard.Late), 60/0.070, 0.01)
	within(t, hard, "seconds behind", -hard.Lead, 60*(1-1/tickHz/0.070), 0.01)

	// At 60 Hz the BIOS tick comes after three interrupts, or in 29.6% of cases after four.
	p := planOf(pacing.Tick, pacing.BIOS, 1*ms, time.Minute)
	p.Grid.Divisors = []clock.Divisor{19886}
	uneven, four := runsOf(t, p)[0], 65536.0/19886-3
	within(t, uneven, "the median", uneven.P50.Seconds(), 3.0/60, 0.001)
	within(t, uneven, "the 99th percentile", uneven.P99.Seconds(), 4.0/60, 0.001)
	within(t, uneven, "jitter", uneven.Jitter.Seconds(), math.Sqrt(four*(1-four))/60, 0.01)
}

func TestAFailureIsARowAndTheOthersStillRun(t *testing.T) {
	for _, tt := range []struct {
		name   string
		method pacing.MethodName
		clock  pacing.ClockName
		set    func(*Plan)
		want   string
	}{
		{"just under the overflow", pacing.CalibratedDelay, "", func(p *Plan) { p.Grid.MHz = []float64{261.5} }, ""},
		{"just over it", pacing.CalibratedDelay, "", func(p *Plan) { p.Grid.MHz = []float64{263.5} }, "runtime error 200"},
		{"rate 0", pacing.Accumulator, "", func(p *Plan) { p.Rate = 0 }, "divide by zero"},
		{"rate 1001", pacing.Accumulator, "", func(p *Plan) { p.Rate = 1001 }, "loops for ever"},
		{"no tick to calibrate by", pacing.CalibratedDelay, "", stopBIOS, "never moves"},
		{"no tick to wait for", pacing.Tick, pacing.BIOS, stopBIOS, "never moves"},
		{"no time to add up", pacing.Accumulator, pacing.DOS, stopBIOS, "never moves"},
		{"a clock that does not need the BIOS", pacing.Tick, pacing.Game, stopBIOS, ""},
	} {
		p := planOf(tt.method, tt.clock, 5*ms, time.Second)
		p.Grid.Methods, p.Grid.Models = append(p.Grid.Methods, pacing.Retrace), models("pentium")
		tt.set(&p)
		result := measure(t, p)
		err, other := result.Runs[0].Err, result.Runs[1]
		if (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: error %v, want %q", tt.name, err, tt.want)
		}
		within(t, other, "fps", other.FPS, retraceHz, 0.01)
		if last := result.Conclusions[len(result.Conclusions)-1]; strings.HasPrefix(last, "1 of 2 failed") != (err != nil) {
			t.Errorf("%s: the conclusions end %q", tt.name, last)
		}
	}
}

func stopBIOS(p *Plan) { p.Grid.BIOSClocks = []guest.BIOSClock{guest.Stopped} }

func TestStarvationEndsEveryMethodAtOnce(t *testing.T) {
	p := experiment(t, "speed")
	p.For, p.Grid.Divisors, p.Grid.Models = MaxFor, []clock.Divisor{2}, models("286")
	for _, r := range measure(t, p).Runs {
		if r.Err == nil || !strings.Contains(r.Err.Error(), "divisor 2 starves") {
			t.Errorf("%s: error %v, want starvation", label(r), r.Err)
		}
	}
}

func TestAGameCanStandInForTheScene(t *testing.T) {
	for _, game := range catalog.Games() {
		p := planOf(pacing.Elapsed, pacing.Mac, 25*ms, 3*time.Second)
		p.Program = &game
		if game.Name == "letter" {
			r := runsOf(t, p)[0]
			within(t, r, "fps", r.FPS, 40, 0.01)
			within(t, r, "speed", r.Speed, 1, 0.01)
		} else if r := measure(t, p).Runs[0]; r.Err != nil && !errors.Is(r.Err, errOwnPacing) {
			t.Errorf("%s: %v", game.Name, r.Err)
		}
	}
}

func TestAChangeOfSceneDoesNotCountAgainstAGamesSpeed(t *testing.T) {
	// Left alone, bricks goes from its title to a demonstration, which takes an XT half a second to draw.
	game, _ := catalog.Find("bricks")
	p := planOf(pacing.Elapsed, "", 0, DefaultFor)
	p.Program, p.Grid.Models = &game, models("xt")
	r := runsOf(t, p)[0]
	within(t, r, "speed", r.Speed, 1, 0.002)
	within(t, r, "fps", r.FPS, tickHz, 0.001)
}

func TestFixedStepKeepsItsSpeedUpToItsCap(t *testing.T) {
	for work, speed := range map[time.Duration]float64{10 * ms: 1, 130 * ms: 1, 240 * ms: 1, 500 * ms: 0.5} {
		p := planOf(pacing.FixedStep, "", work, 3*time.Second)
		p.Grid.Models = models("286", "pentium")
		for _, r := range runsOf(t, p) {
			within(t, r, fmt.Sprint("speed with ", work), r.Speed, speed, 0.003)
			within(t, r, fmt.Sprint("fps with ", work), r.FPS, 1/work.Seconds(), 0.02)
		}
	}
}

func TestResultsAreTheSameEveryTimeAndProgressAddsUp(t *testing.T) {
	p := experiment(t, "speed")
	p.For, p.Grid.Models = 700*ms, models("xt", "286")
	var done atomic.Int64
	first, err := p.Measure(t.Context(), func(d time.Duration) { done.Add(int64(d)) })
	if err != nil {
		t.Fatal(err)
	}
	if again := measure(t, p); !reflect.DeepEqual(first.Runs, again.Runs) || !reflect.DeepEqual(first.Conclusions, again.Conclusions) {
		t.Error("a second run differs from the first")
	}
	if got := time.Duration(done.Load()); got != 22*p.For {
		t.Errorf("progress adds up to %v, want %v", got, 22*p.For)
	}
}

func TestCancellingStopsALongRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := experiment(t, "speed")
	p.For = MaxFor
	if _, err := p.Measure(ctx, func(time.Duration) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v, want the cancellation", err)
	}
}

func TestMemoryDoesNotGrowWithTheLength(t *testing.T) {
	allocations := func(length time.Duration) float64 {
		return testing.AllocsPerRun(1, func() {
			if n := len(runsOf(t, planOf(pacing.Retrace, "", 0, length))[0].Trace); n > traceLength+2 {
				t.Errorf("a trace of %d samples for %v", n, length)
			}
		})
	}
	if short, long := allocations(10*time.Second), allocations(2*time.Minute); long > short+50 {
		t.Errorf("%v allocations in 10 s, but %v in 2 min", short, long)
	}
}

func BenchmarkDefaultExperiment(b *testing.B) {
	for b.Loop() {
		if _, err := NewPlan(Experiments()[0]).Measure(b.Context(), func(time.Duration) {}); err != nil {
			b.Fatal(err)
		}
	}
}
