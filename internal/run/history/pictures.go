package history

import (
	"bytes"
	"image"
	"slices"

	"github.com/klauspost/compress/s2"
)

// largestPicture is what a picture may take up. A busier one loses detail, so that there is room for 100.
const largestPicture = pictureRoom / 100

// A picture is a screen's pixels, compressed.
type picture struct {
	size   image.Point
	packed []byte
}

// An album packs and unpacks pictures, and remembers the last of each.
type album struct {
	source  *image.RGBA
	serial  uint64
	packed  *picture
	scratch []byte

	unpacked *picture
	shown    image.RGBA
	showings uint64
}

// pack takes what Machine.Picture returns.
func (a *album) pack(img *image.RGBA, serial uint64) *picture {
	if img == a.source && serial == a.serial {
		return a.packed
	}
	a.source, a.serial = img, serial
	size, pix := img.Rect.Size(), img.Pix[:4*img.Rect.Dx()*img.Rect.Dy()]
	for {
		if a.scratch = s2.Encode(a.scratch[:cap(a.scratch)], pix); len(a.scratch) <= largestPicture {
			break
		}
		size, pix = halve(size, pix)
	}
	a.packed = &picture{size, bytes.Clone(a.scratch)}
	return a.packed
}

// halve keeps every other pixel of every other row.
func halve(size image.Point, pix []byte) (image.Point, []byte) {
	half := size.Add(image.Pt(1, 1)).Div(2)
	out := make([]byte, 0, 4*half.X*half.Y)
	for y := 0; y < size.Y; y += 2 {
		for x := 0; x < size.X; x += 2 {
			out = append(out, pix[4*(y*size.X+x):][:4]...)
		}
	}
	return half, out
}

func (a *album) unpack(p *picture) (*image.RGBA, uint64) {
	if p != a.unpacked {
		pix, _ := s2.Decode(slices.Grow(a.shown.Pix[:0], 4*p.size.X*p.size.Y), p.packed) // pack made it
		a.shown = image.RGBA{Pix: pix, Stride: 4 * p.size.X, Rect: image.Rectangle{Max: p.size}}
		a.unpacked, a.showings = p, a.showings+1
	}
	return &a.shown, a.showings
}
