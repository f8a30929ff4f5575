package bios

const (
	textBase     = 0xB8000
	monoBase     = 0xB0000
	graphicsBase = 0xA0000
	cgaBank      = 0x2000 // odd rows lie this far after even ones
	cgaRowBytes  = 80
	textRows     = 25
	planar       = 4    // the depth of the modes that keep a bit of each pixel in each plane
	xorColour    = 0x80 // in any graphics mode but 13h, this bit of a colour draws by XOR
)

// A screen is one page of video memory as the data area describes it. Programs
// may have written anything there, so offsets wrap as they would in a segment.
type screen struct {
	b             *BIOS
	base          uint32
	start         uint16
	pages         byte // how many the mode has
	columns, rows int
	width         int // pixels across
	depth         int // bits in a pixel; 0 for text
	height        int // lines of memory in a row of characters
}

func (b *BIOS) screen(page byte) screen {
	s := screen{b: b, base: textBase, height: 1, columns: max(int(b.m.Read(bdaColumns)), 1), rows: textRows}
	if !b.config.CGA {
		s.rows = int(b.m.Read(bdaLastRow)) + 1
	}
	number := b.m.Read(bdaVideoMode)
	mode, ok := b.findMode(number)
	if !ok {
		number, mode = 3, videoModes[3]
	}
	s.depth, s.pages, s.width = mode.depth, mode.pages, 8*int(mode.columns)
	switch {
	case number == modeMono:
		s.base = monoBase
	case number > modeMono:
		s.base = graphicsBase
	}
	if s.pages > 1 {
		s.start = uint16(page%s.pages) * b.word(bdaPageSize)
	}
	if s.depth == 0 {
		return s
	}
	if s.height = int(mode.glyphHeight); !b.config.CGA {
		s.height = min(max(int(b.m.Read(bdaGlyphHeight)), 1), maxGlyphHeight)
	}
	if s.depth == planar { // a program may widen the rows, and say so in the data area
		s.width = 8 * s.columns
	}
	s.columns, s.rows = min(s.columns, s.width/8), min(s.rows, int(mode.lines)/s.height+1)
	return s
}

// cellBytes is how many bytes wide a character is.
func (s screen) cellBytes() int {
	switch s.depth {
	case 0:
		return 2
	case planar:
		return 1
	}
	return s.depth
}

// address returns where byte x of line y of memory lies.
func (s screen) address(x, y int) uint32 {
	switch s.depth {
	case 0:
		x += y * 2 * s.columns
	case planar, 8:
		x += y * s.width / 8 * s.cellBytes()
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
// clears it if n is 0. In graphics modes, fill is a whole byte of pixels, or a planar colour.
func (s screen) scroll(first, last place, n int, up bool, fill byte) {
	left, right := first.column*s.cellBytes(), min(last.column+1, s.columns)*s.cellBytes()
	top, bottom := first.row*s.height, min(last.row+1, s.rows)*s.height
	blank := [2]byte{fill, fill}
	if s.depth == 0 {
		blank[0] = ' '
	}
	if s.depth == planar {
		defer s.b.setLogic(plainLogic)
	}
	for i := range bottom - top {
		y, from := top+i, top+i+n*s.height
		if !up {
			y, from = bottom-1-i, bottom-1-i-n*s.height
		}
		copies := n != 0 && from >= top && from < bottom
		if s.depth == planar {
			s.b.setLogic(scrollLogic(copies))
		}
		for x := left; x < right; x++ {
			v := blank[x%2]
			if copies {
				v = s.b.m.Read(s.address(x, from))
			}
			s.b.m.Write(s.address(x, y), v)
		}
	}
}
