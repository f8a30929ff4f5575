package window

import (
	"errors"
	"image"
	"slices"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/realtime"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/clock"
)

// drawGap is the least time between drawings, which only fast-forward comes near.
const drawGap = 6 * time.Millisecond

// longestBusy is how long a scene may keep a page's thread. One that sleeps lets events in anyway.
const longestBusy = 12 * time.Millisecond

// A stack holds the scenes and runs the last, on their goroutine.
type stack struct {
	Window
	display host.Window
	page    host.Page // the display, if it is one
	clock   *realtime.WallClock
	inbox   inbox
	outbox  outbox

	views    []*View // the last is on show
	quitting bool

	size    image.Point
	hidden  bool
	covered bool // by the page's controls
	locks   host.Mods
	hasPad  bool
	toasts  ui.Toasts

	drawing, last *drawing // being drawn, and last sent
	dirty         bool
	described     bool // the page's controls are up to date
	drawnAt       time.Duration
	stirredAt     time.Duration // the last input, or drawing that differed
}

func newStack(display host.Window, w Window) *stack {
	d := &stack{
		Window: w, display: display, clock: realtime.NewWallClock(), size: display.Size(), locks: display.Locks(), hasPad: display.HasPad(),
		drawing: new(drawing), last: new(drawing), drawnAt: -drawGap,
	}
	d.page, _ = display.(host.Page)
	d.clock.Napper, _ = display.(realtime.Napper)
	d.inbox.wake = d.clock.Wake
	d.outbox.waiting, d.outbox.state = new(drawing), desktopState{title: "retro", fullscreen: w.Fullscreen}
	return d
}

func (d *stack) quit() { d.quitting = true }

func (d *stack) top() *View { return d.views[len(d.views)-1] }

func (d *stack) run(first Scene) error {
	err := d.push(first)
	if err == nil && d.Speed != nil && d.top().timed {
		d.top().loop.SetSpeed(*d.Speed)
	}
	for len(d.views) > 0 {
		i := slices.IndexFunc(d.views, func(v *View) bool { return v.left || d.quitting })
		if i < 0 {
			v := d.top()
			d.dirty, d.described = true, false
			v.hold()
			v.loop.Run((*work)(v))
			continue
		}
		v := d.views[i]
		if v == d.top() {
			d.clearToasts()
		}
		d.views = slices.Delete(d.views, i, i+1)
		if failed := v.scene.Close(); failed != nil && !d.quitting && len(d.views) > 0 {
			v.Alert(failed)
		} else {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (d *stack) push(scene Scene) error {
	v := &View{stack: d, scene: scene, loop: realtime.New(d.clock), title: "retro"}
	d.clearToasts()
	d.views = append(d.views, v)
	v.bindWindowKeys()
	if err := scene.Start(v); err != nil {
		d.views = d.views[:len(d.views)-1]
		return err
	}
	v.followLocks()
	return nil
}

// hold stops time while the scene cannot be seen or steered.
func (v *View) hold() {
	v.loop.Hold(v.stack.hidden || v.stack.covered || v.helping || v.bar.focused || v.suspended)
}

// work is a View as its loop sees it.
type work View

func (t *work) RunUntil(now time.Duration) {
	t.stack.dirty = t.stack.dirty || now >= t.redraw
	t.redraw = t.scene.RunUntil(now)
}

func (t *work) Attend() (realtime.Due, bool) {
	v, d := (*View)(t), t.stack
	if d.page != nil && d.clock.Awake() > longestBusy {
		d.page.Yield()
	}
	for !d.quitting && !v.left && v == d.top() {
		m, ok := d.inbox.next()
		switch {
		case !ok:
			host := d.show(v)
			return realtime.Due{Emulated: v.redraw, Host: host}, true
		case m.call != nil:
			m.call()
		default:
			v.handle(m.event)
			v.hold()
		}
		d.stirredAt = d.clock.Now()
		d.dirty, d.described = true, d.described && m.event.Kind == host.MouseMove
	}
	return realtime.Due{}, false
}

// show draws the window if it may have changed, and returns when to look again.
func (d *stack) show(v *View) (again time.Duration) {
	now := d.clock.Now()
	drawn := false
	d.dirty = d.toasts.Expire(now) || d.dirty
	again = d.toasts.NextExpiry()
	if v.bar.until > now {
		again = min(again, v.bar.until)
	} else if v.bar.until > 0 {
		v.bar.until, d.dirty = 0, true
	}
	switch {
	case d.hidden:
		again = clock.Never
	case d.dirty && now < d.drawnAt+drawGap:
		again = d.drawnAt + drawGap
	case d.dirty:
		d.dirty, d.drawnAt = false, now
		drawn = d.draw(v)
	}
	if d.page != nil && !d.described {
		d.described = true
		v.showControls()
	}
	noPointer := v.ownCursor && v.loop.Running() && !v.barShown()
	if d.outbox.setState(desktopState{title: v.title, fullscreen: d.Fullscreen, noPointer: noPointer}) || drawn {
		d.display.Wake()
	}
	return again
}

func (d *stack) draw(v *View) (changed bool) {
	c := &d.drawing.canvas
	c.Reset(d.size)
	v.scene.Draw(c)
	c.Clip(c.Bounds())
	top, place := 0.0, v.toastPlace
	if v.barShown() {
		top, place.Top = barHeight*barZoom(d.size), false
	} else if v.bar.until > 0 && place.Top {
		place.Room.Y += tabHeight * barZoom(d.size)
	}
	if v.timed {
		drawPace(c, top, v.loop, d.covered)
	}
	if v.helping {
		drawHelp(c, v.helpSections(), v.helpNote(d.page != nil))
	}
	d.toasts.Draw(c, place)
	v.drawBar(c)
	if c.Equal(&d.last.canvas) && d.Look == d.last.look {
		return false
	}
	d.drawing.look, d.drawing.time, d.stirredAt = d.Look, time.Now(), d.drawnAt
	d.last, d.drawing = d.drawing, d.outbox.put(d.drawing)
	return true
}

// handle sees to the events that are the window's business, and passes on the rest.
func (v *View) handle(e host.Event) {
	d := v.stack
	v.loosen(e)
	switch e.Kind {
	case host.CloseAsked:
		d.quit()
	case host.Resize:
		d.size = e.Size
	case host.Minimise, host.Restore:
		d.hidden = e.Kind == host.Minimise
	case host.PadChange:
		d.hasPad = e.Pad.Plugged
	case host.Drop:
		v.drop(e.Path)
	case host.Act, host.Set, host.Cover, host.Uncover, host.Home:
		v.obey(e)
		return
	case host.Notice:
		v.Alert(errors.New(e.Text))
		d.Say(e.Text)
	case host.MouseLeave:
		if !v.bar.focused {
			v.bar = bar{}
		}
	case host.MouseMove, host.MouseDown, host.MouseUp, host.Scroll:
		if v.helping && e.Kind != host.MouseUp {
			v.helping = e.Kind != host.MouseDown
			return
		}
		if !v.helping && !v.bare && d.page == nil && v.pointAtBar(e) && e.Kind != host.MouseUp {
			return
		}
		v.dragging = e.Kind == host.MouseDown || v.dragging && e.Kind != host.MouseUp
	case host.KeyDown:
		if v.press(e) {
			return
		}
		v.noteLocks(e)
	}
	scale := ui.Scale(d.size)
	e.X, e.Y = e.X/scale, e.Y/scale
	v.scene.Input(e)
}

// drop runs a file in place of the present scene, unless that is the first.
func (v *View) drop(path string) {
	d := v.stack
	if d.Open == nil {
		return
	}
	scene, err := d.Open(path)
	if err != nil {
		v.Alert(err)
		return
	}
	if v.Push(scene); d.top() != v && d.views[0] != v {
		v.Leave()
	}
}
