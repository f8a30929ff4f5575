// Package xvfb lets a test use a real window as a person would: it starts an X
// server of its own, sends keys with xdotool, and reads pixels from the screen.
// It waits for conditions and never for a length of time, so a busy machine
// makes a test slow, not wrong.
package xvfb

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is how long a condition may take before the test fails.
const patience = 90 * time.Second

// A Screen is a virtual display with a window manager.
type Screen struct {
	t      testing.TB
	name   string // as DISPLAY has it
	server *os.Process
	dump   string // the frame buffer, as a file that the server maps
}

// Start starts a screen that lasts as long as the test. Where the tools are
// missing it skips the test, or fails it if the variable CI is set.
func Start(t testing.TB, width, height int) *Screen {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool", "openbox"} {
		if _, err := exec.LookPath(tool); err != nil || runtime.GOOS != "linux" {
			if os.Getenv("CI") != "" {
				t.Fatalf("%s is missing: make test installs it", tool)
			}
			t.Skipf("%s is missing: make test installs it", tool)
		}
	}
	dir := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", dir,
		"-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	startHelper(t, server)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	s := &Screen{t: t, server: server.Process, name: ":" + strings.TrimSpace(number), dump: filepath.Join(dir, "Xvfb_screen0")}

	// Focus, minimising and full screen all need a window manager.
	settings, ready := filepath.Join(dir, "rc.xml"), filepath.Join(dir, "ready")
	if err := os.WriteFile(settings, []byte(managerSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	manager := exec.Command("openbox", "--sm-disable", "--config-file", settings, "--startup", "touch '"+ready+"'")
	manager.Env = append(s.env(), "XDG_CACHE_HOME="+dir)
	startHelper(t, manager)
	Await(t, "the window manager", func() bool { _, err := os.Stat(ready); return err == nil })
	return s
}

// With no frames, a window's place is that of its picture. Alt+F4 is the close button.
const managerSettings = `<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><keepBorder>no</keepBorder><animateIconify>no</animateIconify></theme>
<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
<applications><application class="*"><decor>no</decor></application></applications>
</openbox_config>`

func startHelper(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // it may have gone with the server
		_ = cmd.Wait()
	})
}

func (s *Screen) env() []string { return append(os.Environ(), "DISPLAY="+s.name) }

// Await polls until the condition holds, and fails the test if it never does.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s *Screen) xdotool(args ...string) (string, error) {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = s.env()
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Do runs xdotool, as in Do("key", "ctrl+F2"), and returns what it prints.
func (s *Screen) Do(args ...string) string {
	s.t.Helper()
	out, err := s.xdotool(args...)
	if err != nil {
		s.t.Fatalf("xdotool %s: %v: %s", strings.Join(args, " "), err, out)
	}
	return out
}

// Read returns what a part of the screen shows, with its corner at 0, 0.
func (s *Screen) Read(part image.Rectangle) *image.RGBA {
	s.t.Helper()
	data, err := os.ReadFile(s.dump)
	if err != nil {
		s.t.Fatal(err)
	}
	// An XWD file: big-endian words, a colour table, then blue, green, red and a spare byte.
	word := func(i int) int { return int(binary.BigEndian.Uint32(data[4*i:])) }
	pixels, stride := data[word(0)+12*word(19):], word(12)
	img := image.NewRGBA(image.Rectangle{Max: part.Size()})
	shown := part.Intersect(image.Rect(0, 0, word(4), word(5)))
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			from, to := pixels[y*stride+4*x:], img.Pix[img.PixOffset(x-part.Min.X, y-part.Min.Y):]
			to[0], to[1], to[2], to[3] = from[2], from[1], from[0], 255
		}
	}
	return img
}

// Vanish ends the server under its programs, as logging out does.
func (s *Screen) Vanish() {
	if err := s.server.Signal(syscall.SIGTERM); err != nil {
		s.t.Fatal(err)
	}
}

func (s *Screen) Name() string { return s.name }
