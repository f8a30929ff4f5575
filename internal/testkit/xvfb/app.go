package xvfb

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

type App struct {
	*Screen
	ID  string // the window's, for xdotool
	cmd *exec.Cmd

	stdout, stderr string // files
	exited         chan struct{}
}

// Run is Launch, and then waits until the program's window has the focus.
func (s *Screen) Run(cmd *exec.Cmd) *App {
	s.t.Helper()
	a := s.Launch(cmd)
	Await(s.t, "the window", func() bool {
		if a.Exited() {
			s.t.Fatalf("%s ended with no window", cmd.Path)
		}
		a.ID, _ = s.xdotool("getactivewindow")
		pid, _ := s.xdotool("getwindowpid", a.ID)
		return pid == strconv.Itoa(cmd.Process.Pid)
	})
	return a
}

// Launch starts a program. It gets an empty home folder, so that the user's own
// files play no part. Use it alone for one that may end before its window is found.
func (s *Screen) Launch(cmd *exec.Cmd) *App {
	s.t.Helper()
	home := s.t.TempDir()
	a := &App{Screen: s, cmd: cmd, exited: make(chan struct{})}
	a.stdout, a.stderr = filepath.Join(home, "stdout"), filepath.Join(home, "stderr")
	cmd.Env = append(append(s.env(), "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_STATE_HOME="+home), cmd.Env...)
	cmd.Stdout, cmd.Stderr = s.create(a.stdout), s.create(a.stderr)
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait() // Wait gives the status
		close(a.exited)
	}()
	s.t.Cleanup(a.end)
	return a
}

func (s *Screen) create(path string) *os.File {
	f, err := os.Create(path)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = f.Close() })
	return f
}

// end kills the program. After a failure it keeps a picture of the window.
func (a *App) end() {
	if a.t.Failed() {
		a.t.Logf("stderr: %s", a.Stderr())
		if f, err := os.CreateTemp("", "window-*.png"); err == nil && png.Encode(f, a.Read(image.Rect(0, 0, 1280, 1024))) == nil {
			a.t.Logf("the screen is in %s (%v)", f.Name(), f.Close())
		}
	}
	_ = a.cmd.Process.Kill() // it may have ended already
	<-a.exited
}

// Keys taps keys, named as xdotool names them.
func (a *App) Keys(names ...string) {
	a.t.Helper()
	a.Do(append([]string{"key"}, names...)...)
}

func (a *App) Title() string {
	title, _ := a.xdotool("getwindowname", a.ID)
	return title
}

func (a *App) AwaitTitle(text string) {
	a.t.Helper()
	Await(a.t, fmt.Sprintf("%q in the title", text), func() bool { return strings.Contains(a.Title(), text) })
}

func (a *App) Bounds() image.Rectangle {
	a.t.Helper()
	var id, x, y, w, h int
	out := a.Do("getwindowgeometry", "--shell", a.ID)
	if _, err := fmt.Sscanf(out, "WINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", &id, &x, &y, &w, &h); err != nil {
		a.t.Fatalf("xdotool gave %q: %v", out, err)
	}
	return image.Rect(x, y, x+w, y+h)
}

// Picture returns what the window shows.
func (a *App) Picture() *image.RGBA { return a.Read(a.Bounds()) }

// AwaitPicture waits until the window shows something, and returns that picture.
func (a *App) AwaitPicture(what string, shows func(*image.RGBA) bool) (img *image.RGBA) {
	a.t.Helper()
	Await(a.t, what, func() bool { img = a.Picture(); return shows(img) })
	return img
}

// Close presses the window's close button.
func (a *App) Close() { a.Keys("alt+F4") }

// Destroy takes the window away without asking the program.
func (a *App) Destroy() { a.Do("windowclose", a.ID) }

func (a *App) Signal(s os.Signal) {
	if err := a.cmd.Process.Signal(s); err != nil {
		a.t.Fatal(err)
	}
}

// Interrupt is Ctrl+C in the program's terminal.
func (a *App) Interrupt() { a.Signal(os.Interrupt) }

func (a *App) Exited() bool {
	select {
	case <-a.exited:
		return true
	default:
		return false
	}
}

func (a *App) Wait() int {
	a.t.Helper()
	Await(a.t, "the program to end", a.Exited)
	return a.cmd.ProcessState.ExitCode()
}

func (a *App) Stdout() string { return a.contents(a.stdout) }

func (a *App) Stderr() string { return a.contents(a.stderr) }

func (a *App) contents(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		a.t.Error(err)
	}
	return string(data)
}
