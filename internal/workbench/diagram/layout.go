package diagram

import (
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/workbench/script"
	"github.com/retro/retro/internal/workbench/trace"
	"github.com/retro/retro/pit8253"
)

// Horizontal sizes, in pixels.
const (
	pageWidth  = 900
	margin     = 16
	lanesLeft  = 84
	lanesRight = pageWidth - margin

	pulseWidth = 44
	highWidth  = 18 // the part of a pulse for which CLK is high
	eventWidth = 22
	eventInset = 2
	foldWidth  = 80

	eventsPerCell = 24 // more than this would not fit across the page
)

// A cell runs from one falling edge of CLK to the next. Events sit in its low
// phase, and stretch it if there are several.
type cell struct {
	step     trace.Step // the pulse or fold that opens it
	folded   pit8253.Clocks
	events   []trace.Step
	rises    bool                  // CLK goes high at its end
	loaded   [script.Counters]bool // the count is one that the case wrote
	x, width int
}

func (c *cell) eventX(i int) int { return c.x + eventInset + i*eventWidth + eventWidth/2 }
func (c *cell) right() int       { return c.x + c.width }

// A strip is a page-wide row of cells. A long case wraps, as music does.
type strip struct {
	before trace.Step // the state at its left edge
	cells  []cell
}

func (s *strip) right() int { return s.cells[len(s.cells)-1].right() }

func cellsOf(steps []trace.Step) []cell {
	var cells []cell
	var loaded [script.Counters]bool
	for i, step := range steps {
		for n, s := range step.Counters {
			loaded[n] = loaded[n] || s.Period != 0 && !s.NullCount
		}
		if step.Event != nil {
			if len(cells[len(cells)-1].events) == eventsPerCell {
				carried := steps[i-1]
				carried.Kind = trace.Start
				cells = append(cells, cell{step: carried, loaded: loaded})
			}
			last := &cells[len(cells)-1]
			last.events = append(last.events, step)
			continue
		}
		next := cell{step: step, loaded: loaded}
		if i > 0 {
			cells[len(cells)-1].rises = true
			next.folded = step.At - steps[i-1].At
		}
		cells = append(cells, next)
	}
	return cells
}

func layOut(steps []trace.Step) []strip {
	strips := []strip{{before: steps[0]}}
	x, last := lanesLeft, steps[0]
	for _, c := range cellsOf(steps) {
		c.width = max(pulseWidth, 2*eventInset+len(c.events)*eventWidth+highWidth)
		if c.step.Kind == trace.Fold {
			c.width = max(foldWidth, 8*len(typed.Grouped(c.folded)))
		}
		if x+c.width > lanesRight {
			strips, x = append(strips, strip{before: last}), lanesLeft
		}
		c.x, x = x, x+c.width
		s := &strips[len(strips)-1]
		s.cells = append(s.cells, c)
		if last = c.step; len(c.events) > 0 {
			last = c.events[len(c.events)-1]
		}
	}
	return strips
}
