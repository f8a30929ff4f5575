package session_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/runtime"
)

// recordOnce makes a recording of doodle in a new working folder, and returns it.
func recordOnce(t *testing.T, path string) (session.Options, []byte) {
	t.Chdir(t.TempDir())
	o := options(doodle)
	o.For, o.Record = 2*time.Second, path
	_, _, err := finish(t, o)
	must(t, err)
	return o, read(t, path)
}

func failStep(t *testing.T, step string) {
	atomicfile.Fault = func(now, _ string) error { return map[string]error{step: syscall.ENOSPC}[now] }
	t.Cleanup(func() { atomicfile.Fault = func(string, string) error { return nil } })
}

func TestTheOldRecordingOutlivesARunThatEndsBadly(t *testing.T) {
	for name, tt := range map[string]struct {
		before func(*testing.T, *session.Options)
		during func(*testing.T)
	}{
		"a crash": {before: func(_ *testing.T, o *session.Options) {
			o.Program = options(func(*runtime.PC) error { return errors.New("crashed") }).Program
		}},
		"a signal":    {before: func(_ *testing.T, o *session.Options) { o.Interrupted = func() bool { return true } }},
		"a full disk": {during: func(t *testing.T) { failStep(t, "write") }},
		"a seek that is given up": {before: func(t *testing.T, o *session.Options) {
			o.Replay, o.Resume, o.From, o.For = replayOf(t, *o).Replay, true, 2*time.Second, 0
		}},
	} {
		t.Run(name, func(t *testing.T) {
			o, old := recordOnce(t, "best.rec")
			var notices []string
			o.Notify = func(line string) { notices = append(notices, line) }
			if tt.before != nil {
				tt.before(t, &o)
			}
			for _, kept := range []string{"best-old-1.rec", "best-old-2.rec"} { // a second failure must not push it out
				s := start(t, o)
				says(t, notices, "the old best.rec is kept as "+kept) // which is all that a killed run says
				if tt.during != nil {
					tt.during(t)
				}
				s.RunUntil(time.Second)
				_ = s.Close()
				failStep(t, "none")
				says(t, notices[len(notices)-1], "the old best.rec is kept as "+kept)
			}
			if got := filesIn("."); len(got) != 3 || !bytes.Equal(read(t, "best-old-1.rec"), old) {
				t.Errorf("the old recording is not among %q", got)
			}
		})
	}
}

func TestADiskThatIsFullFromTheStartMovesNothing(t *testing.T) {
	for _, step := range []string{"write", "sync", "close"} {
		t.Run(step, func(t *testing.T) {
			o, old := recordOnce(t, "best.rec")
			failStep(t, step)
			_, err := session.New(o)
			if says(t, err, "no space left"); len(filesIn(".")) != 1 || !bytes.Equal(read(t, "best.rec"), old) {
				t.Errorf("the folder has %q", filesIn("."))
			}
		})
	}
}

func TestTwoCopiesKeepEveryRecording(t *testing.T) {
	o, _ := recordOnce(t, "best.rec")
	o.For, o.Rewind, o.Program.Rewindable = 0, true, true
	first := start(t, o)
	first.RunUntil(2 * time.Second)
	seek(t, first, time.Second) // which replaces its file, and must keep hold of the name
	o.For = 3 * time.Second
	_, notices, err := finish(t, o)
	must(t, errors.Join(err, first.Close()))
	says(t, notices, "this run is recorded in best-2.rec")
	if got := filesIn("."); !slices.Equal(got, []string{"best-2.rec", "best-old-1.rec", "best.rec"}) {
		t.Fatalf("the folder has %q", got)
	}
	for path, want := range map[string]time.Duration{"best.rec": time.Second, "best-old-1.rec": 2 * time.Second, "best-2.rec": 3 * time.Second} {
		o.Record = path
		if got := replayOf(t, o).Replay; got.Length != want || got.Cut {
			t.Errorf("%s lasts %v, want %v", path, got.Length, want)
		}
	}
}

func TestTwoCopiesFilmUnderTwoNames(t *testing.T) {
	t.Chdir(t.TempDir())
	copies := []*session.Session{start(t, options(doodle)), start(t, options(doodle))}
	for _, s := range copies {
		_, err := s.Captures().StartGIF()
		must(t, err)
	}
	must(t, errors.Join(copies[0].Close(), copies[1].Close()))
	if got := filesIn("."); !slices.Equal(got, []string{"probe-001.gif", "probe-002.gif"}) {
		t.Errorf("the folder has %q", got)
	}
}

func TestAFileSavedDuringTheRunIsNotReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	o := options(doodle)
	o.WAV = "SAVE.DAT"
	s := start(t, o)
	must(t, os.WriteFile(o.WAV, []byte("level 9"), 0o666))
	says(t, s.Close(), `the file there is not a WAV; the new one is kept as "SAVE-kept-`)
	if kept, _ := filepath.Glob("SAVE-kept-*"); len(kept) != 1 || string(read(t, o.WAV)) != "level 9" {
		t.Errorf("the folder has %q", filesIn("."))
	}
}
