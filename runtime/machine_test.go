package runtime_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/runtime"
)

func start(t *testing.T, config runtime.Config, game func(*runtime.PC) error) *runtime.Machine {
	t.Helper()
	m, err := runtime.NewMachine(config, game)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

func run(t *testing.T, m *runtime.Machine, d time.Duration) runtime.Stats {
	t.Helper()
	if err := m.Run(d); err != nil {
		t.Fatal(err)
	}
	return m.Stats()
}

// play runs a game that should end within an emulated minute.
func play(t *testing.T, config runtime.Config, game func(*runtime.PC)) *runtime.Machine {
	t.Helper()
	m := start(t, config, func(pc *runtime.PC) error { game(pc); return nil })
	if run(t, m, time.Minute); !m.Done() {
		t.Fatal("the game has not ended")
	}
	return m
}

func idle(pc *runtime.PC) error {
	for range pc.Frames() {
	}
	return nil
}

func check[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func checkNear[T ~int | ~int64 | ~float64](t *testing.T, what string, got, want, within T) {
	t.Helper()
	if got < want-within || got > want+within {
		t.Errorf("%s: got %v, want %v within %v", what, got, want, within)
	}
}

func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func TestBadConfigNamesTheFix(t *testing.T) {
	for want, config := range map[string]runtime.Config{
		"use 2 to 65536": {Divisor: 1},
		`"elapsed"?`:     {Pacing: "elapsd"},
		`"pentium"?`:     {Machine: "pentum"},
		`"bios"?`:        {Clock: "bois"},
		`"kept"?`:        {BIOSClock: "kep"},
		"use 1 to 10000": {MHz: -3},
		"time of day":    {Start: 25 * time.Hour},
	} {
		_, err := runtime.NewMachine(config, idle)
		checkError(t, err, want)
	}
}

func TestHowAGameEnds(t *testing.T) {
	for want, game := range map[string]func(*runtime.PC) error{
		"no lives left":               func(*runtime.PC) error { return errors.New("no lives left") },
		"panicked at machine_test.go": func(pc *runtime.PC) error { return make([]error, pc.Clock())[99] },
		"in a handler": func(pc *runtime.PC) error {
			pc.OnTick(func() { panic("in a handler") })
			return idle(pc)
		},
		"stack has overflowed": func(pc *runtime.PC) error {
			pc.Hook(8, func(next func()) {
				next()
				pc.SetInterrupts(true)
				pc.Sleep(2 * runtime.DefaultTick)
			})
			return idle(pc)
		},
	} {
		m := start(t, runtime.Config{}, game)
		checkError(t, m.Run(time.Minute), want)
		check(t, "done", m.Done(), true)
	}
}

func TestGameThatNeverYieldsIsToldAboutHalt(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	defer close(release)
	m := start(t, runtime.Config{}, func(pc *runtime.PC) error {
		<-release
		return idle(pc)
	})
	checkError(t, m.Run(time.Second), "pc.Halt()")
}

func TestCloseCannotBeSwallowed(t *testing.T) {
	deferred := false
	m := start(t, runtime.Config{}, func(pc *runtime.PC) error {
		defer func() { deferred = true }()
		for {
			func() {
				defer func() { _ = recover() }()
				defer pc.Fill(runtime.Screen(), 1)
				pc.Halt()
			}()
		}
	})
	before := run(t, m, time.Second)
	m.Close()
	check(t, "the deferred call ran", deferred, true)
	check(t, "stats", m.Stats(), before)
}

// busyGame uses every way of passing time, and logs when things happen to it.
func busyGame(log *[]string) func(*runtime.PC) error {
	return func(pc *runtime.PC) error {
		note := func(what string, n int) { *log = append(*log, fmt.Sprint(pc.Now(), what, n)) }
		r := pc.Rand()
		pc.OnTick(func() { pc.Spend(r.IntN(40)) })
		pc.Music(runtime.Note{Hz: 440, Length: 30 * time.Millisecond}, runtime.Note{Length: 20 * time.Millisecond})
		for step := range pc.Frames() {
			note("step", int(step))
			pc.FillCircle(image.Pt(r.IntN(320), r.IntN(200)), r.IntN(30), runtime.Color(r.Uint32()))
			was := pc.SetInterrupts(r.IntN(3) > 0)
			pc.Spend(r.IntN(20000))
			pc.SetInterrupts(was)
			[]func(){pc.Halt, pc.WaitRetrace, func() { pc.Sleep(time.Millisecond) }, func() { pc.Fade(r.IntN(100)) }}[r.IntN(4)]()
			if c, ok := pc.Typed(); ok || pc.KeyDown(runtime.KeyA) {
				note("key", int(c))
			}
			note("port", int(pc.In(0x40))<<8|int(pc.In(0x20)))
		}
		return nil
	}
}

func TestWhereTheHostPausesIsInvisible(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		config := runtime.Config{
			Seed: seed, Divisor: []int{0, 19886, 1193, 101}[r.IntN(4)], Machine: []string{"xt", "286", "486"}[r.IntN(3)],
			Pacing: []string{"tick", "elapsed", "retrace", "frame-cap"}[r.IntN(4)], Clock: []string{"", "pit", "dos"}[r.IntN(3)],
		}
		playCut := func(longest time.Duration) (log []string, stats runtime.Stats, picture []byte) {
			m, input := start(t, config, busyGame(&log)), rand.New(rand.NewPCG(seed, 2))
			for range 12 {
				for left := time.Duration(input.Int64N(2e8)); left > 0; {
					cut := min(left, 1+time.Duration(r.Int64N(int64(longest))))
					stats, left = run(t, m, cut), left-cut
				}
				picture = slices.Clone(m.Picture().Pix)
				[]func(runtime.Key){m.Press, m.Release}[input.IntN(2)](runtime.KeyA)
				if input.IntN(6) == 0 {
					check(t, "error", m.SetDivisor(300+input.IntN(60000)), nil)
				}
			}
			return log, stats, picture
		}
		wantLog, wantStats, wantPicture := playCut(time.Hour)
		log, stats, picture := playCut(2 * time.Millisecond)
		if len(log) == 0 && config.Divisor != 101 || !slices.Equal(log, wantLog) || stats != wantStats || !slices.Equal(picture, wantPicture) {
			t.Fatalf("%+v: cut finely the run gave\n%+v, with %d notes; whole, it gave\n%+v, with %d", config, stats, len(log), wantStats, len(wantLog))
		}
	}
}

func TestScoresKeepTheBestTen(t *testing.T) {
	m := play(t, runtime.Config{}, func(pc *runtime.PC) {
		for i := range 12 {
			pc.AddScore(runtime.Score{Name: fmt.Sprint(i), Points: i / 2})
		}
		check(t, "the earlier of two equals leads", pc.Scores()[0], runtime.Score{Name: "10", Points: 5})
	})
	check(t, "entries", len(m.Scores()), 10)
	check(t, "last", m.Scores()[9], runtime.Score{Name: "3", Points: 1})
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	sprite := runtime.SpriteFromArt("#.# .#.", map[rune]runtime.Color{'#': 4})
	m := start(t, runtime.Config{}, func(pc *runtime.PC) error {
		for range pc.Frames() {
			pc.Fill(image.Rect(0, 0, 50, 50), runtime.Color(pc.Clock()))
			pc.Draw(image.Pt(3, 3), sprite)
			pc.Text(image.Pt(9, 9), "text", 15)
			pc.Circle(image.Pt(20, 20), 9, 2)
			pc.Play(runtime.Note{Hz: 440, Length: time.Second})
			pc.Typed()
		}
		return nil
	})
	run(t, m, time.Second)
	check(t, "allocations", testing.AllocsPerRun(20, func() { run(t, m, runtime.DefaultTick); m.Picture() }), 0)
}
