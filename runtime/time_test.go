package runtime_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

// ticksIn is the whole periods of a divisor in d, at 105/88 MHz.
func ticksIn(d time.Duration, divisor int) int { return int(int64(d) * 105 / 88_000 / int64(divisor)) }

func TestGameClockAndBIOSTimeAtAnyDivisor(t *testing.T) {
	const span = 20 * time.Second
	for _, machine := range []string{"xt", "286", "386", "486", "pentium"} {
		for _, divisor := range []int{65536, 65535, 40000, 19886, 1193, 777} {
			s := run(t, start(t, runtime.Config{Machine: machine, Divisor: divisor}, idle), span)
			check(t, "ticks", s.Ticks, ticksIn(span, divisor))
			check(t, "lost", s.TicksLost, 0)
			checkNear(t, "game clock", s.GameClock, s.Ticks, 1)
			checkNear(t, "BIOS clock error", s.BIOSClockError, -runtime.DefaultTick, runtime.DefaultTick)
		}
	}
}

func TestBIOSTimeSurvivesLiveChanges(t *testing.T) {
	m, r := start(t, runtime.Config{}, idle), rand.New(rand.NewPCG(3, 3))
	for range 500 {
		check(t, "error", m.SetDivisor(200+r.IntN(65000)), nil)
		run(t, m, time.Duration(r.Int64N(2e8)))
	}
	checkNear(t, "BIOS clock error", run(t, m, time.Second).BIOSClockError, -runtime.DefaultTick, runtime.DefaultTick)
}

func TestTheTwoClassicMistakes(t *testing.T) {
	for name, want := range map[string]time.Duration{"fast": 30 * time.Second, "stopped": -10 * time.Second} {
		s := run(t, start(t, runtime.Config{Divisor: 16384, BIOSClock: name}, idle), 10*time.Second)
		checkNear(t, name, s.BIOSClockError, want, runtime.DefaultTick)
	}
}

func TestSpeedFollowsTheDivisorOnlyUnderTick(t *testing.T) {
	for pacing, want := range map[string]float64{"tick": 65536.0 / 19886, "elapsed": 1} {
		m := start(t, runtime.Config{Pacing: pacing}, idle)
		check(t, "error", m.SetDivisor(19886), nil)
		checkNear(t, pacing, run(t, m, 2*time.Second).Speed, want, 0.001)
	}
}

func TestAGamesOwnDivisorIsItsDesignFrame(t *testing.T) {
	s := run(t, start(t, runtime.Config{Divisor: 19886}, idle), 2*time.Second)
	checkNear(t, "speed", s.Speed, 1, 0.001)
}

func TestHandlerWithNoEOIStopsTheGame(t *testing.T) {
	s := run(t, start(t, runtime.Config{}, func(pc *runtime.PC) error {
		for range pc.Frames() {
			if pc.Clock() == 19 {
				pc.Hook(8, func(func()) {})
			}
		}
		return nil
	}), 10*time.Second)
	check(t, "game clock", s.GameClock, 19)
	checkNear(t, "speed: a second played in ten", s.Speed, 0.1, 0.01)
}

func TestSlowHandlerLosesTicks(t *testing.T) {
	s := run(t, start(t, runtime.Config{}, func(pc *runtime.PC) error {
		// It ends in the low half of the next period, when that tick has been withdrawn.
		pc.OnTick(func() { pc.Sleep(runtime.DefaultTick * 7 / 4) })
		return idle(pc)
	}), 100*runtime.DefaultTick+time.Millisecond)
	check(t, "ticks", s.Ticks, 100)
	check(t, "game clock", s.GameClock, 50)
	check(t, "lost, but for the last", s.TicksLost, 49)
}

func TestLateFramesAndTheLagMonitor(t *testing.T) {
	m := play(t, runtime.Config{}, func(pc *runtime.PC) {
		frame := 0
		for range pc.Frames() {
			check(t, "lag", pc.Lag(), map[int]int{4: 2}[frame])
			if frame == 3 {
				pc.Spend(24_000_000 / 8) // 125 ms
			}
			if frame++; frame == 10 {
				break
			}
		}
	})
	check(t, "late", m.Stats().LateFrames, 1)
}

func TestAFrameIsLateByThePeriodOfTheClockThatItWaitsOn(t *testing.T) {
	// 30 ms of work fits in the BIOS's 55 ms, but not in the 16.7 ms of a BIOS clock that runs fast.
	for biosClock, want := range map[string]int{"kept": 0, "fast": 10} {
		for _, clock := range []string{"bios", "dos"} {
			m := play(t, runtime.Config{Divisor: 19886, Clock: clock, BIOSClock: biosClock}, func(pc *runtime.PC) {
				frame := 0
				for range pc.Frames() {
					pc.Sleep(30 * time.Millisecond)
					if frame++; frame == 10 {
						break
					}
				}
			})
			check(t, "late on the "+clock+" clock, "+biosClock, m.Stats().LateFrames, want)
		}
	}
}

func TestALoopWithinAFrameIsNotPartOfTheOuterStep(t *testing.T) {
	play(t, runtime.Config{Pacing: "elapsed"}, func(pc *runtime.PC) {
		for step := range pc.Frames() {
			checkNear(t, "step", step, runtime.DefaultTick, 1)
			if pc.Now() > 2*time.Second {
				return
			}
			for range pc.Frames() {
				if pc.Now() > time.Second {
					break
				}
			}
		}
	})
}

func TestHooksChainAndUnhookInAnyOrder(t *testing.T) {
	play(t, runtime.Config{}, func(pc *runtime.PC) {
		order := ""
		hook := func(vector byte, name string) func() {
			return pc.Hook(vector, func(next func()) { order += name; next() })
		}
		oneTick := func(want string) {
			order = ""
			pc.Halt()
			check(t, "order", order, want)
		}
		user, first, second := hook(0x1C, "u"), hook(8, "a"), hook(8, "b")
		oneTick("bau")
		first()
		oneTick("bu")
		second()
		user()
		for range 40_000 { // more than the ROM has room for at once
			older, newer := hook(8, "c"), hook(8, "d")
			older()
			newer()
		}
		oneTick("")
		check(t, "clock", pc.Clock(), 3)
	})
}

func TestAHandlerMayReplaceItself(t *testing.T) {
	play(t, runtime.Config{}, func(pc *runtime.PC) {
		var unhook func()
		calls := 0
		unhook = pc.Hook(8, func(next func()) {
			unhook()
			pc.Hook(0x1C, func(func()) { calls++ })
			next()
		})
		pc.Sleep(time.Second)
		check(t, "calls", calls, 18)
		check(t, "clock", pc.Clock(), 18)
	})
}

func TestWorkIsChargedByTheMachine(t *testing.T) {
	// Instructions a second, and video bytes a second.
	for machine, rates := range map[string][2]time.Duration{
		"xt": {240_000, 160_000}, "286": {750_000, 600_000}, "386": {6_100_000, 2_500_000},
		"486": {24_000_000, 12_000_000}, "pentium": {53_000_000, 25_000_000},
	} {
		play(t, runtime.Config{Machine: machine}, func(pc *runtime.PC) {
			began := pc.Now()
			pc.Spend(int(rates[0]))
			checkNear(t, machine+" logic", pc.Now()-began, time.Second, 10*time.Millisecond)
			began = pc.Now()
			pc.Show(runtime.Screen())
			copying := 64000 * time.Second / rates[1]
			checkNear(t, machine+" screen copy", pc.Now()-began, copying, copying/50)
		})
	}
}

func TestALoopThatOnlyPollsEnds(t *testing.T) {
	play(t, runtime.Config{Machine: "pentium", Start: 12 * time.Hour}, func(pc *runtime.PC) {
		polls := 0
		for ; pc.Clock() == 0; polls++ {
		}
		checkNear(t, "polls of a microsecond", polls, 50_000, 5_000)
		checkNear(t, "time of day", pc.TimeOfDay(), 12*time.Hour+runtime.DefaultTick, 60*time.Millisecond)
	})
}

// pitch reads what the speaker is playing back from the 8254.
func pitch(pc *runtime.PC) int {
	if pc.In(0x61)&3 != 3 {
		return 0
	}
	edge := func() time.Duration {
		for pc.In(0x61)&0x20 != 0 {
		}
		for pc.In(0x61)&0x20 == 0 {
		}
		return pc.Now()
	}
	edge() // the last note's period may still be running out
	first := edge()
	return int(time.Second / (edge() - first))
}

func TestTunesKeepTimeWithoutFrames(t *testing.T) {
	for _, divisor := range []int{65536, 19886, 1193} {
		play(t, runtime.Config{Divisor: divisor}, func(pc *runtime.PC) {
			hears := func(at time.Duration, want int) {
				pc.Sleep(at - pc.Now())
				checkNear(t, at.String(), pitch(pc), want, want/100)
			}
			const beat = 300 * time.Millisecond
			pc.Music(runtime.Note{Hz: 400, Length: beat}, runtime.Note{Length: beat}, runtime.Note{Hz: 800, Length: beat})
			hears(beat*60+beat/2, 400)
			hears(beat*61+beat/2, 0)
			pc.Play(runtime.Note{Hz: 1000, Length: 2 * beat})
			hears(beat*62+beat/2, 1000)
			hears(beat*65+beat/2, 800)
			pc.Music()
			hears(beat*66+beat/2, 0)
		})
	}
}
