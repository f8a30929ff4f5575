// Package arcadetest holds the tests that every arcade game must pass.
package arcadetest

import (
	"image"
	"testing"
	"time"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/runtime"
)

// Run tests a cabinet.
func Run(t *testing.T, cabinet arcade.Cabinet) {
	for name, test := range map[string]func(*testing.T, arcade.Cabinet){
		"within an XT's budget":             staysInBudget,
		"same speed at any divisor":         holdsItsSpeed,
		"redraws all that changed":          redrawsWhatChanged,
		"levels can be cleared":             canBeWon,
		"title, demo, pause, score, quit":   goesRound,
		"a score survives a closed window":  keepsScoreOnClose,
		"keys count under the first banner": hearsKeysUnderTheBanner,
	} {
		t.Run(name, func(t *testing.T) { test(t, cabinet) })
	}
}

// A rig is a cabinet on a machine, with a spy on its levels.
type rig struct {
	*runtime.Machine
	t *testing.T

	level  arcade.Level
	match  *arcade.Match
	beats  int
	fired  bool
	pilot  func(beat int) bool // whether the autopilot plays this beat for the player
	onCast func()
}

type spy struct {
	arcade.Level
	*rig
}

func (s spy) Update(c arcade.Controls) bool {
	if s.beats++; s.pilot != nil && s.pilot(s.beats) {
		c = s.Autopilot()
	}
	s.fired = s.fired || c.Fire
	return s.Level.Update(c)
}

func (s spy) Cast() {
	if s.onCast != nil {
		s.onCast()
	}
	s.Level.Cast()
}

func always(int) bool { return true }

// dozy looks away for one second in three, as a person might.
func dozy(beat int) bool { return beat/arcade.Second%3 != 0 }

func start(t *testing.T, cabinet arcade.Cabinet, config runtime.Config) *rig {
	r, newLevel := &rig{t: t}, cabinet.NewLevel
	cabinet.NewLevel = func(m *arcade.Match) arcade.Level {
		r.match, r.level = m, newLevel(m)
		return spy{r.level, r}
	}
	var err error
	if r.Machine, err = runtime.NewMachine(config, cabinet.Run); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	r.run(2 * time.Second)
	return r
}

func (r *rig) run(d time.Duration) {
	if err := r.Run(d); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) tap(keys ...runtime.Key) {
	for _, k := range keys {
		r.Press(k)
		r.Release(k)
		r.run(300 * time.Millisecond)
	}
}

// until runs on for up to half an hour.
func (r *rig) until(what string, done func() bool) {
	for limit := r.Stats().Time + 30*time.Minute; !done(); r.run(time.Second) {
		if r.Stats().Time > limit {
			r.t.Fatalf("%s never came; the match is %+v", what, r.match)
		}
	}
}

func (r *rig) over() bool { return r.match.Lives == 0 }

func staysInBudget(t *testing.T, cabinet arcade.Cabinet) {
	for name, pilot := range map[string]func(int) bool{"sharp": always, "dozy": dozy, "attract mode": nil} {
		r := start(t, cabinet, runtime.Config{Machine: "xt"})
		if r.pilot = pilot; pilot != nil {
			r.tap(runtime.KeySpace)
		}
		r.until("the end", func() bool { return r.Stats().Time > 10*time.Minute || pilot != nil && r.match != nil && r.over() })
		s := r.Stats()
		t.Logf("%s: %d of %d frames late; level %d, score %d", name, s.LateFrames, s.Frames, r.match.Level, r.match.Score)
		if s.Frames < 300 || s.LateFrames*100 >= s.Frames {
			t.Errorf("%s: too few frames, or too many late", name)
		}
	}
}

func holdsItsSpeed(t *testing.T, cabinet arcade.Cabinet) {
	for _, machine := range []string{"xt", "486"} {
		for _, divisor := range testkit.Sample([]int{65536, 40000, 19886, 1193}, 3) {
			r := start(t, cabinet, runtime.Config{Machine: machine, Pacing: "elapsed"})
			if err := r.SetDivisor(divisor); err != nil {
				t.Fatal(err)
			}
			r.pilot = always
			r.tap(runtime.KeySpace)
			r.until("play", func() bool { return r.beats > 0 })
			before := r.beats
			r.run(15 * time.Second)
			// Each end of the count can fall anywhere in a frame.
			if got, want := r.beats-before, int(15*time.Second/arcade.Beat); arcade.Abs(got-want) > 2*arcade.BeatsPerFrame {
				t.Errorf("%s at divisor %d: %d beats in 15 s, want %d", machine, divisor, got, want)
			}
		}
	}
}

// redrawsWhatChanged paints the whole scene afresh now and then, and compares it with the screen.
func redrawsWhatChanged(t *testing.T, cabinet arcade.Cabinet) {
	r, checks := start(t, cabinet, runtime.Config{Machine: "pentium", Pacing: "elapsed"}), 0
	r.pilot = dozy
	r.tap(runtime.KeySpace)
	var atEnd arcade.Level
	r.onCast = func() {
		if r.beats < (checks+1)*3*arcade.Second || atEnd != r.level {
			atEnd = r.level
			return
		}
		checks++
		r.level.Cast()
		r.match.Stage.Present()
		r.match.Stage.Paint(runtime.Screen())
		for i := range runtime.Width * runtime.Height {
			if p := image.Pt(i%runtime.Width, i/runtime.Width); r.match.PC.At(p) != r.At(p) {
				t.Errorf("at beat %d, pixel %v is stale", r.beats, p)
				return
			}
		}
	}
	r.until("the end", func() bool { return checks == 20 || r.over() })
	if checks < 5 {
		t.Errorf("only %d checks were made", checks)
	}
}

func canBeWon(t *testing.T, cabinet arcade.Cabinet) {
	r := start(t, cabinet, runtime.Config{})
	r.pilot = func(int) bool { r.match.Lives = cabinet.Lives; return true }
	r.tap(runtime.KeySpace)
	for level := 2; level <= 9; level++ {
		r.until("the next level", func() bool { return r.match.Level == level })
	}
}

// toNameEntry plays a little, and then lets the game be lost.
func (r *rig) toNameEntry() (score int) {
	r.pilot = func(int) bool { return r.match.Score == 0 }
	r.until("game over", r.over)
	r.run(3 * time.Second)
	return r.match.Score
}

func goesRound(t *testing.T, cabinet arcade.Cabinet) {
	r := start(t, cabinet, runtime.Config{})
	r.until("a demo that scores", func() bool { return r.match != nil && r.match.Score > 0 })
	if r.match.Best != 0 {
		t.Errorf("the demo set a best score of %d", r.match.Best)
	}
	r.tap(runtime.KeyEnter)
	if r.match.Score != 0 || r.match.Level != 1 {
		t.Fatal("Enter did not start a match from the demo")
	}
	r.run(2 * time.Second)
	r.tap(runtime.KeyP)
	paused := r.beats
	if r.run(time.Second); r.beats != paused {
		t.Error("P did not pause")
	}
	r.tap(runtime.KeyP)
	want := runtime.Score{Name: "AB9", Points: r.toNameEntry()}
	r.run(40 * time.Second) // it waits for Enter
	r.tap(runtime.KeyA, runtime.KeyX, runtime.KeyBackspace, runtime.KeyB, runtime.KeyUp, runtime.KeyDown, runtime.KeyDown, runtime.KeyEnter)
	if got := r.Scores(); len(got) != 1 || got[0] != want {
		t.Errorf("the table is %v, want %v", got, want)
	}
	if r.tap(runtime.KeyEsc); !r.Done() {
		t.Error("Esc on the title screen did not quit")
	}
}

func hearsKeysUnderTheBanner(t *testing.T, cabinet arcade.Cabinet) {
	for _, key := range []runtime.Key{runtime.KeySpace, runtime.KeyP} {
		r := start(t, cabinet, runtime.Config{})
		r.tap(runtime.KeySpace)
		if r.run(400 * time.Millisecond); r.beats > 0 {
			t.Fatal("the key that began the match also ended its banner")
		}
		r.tap(key)
		r.run(2 * time.Second)
		if fire := key == runtime.KeySpace; r.fired != fire || (r.beats > 0) != fire {
			t.Errorf("after %v: fired %t, %d beats played", key, r.fired, r.beats)
		}
	}
}

func keepsScoreOnClose(t *testing.T, cabinet arcade.Cabinet) {
	for _, midMatch := range []bool{false, true} {
		r := start(t, cabinet, runtime.Config{})
		r.tap(runtime.KeySpace)
		if r.pilot = always; midMatch {
			r.until("a score", func() bool { return r.match.Score > 0 })
		} else {
			r.toNameEntry()
		}
		if r.Close(); len(r.Scores()) != 1 || r.Scores()[0].Points != r.match.Score {
			t.Errorf("the table is %v, want one score of %d", r.Scores(), r.match.Score)
		}
	}
}

// WithMatch calls test inside a running machine, with a match at a level, so that it can drive a level beat by beat.
func WithMatch(t *testing.T, level int, test func(*arcade.Match)) {
	m, err := runtime.NewMachine(runtime.Config{}, func(pc *runtime.PC) error {
		test(&arcade.Match{PC: pc, Stage: arcade.NewStage(pc), Level: level, Lives: 3})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if err := m.Run(time.Hour); err != nil || !m.Done() {
		t.Fatalf("the test did not finish: %v", err)
	}
}
