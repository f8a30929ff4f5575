package capture

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"math/bits"
	"slices"
	"time"

	"github.com/retro/retro/internal/files"
)

const (
	// GIFPeriod is the shortest frame that browsers show at its true length.
	GIFPeriod = 20 * time.Millisecond
	// MaxGIF is the longest GIF. One frame's delay can just hold it.
	MaxGIF = 10 * time.Minute

	// Every mode fills one 4:3 canvas, as it filled the monitor.
	GIFWidth  = 640
	GIFHeight = 480

	delayUnit = 10 * time.Millisecond
)

// A GIF is an animation that is written as it goes, which image/gif cannot do.
// A frame holds only the pixels that changed, in a palette of its own.
type GIF struct {
	file files.Output

	shown []byte      // the latest picture's pixels
	size  image.Point // and its size
	frame []byte      // its encoding, held back until its delay is known
	since int         // its start, in delayUnits

	colours palette
	indices []byte // scratch: the changed area at the picture's scale
	line    []byte // scratch: a row at the canvas's
	packed  bytes.Buffer
	lzw     lzw.Writer
}

// NewGIF starts an animation that loops for ever.
func NewGIF(file files.Output) *GIF { return &GIF{file: file} }

// Add shows picture from time at, which counts from the start of the GIF and
// is at most MaxGIF. The first must be at 0. One that comes less than GIFPeriod
// after the last change is left out.
func (g *GIF) Add(at time.Duration, picture *image.RGBA) error {
	now := int(min(at, MaxGIF) / delayUnit)
	if g.frame != nil && now-g.since < int(GIFPeriod/delayUnit) {
		return nil
	}
	whole := picture.Rect.Size() != g.size
	area := image.Rectangle{Max: picture.Rect.Size()}
	if !whole {
		area = g.changed(picture)
	}
	if onCanvas(area, picture.Rect.Size()).Empty() {
		return nil
	}
	if err := g.flush(now); err != nil {
		return err
	}
	g.size, g.since = picture.Rect.Size(), now
	g.encode(picture, area, whole)
	g.shown = g.shown[:0]
	for y := range g.size.Y {
		g.shown = append(g.shown, row(picture, y)...)
	}
	return nil
}

// Close ends the animation at time end, and commits the file. At least one
// picture must have been added.
func (g *GIF) Close(end time.Duration) error {
	const trailer = 0x3B
	g.frame = append(g.frame, trailer)
	_ = g.flush(max(int(min(end, MaxGIF).Round(delayUnit)/delayUnit), g.since+int(GIFPeriod/delayUnit)))
	return g.file.Commit() // reports a failed write too
}

// flush writes the frame that was held back, or before the first, the header.
// A delay is the difference of two totals, so rounding never adds up.
func (g *GIF) flush(now int) error {
	if g.frame == nil {
		g.frame = appendWords([]byte("GIF89a"), GIFWidth, GIFHeight)
		g.frame = append(g.frame, "\x70\x00\x00\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"...)
	} else {
		binary.LittleEndian.PutUint16(g.frame[4:], uint16(now-g.since))
	}
	_, err := g.file.Write(g.frame)
	return err
}

func row(picture *image.RGBA, y int) []byte {
	return picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()]
}

func (g *GIF) shownRow(y int) []byte { return g.shown[4*g.size.X*y:][:4*g.size.X] }

// changed returns the box around the pixels that differ from those shown.
func (g *GIF) changed(picture *image.RGBA) (area image.Rectangle) {
	for y := range g.size.Y {
		now, before := row(picture, y), g.shownRow(y)
		if bytes.Equal(now, before) {
			continue
		}
		left, right := 0, len(now)-1
		for now[left] == before[left] {
			left++
		}
		for now[right] == before[right] {
			right--
		}
		area = area.Union(image.Rect(left/4, y, right/4+1, y+1))
	}
	return area
}

// onCanvas returns the canvas pixels that take their colour from area. Canvas
// x shows x*size.X/GIFWidth, which in 720-pixel text skips just the ninth
// column of each letter, the gap.
func onCanvas(area image.Rectangle, size image.Point) image.Rectangle {
	scale := func(p image.Point) image.Point {
		return image.Pt((p.X*GIFWidth+size.X-1)/size.X, (p.Y*GIFHeight+size.Y-1)/size.Y)
	}
	return image.Rectangle{Min: scale(area.Min), Max: scale(area.Max)}
}

// index fills indices and colours from area, or finds too many colours. With
// holes, entry 0 is transparent, and stands for every unchanged pixel.
func (g *GIF) index(picture *image.RGBA, area image.Rectangle, holes bool, tolerance byte) bool {
	g.colours.reset(tolerance)
	if holes {
		g.colours.add(rgb{})
	}
	g.indices = g.indices[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		now := row(picture, y)
		for x := area.Min.X; x < area.Max.X; x++ {
			i, ok := byte(0), true
			if c := rgbAt(now, x); !holes || c != rgbAt(g.shownRow(y), x) {
				i, ok = g.colours.index(c)
			}
			if !ok {
				return false
			}
			g.indices = append(g.indices, i)
		}
	}
	return true
}

// encode makes frame from area, with a blank for the delay.
func (g *GIF) encode(picture *image.RGBA, area image.Rectangle, whole bool) {
	const keepPrevious, transparent, localPalette = 1 << 2, 1, 0x80
	flags := byte(keepPrevious)
	for _, tolerance := range tolerances {
		if !whole && g.index(picture, area, true, tolerance) {
			flags |= transparent
			break
		}
		if g.index(picture, area, false, tolerance) {
			break
		}
	}
	depth := max(2, bits.Len(uint(len(g.colours.entries)-1)))
	box := onCanvas(area, g.size)

	g.frame = append(g.frame[:0], 0x21, 0xF9, 4, flags, 0, 0, 0, 0, 0x2C)
	g.frame = appendWords(g.frame, box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	g.frame = append(g.frame, localPalette|byte(depth-1))
	for _, c := range g.colours.entries {
		g.frame = append(g.frame, c[:]...)
	}
	g.frame = append(g.frame, make([]byte, 3*(1<<depth-len(g.colours.entries)))...)
	g.frame = append(g.frame, byte(depth))
	for block := range slices.Chunk(g.compress(area, box, depth), 255) {
		g.frame = append(append(g.frame, byte(len(block))), block...)
	}
	g.frame = append(g.frame, 0)
}

// compress scales indices from area up to box. Writing to a buffer cannot fail.
func (g *GIF) compress(area, box image.Rectangle, depth int) []byte {
	g.packed.Reset()
	g.lzw.Reset(&g.packed, lzw.LSB, depth)
	for y, made := box.Min.Y, -1; y < box.Max.Y; y++ {
		if from := y*g.size.Y/GIFHeight - area.Min.Y; from != made {
			g.line, made = g.line[:0], from
			for x := box.Min.X; x < box.Max.X; x++ {
				g.line = append(g.line, g.indices[from*area.Dx()+x*g.size.X/GIFWidth-area.Min.X])
			}
		}
		_, _ = g.lzw.Write(g.line)
	}
	_ = g.lzw.Close()
	return g.packed.Bytes()
}

func appendWords(b []byte, words ...int) []byte {
	for _, w := range words {
		b = binary.LittleEndian.AppendUint16(b, uint16(w))
	}
	return b
}
