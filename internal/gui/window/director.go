package window

import (
	"errors"
	"image"
	"slices"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/overlay"
	"github.com/retro/retro/internal/gui/realtime"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/config/action"
)

// drawGap is the least time between drawings, which only fast-forward comes near.
const drawGap = 6 * time.Millisecond

// A director runs the scenes, on their goroutine.
type director struct {
	display display
	clock   *realtime.WallClock
	inbox   inbox
	outbox  outbox
	open    func(path string) (Scene, error)
	say     func(message string)

	stages   []*Stage // the last is on show
	quitting bool

	size       image.Point
	hidden     bool
	fullscreen bool
	look       host.Look
	keymap     action.Keymap
	locks      host.Mods
	toasts     overlay.Toasts

	sheet, last *sheet // being drawn, and last sent
	dirty       bool
	drawnAt     time.Duration
}

func newDirector(w display, o Options) *director {
	d := &director{
		display: w, clock: realtime.NewWallClock(), open: o.Open, say: o.Say,
		size: w.Size(), fullscreen: o.Fullscreen, look: o.Look, keymap: o.Keys, locks: w.Locks(),
		sheet: new(sheet), last: new(sheet), drawnAt: -drawGap,
	}
	d.inbox.wake = d.clock.Wake
	d.outbox.waiting, d.outbox.state = new(sheet), desktopState{title: "retro", fullscreen: o.Fullscreen}
	return d
}

func (d *director) quit() { d.quitting = true }

func (d *director) top() *Stage { return d.stages[len(d.stages)-1] }

func (d *director) run(first Scene) error {
	err := d.push(first)
	for len(d.stages) > 0 {
		i := slices.IndexFunc(d.stages, func(s *Stage) bool { return s.left || d.quitting })
		if i < 0 {
			s := d.top()
			d.dirty = true
			s.hold()
			s.loop.Run((*turn)(s))
			continue
		}
		s := d.stages[i]
		if s == d.top() {
			d.toasts.Clear()
		}
		d.stages = slices.Delete(d.stages, i, i+1)
		if failed := s.scene.Close(); failed != nil && !d.quitting && len(d.stages) > 0 {
			s.Alert(failed)
		} else {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (d *director) push(scene Scene) error {
	s := &Stage{director: d, scene: scene, loop: realtime.New(d.clock), title: "retro"}
	d.toasts.Clear()
	d.stages = append(d.stages, s)
	s.bindWindowKeys()
	if err := scene.Start(s); err != nil {
		d.stages = d.stages[:len(d.stages)-1]
		return err
	}
	s.followLocks()
	return nil
}

// hold stops time while the scene cannot be seen or steered.
func (s *Stage) hold() { s.loop.Hold(s.director.hidden || s.helping || s.bar.focused) }

// A turn is a Stage as its loop sees it.
type turn Stage

func (t *turn) RunUntil(now time.Duration) {
	t.director.dirty = t.director.dirty || now >= t.redraw
	t.redraw = t.scene.RunUntil(now)
}

func (t *turn) Attend() (realtime.Due, bool) {
	s, d := (*Stage)(t), t.director
	for !d.quitting && !s.left && s == d.top() {
		m, ok := d.inbox.next()
		switch {
		case !ok:
			host := d.show(s)
			return realtime.Due{Emulated: s.redraw, Host: host}, true
		case m.call != nil:
			m.call()
		default:
			s.handle(m.event)
			s.hold()
		}
		d.dirty = true
	}
	return realtime.Due{}, false
}

// show draws the window if it may have changed, and returns when to look again.
func (d *director) show(s *Stage) (again time.Duration) {
	now := d.clock.Now()
	drawn := false
	d.dirty = d.toasts.Expire(now) || d.dirty
	again = d.toasts.NextExpiry()
	if s.bar.until > now {
		again = min(again, s.bar.until)
	} else if s.bar.until > 0 {
		s.bar.until, d.dirty = 0, true
	}
	switch {
	case d.hidden:
		again = clock.Never
	case d.dirty && now < d.drawnAt+drawGap:
		again = d.drawnAt + drawGap
	case d.dirty:
		d.dirty, d.drawnAt = false, now
		drawn = d.draw(s)
	}
	if d.outbox.setState(desktopState{title: s.title, fullscreen: d.fullscreen}) || drawn {
		d.display.Wake()
	}
	return again
}

func (d *director) draw(s *Stage) (changed bool) {
	c := &d.sheet.canvas
	c.Reset(d.size)
	s.scene.Draw(c)
	c.Clip(c.Bounds())
	top, place := 0.0, s.toastPlace
	if s.barShown() {
		top, place.Top = barHeight*barZoom(d.size), false
	} else if s.bar.until > 0 && place.Top {
		place.Room.Y += tabHeight * barZoom(d.size)
	}
	if s.timed {
		overlay.Pace(c, top, s.loop)
	}
	if s.helping {
		overlay.Help(c, s.helpSections())
	}
	d.toasts.Draw(c, place)
	s.drawBar(c)
	if c.Equal(&d.last.canvas) && d.look == d.last.look {
		return false
	}
	d.sheet.look, d.sheet.time = d.look, time.Now()
	d.last, d.sheet = d.sheet, d.outbox.put(d.sheet)
	return true
}

// handle sees to the events that are the window's business, and passes on the rest.
func (s *Stage) handle(e host.Event) {
	d := s.director
	switch e.Kind {
	case host.CloseAsked:
		d.quit()
	case host.Resize:
		d.size = e.Size
	case host.Minimise, host.Restore:
		d.hidden = e.Kind == host.Minimise
	case host.Drop:
		s.drop(e.Path)
	case host.Notice:
		s.Alert(errors.New(e.Text))
		d.say(e.Text)
	case host.MouseLeave:
		if !s.bar.focused {
			s.bar = bar{}
		}
	case host.MouseMove, host.MouseDown, host.MouseUp, host.Scroll:
		if s.helping && e.Kind != host.MouseUp {
			s.helping = e.Kind != host.MouseDown
			return
		}
		if !s.helping && s.pointAtBar(e) && e.Kind != host.MouseUp {
			return
		}
		s.dragging = e.Kind == host.MouseDown || s.dragging && e.Kind != host.MouseUp
	case host.KeyDown:
		if s.press(e) {
			return
		}
		s.noteLocks(e)
	}
	scale := ui.Scale(d.size)
	e.X, e.Y = e.X/scale, e.Y/scale
	s.scene.Input(e)
}

// drop runs a file in place of the present scene, unless that is the first.
func (s *Stage) drop(path string) {
	d := s.director
	if d.open == nil {
		return
	}
	scene, err := d.open(path)
	if err != nil {
		s.Alert(err)
		return
	}
	if s.Push(scene); d.top() != s && d.stages[0] != s {
		s.Leave()
	}
}
