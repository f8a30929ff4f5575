package session_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/retro/retro/internal/run/saves"
	"github.com/retro/retro/runtime"
)

// diary saves an "a" in each frame, and a "z" as it is closed.
func diary(pc *runtime.PC) error {
	defer func() { _ = pc.Save(append(pc.Saved(), 'z')) }()
	for range pc.Frames() {
		_ = pc.Save(append(pc.Saved(), 'a'))
	}
	return nil
}

func TestTheLastSaveIsTheOneKept(t *testing.T) {
	o := options(diary)
	o.ScoreFile = filepath.Join(t.TempDir(), "scores.json")
	for _, want := range []string{"", "aaaz", "aaazaaaz"} {
		s := start(t, o)
		if got := string(s.Machine().Game().Saved.Data); got != want {
			t.Errorf("the game starts with %q, want %q", got, want)
		}
		for at := range time.Duration(20) {
			s.RunUntil(at * 10 * ms)
		}
		must(t, s.Close())
	}
}

func TestASaveThatCouldNotBeReadIsNotReplaced(t *testing.T) {
	o, folder := options(diary), t.TempDir()
	o.ScoreFile = filepath.Join(folder, "scores.json")
	path := filepath.Join(folder, saves.Name(o.Program.Name)+".json")
	must(t, os.MkdirAll(path, 0o777))
	s := start(t, o)
	must(t, os.Remove(path)) // the fault passes, but the game has started from nothing
	s.RunUntil(time.Second)
	says(t, s.Close(), "the game was not saved")
	if _, err := os.Stat(path); err == nil {
		t.Error("it was saved")
	}
}
