package video

// The bits of the CGA's mode register, port 3D8h.
const (
	cgaWide     = 0x01
	cgaGraphics = 0x02
	cgaNoBurst  = 0x04
	cgaVideoOn  = 0x08
	cgaFine     = 0x10
	cgaBlink    = 0x20
)

// The bits of its colour register, port 3D9h, above the background colour.
const (
	cgaBright = 0x10
	cgaCyan   = 0x20
)

// setCGAControl does what port 3D8h did on a CGA. Games written for one change
// mode this way, without the BIOS and keeping memory. Mode 13h is left alone: a
// program that chose it knows that it has a VGA.
func (c *Card) setCGAControl(v byte) {
	if c.mode == Mode13h {
		return
	}
	if m := cgaMode(v); m.size() != c.mode.size() {
		old := c.registers
		c.mode, c.registers, c.dac = m, registersFor(m), dacFor(m)
		c.crtcIndex, c.cgaColours = old.crtcIndex, old.cgaColours
		if old.cgaLines { // it has programmed the rows already
			c.cgaLines = true
			copy(c.crtc[crtcRowHeight:crtcCursor+2], old.crtc[crtcRowHeight:])
		}
		c.applyCGAColours(m)
		c.mapMemory()
	}
	toggled := c.cgaControl ^ v
	c.cgaControl = v
	if toggled&cgaNoBurst != 0 {
		c.applyCGAColours(c.mode)
	}
	if c.mode.layout() == layoutText {
		c.attr[attrMode] &^= attrBlink
		if v&cgaBlink != 0 {
			c.attr[attrMode] |= attrBlink
		}
	}
}

func cgaMode(control byte) Mode {
	switch {
	case control&(cgaGraphics|cgaFine) == cgaGraphics|cgaFine:
		return Mode06h
	case control&cgaGraphics != 0:
		return Mode04h
	case control&cgaWide != 0:
		return Mode03h
	}
	return Mode01h
}

// applyCGAColours loads the palette registers with the colours that a CGA
// would show for its two registers. In text modes they only chose the border.
func (r *registers) applyCGAColours(m Mode) {
	if m.layout() != layoutCGA {
		return
	}
	chosen := r.cgaColours&7 | r.cgaColours&8<<1 // here bit 4 is brightness
	if m == Mode06h {
		r.attr[0], r.attr[1] = 0, chosen
		return
	}
	inks := [3]byte{2, 4, 6} // green, red, brown
	switch {
	case r.cgaControl&cgaNoBurst != 0:
		inks = [3]byte{3, 4, 7} // cyan, red, white
	case r.cgaColours&cgaCyan != 0:
		inks = [3]byte{3, 5, 7} // cyan, magenta, white
	}
	r.attr[0] = chosen
	for i, ink := range inks {
		r.attr[1+i] = ink | r.cgaColours&cgaBright
	}
}
