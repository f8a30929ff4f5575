package timeline

import (
	"fmt"
	"time"
)

// A lane is a row of the chart, and a thread of the JSON.
type lane int

const (
	timerLane lane = iota
	waitLane
	handlerLane
	frameLane
	beamLane
	keyLane
)

var laneNames = [...]string{"Timer", "8259", "Handlers", "Frames", "Beam", "Keys"}

func (e *Event) lane() lane {
	switch e.Kind {
	case Zero, IRQ, Lost:
		return timerLane
	case Wait, CardIRQ:
		return waitLane
	case Frame, Drawing:
		return frameLane
	case Retrace, Scan:
		return beamLane
	case Key, Answer:
		return keyLane
	}
	return handlerLane
}

func (e *Event) isSpan() bool {
	switch e.Kind {
	case Wait, Interrupt, Handler, Instruction, Frame, Drawing, Scan, Answer:
		return true
	}
	return false
}

// An Ink is a colour's job in the chart.
type Ink int

const (
	Ground Ink = iota // under a lane
	Note              // names and times
	OnBar             // a bar's label
	TickInk
	WaitInk
	HandlerInk
	FrameInk
	BeamInk
	KeyInk
	BadInk
	CursorInk
	Inks // how many there are
)

// A Surface is what a chart is drawn on. Text starts at x, has its middle at y, and is about 11 units tall.
type Surface interface {
	Box(x, y, w, h float64, ink Ink)
	Text(x, y float64, ink Ink, text string)
}

// A Chart is a stretch of time, drawn in a rectangle.
type Chart struct {
	X, Y, W  float64
	From, To time.Duration
	Now      time.Duration // nothing is drawn beyond it
	Origin   time.Duration // the axis counts from it
	Cursor   *Event        // may be nil
}

const (
	// ChartHeight is how tall a chart is, with its axis.
	ChartHeight = float64(len(laneNames))*lanePitch + 16

	lanePitch, laneHeight = 20, 17
	namesWidth            = 60
	letterWidth           = 6.2
)

func (c *Chart) xOf(t time.Duration) float64 {
	return c.X + c.W*float64(min(max(t, c.From), c.To)-c.From)/float64(c.To-c.From)
}

// DrawLanes draws the lanes, with their names: ticks, waits, handlers, frames, the beam and keys.
func (c Chart) DrawLanes(s Surface, events []*Event) {
	c.X, c.W = c.X+namesWidth, c.W-namesWidth
	for i, name := range laneNames {
		s.Text(c.X-namesWidth, c.Y+float64(i)*lanePitch+laneHeight/2, Note, name)
		s.Box(c.X, c.Y+float64(i)*lanePitch, c.W, laneHeight, Ground)
	}
	inks := [...]Ink{TickInk, WaitInk, HandlerInk, FrameInk, BeamInk, KeyInk}
	for _, bad := range []bool{false, true} { // trouble goes on top
		var reached [len(laneNames)]float64 // a thousand frames may share a pixel
		for _, e := range events {
			shown := e.Kind == IRQ || e.Kind == Interrupt || e.Blocked() || e.Kind >= Key && e.Kind != Retrace
			if l := e.lane(); shown && e.Bad == bad && c.has(e) && c.xOf(min(e.End, c.Now)) >= reached[l] {
				reached[l] = c.bar(s, e, int(l), inks[l], c.label(e))
			}
		}
	}
	c.finish(s)
}

func (c *Chart) has(e *Event) bool { return e.End >= c.From && e.At <= min(c.To, c.Now) }

func (c *Chart) label(e *Event) string {
	switch {
	case e.Kind == IRQ && e.Bad:
		return "lost"
	case e.Kind == Frame && e.Bad:
		return "late"
	case e.Kind == Wait:
		return [...]string{masked: "masked", noEOI: "no EOI yet", outranked: "outranked", disabled: "interrupts off"}[e.N]
	case e.Kind == Scan:
		return ""
	}
	return e.Name()
}

// bar draws an event in a row, with its label inside, or else beside it where that is clear. It returns its right edge.
func (c *Chart) bar(s Surface, e *Event, row int, ink Ink, label string) float64 {
	if e.Bad {
		ink = BadInk
	}
	x, y := c.xOf(e.At), c.Y+float64(row)*lanePitch
	w, room := max(c.xOf(min(e.End, c.Now))-x, 2), float64(len(label))*letterWidth+6
	s.Box(x, y, max(w-1, 2), laneHeight, ink) // the gap parts it from the next
	if w >= room {
		s.Text(x+3, y+laneHeight/2, OnBar, label)
	} else if (e.Kind == Key || e.Kind == CardIRQ || e.Kind == Handler || e.Bad && e.Kind == IRQ) && x+w+room < c.X+c.W {
		s.Text(x+w+3, y+laneHeight/2, ink, label)
		if e.Kind == IRQ || e.Kind == CardIRQ {
			return x + w + room
		}
	}
	return x + w
}

// DrawInterrupt draws one tick's interrupt from close up: each handler under the one
// that reached it, and below them what they did.
func (c Chart) DrawInterrupt(s Surface, p *Path) {
	const handlerRows = 3
	c.From, c.Origin = p.Tick.At, p.Tick.At
	c.To = c.From + time.Microsecond
	for _, e := range p.Events {
		if e.Kind == Wait || e.Kind == Interrupt {
			c.To = max(c.To, min(e.End, c.Now))
		}
	}
	c.To += (c.To - c.From) / 20
	s.Box(c.X, c.Y, c.W, float64(len(laneNames)-1)*lanePitch+laneHeight, Ground)
	marks, wrote := 0, false
	for _, e := range p.Events {
		switch {
		case !c.has(e):
		case e.Blocked():
			c.bar(s, e, 0, WaitInk, c.label(e))
		case (e.Kind == Interrupt || e.Kind == Handler) && e.Depth < handlerRows:
			label := fmt.Sprintf("%s: %s", e.Name(), e.Owner)
			if e.Vector == chained {
				label = string(e.Owner)
			}
			if float64(len(label))*letterWidth+6 > c.xOf(min(e.End, c.Now))-c.xOf(e.At) && e.Vector != chained {
				label = e.Name()
			}
			c.bar(s, e, e.Depth, HandlerInk, label)
		case e.Kind == FMWrite && wrote: // the first stands for them all
		case e.Kind >= GameClock && e.Kind <= EOI && marks < 6:
			x, y := c.xOf(e.At), c.Y+float64(handlerRows+marks%3)*lanePitch
			s.Box(x, y, 2, laneHeight, TickInk)
			if room := float64(len(e.Name()))*letterWidth + 5; x+room > c.X+c.W {
				x -= room + 2
			}
			s.Text(x+5, y+laneHeight/2, TickInk, e.Name())
			marks++
			wrote = wrote || e.Kind == FMWrite
		}
	}
	c.finish(s)
}

// finish draws the axis, in round steps, and the cursor.
func (c *Chart) finish(s Surface) {
	bottom, step := c.Y+float64(len(laneNames))*lanePitch, time.Duration(1)
	for i := 0; c.W*float64(step) < 64*float64(c.To-c.From); i++ {
		step = step * [...]time.Duration{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10
	}
	for t := c.Origin + (c.From-c.Origin)/step*step; t <= c.To; t += step {
		if label := (t - c.Origin).String(); t >= c.From && c.xOf(t)+float64(len(label))*letterWidth < c.X+c.W {
			s.Box(c.xOf(t), bottom-2, 1, 6, Note)
			s.Text(c.xOf(t)+3, bottom+8, Note, label)
		}
	}
	if e := c.Cursor; e != nil && e.At >= c.From && e.At <= c.To {
		s.Box(c.xOf(e.At), c.Y-3, 1.5, bottom-c.Y+3, CursorInk)
	}
}
