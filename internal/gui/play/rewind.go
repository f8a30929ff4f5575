package play

import (
	"image"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/overlay"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
)

// A phase is what the scene is doing, as its title puts it. Time passes only while it is playing.
type phase string

const (
	playing   phase = ""
	rewinding phase = "rewinding" // the key is held, and stored pictures are shown
	dragging  phase = "choosing"  // the mouse holds a replay's bar
	seeking   phase = "seeking"   // the session is on its way to what was chosen
)

// travel is the scene's way from one time to another.
type travel struct {
	phase  phase
	began  time.Time     // when the phase did
	origin time.Duration // where the run was
	cursor time.Duration // where it is to go
	floor  time.Duration // the furthest back that rewinding can take it
	shown  *history.Moment
	still  *image.RGBA // is shown where there is no Moment

	stepping bool             // a call of step is on its way
	hands    history.Controls // the player's, whatever the machine's are
	changes  []machine.Event  // live changes that wait for the arrival
	marker   *marker          // of the machine that was last switched on
	track    ui.Rect          // of a replay's bar
}

const (
	shortestRewind = time.Second
	travelStep     = 15 * time.Millisecond
)

// rewound returns how far back a key takes the run: twice as fast as play at first, and eight times from the third second on.
func rewound(held time.Duration) time.Duration {
	const ramp = 3 * time.Second
	t := min(held, ramp)
	return 2*t + t*t/time.Second + 8*(held-t)
}

// fit is told of each machine that is switched on.
func (t *travel) fit(m *run.Machine) {
	if t.marker = new(marker); m.Game() != nil && m.Program().Guide != nil {
		m.Game().ObserveFrames(t.marker.frame)
	}
}

// intercept sees each event on its way to the machine, and reports whether it has to wait.
func (t *travel) intercept(e machine.Event) bool {
	if t.hands.Take(e); t.phase != playing && !history.IsInput(e) {
		t.changes = append(t.changes, e)
	}
	return t.phase != playing
}

// setOut stops time, if it has not been stopped, and starts a phase.
func (s *Scene) setOut(next phase) {
	t := &s.travel
	fresh := t.phase == playing
	t.phase, t.began = next, time.Now()
	if fresh {
		t.origin, t.cursor, t.shown = s.session.Now(), s.session.Now(), nil
		if s.endNote != "" {
			s.releaseAll() // no release has reached the scene since the end
		}
		picture, _ := s.machine.Picture()
		t.still = &image.RGBA{Pix: append([]byte(nil), picture.Pix...), Stride: picture.Stride, Rect: picture.Rect}
		s.followTimeline()
		s.view.Suspend(true)
	}
	s.stepAfter(0)
}

// stepAfter has step called by the host's clock, since the scene's stands still.
func (s *Scene) stepAfter(d time.Duration) {
	if !s.travel.stepping {
		s.travel.stepping = true
		time.AfterFunc(max(d, time.Millisecond), func() { s.view.Post(s.step) }) // the window draws in between
	}
}

func (s *Scene) step() {
	t := &s.travel
	switch t.stepping = false; t.phase {
	case rewinding:
		s.aim(max(t.origin-rewound(time.Since(t.began)), t.floor))
		s.stepAfter(travelStep)
	case seeking:
		err := s.session.Travel(2 * travelStep)
		if _, _, more := s.session.Seeking(); more {
			s.stepAfter(0)
		} else {
			s.arrive(err)
		}
	}
}

// aim moves the cursor, and finds the picture for it.
func (s *Scene) aim(at time.Duration) {
	t := &s.travel
	t.cursor, t.shown = at, nil
	if past, err := s.session.Past(); err == nil && at < s.session.Now() {
		t.shown = past.Moment(at)
	}
}

func (s *Scene) startRewind() {
	t := &s.travel
	past, err := s.session.Past()
	if err != nil {
		s.view.Alert(err)
		return
	}
	first := past.Moment(0)
	if first == nil || t.phase == seeking && s.session.Replaying() || t.phase == dragging {
		return
	}
	if t.phase == seeking { // a second press goes on from where the first was to end
		s.session.StopSeeking()
		t.origin = t.cursor
	}
	s.setOut(rewinding)
	s.view.Toast("")
	if t.floor = first.At; s.session.Replaying() {
		t.floor = 0
	}
	s.aim(t.origin)
	for k, down := range s.input.keys {
		if key := keys.Key(k); down && key.Code() == keys.Alt.Code() { // it was pressed for this, and not for the game
			s.setKey(key, false)
		}
	}
}

func (s *Scene) endRewind() {
	if t := &s.travel; t.phase == rewinding {
		s.aim(max(min(t.cursor, t.origin-shortestRewind), t.floor))
		s.seek()
	}
}

// seek has the session go to the cursor.
func (s *Scene) seek() {
	s.setOut(seeking)
	err := s.session.Seek(s.travel.cursor)
	if err != nil {
		s.arrive(err)
	} else if s.session.Replaying() {
		s.follow()
	}
}

// arrive lets time go on from wherever the session is.
func (s *Scene) arrive(failure error) {
	t, before := &s.travel, s.machine
	settings, changes := before.Settings(), t.changes
	t.phase, t.changes, t.still, t.shown = playing, nil, nil, nil
	s.follow()
	s.figures, s.nextStatus, s.input.nextMove, s.marker.settled = overlay.Figures{}, 0, 0, 0
	s.view.JumpTo(s.session.Now())
	s.view.Suspend(false)
	s.session.Hold(&t.hands)
	switch {
	case failure != nil:
		s.view.Alert(failure)
		s.desktop.say(failure.Error())
	case s.machine != before && s.machine.Settings() != settings:
		s.view.Toast("The machine's settings are as they were then, too")
	}
	for _, e := range changes {
		s.apply(e)
	}
	if s.session.Now() >= s.leaveAt {
		s.view.Leave()
	} else if s.session.Done() {
		s.finish(s.session.Now())
	}
}

// steerTravel reports whether an event was for a replay's bar, or was the Esc that gives up a jump.
func (s *Scene) steerTravel(e host.Event) bool {
	t := &s.travel
	if e.Kind == host.KeyDown && e.Key == keys.Esc && t.phase != playing || e.Kind == host.FocusLost && t.phase == dragging {
		s.session.StopSeeking()
		if _, _, more := s.session.Seeking(); more { // there is no run to go back to
			s.view.Leave()
		} else {
			s.arrive(nil)
		}
		return e.Kind == host.KeyDown
	}
	return s.dragBar(e)
}

// picture returns what to show for the machine's screen.
func (s *Scene) picture() (*image.RGBA, uint64) {
	t := &s.travel
	switch past, _ := s.session.Past(); {
	case t.phase == playing:
		return s.machine.Picture()
	case t.shown != nil && past != nil:
		return past.Picture(t.shown)
	}
	return t.still, 0
}

// drawTravel says over the picture how far back the cursor is, or how far a long seek has come.
func (s *Scene) drawTravel(c *ui.Canvas) {
	const noticeable = 250 * time.Millisecond
	t, w := &s.travel, &s.words
	var share float64
	switch done, of, _ := s.session.Seeking(); {
	case t.phase == rewinding:
		w.Add("Back ").Fixed((s.session.Now() - t.cursor).Seconds(), 1).Add(" s")
		if t.cursor == t.floor {
			w.Add(", and no further")
		}
		share = float64(t.cursor-t.floor) / float64(max(s.session.Now()-t.floor, 1))
	case t.phase == seeking && time.Since(t.began) > noticeable:
		share = float64(done) / float64(max(of, 1))
		w.Add("Going to ").Add(clock.Span(t.cursor.Truncate(time.Second))).Add(": ").Int(int64(100 * share)).Add("%")
	default:
		return
	}
	x, _ := s.screen.Centre()
	r := ui.Rect{X: x - 200, Y: s.screen.Y + s.screen.H*0.85 - 62, W: 400, H: 62}
	c.Panel(r)
	c.Bytes(r.X+18, r.Y+22, ui.Heading, w.Take())
	c.Hint(r.Right()-112, r.Y+22, "Esc", "cancel")
	drawTrack(c, ui.Rect{X: r.X + 18, Y: r.Y + 44, W: r.W - 36, H: 6}, share, ui.Accent)
}
