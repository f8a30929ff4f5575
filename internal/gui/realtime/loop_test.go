package realtime

import (
	"math"
	"testing"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

const (
	ms   = time.Millisecond
	tick = 54_925_402 * time.Nanosecond // 65536 pulses at 105/88 MHz
)

// A rig is a fake host clock, and work that notes when each tick was run.
type rig struct {
	*Loop
	host      time.Duration
	oversleep time.Duration
	cost      float64 // host time for each unit of emulated time
	sleeps    int

	until    time.Duration // host time at which to leave
	script   map[time.Duration]func()
	ran      time.Duration
	ticks    []time.Duration // host time of each
	attended []time.Duration
}

type fakeClock rig

func (c *fakeClock) Now() time.Duration { return c.host }

func (c *fakeClock) SleepUntil(t time.Duration) {
	if t > c.host {
		c.host = t + c.oversleep
		c.sleeps++
	}
}

func newRig() *rig {
	r := new(rig)
	r.Loop = New((*fakeClock)(r))
	r.ExpectTicks(tick, tick)
	return r
}

func (r *rig) RunUntil(t time.Duration) {
	r.host += time.Duration(float64(t-r.ran) * r.cost)
	for r.ran = t; time.Duration(len(r.ticks)+1)*tick <= t; {
		r.ticks = append(r.ticks, r.host)
	}
}

func (r *rig) Attend() (Due, bool) {
	r.attended = append(r.attended, r.host)
	due := Due{Emulated: clock.Never, Host: r.until}
	for at, do := range r.script {
		if at <= r.host {
			delete(r.script, at)
			do()
		} else {
			due.Host = min(due.Host, at)
		}
	}
	return due, r.host < r.until
}

func (r *rig) runFor(d time.Duration) {
	r.until = r.host + d
	r.Run(r)
}

func widestGap(times []time.Duration) (gap time.Duration) {
	for i := 1; i < len(times); i++ {
		gap = max(gap, times[i]-times[i-1])
	}
	return gap
}

func TestTicksComeEvenlyNotInBursts(t *testing.T) {
	r := newRig()
	r.cost = 0.01
	r.runFor(1000*tick + 10*ms)
	if len(r.ticks) != 1000 {
		t.Fatalf("%d ticks, want 1000", len(r.ticks))
	}
	if gap := widestGap(r.ticks); gap > tick+ms {
		t.Errorf("the widest gap between ticks is %v, want at most %v", gap, tick+ms)
	}
}

func TestAWakingJustBeforeATickDoesNotDelayIt(t *testing.T) {
	r := newRig()
	r.script = map[time.Duration]func(){tick - ms/10: func() {}}
	r.runFor(2 * tick)
	if s := r.Stats(); s.Ticks != 2 || s.Worst != 0 {
		t.Errorf("stats are %+v, want 2 ticks, both on time", s)
	}
}

func TestOversleepDoesNotAddUp(t *testing.T) {
	r := newRig()
	r.oversleep = 2 * ms
	r.runFor(time.Minute)
	for i, at := range r.ticks {
		if late := at - time.Duration(i+1)*tick; late < 0 || late > 3*ms {
			t.Fatalf("tick %d came %v late", i+1, late)
		}
	}
	if s := r.Stats(); s.Ticks != 1092 || s.Median != 2*ms || s.P99 != 2*ms || s.Worst != 2*ms || s.Drift != 0 {
		t.Errorf("stats are %+v, want 1092 ticks, all 2 ms late, and no drift", s)
	}
}

func TestStalls(t *testing.T) {
	for _, tt := range []struct {
		name        string
		stall, lost time.Duration
	}{
		{"a short one is caught up", 200 * ms, 0},
		{"so is the longest", MaxCatchUp, 0},
		{"a longer one is a pause", 300 * ms, 300 * ms},
		{"as is a night with the lid shut", 8 * time.Hour, 8 * time.Hour},
	} {
		r := newRig()
		r.script = map[time.Duration]func(){time.Second: func() { r.host += tt.stall }}
		r.runFor(tt.stall + 2*time.Second)
		if lost := r.host - r.Now(); lost != tt.lost || r.Stats().Drift != tt.lost {
			t.Errorf("%s: %v behind with drift %v, want %v", tt.name, lost, r.Stats().Drift, tt.lost)
		}
	}
}

func TestEverySpeed(t *testing.T) {
	for speed, want := Slowest, time.Second; speed <= Fastest; speed, want = speed+1, 2*want {
		r := newRig()
		r.runFor(time.Second)
		r.SetSpeed(speed)
		r.runFor(16 * time.Second)
		if got := r.Now() - time.Second; got < want || got > want+speed.Emulated(shortestSleep) {
			t.Errorf("at %s, 16 s ran %v, want %v", speed.Append(nil), got, want)
		}
	}
	l := New(NewWallClock())
	if l.SetSpeed(Fastest + 1); l.Speed().Factor() != 16 {
		t.Errorf("speed went up to %v", l.Speed().Factor())
	}
}

func TestStoppedTimeCostsNothingAndIsNotMadeUp(t *testing.T) {
	for name, stop := range map[string]func(*Loop, bool){"paused": (*Loop).SetPaused, "held": (*Loop).Hold} {
		r := newRig()
		var before int
		r.script = map[time.Duration]func(){
			time.Second:          func() { stop(r.Loop, true); before = r.sleeps },
			time.Second + 200*ms: func() { stop(r.Loop, false); before = r.sleeps - before },
		}
		r.runFor(2 * time.Second)
		if r.Now() != 1800*ms || before != 1 || r.Stats().Drift != 0 {
			t.Errorf("%s for 0.2 s of 2: ran %v, slept %d times meanwhile, drift %v", name, r.Now(), before, r.Stats().Drift)
		}
	}
}

func TestStepAndStop(t *testing.T) {
	r := newRig()
	r.StepTo(tick)
	if r.runFor(time.Second); r.Now() != tick || !r.Paused() {
		t.Errorf("a step to %v reached %v, paused %v", tick, r.Now(), r.Paused())
	}
	r.SetPaused(false)
	r.StopAt(123 * ms)
	if r.runFor(time.Second); r.Now() != 123*ms || r.Running() {
		t.Errorf("a stop at 123 ms reached %v", r.Now())
	}
}

func TestSlowHostSaysSoAndStaysResponsive(t *testing.T) {
	for _, tt := range []struct {
		cost  float64
		speed Speed
	}{{2, 0}, {50, 0}, {0.25, Fastest}} {
		r := newRig()
		r.cost = tt.cost
		r.SetSpeed(tt.speed)
		r.runFor(time.Second) // to learn the cost
		r.attended = nil
		r.runFor(10 * time.Second)
		if factor, short := r.Achieved(); !short || math.Abs(factor*tt.cost-1) > 0.02 {
			t.Errorf("cost %v: achieved %v (short %v), want %v", tt.cost, factor, short, 1/tt.cost)
		}
		if gap := widestGap(r.attended); gap > 60*ms {
			t.Errorf("cost %v: input waited %v", tt.cost, gap)
		}
		r.cost = 0
		r.runFor(2 * time.Second)
		if _, short := r.Achieved(); short {
			t.Errorf("cost %v: still short after the load has gone", tt.cost)
		}
	}
}

func TestFastTicksAreAllCountedWithoutAWakeForEach(t *testing.T) {
	r := newRig()
	r.ExpectTicks(2*time.Microsecond, 2*time.Microsecond)
	r.runFor(time.Second)
	if s := r.Stats(); s.Ticks != 500_000 || s.Worst > ms || r.sleeps > 1000 {
		t.Errorf("%+v after %d sleeps", s, r.sleeps)
	}
}
