//go:build unix

package cli

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/recording"
)

// retroIn returns the command, to run in dir with no config. TestMain put it on the PATH.
func retroIn(t *testing.T, dir, args string) (cmd *exec.Cmd, stdout, stderr *bytes.Buffer) {
	cmd, stdout, stderr = exec.CommandContext(t.Context(), "retro", strings.Fields(args)...), new(bytes.Buffer), new(bytes.Buffer)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, stdout, stderr
	cmd.Env = append(os.Environ(), "HOME="+dir, "XDG_CONFIG_HOME="+dir)
	return cmd, stdout, stderr
}

func checkPNG(t *testing.T, path string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		_, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		t.Error(err)
	}
}

func TestASignalFinishesEveryFile(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		dir := t.TempDir()
		cmd, stdout, stderr := retroIn(t, dir, "run letter --headless --hz 1000 --for 10d --json --screenshot last.png --record run.rec")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			if rec, err := recording.Load(filepath.Join(dir, "run.rec")); err == nil && rec.Length > 0 {
				break
			}
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); err != nil || !strings.HasPrefix(stderr.String(), "retro: interrupted at ") {
			t.Fatalf("%v: %v, %s", signal, err, stderr)
		}
		checkPNG(t, filepath.Join(dir, "last.png"))
		var summary machine.Summary
		if err := json.Unmarshal(stdout.Bytes(), &summary); err != nil {
			t.Fatal(err)
		}
		if rec, err := recording.Load(filepath.Join(dir, "run.rec")); err != nil || rec.Cut || rec.Length.Seconds() != summary.Seconds {
			t.Errorf("%v: the recording does not end with the run, at %v s: %v", signal, summary.Seconds, err)
		}
	}
}

func TestAClosedPipeIsQuietAndLosesNoFile(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	_ = reader.Close()
	defer func() { _ = writer.Close() }()
	dir := t.TempDir()
	for _, args := range []string{"list", "--help", "run letter --headless --json --screenshot last.png"} {
		cmd, _, stderr := retroIn(t, dir, args)
		cmd.Stdout = writer
		if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 || stderr.Len() > 0 {
			t.Errorf("%s: %v, %q; want status 1 and no message", args, err, stderr)
		}
	}
	checkPNG(t, filepath.Join(dir, "last.png"))
}
