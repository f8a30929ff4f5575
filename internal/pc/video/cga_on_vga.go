package video

import "fmt"

// A real VGA ignores ports 3D8h and 3D9h, and locks the registers with which a
// program would set up a CGA's screen. In the CGA's modes ours follows the usual
// uses of them, so that games of that time have their own modes and colours.

// setCGAControl does what port 3D8h did. Games change mode this way, without
// the BIOS and keeping memory.
func (c *Card) setCGAControl(v byte) {
	if c.mode > Mode06h {
		return
	}
	if m := cgaMode(v); m != cgaMode(cgaRegistersFor(c.mode).cgaControl) {
		c.switchCGAMode(m)
	}
	toggled := c.cgaControl ^ v
	c.cgaControl = v
	if toggled&cgaNoBurst != 0 {
		c.applyCGAColours(c.mode)
	}
	if c.mode.text() {
		c.attr[attrMode] &^= attrBlink
		if v&cgaBlink != 0 {
			c.attr[attrMode] |= attrBlink
		}
	}
}

func (c *Card) switchCGAMode(m Mode) {
	if c.flat == notFlat {
		c.memory.gather(c.mode.chain())
	}
	old := c.registers
	c.mode, c.registers, c.dac = m, registersFor(m), dacFor(m)
	c.crtcIndex, c.cgaColours = old.crtcIndex, old.cgaColours
	if old.cgaLines { // it has programmed the rows already
		c.cgaLines = true
		copy(c.crtc[crtcRowHeight:crtcCursor+2], old.crtc[crtcRowHeight:])
	}
	c.applyCGAColours(m)
	c.flat, c.flatAccess = m.chain(), c.access()
	c.mapMemory()
}

// applyCGAColours loads the palette registers with the colours that a CGA
// would show for its two registers. In text modes they only chose the border.
func (r *registers) applyCGAColours(m Mode) {
	if !m.cgaGraphics() {
		return
	}
	palette := r.cgaPalette(m)
	for i := range r.attr[:4] {
		if i < 2 || m != Mode06h {
			r.attr[i] = cgaBits(palette[i])
		}
	}
}

// writeLocked is told of a write to a locked register. Only a program that takes
// the card for a CGA sets its number of rows. We follow it, so that the 160x100
// mode made of flat text cells works.
func (c *Card) writeLocked(index, v byte) {
	if c.mode > Mode06h {
		return
	}
	c.cgaLines = c.cgaLines || index == mc6845ShownRows && v <= 100
	if index == mc6845ShownChars && v != 40 && v != 80 && v != c.crtc[crtcShownChars] ||
		index == mc6845ShownRows && v < 100 && v != 25 && v != 50 {
		c.ignore(fmt.Sprintf("6845 register %02Xh (only a CGA has it: try --video cga)", index))
	}
}

// poseAsCGA bends the format to what a CGA's program means by its registers.
func (c *Card) poseAsCGA(f *format) {
	if c.mode.cgaGraphics() && c.flat != notFlat {
		f.wrap = cgaSize - 1
	}
	if c.cgaLines {
		f.doubleScan, f.tallFont = true, f.layout == layoutText
		f.firstLine, f.skip, f.split, f.blankLines = 0, 0, noLine, 0
	}
}

// startAddress returns where a frame's address counter starts. A VGA counts
// mode 6 in bytes, but a CGA's program gives its start in words.
func (c *Card) startAddress(start uint16) uint16 {
	if c.kind == VGA && c.mode == Mode06h && c.flat != notFlat {
		return 2 * start
	}
	return start
}
