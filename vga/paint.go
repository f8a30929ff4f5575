package vga

import "encoding/binary"

const black = 0xFF << 24

func putInk(pix []byte, ink uint32) { binary.LittleEndian.PutUint32(pix, ink) }

// paintLine paints the steps from left up to right of one of the 400 lines.
func (a *Adapter) paintLine(pix []byte, l look, line, left, right int) {
	if !a.inksValid {
		a.mixInks()
	}
	pan := int(a.attr[attrPan] >> 1 & 3)
	if split := a.splitLine(); line > split && !a.cgaLines {
		line, l.start = line-split-1, 0
		if a.attr[attrMode]&attrSplitPan != 0 {
			pan = 0
		}
	}
	half := line % 2
	if a.crtc[crtcRowHeight]&crtcDoubleScan != 0 || a.cgaLines {
		line /= 2
	}
	height := int(a.crtc[crtcRowHeight]&crtcLineMask) + 1
	address := l.start + line/height*2*int(a.crtc[crtcPitch])
	switch a.mode.layout() {
	case layoutBytes:
		a.paintBytes(pix[left*8*4:right*8*4], uint16(4*address+pan+left*8))
	case layoutCGA:
		if a.mode == Mode06h { // it counts in bytes, but a CGA's start address is in words
			address += l.start
		} else {
			address *= 2
		}
		a.paintCGA(pix, a.cga[line%height&1*cgaBank:], address, 2*left, 2*right)
	case layoutText:
		cells := a.mode.size().X / cellWidth / shownSteps
		y := line % height
		l.cursorOn = l.cursorOn && a.cursorCovers(y)
		if a.cgaLines { // the font is twice as tall as the CGA's
			y = (2*y + half) % glyphStride
		}
		a.paintText(pix, l, address, y, left*cells, right*cells)
	}
}

func (a *Adapter) paintBytes(pix []byte, address uint16) {
	for ; len(pix) >= 16; pix, address = pix[16:], address+4 {
		putInk(pix, a.inks[a.graphics[address]])
		putInk(pix[4:], a.inks[a.graphics[address+1]])
		putInk(pix[8:], a.inks[a.graphics[address+2]])
		putInk(pix[12:], a.inks[a.graphics[address+3]])
	}
}

// paintCGA paints the bytes from left up to right of the row at address in a bank.
func (a *Adapter) paintCGA(pix, bank []byte, address, left, right int) {
	depth := 2
	if a.mode == Mode06h {
		depth = 1
	}
	pix = pix[left*8/depth*4:]
	for x := left; x < right; x++ {
		packed := bank[(address+x)%cgaBank]
		for shift := 8 - depth; shift >= 0; shift -= depth {
			putInk(pix, a.inks[packed>>shift&(1<<depth-1)])
			pix = pix[4:]
		}
	}
}

// paintText paints line y of the cells from left up to right of the row at address.
func (a *Adapter) paintText(pix []byte, l look, address, y, left, right int) {
	const allDots = 1<<cellWidth - 1
	cursor := -1
	if l.cursorOn {
		cursor = a.crtcWord(crtcCursor)
	}
	mode := a.attr[attrMode]
	for x := left; x < right; x++ {
		cell := a.cga[(address+x)*2%len(a.cga):]
		code, ink, paper := cell[0], cell[1]&0x0F, cell[1]>>4
		dots := uint(a.glyphs[int(code)*glyphStride+y]) << 1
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
		paintDots((*[cellWidth * 4]byte)(pix[x*cellWidth*4:]), dots, a.inks[ink], a.inks[paper])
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
func (a *Adapter) cursorCovers(y int) bool {
	start, end := a.crtc[crtcCursorStart], a.crtc[crtcCursorEnd]
	return start&crtcCursorOff == 0 && y >= int(start&crtcLineMask) && y <= int(end&crtcLineMask)
}

// mixInks works out the colour of each pixel value, by way of the palette
// registers and the DAC.
func (a *Adapter) mixInks() {
	a.inksValid = true
	inks := a.inks[:16]
	if a.mode == Mode13h {
		inks = a.inks[:]
	}
	if a.seq[seqClocking]&seqScreenOff != 0 || a.cgaControl&cgaVideoOn == 0 {
		for i := range inks {
			inks[i] = black
		}
		return
	}
	for i := range inks {
		c := a.dac.colour(a.dacIndex(byte(i)))
		inks[i] = uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | black
	}
}

// dacIndex passes a pixel through the attribute controller.
func (a *Adapter) dacIndex(pixel byte) byte {
	planes := a.attr[attrPlanes] & 0x0F
	low := a.attr[pixel&planes]
	switch {
	case a.attrIndex&attrShow == 0:
		return a.attr[attrBorder]
	case a.mode == Mode13h: // each half of the byte goes through the palette
		return a.attr[pixel>>4&planes]<<4 | low&0x0F
	case a.attr[attrMode]&attrSmallPages != 0:
		return a.attr[attrPage]<<4 | low&0x0F
	}
	return a.attr[attrPage]>>2<<6 | low&0x3F
}
