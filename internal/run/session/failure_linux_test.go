package session_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/internal/run/session"
)

// TestMain doubles as a program that runs for ten minutes with all outputs in
// a folder, or the WAV elsewhere. It reports its progress on standard error.
func TestMain(m *testing.M) {
	folder := os.Getenv("SESSION_TEST_FOLDER")
	if folder == "" {
		os.Exit(m.Run())
	}
	o := options(doodle)
	o.For, o.Outputs = 10*time.Minute, allOutputs(folder)
	if len(os.Args) > 1 {
		o.WAV = os.Args[1]
	}
	s, err := session.New(o)
	if err == nil {
		s.Run(context.Background(), func(now time.Duration) { fmt.Fprintln(os.Stderr, now) })
		err = s.Close()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func child(t *testing.T, folder string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), "SESSION_TEST_FOLDER="+folder)
	return cmd
}

func TestKillKeepsOldFilesAndTheRecordingSoFar(t *testing.T) {
	o := options(doodle)
	folder := t.TempDir()
	o.Outputs = allOutputs(folder)
	old := []string{o.Screenshot, o.GIF, o.WAV}
	for _, path := range old {
		must(t, os.WriteFile(path, []byte("old"), 0o666))
	}
	cmd := child(t, folder)
	progress, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	var reached time.Duration
	for lines := bufio.NewScanner(progress); reached < 2*time.Second && lines.Scan(); {
		reached, _ = time.ParseDuration(lines.Text())
	}
	must(t, cmd.Process.Kill())
	_ = cmd.Wait()

	for _, path := range old {
		if string(read(t, path)) != "old" {
			t.Errorf("%s was harmed", path)
		}
	}
	summary, notices, err := finish(t, replayOf(t, o))
	must(t, err)
	if says(t, notices, "cut short"); summary.Seconds < 2 {
		t.Errorf("only %v s of %v was recorded", summary.Seconds, reached)
	}
}

func TestClosedStandardOutputSparesTheOtherFiles(t *testing.T) {
	o := options(doodle)
	folder := t.TempDir()
	o.Outputs = allOutputs(folder)
	cmd := child(t, folder, "/dev/stdout")
	var said strings.Builder
	cmd.Stderr = &said
	sound, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	head := make([]byte, 4)
	_, _ = io.ReadFull(sound, head)
	must(t, sound.Close())
	says(t, cmd.Wait(), "exit status 1")
	says(t, string(head), "RIFF")
	says(t, &said, `cannot write "/dev/stdout": broken pipe`)
	if _, length := decodeGIF(t, o.GIF); length > time.Minute || replayOf(t, o).Replay.Cut {
		t.Errorf("the run went on for %v, or its recording was left unfinished", length)
	}
}

func TestFullDiskIsOneLineAndSparesTheOtherFiles(t *testing.T) {
	const want = `cannot write "/dev/full": no space left on the disk: free some or choose another path`
	for i := range 3 {
		o := options(doodle)
		folder := t.TempDir()
		o.For, o.Outputs = time.Second, allOutputs(folder)
		*[]*string{&o.Screenshot, &o.GIF, &o.WAV}[i] = "/dev/full"
		if _, _, err := finish(t, o); fmt.Sprint(err) != want || len(filesIn(folder)) != 3 {
			t.Errorf("output %d: %v, leaving %q", i, err, filesIn(folder))
		}
	}
	o := options(doodle)
	o.GIF, o.Record = filepath.Join(t.TempDir(), "a.gif"), "/dev/full"
	_, err := session.New(o)
	if says(t, err, want); len(filesIn(filepath.Dir(o.GIF))) != 0 {
		t.Error("a draft was left behind")
	}
}
