//go:build cgo && linux

package desktop_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retro/retro/internal/testkit"
	"github.com/retro/retro/internal/testkit/outside"
	"github.com/retro/retro/internal/testkit/xvfb"
)

// Colours 4, 1 and 2 of the VGA's default palette, where 42 of 63 is 170 of 255.
var (
	red, blue, green = color.RGBA{170, 0, 0, 255}, color.RGBA{0, 0, 170, 255}, color.RGBA{0, 170, 0, 255}
	black            = color.RGBA{A: 255}
)

func TestGameInAnotherModule(t *testing.T) {
	probe := outside.Build(t, "probe", os.DirFS("testdata/probe"))
	for name, test := range testkit.Named(map[string]func(*testing.T, *xvfb.Screen, func(...string) *exec.Cmd){
		"picture": testPicture, "input": testInput, "never yields": testNeverYields, "files": testFiles, "no window": testNoWindow,
		"locked": testLocked, "bare, with saves": testBare, "help and statuses": testHelpAndStatuses, "a DOS program": testDOS,
	}, "picture", "files", "no window", "help and statuses", "a DOS program") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			test(t, xvfb.Start(t, 1280, 720), func(args ...string) *exec.Cmd {
				cmd := exec.Command(probe, args...)
				cmd.Dir = dir
				return cmd
			})
		})
	}
}

// showsCard reports whether the test card fills exactly this part of the window.
func showsCard(r image.Rectangle) func(*image.RGBA) bool {
	return func(img *image.RGBA) bool {
		for p, want := range map[image.Point]color.RGBA{
			r.Min: red, {r.Max.X - 1, r.Min.Y}: blue, {r.Min.X, r.Max.Y - 1}: red, r.Max.Sub(image.Pt(1, 1)): blue,
			r.Min.Sub(image.Pt(1, 1)): black, r.Max: black,
		} {
			if p.In(img.Rect) && img.RGBAAt(p.X, p.Y) != want {
				return false
			}
		}
		return r.In(img.Rect)
	}
}

func testPicture(t *testing.T, screen *xvfb.Screen, probe func(...string) *exec.Cmd) {
	app := screen.Run(probe("--scale", "2"))
	app.AwaitTitle("Probe - 30.00 Hz (divisor 39773)")
	app.AwaitPicture("the card", showsCard(image.Rect(0, 0, 640, 480)))

	// At 2.5 window pixels to one, each pair of stripes is two black, a mixed one, and two white.
	app.Do("windowsize", app.ID, "800", "700")
	img := app.AwaitPicture("bars above and below", showsCard(image.Rect(0, 50, 800, 650)))
	for x := range 800 {
		if got, want := int(img.RGBAAt(x, 140).G), []int{0, 0, 128, 255, 255}[x%5]; got < want-3 || got > want+3 {
			t.Fatalf("column %d of the stripes is %d, want %d", x, got, want)
		}
	}

	app.Keys("alt+Return")
	app.AwaitPicture("full screen", showsCard(image.Rect(160, 0, 1120, 720)))
	app.Keys("F11")
	app.AwaitPicture("scan lines", func(img *image.RGBA) bool { // a line is 3.6 pixels: 360 is an edge, 361 and 362 its middle
		return int(img.RGBAAt(400, 361).R)-int(img.RGBAAt(400, 360).R) > 30
	})
	app.Keys("F11", "shift+F11", "alt+Return", "space")
	app.AwaitPicture("the old size, and the end of a blend", func(img *image.RGBA) bool {
		return showsCard(image.Rect(0, 50, 800, 650))(img) && img.RGBAAt(400, 350) == green
	})
	app.Keys("F2") // the panel is 250 of the 800 pixels wide
	app.AwaitPicture("the picture beside the overlay", func(img *image.RGBA) bool {
		return img.RGBAAt(249, 350) != red && img.RGBAAt(250, 350) == red && img.RGBAAt(799, 350) == blue
	})
	app.Keys("Escape")
	if status := app.Wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func testInput(t *testing.T, screen *xvfb.Screen, probe func(...string) *exec.Cmd) {
	app, want := screen.Run(probe("--scale", "2")), ""
	prints := func(line string) {
		t.Helper()
		want += line + "\n"
		xvfb.Await(t, fmt.Sprintf("the output %q", want), func() bool { return app.Stdout() == want })
	}
	app.AwaitPicture("the card", showsCard(image.Rect(0, 0, 640, 480)))
	app.Do("key", "--delay", "0", "space")
	prints("space")
	app.Do("mousemove", "--window", app.ID, "201", "121", "click", "1")
	prints("click (100,50)")

	app.Do("keydown", "Left")
	prints("left held: true")
	other := screen.Run(probe("--scale", "1")) // takes the focus
	prints("left held: false")
	app.Do("keyup", "Left")
	other.Close()
	other.Wait()

	app.Do("windowminimize", "--sync", app.ID, "windowactivate", "--sync", app.ID)
	app.AwaitPicture("the window again", showsCard(image.Rect(0, 0, 640, 480)))
	app.Keys("space")
	prints("space")
}

func testNeverYields(t *testing.T, screen *xvfb.Screen, probe func(...string) *exec.Cmd) {
	app := screen.Run(probe())
	app.AwaitTitle("Probe")
	app.Keys("h")
	app.AwaitTitle("ended")
	app.Close()
	if status := app.Wait(); status != 1 || !strings.Contains(app.Stderr(), "Halt") {
		t.Errorf("exit status %d and %q, want 1 and a hint that names Halt", status, app.Stderr())
	}
}

func testFiles(t *testing.T, screen *xvfb.Screen, probe func(...string) *exec.Cmd) {
	cmd := probe("--record", "run.rec")
	cmd.Env = []string{"XDG_CONFIG_HOME=" + cmd.Dir}
	app := screen.Run(cmd)
	app.AwaitTitle("Probe")
	app.Keys("F12", "shift+F12", "s")
	xvfb.Await(t, "the score", func() bool { return app.Stdout() == "scored\n" })
	app.Close()
	if status := app.Wait(); status != 0 {
		t.Fatalf("exit status %d", status)
	}
	for name, want := range map[string]string{"probe-001.png": "IEND", "probe-002.gif": "GIF89a", "retro/scores.json": "4242"} {
		if data, err := os.ReadFile(filepath.Join(cmd.Dir, name)); !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
	if out, err := probe("--replay", "run.rec", "--headless").Output(); err != nil || !strings.HasPrefix(string(out), "scored\n") {
		t.Errorf("the replay gave %q, %v", out, err)
	}
	if out, err := probe("--replay", "run.rec", "--headless", "--mute", "--hz", "60").CombinedOutput(); err == nil || !strings.Contains(string(out), "--hz cannot change a replay") {
		t.Errorf("a replay at another rate gave %q, %v", out, err)
	}
}

func testNoWindow(t *testing.T, screen *xvfb.Screen, probe func(...string) *exec.Cmd) {
	for cause, env := range map[string][]string{
		"no display": nil,
		"OpenGL 3.3": {"DISPLAY=" + screen.Name(), "MESA_GL_VERSION_OVERRIDE=2.1"},
	} {
		cmd := probe("--record", "run.rec")
		cmd.Env = append(env, "HOME="+cmd.Dir)
		out, _ := cmd.CombinedOutput()
		if text := string(out); cmd.ProcessState.ExitCode() != 1 || strings.Count(text, "\n") != 1 ||
			!strings.Contains(text, cause) || !strings.Contains(text, "--headless") {
			t.Errorf("%s: exit status %d and %q", cause, cmd.ProcessState.ExitCode(), text)
		}
		if _, err := os.Stat(filepath.Join(cmd.Dir, "run.rec")); err == nil {
			t.Errorf("%s: a recording was begun", cause)
		}
	}
}
