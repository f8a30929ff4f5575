package window

import (
	"errors"
	"image"
	"slices"
	"time"

	"github.com/retro/retro/internal/clock"
	"github.com/retro/retro/internal/host"
	"github.com/retro/retro/internal/overlay"
	"github.com/retro/retro/internal/realtime"
	"github.com/retro/retro/internal/ui"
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

	stages   []*Stage // the last is on show
	quitting bool

	size       image.Point
	hidden     bool
	fullscreen bool
	look       host.Look
	toasts     overlay.Toasts

	sheet, last *sheet // being drawn, and last sent
	dirty       bool
	drawnAt     time.Duration
}

func newDirector(w display, o Options) *director {
	d := &director{
		display: w, clock: realtime.NewWallClock(), open: o.Open,
		size: w.Size(), fullscreen: o.Fullscreen, look: o.Look,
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
			s.loop.Hold(d.hidden || s.helping)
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
	if err := scene.Start(s); err != nil {
		d.stages = d.stages[:len(d.stages)-1]
		return err
	}
	s.bindWindowKeys()
	return nil
}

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
	if s.timed {
		overlay.Pace(c, s.loop)
	}
	if s.helping {
		overlay.Help(c, s.helpSections(), s.helpNote())
	}
	d.toasts.Draw(c, s.toastPlace)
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
		s.loop.Hold(d.hidden || s.helping)
	case host.Drop:
		s.drop(e.Path)
	case host.MouseDown:
		if s.helping {
			s.setHelping(false)
			return
		}
	case host.KeyDown:
		if s.press(e) {
			return
		}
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
