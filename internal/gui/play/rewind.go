package play

import (
	"image"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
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
	*stage
	input    *input
	ending   *ending
	departed func() // is called before the machine may be replaced,
	arrived  func() // and this after

	phase  phase
	began  time.Time     // when the phase did
	origin time.Duration // where the run was
	cursor time.Duration // where it is to go
	floor  time.Duration // the furthest back that rewinding can take it
	shown  *history.Moment
	left   *run.Machine // that the session had
	still  *image.RGBA  // is shown where there is no Moment

	next     func()  // is called once, on arrival
	stepping bool    // a call of step is on its way
	track    ui.Rect // of a replay's bar
	words    ui.Words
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

// setOut stops time, if it has not been stopped, and starts a phase.
func (t *travel) setOut(next phase) {
	fresh := t.phase == playing
	t.phase, t.began = next, time.Now()
	if fresh {
		t.origin, t.cursor, t.shown, t.left = t.session.Now(), t.session.Now(), nil, t.machine()
		t.input.suspended = true
		if t.ending.note != "" {
			t.input.releaseAll() // no release has reached the scene since the end
		}
		picture, _ := t.machine().Picture()
		t.still = &image.RGBA{Pix: append([]byte(nil), picture.Pix...), Stride: picture.Stride, Rect: picture.Rect}
		t.departed()
		t.view.Suspend(true)
	}
	t.stepAfter(0)
}

// stepAfter has step called by the host's clock, since the scene's stands still.
func (t *travel) stepAfter(d time.Duration) {
	if !t.stepping {
		t.stepping = true
		time.AfterFunc(max(d, time.Millisecond), func() { t.view.Post(t.step) }) // the window draws in between
	}
}

func (t *travel) step() {
	t.stepping = false
	switch t.phase {
	case rewinding:
		t.aim(max(t.origin-rewound(time.Since(t.began)), t.floor))
		t.stepAfter(travelStep)
	case seeking:
		err := t.session.Travel(2 * travelStep)
		if _, _, more := t.session.Seeking(); more {
			t.stepAfter(0)
		} else {
			t.arrive(err)
		}
	}
}

// aim moves the cursor, and finds the picture for it.
func (t *travel) aim(at time.Duration) {
	t.cursor, t.shown = at, nil
	if past, err := t.session.Past(); err == nil && at < t.session.Now() {
		t.shown = past.Moment(at)
	}
}

func (t *travel) startRewind() {
	past, err := t.session.Past()
	if err != nil {
		t.view.Alert(err)
		return
	}
	first := past.Moment(0)
	if first == nil || t.phase == seeking && t.session.Replaying() || t.phase == dragging {
		return
	}
	if t.phase == seeking { // a second press goes on from where the first was to end
		t.session.StopSeeking()
		t.origin = t.cursor
	}
	t.setOut(rewinding)
	t.view.Toast("")
	t.floor = first.At
	if t.session.Replaying() {
		t.floor = 0
	}
	t.aim(t.origin)
	t.input.releaseKeys(func(k keys.Key) bool { return k.Code() == keys.Alt.Code() }) // it was pressed for this, and not for the game
}

func (t *travel) endRewind() {
	if t.phase == rewinding {
		t.aim(max(min(t.cursor, t.origin-shortestRewind), t.floor))
		t.seek()
	}
}

// seek has the session go to the cursor.
func (t *travel) seek() {
	t.setOut(seeking)
	err := t.session.Seek(t.cursor)
	if err != nil {
		t.arrive(err)
	} else if t.session.Replaying() {
		t.ending.reset()
	}
}

// redo takes back what came after a time, as Session.Redo does.
func (t *travel) redo(from time.Duration) {
	t.setOut(seeking)
	t.cursor = from
	if err := t.session.Redo(from); err != nil {
		t.arrive(err)
	}
}

// then makes a call as soon as time is going on.
func (t *travel) then(call func()) {
	if t.phase == playing {
		call()
	} else {
		t.next = call
	}
}

// arrive lets time go on from wherever the session is.
func (t *travel) arrive(failure error) {
	left := t.left
	t.phase, t.still, t.shown, t.left = playing, nil, nil, nil
	t.ending.reset()
	t.view.JumpTo(t.session.Now())
	t.view.Suspend(false)
	if failure != nil {
		t.view.Alert(failure)
		t.desktop.say(failure.Error())
	} else if !t.session.Replaying() && t.machine() != left && t.machine().Settings() != left.Settings() {
		t.view.Toast("The machine's settings are as they were then, too")
	}
	t.input.resume()
	t.arrived()
	if t.session.Now() >= t.ending.leaveAt {
		t.view.Leave()
	} else if t.session.Done() {
		t.ending.finish(t.session.Now())
	}
	if call := t.next; call != nil {
		t.next = nil
		call()
	}
}

// steer reports whether an event was for a replay's bar, or was the Esc that gives up a jump.
func (t *travel) steer(e host.Event) bool {
	if e.Kind == host.KeyDown && e.Key == keys.Esc && t.phase != playing || e.Kind == host.FocusLost && t.phase == dragging {
		t.session.StopSeeking()
		if _, _, more := t.session.Seeking(); more { // there is no run to go back to
			t.view.Leave()
		} else {
			t.arrive(nil)
		}
		return e.Kind == host.KeyDown
	}
	return t.dragBar(e)
}

// picture returns what to show for the machine's screen.
func (t *travel) picture() (*image.RGBA, uint64) {
	switch past, _ := t.session.Past(); {
	case t.phase == playing:
		return t.machine().Picture()
	case t.shown != nil && past != nil:
		return past.Picture(t.shown)
	}
	return t.still, 0
}

// draw says over the picture how far back the cursor is, or how far a long seek has come.
func (t *travel) draw(c *ui.Canvas, screen ui.Rect) {
	const noticeable = 250 * time.Millisecond
	w := &t.words
	var share float64
	switch done, of, _ := t.session.Seeking(); {
	case t.phase == rewinding:
		w.Add("Back ").Fixed((t.session.Now() - t.cursor).Seconds(), 1).Add(" s")
		if t.cursor == t.floor {
			w.Add(", and no further")
		}
		share = float64(t.cursor-t.floor) / float64(max(t.session.Now()-t.floor, 1))
	case t.phase == seeking && time.Since(t.began) > noticeable:
		share = float64(done) / float64(max(of, 1))
		w.Add("Going to ").Add(clock.Span(t.cursor.Truncate(time.Second))).Add(": ").Int(int64(100 * share)).Add("%")
	default:
		return
	}
	x, _ := screen.Centre()
	r := ui.Rect{X: x - 200, Y: screen.Y + screen.H*0.85 - 62, W: 400, H: 62}
	c.Panel(r)
	c.Bytes(r.X+18, r.Y+22, ui.Heading, w.Take())
	c.Hint(r.Right()-112, r.Y+22, "Esc", "cancel")
	drawTrack(c, ui.Rect{X: r.X + 18, Y: r.Y + 44, W: r.W - 36, H: 6}, share, ui.Accent)
}
