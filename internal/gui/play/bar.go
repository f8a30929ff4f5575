package play

import (
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/run/config/action"
)

const barHeight = 44

// drawBar says under the picture why the run is over, and how far a replay has come.
func (t *travel) drawBar(c *ui.Canvas, r ui.Rect) {
	c.Fill(r, ui.Surface)
	_, y := r.Centre()
	key, does := "Enter", "back"
	if t.view.First() {
		does = "close"
	}
	now, end := t.session.Now(), t.session.End()
	if t.phase != playing {
		now = t.cursor
	}
	if t.ending.note != "" && (t.phase == playing || !t.session.Replaying()) {
		c.Text(r.X+16, y, ui.Body, t.ending.note)
	} else {
		c.Bytes(r.X+16, y, ui.Body, t.words.Add("Replay: ").Int(int64(now.Seconds())).Add(" of ").Int(int64(end.Seconds())).Add(" s").Take())
		key = "Esc"
	}
	c.Hint(r.Right()-110, y, key, does)

	const words, hint = 220, 136 // the room for those
	if t.session.Replaying() {
		t.track = ui.Rect{X: r.X + words, Y: r.Y, W: max(r.W-words-hint, 1), H: r.H}
		share := float64(now) / float64(max(end, 1))
		drawTrack(c, ui.Rect{X: t.track.X, Y: y - 3, W: t.track.W, H: 6}, share, ui.Info)
		c.Dot(t.track.X+share*t.track.W, y, 8, ui.Ink)
	} else if rewind := t.view.KeyLabel(action.Rewind); rewind != "" && r.W > 760 {
		c.Hint(r.Right()-190-ui.KeyCapWidth(rewind), y, rewind, "rewind")
	}
}

// drawTrack draws a line, with a share of it filled.
func drawTrack(c *ui.Canvas, r ui.Rect, share float64, ink ui.Color) {
	c.Round(r, r.H/2, ui.Border)
	r.W *= share
	c.Round(r, r.H/2, ink)
}

// dragBar reports whether an event was the mouse on a replay's bar. The replay goes there when it is let go.
func (t *travel) dragBar(e host.Event) bool {
	grabs := e.Kind == host.MouseDown && e.Button == host.LeftButton && t.phase != rewinding && t.track.Inset(-10).Contains(e.X, e.Y)
	switch {
	case t.track.W == 0:
		return false
	case grabs:
		t.session.StopSeeking()
		t.setOut(dragging)
	case t.phase != dragging || e.Kind != host.MouseMove && e.Kind != host.MouseUp:
		return false
	}
	share := min(max((e.X-t.track.X)/t.track.W, 0), 1)
	if t.aim(time.Duration(share * float64(t.session.End()))); e.Kind == host.MouseUp {
		t.seek()
	}
	return true
}
