// These run on one goroutine each, and would take minutes under the race detector.

//go:build !race

package frames_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/dostest"
	"github.com/retro/retro/internal/testkit/nasm"
)

const second = time.Second

func start(t *testing.T, program run.Program, model string, fps board.FrameRate, change ...func(*session.Options)) *session.Session {
	t.Helper()
	o := session.Options{Program: program, Settings: dostest.On(t, model), Files: atomicfile.OS}
	o.Settings.FrameRate = fps * board.FPS
	for _, f := range change {
		f(&o)
	}
	s, err := session.New(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// framesIn runs on for a time, and returns the frames that the program has counted in it.
func framesIn(s *session.Session, c dostest.Counting, length time.Duration) float64 {
	before := c.Frames(s.Machine())
	s.RunUntil(s.Now() + length)
	return float64(c.Frames(s.Machine()) - before)
}

func TestFrameRateHoldsWhatFollowsTheCPU(t *testing.T) {
	all := dostest.Countings(t, "testdata")
	for _, name := range testkit.Sample(slices.Sorted(maps.Keys(all)), 4) {
		c := all[name]
		if c.PacedBy != "cpu" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t, c.Program, "386", 25)
			s.RunUntil(4 * second)
			if got := framesIn(s, c, 4*second); math.Abs(got-100) > 1 {
				t.Errorf("%g frames in 4 s, want 100", got)
			}
		})
	}
}

// The XT takes 57 ms over the heaviest of these frames, and 31 on average.
func TestLightFramesMakeUpForHeavyOnes(t *testing.T) {
	c := dostest.Countings(t, "testdata")["swarm"]
	s := start(t, c.Program, "xt", 25)
	s.RunUntil(2 * second)
	if got := framesIn(s, c, 6*second); math.Abs(got/150-1) > 0.03 {
		t.Errorf("%g frames in 6 s, want 150", got)
	}
}

func TestInterruptsGoOnInARest(t *testing.T) {
	for _, model := range []string{"xt", "486"} {
		c := dostest.Countings(t, "testdata")["handlerclock"]
		s := start(t, c.Program, model, 2)
		s.RunUntil(second) // the XT takes 0.4 s to set the mode
		before := s.Machine().Board().Peek(0xA0000)
		got := framesIn(s, c, 10*second)
		// 10 s is 182 ticks, and its handler adds one to the first pixel in each.
		if status, drawn := s.Machine().Status(), s.Machine().Board().Peek(0xA0000)-before; got > 22 || status.Lost != 0 || drawn < 181 {
			t.Errorf("%s: %g frames, %d ticks lost and %d drawn", model, got, status.Lost, drawn)
		}
	}
}

func TestHeldRunIsTheSameHoweverItIsCut(t *testing.T) {
	c := dostest.Countings(t, "testdata")["scenes"]
	for _, model := range testkit.Sample([]string{"xt", "486"}, 2) {
		whole, cut, slow := start(t, c.Program, model, 30), start(t, c.Program, model, 30), start(t, c.Program, model, 30)
		whole.RunUntil(3 * second)
		slow.Machine().Board().Disable(board.Predecode | board.BulkRepeat | board.DirectVideo | board.SkipWaits)
		slow.RunUntil(3 * second)
		for r := rand.New(rand.NewPCG(1, 2)); cut.Now() < 3*second; {
			cut.RunUntil(min(cut.Now()+time.Duration(r.Int64N(int64(3*time.Millisecond))), 3*second))
		}
		if want := whole.Machine().Hash(); cut.Machine().Hash() != want || slow.Machine().Hash() != want {
			t.Errorf("%s: pauses or shortcuts changed the run", model)
		}
		twin := whole.Machine().Snapshot(nil).Restore()
		twin.RunUntil(4 * second)
		if whole.RunUntil(4 * second); twin.Hash() != whole.Machine().Hash() {
			t.Errorf("%s: a copy went another way", model)
		}
	}
}

func TestCountingChangesNothing(t *testing.T) {
	c := dostest.Countings(t, "testdata")["twice"]
	for _, model := range []string{"xt", "386"} {
		plain, counted := start(t, c.Program, model, 0), start(t, c.Program, model, 0)
		counted.CountFrames(true)
		plain.RunUntil(second)
		own, found := framesIn(counted, c, second), counted.Machine().Board().Frames().Count
		if plain.Machine().Hash() != counted.Machine().Hash() || math.Abs(own-float64(found)) > 1 {
			t.Errorf("%s: counted %d of %g frames, or changed the run", model, found, own)
		}
	}
}

func TestLiveChangesReplay(t *testing.T) {
	c, path := dostest.Countings(t, "testdata")["clockdot"], filepath.Join(t.TempDir(), "a.rec")
	s := start(t, c.Program, "286", 0, func(o *session.Options) { o.Record = path })
	s.CountFrames(true)
	s.RunUntil(second / 2)
	for _, fps := range []board.FrameRate{20, 40, 0, 10} {
		if err := s.Apply(machine.Event{Kind: machine.SetFrameRate, FrameRate: fps * board.FPS}); err != nil {
			t.Fatal(err)
		}
		if got := framesIn(s, c, second); fps > 0 && math.Abs(got-float64(fps)) > 1 || fps == 0 && got < 60 {
			t.Errorf("%g frames in a second at a limit of %d", got, fps)
		}
	}
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	rec, err := recording.Load(atomicfile.OS, path)
	if err != nil {
		t.Fatal(err)
	}
	defer rec.Close()
	replay := start(t, c.Program, "486", 0, func(o *session.Options) { o.Replay = rec })
	replay.RunUntil(time.Minute)
	if text, _ := os.ReadFile(path); replay.Close() != nil || !bytes.Contains(text, []byte(`"kind":"frame"`)) {
		t.Errorf("the replay gives %v, or the recording holds no mark", replay.Close())
	}
}

func TestWithNoFrameItSaysSoOnceAndRunsOn(t *testing.T) {
	var said []string
	program := run.DOS(dostest.File(t, "key.com", dostest.Assemble(t, "org 100h; xor ah,ah; int 16h; ret")))
	s := start(t, program, "486", 25, func(o *session.Options) {
		o.Keys, o.Notify = dostest.Keys(t, "9s:a"), func(line string) { said = append(said, line) }
	})
	if s.RunUntil(10 * second); len(said) != 1 || !strings.Contains(said[0], "no frame") || !s.Machine().Status().DOS.Exited {
		t.Errorf("it said %q, and exited is %v", said, s.Machine().Status().DOS.Exited)
	}
}

// Copies of the main loop take turns, and each counts its frames in the word at 0800:0102.
func TestFrameRateHoldsTwinLoops(t *testing.T) {
	turn := func(name string, frames, delay int) string {
		return fmt.Sprintf("%s: mov bp,%d; .l: inc byte [es:0]; mov cx,%d; loop $; inc word [102h]; mov ah,1; int 16h; dec bp; jnz .l;", name, frames, delay)
	}
	for _, loops := range []string{
		turn("a", 100, 5000) + turn("b", 100, 5000), turn("a", 20, 3000) + turn("b", 20, 9000),
		turn("a", 60, 5000) + turn("b", 10, 5000) + turn("c", 30, 5000), turn("a", 3, 5000) + turn("b", 2, 5000),
	} {
		source := "org 100h; jmp short s; dw 0; s: mov ax,13h; int 10h; mov ax,0A000h; mov es,ax;" + loops + "jmp a"
		s := start(t, run.DOS(dostest.File(t, "twins.com", dostest.Assemble(t, source))), "486", 25)
		s.RunUntil(2 * second)
		before := s.Machine().Board().Word(0x8102)
		s.RunUntil(10 * second)
		if got := float64(s.Machine().Board().Word(0x8102) - before); math.Abs(got/200-1) > 0.03 {
			t.Errorf("%g frames in 8 s, want 200: %s", got, loops)
		}
	}
}

// The 960 tiles of its level take the 486 about 0.3 s to draw, and would take 38 s at 25 a second.
func TestWorkThatHappensOnceIsNotHeld(t *testing.T) {
	program := run.DOS(dostest.File(t, "a.com", nasm.File(t, "../../inspect/testdata/misleading/oneoff.asm")))
	s := start(t, program, "486", 25, func(o *session.Options) { o.Keys = dostest.Keys(t, "100ms:space") })
	s.RunUntil(second)
	if lastTile := s.Machine().Board().Peek(0xA0000 + 320*192 - 1); lastTile != 6 {
		t.Error("the level is still being drawn")
	}
}
