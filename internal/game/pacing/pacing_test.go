package pacing

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/runtime/pacing"
)

// The lab's tests hold each method to arithmetic on the real board. These need
// only an ideal PC, whose instructions take 50 ns and whose interrupts are free.
type idealPC struct {
	now     time.Duration
	biosAt0 bios.Ticks
	latch   []byte
}

const (
	ms         = time.Millisecond
	videoFrame = 449 * 800 * time.Second / 25_175_000
)

func (pc *idealPC) ticks() int64              { return standardTick.Count(pc.now) }
func (pc *idealPC) Now() time.Duration        { return pc.now }
func (pc *idealPC) Spend(n int)               { pc.now += time.Duration(50 * n) }
func (pc *idealPC) Burn(_ board.Loop, n int)  { pc.Spend(2 * n) }
func (pc *idealPC) Halt()                     { pc.now = standardTick.Time(pc.ticks() + 1) }
func (pc *idealPC) Sleep(until time.Duration) { pc.now = max(pc.now, until) }
func (pc *idealPC) Spin(until time.Duration)  { pc.Sleep(until) }
func (pc *idealPC) Divisor() clock.Divisor    { return clock.DefaultDivisor }
func (pc *idealPC) Reload() clock.Divisor     { return pc.Divisor() }

func (pc *idealPC) Reloaded() int64 { _, pulses := pc.GameClock(); return pulses }

func (pc *idealPC) GameClock() (int64, int64) { return pc.ticks(), pc.ticks() << 16 }
func (pc *idealPC) BIOSTicks() bios.Ticks {
	return (pc.biosAt0 + bios.Ticks(pc.ticks())) % bios.TicksPerDay
}
func (pc *idealPC) BIOSPeriod() time.Duration  { return standardTick.Time(1) }
func (pc *idealPC) FramePeriod() time.Duration { return videoFrame }

func (pc *idealPC) NextRetrace() time.Duration { return pc.now.Truncate(videoFrame) + videoFrame }

func (pc *idealPC) RTCTicks() int64 { return rtcTick.Count(pc.now) }

func (pc *idealPC) Out(uint16, byte) {
	count := -clock.PIT.Count(pc.now)
	pc.latch = []byte{byte(count), byte(count >> 8)}
}

func (pc *idealPC) In(uint16) (v byte) {
	v, pc.latch = pc.latch[0], pc.latch[1:]
	return v
}

// steps runs frames of the given costs, and returns their steps and start times.
func steps(t *testing.T, pc *idealPC, params Params, choice Choice, costs ...time.Duration) (steps, starts []time.Duration) {
	t.Helper()
	params.Design = standardTick.Time(1)
	err := NewPacer(pc, params).Run(choice, func(step Step) bool {
		steps, starts = append(steps, step.Shown), append(starts, pc.now)
		pc.now += costs[len(steps)-1]
		return len(steps) < len(costs)
	})
	if err != nil {
		t.Fatal(err)
	}
	return steps, starts
}

func TestWhatFollowsOneLongFrame(t *testing.T) {
	for method, want := range map[MethodName][]int64{
		Tick:       {54, 184, 219, 274}, // straight on, and the lost tick is not made up
		WMTimer:    {54, 184, 219, 274}, // two messages were due, but only one comes
		DoubleTick: {109, 239, 329, 439},
		Retrace:    {14, 156, 171, 185},
		FrameCap:   {1, 131, 164, 197},
	} {
		_, starts := steps(t, new(idealPC), Params{}, Choice{Method: method}, 130*ms, ms, ms, ms)
		var got []int64
		for _, start := range starts {
			got = append(got, start.Milliseconds())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s starts frames at %v ms, want %v", method, got, want)
		}
	}
}

func TestEachClockMovesInItsOwnSteps(t *testing.T) {
	for name, want := range map[ClockName][]time.Duration{
		DOS:                {50 * ms, 60 * ms},
		GetTickCount:       {54 * ms, 55 * ms},
		TimeGetTime:        {ms},
		TimeGetTimeDefault: {5 * ms},
		GetLocalTime:       {ms},
		Mac:                {16_625 * time.Microsecond},
		Game:               {54_925 * time.Microsecond},
		BIOS:               {54_925 * time.Microsecond},
		PIT:                {time.Microsecond},
	} {
		got, _ := steps(t, new(idealPC), Params{}, Choice{Method: Elapsed, Clock: name}, make([]time.Duration, 100)...)
		for i := range got {
			got[i] = got[i].Round(time.Microsecond)
		}
		if slices.Sort(got); !slices.Equal(slices.Compact(got), want) {
			t.Errorf("%s steps by %v, want %v", name, slices.Compact(got), want)
		}
	}
}

func TestSubtractionSurvivesEveryWrap(t *testing.T) {
	params := Params{TimeOfDay: day - time.Second, Uptime: UptimeWrap - time.Second}
	for _, c := range Clocks() {
		pc := &idealPC{biosAt0: bios.TicksPerDay - 18}
		got, starts := steps(t, pc, params, Choice{Method: Elapsed, Clock: c.Name}, slices.Repeat([]time.Duration{100 * ms}, 20)...)
		var played time.Duration
		for _, step := range got[1:] {
			played += step
		}
		if passed := starts[19] - starts[0]; (played - passed).Abs() > 60*ms {
			t.Errorf("%s: %v played in %v", c.Name, played, passed)
		}
	}
}

func TestANaiveComparisonWaitsADayAtMidnight(t *testing.T) {
	pc := &idealPC{biosAt0: bios.TicksPerDay - 3}
	pacer, frames := NewPacer(&hurried{pc}, Params{}), 0
	_ = pacer.Run(Choice{Method: Elapsed, Clock: BIOS, Naive: true}, func(Step) bool { frames++; return frames < 2 })
	if frames != 2 || pc.now < day-time.Second {
		t.Errorf("frame %d came at %v, want the second a day later", frames, pc.now)
	}
}

// hurried is a PC that halts for two ticks at a time at first, so that the
// last reading before midnight is not the largest that there is.
type hurried struct{ *idealPC }

func (pc *hurried) Halt() {
	if pc.idealPC.Halt(); pc.ticks() == 2 {
		pc.idealPC.Halt()
	}
}

func TestAccumulatorStepsAddUpToWholePixelsAtEveryRate(t *testing.T) {
	for rate := 1; rate <= 1000; rate++ {
		got, starts := steps(t, new(idealPC), Params{Rate: rate}, Choice{Method: Accumulator}, slices.Repeat([]time.Duration{37 * ms}, 90)...)
		var played time.Duration
		for i, step := range got {
			played += step
			pixels, want := int64(played)*int64(rate)/1e9, starts[i].Milliseconds()/int64(1000/rate)
			if pixels != want {
				t.Fatalf("rate %d: %d pixels after %v, want %d", rate, pixels, starts[i], want)
			}
		}
	}
}

func TestPeriods(t *testing.T) {
	tick := standardTick.Time(1)
	for choice, want := range map[Choice]time.Duration{
		{Method: Uncapped}: 0, {Method: Elapsed}: tick, {Method: Tick}: tick, {Method: FrameCap}: 33 * ms,
		{Method: Elapsed, Clock: PIT}: 40 * ms, {Method: FixedStep}: 40 * ms,
		{Method: Tick, Clock: TimeGetTimeDefault}: 5 * ms,
		{Method: DoubleTick}:                      2 * tick,
		{Method: DoubleTick, Clock: TimeGetTime}:  2 * ms,
		{Method: DoubleTick, Clock: DOS}:          2 * tick,
	} {
		var got time.Duration
		if err := NewPacer(new(idealPC), Params{Design: 40 * ms}).Run(choice, func(s Step) bool { got = s.Period; return false }); err != nil || got != want {
			t.Errorf("%+v: period %v, want %v", choice, got, want)
		}
	}
}

func TestSourceIsEachMethodsOwnLoopAndShort(t *testing.T) {
	for _, m := range Methods() {
		source := m.Source
		signature := "\nfunc " + strings.ReplaceAll(m.Name, "-", "") + "(p *pacing.pacer) error {"
		if !strings.Contains(strings.ToLower(source), signature) || strings.Count(source, "\nfunc ") != 1 || strings.Count(source, "\n") > 24 {
			t.Errorf("%s has the source:\n%s", m.Name, source)
		}
	}
}

func TestCheckNamesTheNearestChoice(t *testing.T) {
	for choice, want := range map[Choice]string{{Method: "tik"}: `"tick"`, {Method: Tick, Clock: "timegetime"}: `"timegettime"`} {
		if err := choice.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: error %v, want a mention of %s", choice, err, want)
		}
	}
}

func TestFixedStepCatchesUpInEqualUpdatesUpToItsCap(t *testing.T) {
	pc, costs := new(idealPC), []time.Duration{5 * ms, 130 * ms, time.Second, 5 * ms, 0}
	var got []Step
	err := NewPacer(pc, Params{Design: 20 * ms}).Run(Choice{Method: FixedStep}, func(s Step) bool {
		pc.now, got = pc.now+costs[len(got)], append(got, s)
		return len(got) < len(costs)
	})
	// The clock has moved by 1, 5, 130, 1000 (of which 250 count) and 5 ms.
	const design = 20 * ms
	want := []Step{
		{1, 20 * ms, 0.05, ms, design}, {0, 0, 0.3, 5 * ms, design}, {6, 120 * ms, 0.8, 130 * ms, design},
		{13, 260 * ms, 0.3, 250 * ms, design}, {0, 0, 0.55, 5 * ms, design},
	}
	for i := range got {
		got[i].Shown = got[i].Shown.Round(time.Microsecond)
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the steps are %v, %v; want %v", got, err, want)
	}
}

func TestAMethodThatBreaksARuleIsToldWhich(t *testing.T) {
	for want, loop := range map[string]func(*pacing.Pacer){
		"returned before": func(p *pacing.Pacer) { p.Frame(ms) },
		"went on after": func(p *pacing.Pacer) {
			for {
				p.Frame(ms)
			}
		},
		"names none":        func(p *pacing.Pacer) { p.Read() },
		"a step of -1ms":    func(p *pacing.Pacer) { p.Frame(-ms) },
		"a fraction of NaN": func(p *pacing.Pacer) { p.Draw(math.NaN()) },
	} {
		own := &Method{Method: pacing.Method{Loop: func(p *pacing.Pacer) error { loop(p); return nil }}}
		frames := 0
		err := NewPacer(new(idealPC), Params{}).Run(Choice{Method: "mine", Own: own}, func(Step) bool { frames++; return frames < 3 })
		if err == nil || !strings.HasPrefix(err.Error(), "the method mine ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
