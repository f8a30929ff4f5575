package video

import (
	"fmt"
	"time"

	"github.com/retro/retro/internal/pc/font"
)

// A Mode is a video mode, by its BIOS number.
type Mode byte

// The modes. A CGA has those up to 06h.
const (
	Mode00h Mode = 0x00 // the same as Mode01h
	Mode01h Mode = 0x01 // 40x25 text
	Mode02h Mode = 0x02 // the same as Mode03h
	Mode03h Mode = 0x03 // 80x25 text
	Mode04h Mode = 0x04 // 320x200 in 4 colours
	Mode05h Mode = 0x05 // the same, but for a CGA's colours
	Mode06h Mode = 0x06 // 640x200 in 2 colours
	Mode07h Mode = 0x07 // 80x25 monochrome text
	Mode0Dh Mode = 0x0D // 320x200 in 16 colours
	Mode0Eh Mode = 0x0E // 640x200 in 16 colours
	Mode0Fh Mode = 0x0F // 640x350 monochrome
	Mode10h Mode = 0x10 // 640x350 in 16 colours
	Mode11h Mode = 0x11 // 640x480 in 2 colours
	Mode12h Mode = 0x12 // 640x480 in 16 colours
	Mode13h Mode = 0x13 // 320x200 in 256 colours
)

const (
	glyphStride = 32
	fontSize    = 256 * glyphStride
	blankCell   = "\x20\x07" // a space, grey on black
)

func (m Mode) text() bool { return m <= Mode03h || m == Mode07h }

func (m Mode) cgaGraphics() bool { return m >= Mode04h && m <= Mode06h }

func (m Mode) planar() bool { return m >= Mode0Dh && m <= Mode12h }

// chain returns how a VGA's memory looks to the CPU in the mode.
func (m Mode) chain() chain {
	switch {
	case m == Mode13h:
		return chain4
	case m == Mode06h:
		return onePlane
	case m.planar():
		return notFlat
	}
	return oddEven
}

// Mode returns the mode that was set last. A program may have changed any register since.
func (c *Card) Mode() Mode { return c.mode }

func (c *Card) has(m Mode) bool {
	if c.kind == CGA {
		return m <= Mode06h
	}
	return m <= Mode07h || m.planar() || m == Mode13h
}

// SetMode loads the registers, palette and font for a mode, and clears its
// memory unless keepMemory is set. The beam keeps its line. For a mode that
// the card lacks it changes nothing and returns false.
func (c *Card) SetMode(now time.Duration, m Mode, keepMemory bool) bool {
	if !c.has(m) {
		c.ignore(fmt.Sprintf("video mode %02Xh%s", byte(m), c.whoHas(m)))
		return false
	}
	if c.beam.raster != (raster{}) {
		c.change(now)
	}
	c.loadMode(m)
	if !keepMemory {
		c.clearMemory()
	}
	if m.text() {
		c.loadFont()
	}
	c.decode(now)
	c.restartFrame()
	return true
}

func (c *Card) whoHas(m Mode) string {
	switch {
	case m > Mode07h && m < Mode0Dh:
		return " (PCjr and Tandy)"
	case m > Mode13h:
		return " (Super VGA)"
	}
	return " (not on a CGA)"
}

func (c *Card) loadMode(m Mode) {
	if c.kind == CGA {
		c.registers, c.flat = cgaRegistersFor(m), oddEven
	} else {
		c.leaveFlat()
		c.registers, c.flat = registersFor(m), m.chain()
		if c.latchesMissed = c.flat != notFlat; c.latchesMissed {
			c.memory.gather(c.flat)
		}
	}
	c.mode, c.dac, c.inksValid, c.flatAccess = m, dacFor(m), false, c.access()
	c.mapMemory()
}

func (c *Card) clearMemory() {
	if c.mode >= Mode0Dh {
		clear(c.memory[:chainedStart])
	}
	clear(c.window)
	if c.mode.text() {
		for i := 0; i < len(c.window); i += len(blankCell) {
			copy(c.window[i:], blankCell)
		}
	}
}

// loadFont fills the first font in plane 2. For a CGA that stands for its
// character ROM, which sees only three bits of a row's line number.
func (c *Card) loadFont() {
	for code := range 256 {
		var rows [glyphStride]byte
		tall, small := font.Tall(byte(code)), font.Small(byte(code))
		copy(rows[:], tall[:])
		for y, dots := range rows {
			if c.kind == CGA {
				dots = small[y%len(small)]
			}
			*c.memory.font(code*glyphStride + y) = dots
		}
	}
}
