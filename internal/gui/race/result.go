package race

import (
	"errors"
	"strings"
	"time"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/lab"
)

// A result is the lab's verdict on the lanes, once they have run for the plan's length.
type result struct {
	due        time.Duration // by the view's clock
	lead, rest string        // who held their speed, and all else; empty until then
}

// awaitResult forgets the last one, as the lanes are being measured afresh.
func (r *Race) awaitResult() { r.result = result{due: r.now + r.plan.For} }

// judge gives the result. A DOS program has no intended speed to be judged by.
func (r *Race) judge() {
	if !r.plan.Framed() {
		return
	}
	var runs []lab.Run
	for i, c := range r.shown() {
		l := r.lanes[i]
		run := lab.Run{Case: c, Figures: l.figures}
		if !l.over {
			run.Figures = l.rig.Figures(&l.status)
			run.Frozen = !l.ended && !l.rig.Stalled && l.strip.stopped(l.status.Now)
		}
		if l.fault != "" {
			run.Err = errors.New(l.fault)
		}
		runs = append(runs, run)
	}
	said := r.plan.Verdict(runs)
	if again := r.plan.Recurrence(); again != "" && r.options.End == 0 {
		said = append(said, again)
	}
	lead := min(len(said), 2)
	r.result.lead, r.result.rest = strings.Join(said[:lead], " "), strings.Join(said[lead:], "\n")
	r.relabel() // so that a page asks for the caption again
}

var leadStyle, reasonStyle = ui.Heading.Sized(14), ui.Body.Sized(13.5)

// drawResult draws it at the bottom of the room, and returns the height that it took.
func (r *Race) drawResult(c *ui.Canvas, room ui.Rect) float64 {
	const pad, labelWidth, mostHeight = 9, 64, 190
	if !r.plan.Framed() {
		return 0
	}
	res, width := &r.result, room.W-labelWidth-2*gap
	if res.lead == "" {
		wait := (res.due - r.now + time.Second - 1) / time.Second
		c.Bytes(room.X+gap, room.Bottom()-13, reasonStyle.In(ui.Muted), r.words.Add("The result comes in ").Int(int64(max(wait, 0))).Add(" s.").Take())
		return 26
	}
	height := leadStyle.Height(res.lead, width) + 2*pad
	if res.rest != "" {
		height = min(height+reasonStyle.Height(res.rest, width), mostHeight)
	}
	box := ui.Rect{X: room.X, Y: room.Bottom() - height - 6, W: room.W, H: height}
	c.Round(box, 7, ui.Raised)
	c.Text(box.X+gap, box.Y+pad+leadStyle.LineHeight()/2, leadStyle.In(ui.Accent), "Result")
	text := ui.Rect{X: box.X + gap + labelWidth, Y: box.Y + pad, W: width}
	text.Y += c.Paragraph(text, leadStyle, res.lead)
	text.H = box.Bottom() - text.Y
	c.Paragraph(text, reasonStyle, res.rest)
	return height + 6
}
