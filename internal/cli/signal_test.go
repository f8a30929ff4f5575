//go:build unix

package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/nasm"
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
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 0, syscall.SIGHUP: 129, syscall.SIGTERM: 143} {
		dir := t.TempDir()
		cmd, stdout, stderr := retroIn(t, dir, "run letter --headless --hz 1000 --for 10d --json --screenshot last.png --record run.rec")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			if rec, err := recording.Load(atomicfile.OS, filepath.Join(dir, "run.rec")); err == nil && rec.Length > 0 {
				break
			}
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != status || !strings.HasPrefix(stderr.String(), "retro: interrupted at ") {
			t.Fatalf("%v: %v, %s", signal, err, stderr)
		}
		checkPNG(t, filepath.Join(dir, "last.png"))
		var summary run.Summary
		if err := json.Unmarshal(stdout.Bytes(), &summary); err != nil {
			t.Fatal(err)
		}
		if rec, err := recording.Load(atomicfile.OS, filepath.Join(dir, "run.rec")); err != nil || rec.Cut || rec.Length.Seconds() != summary.Seconds {
			t.Errorf("%v: the recording does not end with the run, at %v s: %v", signal, summary.Seconds, err)
		}
	}
}

func TestAHeadlessProgramsStatusAndOutput(t *testing.T) {
	const codes = "\x1b]0;title\a\x1b[2J\x9b"
	dir := t.TempDir()
	for name, source := range map[string]string{
		"hang.com":  "mov ah,9\nmov dx,text\nint 21h\nl: hlt\njmp l\ntext: db 27,']0;title',7,27,'[2J',9Bh,'$'",
		"print.com": "mov si,32\nl: mov ah,40h\nmov bx,1\nmov cx,8000h\nmov dx,1000h\nint 21h\ndec si\njnz l\nmov ah,40h\nmov cl,[80h]\nmov ch,0\nint 21h\nret",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), nasm.COM(t, source), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for args, want := range map[string]int{"hang.com": 124, "hang.com --for 10s": 0, "hang.com --keys 1s:a": 0, "hang.com --wav /dev/null": 0} {
		cmd, stdout, stderr := retroIn(t, dir, "run --headless "+args)
		if _ = cmd.Run(); cmd.ProcessState.ExitCode() != want || stdout.String() != codes || strings.Contains(stderr.String(), "had not exited") != (want != 0) {
			t.Errorf("%s: status %d, want %d; it printed %q and %q", args, cmd.ProcessState.ExitCode(), want, stdout, stderr)
		}
	}
	// The program prints exactly 1 MiB, and then as many bytes as its arguments have.
	for args, cut := range testkit.Named(map[string]bool{"hang.com": false, "print.com --for 1h": false, "print.com --for 1h -- more": true}, "hang.com") {
		cmd, stdout, stderr := retroIn(t, dir, "run --headless --json "+args)
		var summary run.Summary
		err := errors.Join(cmd.Run(), json.Unmarshal(stdout.Bytes(), &summary))
		if err != nil || (summary.Warning != nil) != cut || strings.Contains(stderr.String(), "first 1 MiB") != cut {
			t.Errorf("%s: %v, %q", args, err, stderr)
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

func TestCtrlCEndsARunWhoseReaderHasStalled(t *testing.T) {
	chatter := nasm.COM(t, "again: mov ah,2\nmov dl,'x'\nint 21h\njmp again")
	for _, args := range []string{"chatter.com", "letter --wav /dev/stdout", "letter --record /dev/stdout"} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			reader, writer, err := os.Pipe()
			if err = errors.Join(err, os.WriteFile(filepath.Join(dir, "chatter.com"), chatter, 0o666)); err != nil {
				t.Fatal(err)
			}
			defer func() { _, _ = reader.Close(), writer.Close() }()
			cmd, _, stderr := retroIn(t, dir, "run --headless --for 10h --screenshot last.png "+args)
			cmd.Stdout = writer
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			// Once the run has begun, fill the pipe for it.
			if _, err := io.ReadFull(reader, make([]byte, 1000)); err != nil {
				t.Fatal(err)
			}
			go func() { _, _ = writer.Write(make([]byte, 1<<20)) }()
			time.Sleep(300 * time.Millisecond)
			_ = cmd.Process.Signal(syscall.SIGINT)
			time.Sleep(100 * time.Millisecond)
			_ = cmd.Process.Signal(syscall.SIGTERM) // which must not cut the finishing short
			defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "has stopped reading") {
				t.Errorf("%v, %q", err, stderr)
			}
			checkPNG(t, filepath.Join(dir, "last.png"))
		})
	}
}
