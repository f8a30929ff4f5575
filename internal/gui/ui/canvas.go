// Package ui draws text, panels and lines at the window's own resolution, around
// and over the pictures of emulated machines.
//
// A Canvas only lists what is to be drawn, which is cheap enough to do afresh
// for every frame. A Painter turns the list into pixels, and repaints only the
// parts that differ from the last list. Neither needs a window.
package ui

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// A canvas is measured in units that scale with the window, so that it is
// always at least this large. One layout then suits every size and pixel density.
const (
	MinWidth  = 960
	MinHeight = 720
)

// A Canvas is a list of things to draw, the later over the earlier.
type Canvas struct {
	size     image.Point
	scale    float64
	backdrop Color
	clip     image.Rectangle
	ops      []op
	text     []byte
	pictures []Picture
}

type shape uint8

const (
	box  shape = iota // x0,y0 to x1,y1 with round corners; an outline if it has a width
	line              // x0,y0 to x1,y1
	text              // from x0 on the baseline y0; the width is the font's size
	hole              // lets a picture show through
)

// An op is one thing to draw, measured in pixels.
type op struct {
	figure
	from, to int // its part of the canvas's text
}

type figure struct {
	shape          shape
	font           Font
	color          Color
	x0, y0, x1, y1 float32
	radius, width  float32
	bounds         image.Rectangle // clipped
}

// Scale returns the pixels in one unit, for a window of the given size.
func Scale(size image.Point) float64 {
	return min(float64(size.X)/MinWidth, float64(size.Y)/MinHeight)
}

func NewCanvas(size image.Point) *Canvas {
	c := new(Canvas)
	c.Reset(size)
	return c
}

// Reset empties the canvas and sets its size in pixels. It keeps its memory.
func (c *Canvas) Reset(size image.Point) {
	c.size, c.scale, c.clip = size, Scale(size), image.Rectangle{Max: size}
	c.backdrop, c.ops, c.text, c.pictures = Background, c.ops[:0], c.text[:0], c.pictures[:0]
}

// Zoom enlarges all that is drawn next, about the top left corner.
func (c *Canvas) Zoom(factor float64) { c.scale *= factor }

// SetBackground chooses the opaque colour behind everything, in place of the theme's.
func (c *Canvas) SetBackground(col Color) { c.backdrop = col }

// Background returns the colour behind everything.
func (c *Canvas) Background() color.RGBA { return color.RGBA(c.backdrop) }

// Bounds returns the whole canvas, in units.
func (c *Canvas) Bounds() Rect {
	return Rect{W: float64(c.size.X) / c.scale, H: float64(c.size.Y) / c.scale}
}

// Clip confines what is drawn next to r, pictures excepted. Clip to Bounds to undo it.
func (c *Canvas) Clip(r Rect) { c.clip = c.pixels(r).Intersect(image.Rectangle{Max: c.size}) }

// pixels snaps r to whole pixels, so that edges are crisp.
func (c *Canvas) pixels(r Rect) image.Rectangle {
	return image.Rectangle{image.Pt(c.snap(r.X), c.snap(r.Y)), image.Pt(c.snap(r.Right()), c.snap(r.Bottom()))}
}

func (c *Canvas) snap(v float64) int { return int(math.Round(v * c.scale)) }

func (c *Canvas) add(o op) {
	if o.bounds = o.bounds.Intersect(c.clip); !o.bounds.Empty() {
		c.ops = append(c.ops, o)
	}
}

// Fill draws a rectangle. However thin, it covers a pixel.
func (c *Canvas) Fill(r Rect, col Color) { c.Round(r, 0, col) }

// Round draws a rectangle with round corners.
func (c *Canvas) Round(r Rect, radius float64, col Color) { c.box(r, radius, 0, col) }

// Outline draws a line of the given width just inside r.
func (c *Canvas) Outline(r Rect, radius, width float64, col Color) {
	c.box(r, radius, max(1, c.snap(width)), col)
}

func (c *Canvas) box(r Rect, radius float64, width int, col Color) {
	if !(r.W > 0 && r.H > 0) {
		return
	}
	p := c.pixels(r)
	p.Max = image.Pt(max(p.Max.X, p.Min.X+1), max(p.Max.Y, p.Min.Y+1))
	c.add(op{figure: figure{
		shape: box, color: col, bounds: p, width: float32(width),
		x0: float32(p.Min.X), y0: float32(p.Min.Y), x1: float32(p.Max.X), y1: float32(p.Max.Y),
		radius: min(float32(radius*c.scale), float32(min(p.Dx(), p.Dy()))/2),
	}})
}

func (c *Canvas) Dot(x, y, radius float64, col Color) { c.Line(x, y, x, y, 2*radius, col) }

// Line draws a smooth line with round ends. Fill is crisper for rules and bars.
func (c *Canvas) Line(x0, y0, x1, y1, width float64, col Color) {
	s := c.scale
	around := Rect{min(x0, x1), min(y0, y1), math.Abs(x1 - x0), math.Abs(y1 - y0)}.Inset(-width/2 - 2/s)
	c.add(op{figure: figure{
		shape: line, color: col, bounds: c.pixels(around), width: float32(max(width*s, 1)),
		x0: float32(x0 * s), y0: float32(y0 * s), x1: float32(x1 * s), y1: float32(y1 * s),
	}})
}

// Equal reports whether two canvases would look the same.
func (c *Canvas) Equal(d *Canvas) bool {
	return c.size == d.size && c.backdrop == d.backdrop && slices.Equal(c.ops, d.ops) && string(c.text) == string(d.text) &&
		slices.EqualFunc(c.pictures, d.pictures, func(a, b Picture) bool { return a.source == b.source && a.Place == b.Place })
}
