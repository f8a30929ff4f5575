// Package window shows scenes in a host's window, in real time.
//
// A Scene is anything that runs to an emulated time, takes input, and draws
// pictures and text on a ui.Canvas: a game, the menu, a race between machines.
// Each has a View, which gives it a timeline that starts at zero, a title,
// toasts, and actions for keys and the control bar. A scene starts another with View.Push, and
// stands still until that one calls View.Leave. The window closes when the
// first scene leaves.
//
//	func (r *race) Start(s *window.View) error {
//		s.SetTitle("The race")
//		s.Bind(window.Binding{Action: action.Stall, Do: r.stall})
//		s.BindTimeKeys()
//		return nil
//	}
//
// The goroutine that calls Run talks to the host, and nothing else.
// Scenes all run on one other goroutine, so they need no locks. They are drawn
// afresh after input and whenever they say that a picture is due; the window
// works out what has changed. To picture a scene with no window, have it draw
// on a ui.NewCanvas and take a ui.Snapshot.
package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/realtime"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/run/config/action"
)

// A Scene is one thing that fills the window.
type Scene interface {
	// Start is called once, before anything else. If it fails, Close is not called.
	Start(*View) error
	// RunUntil runs to emulated time t, and returns the time at which the scene
	// will next look different: clock.Never if only input can change it.
	RunUntil(t time.Duration) (redraw time.Duration)
	// Input takes an event that no key binding wanted. X and Y are in canvas units.
	Input(host.Event)
	// Draw draws the whole scene on an empty canvas.
	Draw(*ui.Canvas)
	// Close is called once, when the scene has left or the window is closing.
	// Its error is shown by the scene underneath, or else returned by Run.
	Close() error
}

// Settings are what the user has chosen for the window, whatever scene is in it.
type Settings struct {
	Fullscreen bool
	Look       host.Look
	Keys       action.Keymap
}

// A Window is a window that is yet to be opened.
type Window struct {
	Host host.Host
	Size image.Point // zero suits the monitor
	Settings
	Speed *realtime.Speed // the first scene's, in place of its own, if it has the time keys
	// Lasting, if not nil, gives a page more of host.Controls.Lasting.
	Lasting func() map[string]string
	// Say is given each line that is for the terminal too.
	Say func(message string)
	// Open makes a scene of a file that is dropped on the window. It may be nil.
	Open func(path string) (Scene, error)
	// Background, if not nil, runs on a goroutine of its own. Each call that it
	// posts is made with the view that is then on show.
	Background func(post func(func(*View)))
}

// Run opens the window on a scene. It returns, with every scene closed, when that scene
// leaves, the window is closed or lost, or ctx is done. With no display the error wraps host.ErrNoWindow.
func (w Window) Run(ctx context.Context, first Scene) error {
	display, err := w.Host.OpenWindow(w.Size, w.Fullscreen)
	if err != nil {
		return err
	}
	defer display.Close()
	d := newStack(display, w)
	defer context.AfterFunc(ctx, func() { d.inbox.post(d.quit) })()
	if w.Background != nil {
		go w.Background(func(call func(*View)) { d.inbox.post(func() { call(d.top()) }) })
	}
	done := make(chan error, 1)
	go func() {
		done <- d.run(first)
		display.Wake()
	}()
	p := presenter{display: display, fullscreen: w.Fullscreen, shown: new(drawing)}
	lost := display.Serve(func() {
		for len(done) == 0 {
			d.inbox.send(display.Wait(time.Minute))
			p.update(&d.outbox)
		}
	})
	if lost != nil {
		d.inbox.post(d.quit)
		lost = fmt.Errorf("%w, so the run has ended as if its window had been closed", lost)
	}
	return errors.Join(lost, <-done)
}

// A presenter puts the newest drawing on the display.
type presenter struct {
	display    host.Window
	shown      *drawing
	painter    ui.Painter
	frame      host.Frame
	fullscreen bool
}

func (v *presenter) update(from *outbox) {
	var fresh bool
	var state desktopState
	v.shown, fresh, state = from.take(v.shown)
	v.display.SetTitle(state.title)
	v.display.HidePointer(state.noPointer)
	if state.fullscreen != v.fullscreen {
		v.fullscreen = state.fullscreen
		v.display.SetFullscreen(v.fullscreen)
	}
	if fresh {
		v.prepare(v.shown)
	}
	if fresh || v.display.Stale() && v.frame.Layer.Image != nil {
		v.display.Draw(&v.frame)
		v.frame.Layer.Changed = nil
	}
}

func (v *presenter) prepare(s *drawing) {
	v.painter.Paint(&s.canvas)
	v.frame = host.Frame{
		Background: s.canvas.Background(), Pictures: v.frame.Pictures[:0], Look: s.look, Time: s.time,
		Layer: host.Layer{Image: v.painter.Layer, Changed: v.painter.Changed, Used: v.painter.Used},
	}
	for _, p := range s.canvas.Pictures() {
		v.frame.Pictures = append(v.frame.Pictures, host.Picture{Image: p.Image, Version: p.Version(), Place: p.Place})
	}
}
