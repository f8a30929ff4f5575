package race

import (
	"math"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/run/config/action"
)

const (
	margin       = 20
	titleY       = 24 // so that the control bar hides all of it, and not half
	headerHeight = 84
	footerHeight = 46
)

var (
	nameStyle   = ui.Style{Font: ui.Bold, Size: 15}
	figureStyle = ui.Figure.Sized(15).Aligned(ui.Right)
	noteStyle   = ui.Small.Sized(12)
)

func (r *Race) Draw(c *ui.Canvas) {
	all := c.Bounds()
	r.drawHeader(c, all)
	room := ui.Rect{X: margin, Y: headerHeight, W: all.W - 2*margin, H: all.H - headerHeight - footerHeight}
	room.H -= r.drawResult(c, room)
	if r.hasTracks() {
		r.drawTracks(c, room)
	} else {
		r.drawPanes(c, room)
	}
	r.drawFooter(c, ui.Rect{Y: all.H - footerHeight, W: all.W, H: footerHeight})
	if l := r.explained(); l != nil {
		l.drawCard(c, all)
	}
}

func (r *Race) drawHeader(c *ui.Canvas, all ui.Rect) {
	title, watch := r.plan.Experiment.Title, r.plan.Experiment.Watch
	if !r.hasTracks() {
		title = r.plan.Subject()
		if r.plan.Experiment.Trouble == lab.NoTrouble {
			watch = "Each pane is a machine of its own, and your keys go to all of them."
		}
	}
	right := all.W - margin
	x := margin + c.Text(margin, titleY, ui.Title.Sized(22), title) + 18 // the corner is the window's, for its badges
	c.Text(x, titleY+2, fitted(ui.Body.In(ui.Accent), r.facts, right-x), r.facts)
	c.Text(margin, 58, ui.Body.Sized(14).In(ui.Muted), watch)
	c.Bytes(right, 58, ui.Body.Sized(14).Aligned(ui.Right), r.progress())
}

// fitted shrinks a style, within reason, until the text fits a width.
func fitted(s ui.Style, text string, width float64) ui.Style {
	return s.Sized(s.Size * min(max(width/s.Width(text), 0.5), 1))
}

// progress says what the experiment is doing to the lanes now, or else how long they have run.
func (r *Race) progress() []byte {
	l, w := r.lanes[0], &r.words
	switch untilWrap := r.plan.WrapTime() - l.status.Now; {
	case l.rig.Stalled:
		w.Add("stalled")
	case r.plan.Experiment.Trouble == lab.Wrap && untilWrap > 0:
		w.Add("the clocks wrap in ").Fixed(untilWrap.Seconds(), 1).Add(" s")
	case r.plan.Experiment.Trouble == lab.Wrap:
		w.Add("the clocks have wrapped")
	case r.plan.Experiment.Trouble == lab.Growth:
		clocks := l.strip.last.Work.Seconds() * float64(l.status.Settings.Model.Hz)
		w.Int(int64(clocks / 1000)).Add(",000 CPU clocks a frame")
	default:
		w.Fixed((r.now - r.began).Seconds(), 1).Add(" s")
	}
	return w.Take()
}

func (r *Race) drawFooter(c *ui.Canvas, bar ui.Rect) {
	c.Fill(bar, ui.Surface)
	_, y := bar.Centre()
	x := float64(margin)
	for _, control := range controls {
		if control.offered(r) {
			x = c.Hint(x, y, r.keyLabel(control.action, r.letterOf(control)), control.name)
		}
	}
	if r.hasTracks() {
		x = c.Hint(x, y, "Down", "explain a lane")
	}
	x = c.Hint(x, y, r.keyLabel(action.Slower, ""), "slower")
	x = c.Hint(x, y, r.keyLabel(action.Faster, ""), "faster")
	c.Hint(x, y, r.keyLabel(action.Help, ""), "all keys")
}

// speedColour is green for the intended speed.
func speedColour(speed float64) ui.Color {
	switch off := math.Abs(speed - 1); {
	case off <= 0.02:
		return ui.Good
	case off <= 0.2:
		return ui.Accent
	}
	return ui.Bad
}

// figure adds a number as the table has it.
func figure(w *ui.Words, v float64) *ui.Words { return w.Fixed(v, lab.Places(v)) }

// note words the one further thing that matters most about a lane, and gives its colour.
func (r *Race) note(l *lane) ([]byte, ui.Color) {
	w, last := &r.words, l.strip.last
	switch dayError := l.figures.BIOSError.Seconds(); {
	case last.Lag > 0 && (last.Late || r.plan.Experiment.Trouble == lab.Growth):
		return w.Add("lag ").Int(int64(last.Lag)).Take(), ui.Bad
	case math.Abs(dayError) > 0.2:
		return offBy(w.Add("time of day "), dayError, "fast", "slow"), ui.Bad
	case r.plan.Program != nil && r.plan.Framed() && l.status.Now > 2*readingTime && l.strip.last.Start == 0:
		return w.Add("no frames yet").Take(), ui.Muted
	}
	return nil, ui.Muted
}

// offBy adds a number of seconds, and the word for its sign.
func offBy(w *ui.Words, seconds float64, more, less string) []byte {
	word, places := more, 1
	if seconds < 0 {
		word = less
	}
	if math.Abs(seconds) >= 100 {
		places = 0
	}
	return w.Fixed(math.Abs(seconds), places).Add(" s ").Add(word).Take()
}
