package ui

import (
	"image"
	"math"
	"strings"
	"unicode/utf8"
)

// A Font is one of the Go fonts.
type Font uint8

const (
	Regular Font = iota
	Bold
	Mono
)

// Align says which part of a text goes at the x given.
type Align uint8

const (
	Left Align = iota
	Centre
	Right
)

// A Style is how text looks.
type Style struct {
	Font  Font
	Size  float64 // the em, in units
	Color Color
	Align Align
}

func (s Style) In(c Color) Style { s.Color = c; return s }

func (s Style) Aligned(a Align) Style { s.Align = a; return s }

func (s Style) Sized(size float64) Style { s.Size = size; return s }

func (s Style) LineHeight() float64 { return s.Size * 1.4 }

// Width measures a line of text, in units.
func (s Style) Width(line string) (width float64) {
	for _, r := range line {
		width += advance(s.Font, r)
	}
	return width * s.Size
}

// BytesWidth is Width for a line in a buffer.
func (s Style) BytesWidth(line []byte) (width float64) {
	for len(line) > 0 {
		r, n := utf8.DecodeRune(line)
		width, line = width+advance(s.Font, r), line[n:]
	}
	return width * s.Size
}

// Wrap cuts off as much of a text as fits the width: whole words if it can.
func (s Style) Wrap(text string, width float64) (line, rest string) {
	space := 0
	for i, r := range text {
		width -= advance(s.Font, r) * s.Size
		switch {
		case r == '\n':
			return text[:i], text[i+1:]
		case r == ' ':
			space = i
		case width < 0 && space > 0:
			return text[:space], text[space+1:]
		case width < 0 && i > 0:
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// Height measures a paragraph as Paragraph would draw it.
func (s Style) Height(text string, width float64) (height float64) {
	for ; text != ""; height += s.LineHeight() {
		_, text = s.Wrap(text, width)
	}
	return height
}

// Text draws one line with the middle of its capitals at y, and returns its width.
func (c *Canvas) Text(x, y float64, s Style, line string) float64 {
	from := len(c.text)
	c.text = append(c.text, line...)
	return c.place(x, y, s, from)
}

// Bytes is Text for a line built in a reused buffer, which allocates nothing.
func (c *Canvas) Bytes(x, y float64, s Style, line []byte) float64 {
	from := len(c.text)
	c.text = append(c.text, line...)
	return c.place(x, y, s, from)
}

// Paragraph draws wrapped text from the top of r, and returns the height used.
// If r has a height and the text needs more, it is cut short with an ellipsis.
func (c *Canvas) Paragraph(r Rect, s Style, text string) (height float64) {
	x, step := r.X+r.W*float64(s.Align)/2, s.LineHeight()
	for ; text != ""; height += step {
		from := len(c.text)
		line, rest := s.Wrap(text, r.W)
		if rest != "" && r.H > 0 && height+2*step > r.H+0.5 {
			line, _ = s.Wrap(text, r.W-s.Size)
			c.text, rest = append(append(c.text, strings.TrimRight(line, " ,.;:")...), "…"...), ""
		} else {
			c.text = append(c.text, line...)
		}
		c.place(x, r.Y+height+step/2, s, from)
		text = rest
	}
	return height
}

// place adds an op for the text that was just appended.
func (c *Canvas) place(x, y float64, s Style, from int) (width float64) {
	const capHeight = 0.72
	width = s.BytesWidth(c.text[from:])
	size := s.Size * c.scale
	left := math.Round((x - width*float64(s.Align)/2) * c.scale)
	base := math.Round(y*c.scale + size*capHeight/2)
	c.add(op{from: from, to: len(c.text), figure: figure{
		shape: text, font: s.Font, color: s.Color, x0: float32(left), y0: float32(base), width: float32(size),
		bounds: image.Rect(int(left-size/4-1), int(base-size-1), int(left+width*c.scale+size/4+2), int(base+size/3+2)),
	}})
	return width
}
