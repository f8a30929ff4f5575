package session_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/gif"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/runtime"
)

func decodeGIF(t *testing.T, path string) (g *gif.GIF, length time.Duration) {
	t.Helper()
	g, err := gif.DecodeAll(bytes.NewReader(read(t, path)))
	must(t, err)
	for _, delay := range g.Delay {
		length += time.Duration(delay) * 10 * ms
	}
	return g, length
}

func filesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func TestEveryEndingFinishesEveryFile(t *testing.T) {
	for name, tt := range map[string]struct {
		end       func(cancel func()) error
		complaint string
	}{
		"return":    {func(func()) error { return nil }, "<nil>"},
		"error":     {func(func()) error { return errors.New("no more levels") }, "no more levels"},
		"panic":     {func(func()) error { panic("oops") }, "oops"},
		"interrupt": {func(cancel func()) error { cancel(); return context.Canceled }, "<nil>"},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			o := options(func(pc *runtime.PC) error {
				pc.Sleep(500 * ms)
				pc.Fill(runtime.Screen(), 15)
				err := tt.end(cancel)
				if errors.Is(err, context.Canceled) {
					pc.Sleep(time.Hour)
				}
				return err
			})
			folder := t.TempDir()
			o.Outputs = allOutputs(folder)
			s := start(t, o)
			s.Run(ctx, nil)
			if s.Now() > 5*time.Second {
				t.Fatalf("it ran on to %v", s.Now())
			}
			s.RunUntil(s.Now() + 100*ms) // so that an interrupted run has scanned its picture
			says(t, s.Close(), tt.complaint)

			shot, err := png.Decode(bytes.NewReader(read(t, o.Screenshot)))
			must(t, err)
			g, length := decodeGIF(t, o.GIF)
			last := g.Image[len(g.Image)-1]
			for _, picture := range []image.Image{shot, last} {
				corner := picture.Bounds().Max
				if r, _, _, _ := picture.At(corner.X-1, corner.Y-1).RGBA(); r != 0xFFFF {
					t.Errorf("the last picture of size %v is not white", corner)
				}
			}
			if samples := len(samplesIn(t, o.WAV)); samples != int(s.Now()*48/ms) || (length-s.Now()).Abs() > 40*ms {
				t.Errorf("a run of %v has %d samples and a GIF of %v", s.Now(), samples, length)
			}
			_, notices, err := finish(t, replayOf(t, o))
			if says(t, err, tt.complaint); len(notices) > 0 || len(filesIn(folder)) != 4 {
				t.Errorf("the replay said %q, and the folder has %q", notices, filesIn(folder))
			}
		})
	}
}

func TestGIFShowsEachTickAtItsTime(t *testing.T) {
	o := options(func(pc *runtime.PC) error {
		for range pc.Frames() {
			pc.Plot(image.Pt(pc.Clock(), 0), 15)
		}
		return nil
	})
	o.For, o.GIF = 10*time.Second, filepath.Join(t.TempDir(), "a.gif")
	_, _, err := finish(t, o)
	must(t, err)
	g, length := decodeGIF(t, o.GIF)
	if length != o.For || len(g.Image) < 180 {
		t.Errorf("%d frames last %v", len(g.Image), length)
	}
	var at time.Duration
	for i, frame := range g.Image[1:] {
		at += time.Duration(g.Delay[i]) * 10 * ms
		// Up to two scans of the beam and one frame of the GIF pass before it shows.
		if late := at - time.Duration(frame.Rect.Max.X/2-1)*54925439; i > 2 && (late < 0 || late > 49*ms) {
			t.Fatalf("frame %d is %v late", i, late)
		}
	}
}

func TestGIFOfAnyLengthOpensOnAPicture(t *testing.T) {
	for _, length := range []time.Duration{ms, 60 * ms, 70 * ms, time.Second} {
		o := options(after(0, time.Hour, func(pc *runtime.PC) { pc.Fill(runtime.Screen(), 15) }))
		o.For, o.GIF = length, filepath.Join(t.TempDir(), "a.gif")
		_, _, err := finish(t, o)
		must(t, err)
		g, got := decodeGIF(t, o.GIF)
		if r, _, _, _ := g.Image[0].At(639, 479).RGBA(); got != max(length, 20*ms) || r == 0 && length > ms {
			t.Errorf("a run of %v gave a GIF of %v that opens with red at %d", length, got, r)
		}
	}
}

func TestCapturesOnDemandTakeNewNames(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	must(t, os.WriteFile(filepath.Join(folder, "probe-001.png"), []byte("old"), 0o666))
	s := start(t, options(doodle))
	s.RunUntil(time.Second)
	for range 2 {
		s.Captures().SaveScreenshot(func(_ string, err error) {
			if err != nil {
				t.Error(err)
			}
		})
	}
	for range 2 { // the second is left for Close to finish
		_, _ = s.Captures().StopGIF()
		_, err := s.Captures().StartGIF()
		must(t, err)
		s.RunUntil(s.Now() + 330*ms)
	}
	must(t, s.Close())
	want := []string{"probe-001.png", "probe-002.png", "probe-003.png", "probe-004.gif", "probe-005.gif"}
	if got := filesIn(folder); !slices.Equal(got, want) || string(read(t, filepath.Join(folder, want[0]))) != "old" {
		t.Fatalf("the folder has %q", got)
	}
	for _, name := range want[3:] {
		if _, length := decodeGIF(t, filepath.Join(folder, name)); (length - 330*ms).Abs() > 10*ms {
			t.Errorf("%s lasts %v", name, length)
		}
	}
}

func TestGIFOfAnEndlessRunStopsAtItsLimit(t *testing.T) {
	o := options(after(0, 11*time.Minute, func(*runtime.PC) {}))
	o.GIF = filepath.Join(t.TempDir(), "a.gif")
	summary, notices, err := finish(t, o)
	must(t, err)
	says(t, notices, "the limit of 10m,")
	if _, length := decodeGIF(t, o.GIF); length != 10*time.Minute || summary.Seconds < 660 {
		t.Errorf("a GIF of %v, in a run of %v s", length, summary.Seconds)
	}
}

func TestRefusalTouchesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a.rec", []byte("old"), 0o666))
	for want, spoil := range map[string]func(*session.Options){
		"folder does not exist":            func(o *session.Options) { o.WAV = "no/a.wav" },
		"1h is too long for --gif":         func(o *session.Options) { o.For = time.Hour },
		"--wav: use --for 12h or less":     func(o *session.Options) { o.For, o.GIF = 13*time.Hour, "" },
		"--for 9000h is out of range":      func(o *session.Options) { o.For = 9000 * time.Hour },
		"divisor 1 is out of range":        func(o *session.Options) { o.Settings.Divisor = 1 },
		"--record: use --for 240h or less": func(o *session.Options) { o.For, o.GIF, o.WAV = 241*time.Hour, "", "" },
	} {
		o := options(doodle)
		o.Outputs = allOutputs(".")
		spoil(&o)
		_, err := session.New(o)
		if says(t, err, want); len(filesIn(".")) != 1 || string(read(t, "a.rec")) != "old" {
			t.Fatalf("%s: the folder has %q", want, filesIn("."))
		}
	}
}

func TestKeyAfterTheEndIsPointedOut(t *testing.T) {
	o := options(doodle)
	o.For, o.Keys = time.Second, script(t, "990ms:a,15s:space")
	_, notices, _ := finish(t, o)
	says(t, notices, "too soon for the key space at 15s")
}

func TestANameThatPromisesAnotherFormatIsPointedOut(t *testing.T) {
	o, dir := options(doodle), t.TempDir()
	o.For, o.Screenshot, o.GIF = ms, filepath.Join(dir, "a.PNG"), filepath.Join(dir, "v1.2")
	if _, notices, err := finish(t, o); len(notices) > 0 || err != nil {
		t.Errorf("sound names gave %q, %v", notices, err)
	}
	o.Screenshot, o.Record = filepath.Join(dir, "a.jpg"), filepath.Join(dir, "a.mp4")
	_, notices, _ := finish(t, o)
	says(t, notices, "--screenshot writes a PNG")
	says(t, notices, "--record writes a recording")
}

func TestScoresAreSavedOnceAndNeverByAReplay(t *testing.T) {
	o := options(doodle)
	dir := t.TempDir()
	o.Record = filepath.Join(dir, "a.rec")
	o.For, o.Keys = 3*time.Second, script(t, "1s:enter,2s:enter") // seen at ticks 19 and 37
	store, old := keepIn(dir, &o), guest.Score{Name: "OLD", Points: 20}
	must(t, store.AddScores("probe", old))
	_, _, err := finish(t, o)
	must(t, err)
	replay := replayOf(t, o)
	keepIn(dir, &replay)
	_, _, err = finish(t, replay)
	must(t, err)
	want := []guest.Score{{Name: "AAA", Points: 37}, old, {Name: "AAA", Points: 19}}
	if got, err := store.Scores("probe"); err != nil || !slices.Equal(got, want) {
		t.Errorf("saved %v, %v; want %v", got, err, want)
	}

	must(t, os.WriteFile(filepath.Join(dir, "scores.json"), []byte(`{"version":2}`), 0o666))
	summary, notices, err := finish(t, o)
	says(t, notices, "newer retro")
	if says(t, err, "the score of 37 was not saved"); summary.Seconds != 3 {
		t.Errorf("the game was played for %v s of 3", summary.Seconds)
	}
}

func letter() session.Options {
	game, _ := catalog.Find("letter")
	return session.Options{Files: atomicfile.OS, Program: game, Settings: run.Defaults()}
}

// An idleHome spares the allocations of the operating system, as the store looks for another copy's saves.
type idleHome struct{ files.System }

func (idleHome) Stat(string) (fs.FileInfo, error) { return nil, fs.ErrNotExist }

func TestSteadyRunAllocatesNothing(t *testing.T) {
	var all []session.Options
	for _, game := range catalog.Games() {
		all = append(all, session.Options{Files: atomicfile.OS, Program: game, Settings: game.Defaults})
	}
	for _, example := range examples.All() {
		file, _ := examples.Find(example.Name)
		settings := run.Defaults()
		settings.Model, _ = machine.FindModel("xt") // the fewest instructions to run
		all = append(all, session.Options{Files: atomicfile.OS, Program: run.DOS(file), Settings: settings})
	}
	play, err := keyscript.Parse("1s:space,3s:space")
	must(t, err)
	for _, o := range all {
		o.Keys, o.Sound = play, func([]int16) {}
		keepIn(t.TempDir(), &o)
		o.Files = idleHome{o.Files}
		s := start(t, o)
		s.RunUntil(3 * time.Second)
		s.Watch(0)
		// A game may allocate when something happens in it, such as a lost life, but not in every second.
		second := func() { s.RunUntil(s.Now() + time.Second) }
		n := testing.AllocsPerRun(1, second)
		for tries := 0; n > 0 && tries < 3; tries++ {
			n = testing.AllocsPerRun(1, second)
		}
		if n > 0 || s.Done() {
			t.Errorf("%s: %v allocations in a second; ended: %v", o.Program.Name, n, s.Done())
		}
	}
}

func BenchmarkHourOfLetter(b *testing.B) {
	o := letter()
	o.For = time.Hour
	for b.Loop() {
		_, _, err := finish(b, o)
		must(b, err)
	}
}
