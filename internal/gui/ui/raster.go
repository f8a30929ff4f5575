package ui

import (
	"encoding/binary"
	"image"
	"math"
	"unicode/utf8"
)

// paint draws the part of a figure that lies in r.
func (p *Painter) paint(f *figure, chars []byte, r image.Rectangle) {
	switch f.shape {
	case box:
		p.paintBox(f, r)
	case line:
		p.paintLine(f, r)
	case text:
		p.paintText(f, chars, r)
	case hole:
		p.erase(r)
	}
}

// row returns the layer's pixels from x0 up to x1.
func (p *Painter) row(x0, x1, y int) []byte {
	return p.Layer.Pix[p.Layer.PixOffset(x0, y):p.Layer.PixOffset(x1, y)]
}

func (p *Painter) erase(r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		clear(p.row(r.Min.X, r.Max.X, y))
	}
}

// cover lays a colour over a run of pixels, at a coverage of 0 to 255.
func cover(pixels []byte, c Color, coverage uint32) {
	alpha := (uint32(c.A)*coverage + 127) / 255
	if alpha == 0 {
		return
	}
	over := scaled(uint32(c.R)|uint32(c.G)<<8|uint32(c.B)<<16|255<<24, alpha)
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		binary.LittleEndian.PutUint32(pixels, over+scaled(binary.LittleEndian.Uint32(pixels), 255-alpha))
	}
}

// scaled multiplies each byte of a pixel by a/255, two at a time.
func scaled(pixel, a uint32) uint32 {
	const even, half = 0x00FF00FF, 0x00800080
	lo, hi := pixel&even*a+half, pixel>>8&even*a+half
	return (lo+lo>>8&even)>>8&even | (hi+hi>>8&even)&^even
}

// inside returns the coverage of a pixel whose centre is this far outside an edge.
func inside(distance float32) uint32 { return uint32(min(max(0.5-distance, 0), 1)*255 + 0.5) }

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

func (p *Painter) paintBox(f *figure, r image.Rectangle) {
	side := int(max(f.radius, f.width)) + 1 // between the sides, all of a row is alike
	middleFrom, middleTo := int(f.x0)+side, min(int(f.x1)-side, r.Max.X)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		dy := max(f.y0-(float32(y)+0.5), float32(y)+0.5-f.y1) + f.radius
		for x := r.Min.X; x < r.Max.X; {
			dx := max(f.x0-(float32(x)+0.5), float32(x)+0.5-f.x1) + f.radius
			distance := max(dx, dy) - f.radius
			if dx > 0 && dy > 0 {
				distance = length(dx, dy) - f.radius
			}
			coverage := inside(distance)
			if f.width > 0 {
				coverage -= inside(distance + f.width)
			}
			next := x + 1
			if x >= middleFrom {
				next = max(next, middleTo)
			}
			cover(p.row(x, next, y), f.color, coverage)
			x = next
		}
	}
}

func (p *Painter) paintLine(f *figure, r image.Rectangle) {
	dx, dy := f.x1-f.x0, f.y1-f.y0
	squared := max(dx*dx+dy*dy, 1e-6)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			px, py := float32(x)+0.5-f.x0, float32(y)+0.5-f.y0
			along := min(max((px*dx+py*dy)/squared, 0), 1)
			cover(p.row(x, x+1, y), f.color, inside(length(px-along*dx, py-along*dy)-f.width/2))
		}
	}
}

func (p *Painter) paintText(f *figure, chars []byte, r image.Rectangle) {
	for pen := float64(f.x0); len(chars) > 0; {
		char, n := utf8.DecodeRune(chars)
		whole, part := math.Floor(pen), pen-math.Floor(pen)
		mask := p.glyphs.get(glyphKey{character{f.font, char}, f.width, int(part * phases)})
		origin := image.Pt(int(whole), int(f.y0))
		shown := mask.Rect.Add(origin).Intersect(r)
		for y := shown.Min.Y; y < shown.Max.Y; y++ {
			for x := shown.Min.X; x < shown.Max.X; x++ {
				cover(p.row(x, x+1, y), f.color, uint32(mask.Pix[mask.PixOffset(x-origin.X, y-origin.Y)]))
			}
		}
		pen, chars = pen+advance(f.font, char)*float64(f.width), chars[n:]
	}
}
