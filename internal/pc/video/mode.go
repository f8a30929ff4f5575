package video

import (
	"image"
	"time"

	"github.com/retro/retro/internal/pc/font"
)

// A Mode is a video mode, by its BIOS number.
type Mode byte

// The modes that a Card can show. All fill a 4:3 screen, whatever the size
// of their picture.
const (
	Mode00h Mode = 0x00 // the same as Mode01h
	Mode01h Mode = 0x01 // 40x25 text; the picture is 360x400
	Mode02h Mode = 0x02 // the same as Mode03h
	Mode03h Mode = 0x03 // 80x25 text; the picture is 720x400
	Mode04h Mode = 0x04 // CGA graphics, 320x200 in 4 colours
	Mode05h Mode = 0x05 // the same as Mode04h
	Mode06h Mode = 0x06 // CGA graphics, 640x200 in 2 colours
	Mode13h Mode = 0x13 // 320x200 in 256 colours
)

// A layout is a way of reading video memory as a picture.
type layout int

const (
	layoutText  layout = iota // a character and an attribute a cell
	layoutCGA                 // packed pixels; even and odd rows in separate banks
	layoutBytes               // a byte a pixel
)

const (
	cgaBank     = 0x2000
	cellWidth   = 9
	glyphStride = 32
	blankCell   = "\x20\x07" // a space, grey on black
)

func (m Mode) layout() layout {
	switch {
	case m <= Mode03h:
		return layoutText
	case m <= Mode06h:
		return layoutCGA
	}
	return layoutBytes
}

// size returns the size of the mode's picture.
func (m Mode) size() image.Point {
	switch {
	case m <= Mode01h:
		return image.Pt(40*cellWidth, shownLines)
	case m <= Mode03h:
		return image.Pt(80*cellWidth, shownLines)
	case m == Mode06h:
		return image.Pt(640, 200)
	}
	return image.Pt(320, 200)
}

// Mode returns the mode in force.
func (c *Card) Mode() Mode { return c.mode }

// SetMode loads the registers, palette and font for a mode, and clears its
// memory unless keepMemory is set. The beam keeps its place. For a mode that
// the card lacks it changes nothing and returns false.
func (c *Card) SetMode(now time.Duration, m Mode, keepMemory bool) bool {
	if m > Mode06h && m != Mode13h {
		return false
	}
	c.change(now)
	c.mode = m
	c.registers = registersFor(m)
	c.dac = dacFor(m)
	c.inksValid = false
	c.mapMemory()
	if !keepMemory {
		c.clearMemory()
	}
	if m.layout() == layoutText {
		c.loadFont()
	}
	return true
}

func (c *Card) clearMemory() {
	clear(c.window)
	if c.mode.layout() == layoutText {
		for i := 0; i < len(c.window); i += len(blankCell) {
			copy(c.window[i:], blankCell)
		}
	}
}

func (c *Card) loadFont() {
	clear(c.glyphs[:])
	for code := range 256 {
		rows := font.Tall(byte(code))
		copy(c.glyphs[code*glyphStride:], rows[:])
	}
}

// mapMemory decides what the CPU reaches, and where.
func (c *Card) mapMemory() {
	c.base = graphicsBase
	if c.gc[gcMisc]&gcMapMask == gcMapB8000 {
		c.base = cgaBase
	}
	switch {
	case c.mode == Mode13h:
		c.window = c.graphics[:]
	case c.mode.layout() == layoutText && c.seq[seqPlanes]&0x0F == fontPlane:
		c.window = c.glyphs[:]
	default:
		c.window = c.cga[:]
	}
	if c.base == cgaBase {
		c.window = c.window[:min(len(c.window), len(c.cga))]
	}
}
