package svg

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Point is a place on a chart, in its axes' own units.
type Point struct{ X, Y float64 }

type Curve struct {
	Pen    Pen
	Points []Point
}

type Axis struct {
	Label    string
	Min, Max float64
	Log      bool
	Names    []string // along the bottom, these stand at 0, 1, 2 and so on, in place of numbers
}

// A Bar is a stack of blocks from 0 up, between two places on the bottom axis.
type Bar struct {
	From, To float64
	Heights  []float64 // by Pen
}

// A Chart is bars, lines and marks between two axes. What lies beyond the axes is cut off.
type Chart struct {
	Title        string
	X, Y         Axis
	Bars         []Bar
	Lines, Marks []Curve
}

const (
	letterWidth = 7 // a generous mean, since the reader's font is not known
	lineHeight  = 14

	label Style = ` fill="#555" text-anchor="middle"`
)

func widthOf(words string) int { return letterWidth * utf8.RuneCountInString(words) }

// draw draws the chart in a column of the canvas, from y down, and returns the y below it.
func (ch Chart) draw(c *Canvas, x, y, width, height int) int {
	if ch.Title != "" {
		y = c.Paragraph(` text-anchor="middle" font-weight="bold"`, x+width/2, y+lineHeight, lineHeight, width/letterWidth, ch.Title) - lineHeight
	}
	left, widest := x+26, 0
	for _, v := range ch.Y.ticks() {
		widest = max(widest, widthOf(number(v)))
	}
	left, y = left+widest, y+10
	width -= left - x + 12
	place := func(p Point) (float64, float64) {
		return float64(left) + ch.X.share(p.X)*float64(width), float64(y) + (1-ch.Y.share(p.Y))*float64(height)
	}
	for _, v := range ch.Y.ticks() {
		_, at := place(Point{ch.X.Min, v})
		c.Path(` stroke="#eaeaea"`, fmt.Sprintf("M%d %.1fh%d", left, at, width))
		c.Text(` fill="#555" text-anchor="end"`, left-6, int(at)+4, number(v))
	}
	c.Text(label+turned(-90, x+12, y+height/2), x+12, y+height/2, ch.Y.Label)
	c.Path(` stroke="#555" fill="none"`, fmt.Sprintf("M%d %dv%dh%d", left, y, height, width))

	c.element(`<svg x="%d" y="%d" width="%d" height="%d" viewBox="%[1]d %[2]d %[3]d %[4]d">`, left, y, width, height) // which clips
	ch.drawBars(c, place)
	for _, curve := range ch.Lines {
		var d strings.Builder
		for _, p := range curve.Points {
			px, py := place(p)
			fmt.Fprintf(&d, " %.1f %.1f", px, py)
		}
		if len(curve.Points) > 1 {
			c.Path(curve.Pen.line(), "M"+d.String()[1:])
		}
	}
	c.element("</svg>")
	for _, curve := range ch.Marks {
		for _, p := range curve.Points {
			if px, py := place(p); p.X >= ch.X.Min && p.X <= ch.X.Max && p.Y >= ch.Y.Min && p.Y <= ch.Y.Max {
				curve.Pen.mark(c, px, py)
			}
		}
	}
	return ch.X.drawBelow(c, left, y+height, width)
}

// drawBars draws one path for each pen, since there may be thousands of blocks.
func (ch Chart) drawBars(c *Canvas, place func(Point) (x, y float64)) {
	const mostWithGaps = 100
	var paths [Pens]strings.Builder
	for _, bar := range ch.Bars {
		base := 0.0
		for pen, height := range bar.Heights {
			left, bottom := place(Point{bar.From, base})
			right, top := place(Point{bar.To, base + height})
			if len(ch.Bars) <= mostWithGaps && right-left > 2 {
				right--
			}
			if base += height; height > 0 {
				fmt.Fprintf(&paths[pen], "M%.2f %.1fH%.2fV%.1fH%.2[1]fz", left, bottom, right, top)
			}
		}
	}
	for pen := range paths {
		if paths[pen].Len() > 0 {
			c.Path(Pen(pen).fill(), paths[pen].String())
		}
	}
}

// drawBelow labels the bottom axis, and returns the y below it.
func (a Axis) drawBelow(c *Canvas, left, y, width int) int {
	at := func(v float64) int { return left + int(math.Round(a.share(v)*float64(width))) }
	y += lineHeight + 3
	if a.Names == nil {
		for _, v := range a.ticks() {
			c.Path(` stroke="#555"`, fmt.Sprintf("M%d %dv4", at(v), y-lineHeight-3))
			c.Text(label, at(v), y, number(v))
		}
		c.Text(label, left+width/2, y+lineHeight+2, a.Label)
		return y + 2*lineHeight
	}
	room, upright := width/len(a.Names), true
	for word := range strings.FieldsSeq(strings.Join(a.Names, " ")) {
		upright = upright && widthOf(word) < room
	}
	bottom := y
	for i, name := range a.Names {
		x := at(float64(i))
		if upright {
			bottom = max(bottom, c.Paragraph(label, x, y, lineHeight, room/letterWidth+1, name))
		} else {
			c.Text(` fill="#555" text-anchor="end"`+turned(-90, x+4, y-10), x+4, y-10, name)
			bottom = max(bottom, y+widthOf(name))
		}
	}
	return bottom
}

func turned(degrees, x, y int) Style {
	return attribute("transform", fmt.Sprintf("rotate(%d %d %d)", degrees, x, y))
}

// share says how far along the axis a value lies: 0 at Min and 1 at Max.
func (a Axis) share(v float64) float64 {
	if a.Log {
		return math.Log(v/a.Min) / math.Log(a.Max/a.Min)
	}
	return (v - a.Min) / (a.Max - a.Min)
}

// ticks are at multiples of 1, 2 or 5 times a power of ten.
func (a Axis) ticks() (ticks []float64) {
	if a.Log && a.Max/a.Min >= 6 {
		for power := int(math.Floor(math.Log10(a.Min))); math.Pow10(power) <= a.Max; power++ {
			for _, factor := range []float64{1, 2, 5} {
				if v := factor * math.Pow10(power); v >= a.Min && v <= a.Max && (factor == 1 || a.Max/a.Min < 500) {
					ticks = append(ticks, v)
				}
			}
		}
		return ticks
	}
	step := math.Pow(10, math.Floor(math.Log10((a.Max-a.Min)/6)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (a.Max-a.Min)/step > 6 {
			step *= factor
		}
	}
	for n := math.Ceil(a.Min / step); n*step <= a.Max+step/1e6; n++ {
		ticks = append(ticks, n*step)
	}
	return ticks
}

func number(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 32) } // adding 0 turns -0 into 0
