package ui

import (
	"hash/maphash"
	"image"
	"image/draw"

	xdraw "golang.org/x/image/draw"
)

const tileSize = 32

// A Painter keeps a layer of pixels up to date with a series of canvases. It
// sums up the ops that touch each tile, and repaints the tiles whose sums change.
// The zero value is ready.
type Painter struct {
	Layer   *image.RGBA       // premultiplied, and transparent over pictures
	Changed []image.Rectangle // by the last Paint
	Used    []image.Rectangle // disjoint; all else is transparent

	columns   int
	sums, old []uint64 // 0 for an empty tile
	glyphs    glyphs
}

func (p *Painter) Paint(c *Canvas) {
	if p.Layer == nil || p.Layer.Rect.Size() != c.size {
		p.Layer = image.NewRGBA(image.Rectangle{Max: c.size})
		p.columns = c.size.X/tileSize + 1
		tiles := p.columns * (c.size.Y/tileSize + 1)
		p.sums, p.old, p.glyphs = make([]uint64, tiles), make([]uint64, tiles), make(glyphs)
	}
	p.sums, p.old = p.old, p.sums
	clear(p.sums)
	for i := range c.ops {
		p.sum(&c.ops[i], c.text)
	}
	p.Changed = p.gather(p.Changed[:0], func(i int) bool { return p.sums[i] != p.old[i] })
	p.Used = p.gather(p.Used[:0], func(i int) bool { return p.sums[i] != 0 })
	for _, part := range p.Changed {
		p.erase(part)
		for i := range c.ops {
			if o := &c.ops[i]; o.bounds.Overlaps(part) {
				p.paint(&o.figure, c.text[o.from:o.to], o.bounds.Intersect(part))
			}
		}
	}
}

func (p *Painter) sum(o *op, text []byte) {
	const prime = 0x100000001B3
	hash := maphash.Comparable(seed, o.figure) ^ maphash.Bytes(seed, text[o.from:o.to])
	for y := o.bounds.Min.Y / tileSize; y*tileSize < o.bounds.Max.Y; y++ {
		for x := o.bounds.Min.X / tileSize; x*tileSize < o.bounds.Max.X; x++ {
			sum := &p.sums[y*p.columns+x]
			if *sum = (*sum*prime + hash) | 1; o.shape == hole && p.tiles(x, x+1, y).In(o.bounds) {
				*sum = 0
			}
		}
	}
}

// tiles returns the pixels of a run of tiles in one row.
func (p *Painter) tiles(from, to, row int) image.Rectangle {
	return image.Rect(from*tileSize, row*tileSize, to*tileSize, (row+1)*tileSize).Intersect(p.Layer.Rect)
}

// gather covers the chosen tiles with few rectangles.
func (p *Painter) gather(parts []image.Rectangle, chosen func(tile int) bool) []image.Rectangle {
	for row := range len(p.sums) / p.columns {
		for x := 0; x < p.columns; x++ {
			from := x
			for x < p.columns && chosen(row*p.columns+x) {
				x++
			}
			if x > from {
				parts = join(parts, p.tiles(from, x, row))
			}
		}
	}
	return parts
}

// join adds a run of tiles, to the rectangle above it if that is as wide.
func join(parts []image.Rectangle, run image.Rectangle) []image.Rectangle {
	for i, above := range parts {
		if above.Max.Y == run.Min.Y && above.Min.X == run.Min.X && above.Max.X == run.Max.X {
			parts[i].Max.Y = run.Max.Y
			return parts
		}
	}
	return append(parts, run)
}

// Snapshot returns what a window would show for the canvas, without needing one.
func Snapshot(c *Canvas) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: c.size})
	draw.Draw(out, out.Rect, image.NewUniform(c.backdrop), image.Point{}, draw.Src)
	for _, p := range c.pictures {
		// Whole pixels first and a smooth step after, like the window's shader.
		size := p.Image.Rect.Size()
		whole := image.NewRGBA(image.Rect(0, 0, size.X*(p.Place.Dx()/size.X+1), size.Y*(p.Place.Dy()/size.Y+1)))
		xdraw.NearestNeighbor.Scale(whole, whole.Rect, p.Image, p.Image.Rect, draw.Src, nil)
		xdraw.ApproxBiLinear.Scale(out, p.Place, whole, whole.Rect, draw.Src, nil)
	}
	var painter Painter
	painter.Paint(c)
	draw.Draw(out, out.Rect, painter.Layer, image.Point{}, draw.Over)
	return out
}
