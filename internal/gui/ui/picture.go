package ui

import (
	"hash/maphash"
	"image"
	"image/draw"
	"slices"
)

var seed = maphash.MakeSeed()

// A Picture is a canvas's own copy of an image, and its place in pixels.
type Picture struct {
	Image  *image.RGBA
	Place  image.Rectangle
	source source
}

type source struct {
	image  *image.RGBA
	part   image.Rectangle
	serial uint64
}

// Version differs whenever the image does.
func (p Picture) Version() uint64 { return maphash.Comparable(seed, p.source) }

// Pictures returns the canvas's pictures. They go under the painted layer.
func (c *Canvas) Pictures() []Picture { return c.pictures }

// Picture stretches an opaque image over r, keeping its pixels sharp. The image
// is copied unless its serial number is the one that was last copied.
func (c *Canvas) Picture(r Rect, img *image.RGBA, serial uint64) {
	c.PicturePart(r, img, img.Rect, serial)
}

// PicturePart is Picture for a part of the image.
func (c *Canvas) PicturePart(r Rect, img *image.RGBA, part image.Rectangle, serial uint64) {
	place := c.pixels(r)
	if part = part.Intersect(img.Rect); part.Empty() || place.Empty() {
		return
	}
	n := len(c.pictures)
	c.pictures = slices.Grow(c.pictures, 1)[:n+1] // the slot keeps what it last held
	p := &c.pictures[n]
	p.Place = place
	if from := (source{img, part, serial}); from != p.source {
		if p.Image == nil || p.Image.Rect.Size() != part.Size() {
			p.Image = image.NewRGBA(image.Rectangle{Max: part.Size()})
		}
		draw.Draw(p.Image, p.Image.Rect, img, part.Min, draw.Src)
		p.source = from
	}
	if len(c.ops) > 0 {
		c.add(op{figure: figure{shape: hole, bounds: place}})
	}
}
