package video

import "encoding/binary"

func putInk(pix []byte, i ink) { binary.LittleEndian.PutUint32(pix, uint32(i)) }

func paintBlack(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		putInk(pix, black)
	}
}

// paintLine paints the characters from left up to right of a line, whose pixels are pix.
func (c *Card) paintLine(pix []byte, l look, k *counter, left, right int) {
	f := &c.format
	size := 4 * f.width
	lit := min(right, max(f.blankChar, left))
	if uint(k.line-f.blankStart) < uint(f.blankLines) {
		lit = left
	}
	paintBlack(pix[lit*size : right*size])
	if !c.inksValid || c.inksBlink != l.textOn {
		c.mixInks(l.textOn)
	}
	if f.pan == 0 || k.split && !f.splitPans {
		c.paintChars(pix[left*size:lit*size], l, k, left)
		return
	}
	c.paintChars(c.span[:(lit-left+1)*size], l, k, left)
	copy(pix[left*size:lit*size], c.span[4*f.pan:])
}

// paintChars fills pix with a line's characters from x on.
func (c *Card) paintChars(pix []byte, l look, k *counter, x int) {
	f := &c.format
	switch {
	case f.layout == layoutText:
		c.paintText(pix, l, k, x)
	case f.layout == layoutBytes && c.flat == chain4 && f.shift == 2 && f.banks == 0:
		c.paintFlatBytes(pix, f.offset(k, x))
	default:
		for size := 4 * f.width; len(pix) > 0; pix, x = pix[size:], x+1 {
			c.paintCell(pix, c.fetch(f.offset(k, x)))
		}
	}
}

// paintFlatBytes is the short way for mode 13h.
func (c *Card) paintFlatBytes(pix []byte, offset uint16) {
	flat := (*[planeSize]byte)(c.memory.flat(chain4))
	for ; len(pix) >= 16; pix, offset = pix[16:], offset+4 {
		putInk(pix, c.inks[flat[offset]])
		putInk(pix[4:], c.inks[flat[offset+1]])
		putInk(pix[8:], c.inks[flat[offset+2]])
		putInk(pix[12:], c.inks[flat[offset+3]])
	}
}

// paintCell paints a character's worth of a graphics mode.
func (c *Card) paintCell(pix []byte, v cell) {
	switch c.format.layout {
	case layoutBytes:
		for i := range 4 {
			putInk(pix[4*i:], c.inks[byte(v>>(8*i))])
		}
	case layoutPlanar:
		out := (*[32]byte)(pix)
		for i := range 8 { // the product gathers the four planes' bits in its top byte
			putInk(out[4*i:], c.inks[v>>(7-i)&0x01010101*0x01020408>>24])
		}
	case layoutPairs:
		out := (*[32]byte)(pix)
		for i := range 8 { // planes 2 and 3 give the top two bits
			pairs := v >> (i/4*8 + 6 - i%4*2)
			putInk(out[4*i:], c.inks[pairs&3|pairs>>14&0x0C])
		}
	case layoutBits:
		for i := range 16 {
			putInk(pix[4*i:], c.inks[v>>(i^7)&1])
		}
	}
}

func (c *Card) paintText(pix []byte, l look, k *counter, x int) {
	const allDots, underlined = 0x1FF, 0x01
	f, y := &c.format, k.rowLine
	cursor := -1
	if l.cursorOn && f.cursorLines>>y&1 != 0 {
		cursor = int(f.cursor - k.address)
	}
	if f.tallFont {
		if y = 2 * y % glyphStride; k.again {
			y++
		}
	}
	// The usual screen lies in flat memory, a character after another.
	var flat []byte
	size, first := 4*f.width, int(f.offset(k, x))
	if end := first + len(pix)/size*2; c.flat == oddEven && f.shift == 1 && f.banks == 0 && end <= min(textSize, int(f.wrap)) {
		flat = c.memory.flat(oddEven)[first:end]
	}
	for ; len(pix) > 0; pix, x = pix[size:], x+1 {
		var code, attribute byte
		if len(flat) >= 2 {
			code, attribute, flat = flat[0], flat[1], flat[2:]
		} else {
			v := c.fetch(f.offset(k, x))
			code, attribute = byte(v), byte(v>>8)
		}
		fore, back := attribute&0x0F, attribute>>4
		dots := uint(*c.memory.font(f.fonts[fore>>3] + int(code)*glyphStride + y)) << 1
		if code&0xE0 == 0xC0 && f.lineGraphics {
			dots |= dots >> 1 & 1 // so that lines join across the ninth dot
		}
		if y == f.underline && attribute&0x77 == underlined {
			dots = allDots
		}
		if back >= 8 && f.blink {
			if back -= 8; !l.textOn {
				dots = 0
			}
		}
		if x == cursor {
			dots = allDots
		}
		paintDots((*[32]byte)(pix), dots, c.inks[fore], c.inks[back])
		if size > 32 {
			putInk(pix[32:], c.inks[[2]byte{back, fore}[dots&1]])
		}
	}
}

// pairMasks picks out the lit dots among two pixels.
var pairMasks = [4]uint64{0, 0xFFFFFFFF << 32, 0xFFFFFFFF, 1<<64 - 1}

// paintDots paints the first eight of a glyph's nine dots, two at a time.
func paintDots(out *[32]byte, dots uint, fore, back ink) {
	const twice = 1<<32 | 1
	plain, flip := uint64(back)*twice, uint64(fore^back)*twice
	binary.LittleEndian.PutUint64(out[0:], plain^flip&pairMasks[dots>>7&3])
	binary.LittleEndian.PutUint64(out[8:], plain^flip&pairMasks[dots>>5&3])
	binary.LittleEndian.PutUint64(out[16:], plain^flip&pairMasks[dots>>3&3])
	binary.LittleEndian.PutUint64(out[24:], plain^flip&pairMasks[dots>>1&3])
}
