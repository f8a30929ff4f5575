package bios

const (
	textBase     = 0xB8000
	graphicsBase = 0xA0000
	cgaBank      = 0x2000 // odd rows lie this far after even ones
	cgaRowBytes  = 80
	graphicsRows = 200
	xorColour    = 0x80 // in a CGA graphics mode, this bit of a colour draws by XOR
)

// A screen is one page of video memory as the data area describes it. Programs
// may have written anything there, so offsets wrap as they would in a segment.
type screen struct {
	b             *BIOS
	base          uint32
	start         uint16
	columns, rows int
	depth         int // bits in a pixel; 0 for text
	height        int // lines of memory in a row of characters
}

func (b *BIOS) screen(page byte) screen {
	s := screen{
		b: b, base: textBase, height: 1,
		columns: max(int(b.m.Read(bdaColumns)), 1),
		rows:    int(b.m.Read(bdaLastRow)) + 1,
	}
	switch b.m.Read(bdaVideoMode) {
	case 4, 5:
		s.depth = 2
	case 6:
		s.depth = 1
	case mode256:
		s.depth, s.base = 8, graphicsBase
	default:
		s.start = uint16(page%videoPages) * b.word(bdaPageSize)
		return s
	}
	s.height = min(max(int(b.m.Read(bdaGlyphHeight)), 1), maxGlyphHeight)
	s.columns, s.rows = min(s.columns, s.width()/8), min(s.rows, graphicsRows/s.height+1)
	return s
}

// width is the number of pixels across a graphics screen.
func (s screen) width() int {
	if s.depth == 1 {
		return 640
	}
	return 320
}

// cellBytes is how many bytes wide a character is.
func (s screen) cellBytes() int {
	if s.depth == 0 {
		return 2
	}
	return s.depth
}

// address returns where byte x of line y of memory lies.
func (s screen) address(x, y int) uint32 {
	switch s.depth {
	case 0:
		x += y * 2 * s.columns
	case 8:
		x += y * s.width()
	default:
		x += y%2*cgaBank + y/2*cgaRowBytes
	}
	return s.base + uint32(s.start+uint16(x))
}

// A pen is a text attribute or a graphics colour.
type pen struct {
	colour        byte
	keepAttribute bool // in text modes, write the character alone
}

func (s screen) write(p place, char byte, with pen) {
	if s.depth != 0 {
		s.drawGlyph(p, char, with.colour)
		return
	}
	addr := s.address(2*p.column, p.row)
	s.b.m.Write(addr, char)
	if !with.keepAttribute {
		s.b.m.Write(addr+1, with.colour)
	}
}

// repeat writes a character n times, running on into the rows below.
func (s screen) repeat(p place, char byte, with pen, n int) {
	for ; n > 0 && (s.depth == 0 || p.row < s.rows); n-- {
		s.write(p, char, with)
		if p.column++; p.column == s.columns {
			p = place{row: p.row + 1}
		}
	}
}

// read returns a cell's attribute over its character.
func (s screen) read(p place) uint16 {
	if s.depth != 0 {
		return uint16(s.matchGlyph(p))
	}
	return s.b.word(s.address(2*p.column, p.row))
}

// scroll moves the window with the given corners up or down by n rows, or
// clears it if n is 0. In graphics modes, fill is a whole byte of pixels.
func (s screen) scroll(first, last place, n int, up bool, fill byte) {
	left, right := first.column*s.cellBytes(), min(last.column+1, s.columns)*s.cellBytes()
	top, bottom := first.row*s.height, min(last.row+1, s.rows)*s.height
	blank := [2]byte{fill, fill}
	if s.depth == 0 {
		blank[0] = ' '
	}
	for i := range bottom - top {
		y, from := top+i, top+i+n*s.height
		if !up {
			y, from = bottom-1-i, bottom-1-i-n*s.height
		}
		for x := left; x < right; x++ {
			v := blank[x%2]
			if n != 0 && from >= top && from < bottom {
				v = s.b.m.Read(s.address(x, from))
			}
			s.b.m.Write(s.address(x, y), v)
		}
	}
}
