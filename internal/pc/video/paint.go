package video

import "encoding/binary"

const black = 0xFF << 24

func putInk(pix []byte, ink uint32) { binary.LittleEndian.PutUint32(pix, ink) }

// paintLine paints the steps from left up to right of one of the 400 lines.
func (c *Card) paintLine(pix []byte, l look, line, left, right int) {
	if !c.inksValid {
		c.mixInks()
	}
	pan := int(c.attr[attrPan] >> 1 & 3)
	if split := c.splitLine(); line > split && !c.cgaLines {
		line, l.start = line-split-1, 0
		if c.attr[attrMode]&attrSplitPan != 0 {
			pan = 0
		}
	}
	half := line % 2
	if c.crtc[crtcRowHeight]&crtcDoubleScan != 0 || c.cgaLines {
		line /= 2
	}
	height := int(c.crtc[crtcRowHeight]&crtcLineMask) + 1
	address := l.start + line/height*2*int(c.crtc[crtcPitch])
	switch c.mode.layout() {
	case layoutBytes:
		c.paintBytes(pix[left*8*4:right*8*4], uint16(4*address+pan+left*8))
	case layoutCGA:
		if c.mode == Mode06h { // it counts in bytes, but a CGA's start address is in words
			address += l.start
		} else {
			address *= 2
		}
		c.paintCGA(pix, c.cga[line%height&1*cgaBank:], address, 2*left, 2*right)
	case layoutText:
		cells := c.mode.size().X / cellWidth / shownSteps
		y := line % height
		l.cursorOn = l.cursorOn && c.cursorCovers(y)
		if c.cgaLines { // the font is twice as tall as the CGA's
			y = (2*y + half) % glyphStride
		}
		c.paintText(pix, l, address, y, left*cells, right*cells)
	}
}

func (c *Card) paintBytes(pix []byte, address uint16) {
	for ; len(pix) >= 16; pix, address = pix[16:], address+4 {
		putInk(pix, c.inks[c.graphics[address]])
		putInk(pix[4:], c.inks[c.graphics[address+1]])
		putInk(pix[8:], c.inks[c.graphics[address+2]])
		putInk(pix[12:], c.inks[c.graphics[address+3]])
	}
}

// paintCGA paints the bytes from left up to right of the row at address in a bank.
func (c *Card) paintCGA(pix, bank []byte, address, left, right int) {
	depth := 2
	if c.mode == Mode06h {
		depth = 1
	}
	pix = pix[left*8/depth*4:]
	for x := left; x < right; x++ {
		packed := bank[(address+x)%cgaBank]
		for shift := 8 - depth; shift >= 0; shift -= depth {
			putInk(pix, c.inks[packed>>shift&(1<<depth-1)])
			pix = pix[4:]
		}
	}
}

// paintText paints line y of the cells from left up to right of the row at address.
func (c *Card) paintText(pix []byte, l look, address, y, left, right int) {
	const allDots = 1<<cellWidth - 1
	cursor := -1
	if l.cursorOn {
		cursor = c.crtcWord(crtcCursor)
	}
	mode := c.attr[attrMode]
	for x := left; x < right; x++ {
		cell := c.cga[(address+x)*2%len(c.cga):]
		code, ink, paper := cell[0], cell[1]&0x0F, cell[1]>>4
		dots := uint(c.glyphs[int(code)*glyphStride+y]) << 1
		if code&0xE0 == 0xC0 && mode&attrLineGraphics != 0 {
			dots |= dots >> 1 & 1 // so that lines join across the ninth dot
		}
		if mode&attrBlink != 0 && paper >= 8 {
			paper -= 8
			if !l.textOn {
				dots = 0
			}
		}
		if address+x == cursor {
			dots = allDots
		}
		paintDots((*[cellWidth * 4]byte)(pix[x*cellWidth*4:]), dots, c.inks[ink], c.inks[paper])
	}
}

// pairMasks picks out the lit dots among two pixels.
var pairMasks = [4]uint64{0, 0xFFFFFFFF << 32, 0xFFFFFFFF, 1<<64 - 1}

// paintDots paints one line of a cell, two pixels at a time.
func paintDots(out *[cellWidth * 4]byte, dots uint, ink, paper uint32) {
	const twice = 1<<32 | 1
	plain, flip := uint64(paper)*twice, uint64(ink^paper)*twice
	binary.LittleEndian.PutUint64(out[0:], plain^flip&pairMasks[dots>>7&3])
	binary.LittleEndian.PutUint64(out[8:], plain^flip&pairMasks[dots>>5&3])
	binary.LittleEndian.PutUint64(out[16:], plain^flip&pairMasks[dots>>3&3])
	binary.LittleEndian.PutUint64(out[24:], plain^flip&pairMasks[dots>>1&3])
	putInk(out[32:], uint32(plain^flip&pairMasks[dots<<1&3]))
}

// cursorCovers reports whether the cursor is drawn on line y of its cell. Unlike
// a CGA, a VGA shows none if it starts below its end.
func (c *Card) cursorCovers(y int) bool {
	start, end := c.crtc[crtcCursorStart], c.crtc[crtcCursorEnd]
	return start&crtcCursorOff == 0 && y >= int(start&crtcLineMask) && y <= int(end&crtcLineMask)
}

// mixInks works out the colour of each pixel value, by way of the palette
// registers and the DAC.
func (c *Card) mixInks() {
	c.inksValid = true
	inks := c.inks[:16]
	if c.mode == Mode13h {
		inks = c.inks[:]
	}
	if c.seq[seqClocking]&seqScreenOff != 0 || c.cgaControl&cgaVideoOn == 0 {
		for i := range inks {
			inks[i] = black
		}
		return
	}
	for i := range inks {
		rgb := c.dac.colour(c.dacIndex(byte(i)))
		inks[i] = uint32(rgb.R) | uint32(rgb.G)<<8 | uint32(rgb.B)<<16 | black
	}
}

// dacIndex passes a pixel through the attribute controller.
func (c *Card) dacIndex(pixel byte) byte {
	planes := c.attr[attrPlanes] & 0x0F
	low := c.attr[pixel&planes]
	switch {
	case c.attrIndex&attrShow == 0:
		return c.attr[attrBorder]
	case c.mode == Mode13h: // each half of the byte goes through the palette
		return c.attr[pixel>>4&planes]<<4 | low&0x0F
	case c.attr[attrMode]&attrSmallPages != 0:
		return c.attr[attrPage]<<4 | low&0x0F
	}
	return c.attr[attrPage]>>2<<6 | low&0x3F
}
