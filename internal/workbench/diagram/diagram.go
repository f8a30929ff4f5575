// Package diagram draws a case as a data sheet's timing diagram, in SVG.
package diagram

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/files/svg"
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/workbench"
	"github.com/retro/retro/internal/workbench/script"
	"github.com/retro/retro/internal/workbench/trace"
	"github.com/retro/retro/pit8253"
)

var limits = trace.Limits{
	What:     "a diagram",
	Steps:    2000,
	Pulses:   math.MaxInt64,
	FoldBusy: true,
	Advice:   "use a smaller clock count, or --vcd for a longer trace",
}

// Vertical sizes, in pixels.
const (
	laneHeight = 18
	lanePitch  = 30
	counterGap = 8
	keyPitch   = 20
)

var colours = map[trace.Kind]string{trace.Write: "#6941c6", trace.Read: "#067647", trace.Gate: "#475467"}

const failedColour = "#c4231b"

// A page is a diagram being drawn, from the top down.
type page struct {
	svg.Canvas
	counters []int
	y        int
	events   int // numbered so far
}

func Render(w io.Writer, c script.Case) error {
	t, err := trace.Record(c, limits)
	if err != nil {
		return err
	}
	p := page{counters: t.Counters}
	p.y = p.Paragraph(svg.Class("title"), margin, 30, 20, 70, t.Name)
	p.Text(svg.Class("note"), margin, p.y-2, fmt.Sprintf("Intel %s. Pulses are numbered at their falling edges. Counts are decimal; bytes are hex.", t.Model))
	for _, s := range layOut(slices.Collect(t.Steps)) {
		p.strip(s)
	}
	_, err = io.WriteString(w, p.Document(t.Name, pageWidth, p.y, style))
	return err
}

func (p *page) strip(s strip) {
	busTop := p.y + 38
	clockTop := busTop + laneHeight + 22
	bottom := clockTop + len(p.counters)*(3*lanePitch+counterGap) + laneHeight

	var grid strings.Builder
	for _, c := range s.cells {
		if c.step.Kind != trace.Start {
			fmt.Fprintf(&grid, "M%d %dV%d", c.x, clockTop, bottom)
		}
	}
	p.Path(svg.Class("grid"), grid.String()+fmt.Sprintf("M%d %dH%d", lanesLeft, busTop+laneHeight/2, s.right()))
	p.label(busTop, "BUS")
	p.y = bottom + 28
	for _, c := range s.cells {
		for i, step := range c.events {
			p.event(step, c.eventX(i), busTop, bottom-lanePitch)
		}
	}
	p.clock(s, clockTop)
	top := clockTop
	for _, n := range p.counters {
		top += lanePitch + counterGap
		p.label(top, fmt.Sprint("GATE ", n))
		p.wave("gate", s, top, func(step trace.Step) bool { return step.Counters[n].Gate })
		top += lanePitch
		p.label(top, fmt.Sprint("OUT ", n))
		p.wave("out", s, top, func(step trace.Step) bool { return step.Counters[n].Out })
		p.busy(s, top, n)
		top += lanePitch
		p.label(top, fmt.Sprint("COUNT ", n))
		p.counts(s, top, n)
	}
	for _, c := range s.cells {
		if c.step.Kind == trace.Fold {
			p.fold(c, busTop, clockTop-4, bottom+4)
		}
	}
}

func (p *page) label(top int, name string) { p.Text(svg.Class("lane"), lanesLeft-10, top+13, name) }

func (p *page) clock(s strip, top int) {
	p.label(top, "CLK")
	low := top + laneHeight
	var d strings.Builder
	if s.cells[0].step.Kind == trace.Start {
		fmt.Fprintf(&d, "M%d %d", lanesLeft, low)
	} else {
		fmt.Fprintf(&d, "M%d %d", lanesLeft, top)
	}
	for _, c := range s.cells {
		fmt.Fprintf(&d, "V%d", low)
		if c.rises {
			fmt.Fprintf(&d, "H%dV%d", c.right()-highWidth, top)
		}
		fmt.Fprintf(&d, "H%d", c.right())
		if c.step.Kind == trace.Pulse {
			p.Text(svg.Class("pulse"), c.x, top-5, pulseNumber(c.step.At))
		}
	}
	p.Path(svg.Class("clk"), d.String())
}

// pulseNumber keeps as many of the last digits as fit over a pulse.
func pulseNumber(n pit8253.Clocks) string {
	digits := strconv.FormatInt(int64(n), 10)
	if len(digits) > 7 {
		return "…" + digits[len(digits)-5:]
	}
	return digits
}

func (p *page) wave(class string, s strip, top int, high func(trace.Step) bool) {
	levels := map[bool]int{true: top, false: top + laneHeight}
	level := high(s.before)
	var d strings.Builder
	fmt.Fprintf(&d, "M%d %d", lanesLeft, levels[level])
	move := func(x int, step trace.Step) {
		if high(step) != level {
			level = !level
			fmt.Fprintf(&d, "H%dV%d", x, levels[level])
		}
	}
	for _, c := range s.cells {
		move(c.x, c.step)
		for i, step := range c.events {
			move(c.eventX(i), step)
		}
	}
	fmt.Fprint(&d, "H", s.right())
	p.Path(svg.Class("under under-"+class), fmt.Sprintf("%sV%dH%dz", &d, levels[false], lanesLeft))
	p.Path(svg.Class(class), d.String())
}

// busy fills an OUT lane wherever a fold leaves out some of its edges.
func (p *page) busy(s strip, top, n int) {
	for _, c := range s.cells {
		if c.step.Busy[n] {
			var d strings.Builder
			width := c.width - highWidth
			fmt.Fprintf(&d, "M%d %dh%dv%dh-%[3]dz", c.x, top, width, laneHeight)
			for x := 4; x < width; x += 4 {
				fmt.Fprintf(&d, "M%d %dv%d", c.x+x, top, laneHeight)
			}
			p.Path(svg.Class("busy"), d.String())
		}
	}
}

// counts draws a counter's values as a bus: one box for as long as a value lasts.
func (p *page) counts(s strip, top, n int) {
	value := func(c cell) string {
		switch state := c.step.Counters[n]; {
		case !c.loaded[n]:
			return "–"
		case c.step.Kind == trace.Fold && state.Counting:
			return ""
		default:
			return workbench.Count(state)
		}
	}
	for i := 0; i < len(s.cells); {
		first := s.cells[i]
		for i++; i < len(s.cells) && value(s.cells[i]) == value(first); {
			if first.step.Kind == trace.Fold || s.cells[i].step.Kind == trace.Fold || s.cells[i].step.Counters[n].Counting {
				break
			}
			i++
		}
		width := s.cells[i-1].right() - first.x
		p.Path(svg.Class("count"), fmt.Sprintf("M%d %dl3 -9h%dl3 9l-3 9h-%[3]dz", first.x, top+laneHeight/2, width-6))
		if first.step.Kind != trace.Fold {
			p.Text(svg.Class("value"), first.x+width/2, top+13, value(first))
		}
	}
}

// fold tears the page from top to bottom, and says how much is left out.
func (p *page) fold(c cell, labelTop, top, bottom int) {
	const tooth, gap = 8, 12
	middle := c.x + (c.width-highWidth)/2
	teeth := (bottom - top + tooth) / (2 * tooth)
	p.Path(svg.Class("fold"), fmt.Sprintf("M%d %d%sh%d%sz", middle-gap/2-2, top,
		strings.Repeat("l4 8l-4 8", teeth), gap, strings.Repeat("l4 -8l-4 -8", teeth)))
	p.Text(svg.Class("pulse"), middle, labelTop-8, typed.Grouped(c.folded))
	p.Text(svg.Class("pulse"), middle, labelTop+4, "pulses")
}

// event marks a command on the lanes, and adds its line to the key below them.
func (p *page) event(step trace.Step, x, busTop, bottom int) {
	e, colour, class := step.Event, colours[step.Kind], "words"
	if e.Failed {
		colour, class = failedColour, "wrong"
	}
	p.events++
	p.Path(svg.Class("drop").Stroke(colour), fmt.Sprintf("M%d %dV%d", x, busTop-4, bottom))
	p.badge(x, busTop-12, colour)
	if step.Kind == trace.Write || step.Kind == trace.Read {
		p.Rect(svg.Style(` rx="3"`).Fill("#fff").Stroke(colour), float64(x-10), float64(busTop), 20, laneHeight)
		p.Text(svg.Class("byte code"), x, busTop+13, fmt.Sprintf("%02X", e.Value))
	}
	p.badge(lanesLeft-20, p.y-4, colour)
	p.Text(svg.Class("code"), lanesLeft, p.y, e.Command)
	p.y = p.Paragraph(svg.Class(class), lanesLeft+100, p.y, keyPitch, 112, e.Words)
}

func (p *page) badge(x, y int, colour string) {
	number := strconv.Itoa(p.events)
	width := max(16, 6*len(number)+3)
	p.Rect(svg.Style(` rx="8"`).Fill(colour), float64(x-width/2), float64(y-8), float64(width), 16)
	p.Text(svg.Class("number"), x, y+4, number)
}
