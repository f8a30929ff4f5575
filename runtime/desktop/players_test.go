//go:build cgo && linux

package desktop_test

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retro/retro/internal/testkit/nasm"
	"github.com/retro/retro/internal/testkit/xvfb"
)

// as picks one of the probe's other main functions, and keeps its saves in its working folder.
func as(kind string, cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = []string{"PROBE=" + kind, "XDG_CONFIG_HOME=" + cmd.Dir}
	return cmd
}

func writeBeside(t *testing.T, cmd *exec.Cmd, name string, data []byte) {
	if err := os.WriteFile(filepath.Join(cmd.Dir, name), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func testLocked(t *testing.T, screen *xvfb.Screen, probe func(...string) *exec.Cmd) {
	cmd := as("locked", probe("--json"))
	writeBeside(t, cmd, "retro.toml", []byte("[machine]\nmodel = \"xt\"\nnonsense"))
	app := screen.Run(cmd)
	app.Keys("F5", "F5", "F3", "F6", "F9")
	app.AwaitTitle("(divisor 39773) - 486, tick - paused")
	app.Close()
	if status := app.Wait(); status != 0 || !strings.Contains(app.Stdout(), `"machine": "486"`) {
		t.Errorf("exit status %d, and %s", status, app.Stdout())
	}
}

func testBare(t *testing.T, screen *xvfb.Screen, probe func(...string) *exec.Cmd) {
	for _, saved := range []string{`""`, `"x"`} {
		app := screen.Run(as("bare", probe("--record", "run.rec")))
		whole := image.Rectangle{Max: app.Bounds().Size()}
		first := app.AwaitPicture("the test card", showsCard(whole))
		app.Do("mousemove", "--window", app.ID, "300", "3")
		app.Keys("F1", "F2", "F9", "Menu", "F5")
		xvfb.Await(t, "the game to get F5", func() bool { return app.Stdout() == "F5, after "+saved+"\n" })
		app.Do("mousemove", "0", "0")
		// The pointer is drawn into the screen's picture, and may have been in the first.
		differing, now := 0, app.Picture()
		for i := range now.Pix {
			if now.Pix[i] != first.Pix[i] {
				differing++
			}
		}
		if differing > 2*4*16*16 || app.Title() != "Probe" {
			t.Errorf("%d bytes of the picture have changed, and the title is %q", differing, app.Title())
		}
		app.Keys("Escape")
		if status := app.Wait(); status != 0 {
			t.Fatalf("exit status %d", status)
		}
	}
	if out, err := as("bare", probe("--replay", "run.rec", "--headless")).Output(); err != nil || !strings.HasPrefix(string(out), `F5, after "x"`) {
		t.Errorf("the replay gave %q, %v", out, err)
	}
}

func testHelpAndStatuses(t *testing.T, _ *xvfb.Screen, probe func(...string) *exec.Cmd) {
	for _, tt := range []struct {
		kind, args   string
		status       int
		says, hushes string
	}{
		{"", "--help", 0, "19886 is 60 Hz (39773)", "retro list"},
		{"", "--help", 0, "wm-timer", "(65536)"},
		{"", "profile --for 1s", 0, "main.", "late: "},
		{"", "trace", 0, "reaches zero", "late: "},
		{"bare", "--help", 0, "--volume", "--machine"},
		{"bare", "--help", 0, "--seed", "F1"},
		{"bare", "--divisor 5", 2, "probe: unknown flag --divisor", "retro"},
		{"bare", "--volume 900", 2, "probe: --volume", "exit status"},
		{"bare", "--headless --replay none.rec", 1, "none.rec", "exit status"},
	} {
		cmd := as(tt.kind, probe(strings.Fields(tt.args)...))
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != tt.status || !strings.Contains(string(out), tt.says) || strings.Contains(string(out), tt.hushes) {
			t.Errorf("%+v: exit status %d, and %s", tt, cmd.ProcessState.ExitCode(), out)
		}
	}
}

// tally makes the file A. It ends with 0 if that was there already, and else with 7.
const tally = `mov dx,name
mov ah,5Bh
xor cx,cx
int 21h
mov ax,4C00h
jc old
mov al,7
old: int 21h
name db 'A',0`

func testDOS(t *testing.T, screen *xvfb.Screen, probe func(...string) *exec.Cmd) {
	headless := as("dos", probe("--headless"))
	writeBeside(t, headless, "tally.com", nasm.COM(t, tally))
	first := screen.Run(as("dos", probe()))
	first.AwaitTitle("Tally - ended")
	first.Keys("Return")
	first.Wait()
	second := screen.Launch(as("dos", probe("--json")))
	if second.Wait(); !strings.Contains(second.Stdout(), `"exit_code": 0`) {
		t.Errorf("the second run did not find the first's file: %s%s", second.Stdout(), second.Stderr())
	}
	if _ = headless.Run(); headless.ProcessState.ExitCode() != 7 {
		t.Errorf("headless, the exit status is %d", headless.ProcessState.ExitCode())
	}
}
