package overlay

import (
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/workbench/timeline"
)

// TimelineHeight is the height of the panel that DrawTimeline draws.
const TimelineHeight = timeline.ChartHeight + 66

// TimelineSpan returns the last few ticks and the one in progress. It moves a
// whole tick at a time, so that the picture stands still as an oscilloscope's does.
func TimelineSpan(s *run.Status) (from, to time.Duration) {
	period, next := s.Divisor.Period(), s.NextTick
	if period == 0 || next == clock.Never {
		period = clock.DefaultDivisor.Period()
		next = s.Now.Truncate(period) + period
	}
	return next - 4*period - period/16, next + period/16
}

// DrawTimeline draws the last few ticks, and beside them one interrupt from close up.
// The cursor is the event that the user has stepped to, or nil. Step is the key for that.
func DrawTimeline(c *ui.Canvas, r ui.Rect, s *run.Status, events []*timeline.Event, cursor *timeline.Event, step string) {
	c.Fill(r, ui.Surface)
	c.Fill(ui.Rect{X: r.X, Y: r.Y, W: r.W, H: 1}, ui.Border)
	r = r.Inset(10)
	from, to := TimelineSpan(s)
	chart := timeline.Chart{X: r.X, Y: r.Y + 18, W: r.W * 0.58, From: from, To: to, Now: s.Now, Origin: from, Cursor: cursor}

	var last, instruction *timeline.Event
	for _, e := range events {
		switch e.Kind {
		case timeline.Zero:
			last = e
		case timeline.Instruction:
			instruction = e
		}
		if e == cursor {
			break
		}
	}
	heading := ui.Heading.Sized(13).In(ui.Accent)
	x := r.X + c.Text(r.X, r.Y+5, heading, "The last ticks") + 14
	x += c.Text(x, r.Y+5, ui.Small.In(warnIn(s.Lost > 0)), fmt.Sprintf("%d lost", s.Lost)) + 14
	if s.Game.Period > 0 {
		c.Text(x, r.Y+5, ui.Small.In(warnIn(s.Game.Late > 0)), fmt.Sprintf("%d late frames", s.Game.Late))
	}
	if last != nil {
		chart.Origin = last.At
	}
	chart.DrawLanes(surface{c}, events)
	if last != nil {
		path := timeline.Follow(events[slices.Index(events, last):], last.At)
		chart.X, chart.W = r.X+chart.W+14, r.W-chart.W-14
		c.Text(chart.X, r.Y+5, heading, fmt.Sprintf("Tick %d, from close up", last.N))
		chart.DrawInterrupt(surface{c}, &path)
	}

	x, y := r.X, r.Bottom()-9
	if cursor == nil {
		c.Hint(x, y, step, "pauses, and steps from event to event")
		return
	}
	if last != nil {
		x += c.Text(x, y, ui.Figure.Sized(13).In(ui.Accent), "+"+timeline.Length(cursor.At-last.At)) + 10
	}
	text := cursor.Sentence()
	if cursor.Depth > 0 && instruction != nil && instruction.End >= cursor.At {
		text += "  (" + instruction.Sentence() + ")"
	}
	c.Paragraph(ui.Rect{X: x, Y: y - 9.5, W: r.Right() - x, H: 19}, ui.Body.Sized(13.5), text)
}

func warnIn(bad bool) ui.Color {
	if bad {
		return ui.Bad
	}
	return ui.Muted
}

// A surface is a canvas as a chart sees it.
type surface struct{ canvas *ui.Canvas }

var inks = [timeline.Inks]ui.Color{
	timeline.Ground: ui.Background, timeline.Note: ui.Muted, timeline.OnBar: ui.Background, timeline.TickInk: ui.Accent,
	timeline.WaitInk: ui.Series[4], timeline.HandlerInk: ui.Good, timeline.FrameInk: ui.Info, timeline.BeamInk: ui.Border,
	timeline.KeyInk: ui.Series[3], timeline.BadInk: ui.Bad, timeline.CursorInk: ui.Ink,
}

func (s surface) Box(x, y, w, h float64, ink timeline.Ink) {
	s.canvas.Fill(ui.Rect{X: x, Y: y, W: w, H: h}, inks[ink])
}

func (s surface) Text(x, y float64, ink timeline.Ink, text string) {
	s.canvas.Text(x, y, ui.Small.Sized(11.5).In(inks[ink]), text)
}
