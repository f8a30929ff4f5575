package session_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/run/store"
	"github.com/retro/retro/runtime"
)

const ms = time.Millisecond

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func says(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %q, want %q in it", fmt.Sprint(got), want)
	}
}

func options(play func(*runtime.PC) error) session.Options {
	game, _ := run.Game("probe", run.GameConfig{Revision: "1"}, guest.Bind(play))
	return session.Options{Files: atomicfile.OS, Program: game, Settings: run.Defaults()}
}

// doodle draws and plays something of everything that a recording must hold.
// Enter scores, and Esc ends it.
func doodle(pc *runtime.PC) error {
	pc.Text(image.Pt(0, 0), fmt.Sprint(pc.Scores(), pc.TimeOfDay()), 15)
	for step := range pc.Frames() {
		at := image.Pt(pc.Rand().IntN(300), 10+pc.Rand().IntN(180))
		pc.Fill(image.Rect(0, 0, 8, 8).Add(at), runtime.Color(step/ms))
		pc.Line(pc.Mouse(), pc.Stick().Add(image.Pt(160, 100)), runtime.Color(pc.Clock()))
		if pc.KeyDown(runtime.KeySpace) || pc.KeyDown(runtime.MouseLeft) {
			pc.Text(at, fmt.Sprint(pc.Now()), 14)
			pc.Play(runtime.Note{Hz: 440, Length: 100 * ms})
		}
		if pc.KeyPressed(runtime.KeyEnter) {
			pc.AddScore(runtime.Score{Name: "AAA", Points: pc.Clock()})
		}
		if pc.KeyPressed(runtime.KeyEsc) {
			break
		}
	}
	return nil
}

// A home is the host's files, with retro's own in a folder.
type home struct {
	files.System
	dir string
}

func (h home) UserFile(name string) (string, error) { return filepath.Join(h.dir, name), nil }

// keepIn has a run keep its saves as a window does, and returns where.
func keepIn(dir string, o *session.Options) *store.Store {
	o.Files, o.Saves = home{atomicfile.OS, dir}, store.Player
	return store.Open(o.Files, nil)
}

func script(t *testing.T, text string) keyscript.Script {
	t.Helper()
	keys, err := keyscript.Parse(text)
	must(t, err)
	return keys
}

func start(t testing.TB, o session.Options) *session.Session {
	t.Helper()
	s, err := session.New(o)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// finish is a whole headless run. It returns the summary, the notices and Close's error.
func finish(t testing.TB, o session.Options) (run.Summary, []string, error) {
	t.Helper()
	var notices []string
	o.Notify = func(message string) { notices = append(notices, message) }
	s := start(t, o)
	s.Run(t.Context(), nil)
	err := s.Close()
	return s.Machine().Summary(), notices, err
}

func replayOf(t testing.TB, o session.Options) session.Options {
	t.Helper()
	r, err := recording.Load(atomicfile.OS, o.Record)
	must(t, err)
	return session.Options{Files: atomicfile.OS, Program: o.Program, Replay: r}
}

func allOutputs(folder string) session.Outputs {
	in := func(name string) string { return filepath.Join(folder, name) }
	return session.Outputs{Screenshot: in("a.png"), GIF: in("a.gif"), WAV: in("a.wav"), Record: in("a.rec")}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func samplesIn(t *testing.T, path string) []int16 {
	t.Helper()
	data := read(t, path)
	samples := make([]int16, binary.LittleEndian.Uint32(data[40:])/2)
	must(t, binary.Read(bytes.NewReader(data[44:]), binary.LittleEndian, samples))
	return samples
}
