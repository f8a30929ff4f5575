//go:build cgo

package native

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
)

// A window is the one window of the process.
type window struct {
	glfw     *glfw.Window
	screen   *renderer
	events   []host.Event
	pad      host.Pad
	pads     []joystick
	unknown  []string // the GUIDs of pads that cannot be used
	locks    host.Mods
	title    string
	windowed image.Rectangle // where to return to from full screen
	refresh  time.Duration   // the monitor's frame period
	drawn    time.Time
	exposed  bool // the desktop has lost what was drawn
	focused  bool
	hidden   bool

	mu     sync.Mutex // keeps Wake from a terminated GLFW
	closed bool
}

// A loss is the panic with which a call leaves a display that has failed.
type loss struct{ error }

// lost is why the display failed. Xlib cannot be used again after that.
var lost error

func (w *window) Serve(f func()) (err error) {
	defer func() {
		v := recover()
		if failure, ok := v.(loss); ok {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.closed, lost, err = true, failure.error, failure.error
		} else if v != nil {
			panic(v)
		}
	}()
	f()
	return nil
}

// OpenWindow opens the window and ties the calling goroutine to its thread.
func (Host) OpenWindow(size image.Point, fullscreen bool) (host.Window, error) {
	if lost != nil {
		return nil, fmt.Errorf("%w: %w; start the program again", host.ErrNoWindow, lost)
	}
	runtime.LockOSThread()
	if !start() {
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("%w: there is no display; use --headless to run without one", host.ErrNoWindow)
	}
	w := &window{focused: true, title: "retro"}
	if err := w.create(size, fullscreen); err != nil {
		w.Close()
		return nil, fmt.Errorf("%w: OpenGL 3.3 is not available (%w); install a graphics driver, or use --headless", host.ErrNoWindow, err)
	}
	return w, nil
}

// start reports whether GLFW found a display. With none, the binding logs the
// reason, returns no error, and panics in the next call.
func start() (ok bool) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() { ok = recover() == nil && ok }()
	if glfw.Init() != nil {
		return false
	}
	glfw.DefaultWindowHints()
	return true
}

func (w *window) create(size image.Point, fullscreen bool) (err error) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil { // the binding's way with errors that it does not expect
			err = errors.New("the driver gave no context")
		}
	}()
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 3, glfw.ContextVersionMinor: 3,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.DepthBits: 0, glfw.StencilBits: 0, glfw.AutoIconify: autoIconify(runtime.GOOS),
	} {
		glfw.WindowHint(hint, value)
	}
	glfw.WindowHintString(glfw.X11ClassName, "retro")
	glfw.WindowHintString(glfw.X11InstanceName, "retro")
	if size == (image.Point{}) {
		size = comfortableSize()
	}
	if w.glfw, err = glfw.CreateWindow(size.X, size.Y, w.title, nil, nil); err != nil {
		return err
	}
	w.glfw.SetSizeLimits(320, 240, glfw.DontCare, glfw.DontCare)
	if runtime.GOOS != "darwin" {
		w.glfw.SetIcon(ui.Icons())
	}
	w.glfw.MakeContextCurrent()
	glfw.SwapInterval(1)
	if w.screen, err = newRenderer(); err != nil {
		return err
	}
	w.listen()
	w.SetFullscreen(fullscreen)
	w.watch()
	w.locks = lamps()
	return nil
}

// autoIconify says whether full screen must be minimised when it loses the focus. On Windows
// and macOS it would stay on top of the window that Alt+Tab chose; X11's managers lower it.
func autoIconify(system string) int {
	if system == "windows" || system == "darwin" {
		return glfw.True
	}
	return glfw.False
}

func (w *window) Locks() host.Mods { return w.locks }

// comfortableSize is the largest multiple of 320x240 that leaves some of the
// desktop showing. It grows with the monitor, and so suits any pixel density.
func comfortableSize() image.Point {
	n := 3
	if m := glfw.GetPrimaryMonitor(); m != nil {
		if _, _, width, height := m.GetWorkarea(); height > 0 {
			n = max(1, min(width*85/100/320, height*85/100/240))
		}
	}
	return image.Pt(320*n, 240*n)
}

func (w *window) Wait(timeout time.Duration) []host.Event {
	const padPoll = 8 * time.Millisecond // pads send no events
	polling := len(w.pads) > 0 && w.focused && !w.hidden
	if polling {
		timeout = min(timeout, padPoll)
	}
	if w.screen.fading && !w.hidden {
		timeout = min(timeout, w.refresh-time.Since(w.drawn))
	}
	if timeout <= 0 || len(w.events) > 0 {
		glfw.PollEvents()
	} else {
		glfw.WaitEventsTimeout(timeout.Seconds())
	}
	w.pollPads(polling)
	events := w.events
	w.events = w.events[len(events):]
	return events
}

func (w *window) Wake() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		glfw.PostEmptyEvent()
	}
}

func (w *window) Size() image.Point { return w.screen.size }

func (w *window) Stale() bool {
	return !w.hidden && (w.exposed || w.screen.fading && time.Since(w.drawn) >= w.refresh)
}

func (w *window) Draw(f *host.Frame) {
	w.drawn, w.exposed = time.Now(), false
	w.screen.draw(f, w.drawn)
	w.glfw.SwapBuffers()
}

func (w *window) SetTitle(title string) {
	if title != w.title {
		w.title = title
		w.glfw.SetTitle(title)
	}
}

func (w *window) HidePointer(hide bool) {
	mode := glfw.CursorNormal
	if hide {
		mode = glfw.CursorHidden
	}
	w.glfw.SetInputMode(glfw.CursorMode, mode) // GLFW ignores one that changes nothing
}

// SetFullscreen fills the monitor that the window is on, or returns from that.
func (w *window) SetFullscreen(on bool) {
	monitor, mode := w.monitor()
	w.refresh = time.Second / 60
	if mode != nil && mode.RefreshRate > 0 {
		w.refresh = time.Second / time.Duration(mode.RefreshRate)
	}
	switch r := w.windowed; {
	case on == (w.glfw.GetMonitor() != nil):
	case !on:
		w.glfw.SetMonitor(nil, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), glfw.DontCare)
	case mode != nil:
		w.windowed = w.bounds()
		w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

func (w *window) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(w.glfw.GetSize())}.Add(image.Pt(w.glfw.GetPos()))
}

// monitor returns the one under the window's centre, or else the first.
func (w *window) monitor() (found *glfw.Monitor, mode *glfw.VidMode) {
	r := w.bounds()
	centre := r.Min.Add(r.Size().Div(2))
	for _, m := range glfw.GetMonitors() {
		v := m.GetVideoMode()
		if v != nil && (found == nil || centre.Sub(image.Pt(m.GetPos())).In(image.Rect(0, 0, v.Width, v.Height))) {
			found, mode = m, v
		}
	}
	return found, mode
}

func (w *window) Close() {
	w.mu.Lock()
	w.closed = true
	w.mu.Unlock()
	if lost == nil {
		expectDestroy()
		_ = w.Serve(glfw.Terminate) // a display that goes now takes nothing with it
	}
	runtime.UnlockOSThread()
}
