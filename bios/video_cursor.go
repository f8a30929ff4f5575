package bios

// CRT controller registers.
const (
	crtcRowHeight   = 0x09
	crtcCursorShape = 0x0A
	crtcStart       = 0x0C
	crtcCursor      = 0x0E
)

// A place is a character cell on the screen.
type place struct{ row, column int }

func placeOf(w uint16) place { return place{int(high(w)), int(byte(w))} }

func (p place) word() uint16 { return pair(byte(p.row), byte(p.column)) }

func cursorAddress(page byte) uint32 { return bdaCursors + 2*uint32(page%videoPages) }

func (b *BIOS) cursor(page byte) place { return placeOf(b.word(cursorAddress(page))) }

// writingPlace is where a character is read or written. Modes with one
// page ignore the number, so programs leave anything in BH.
func (b *BIOS) writingPlace(page byte) place {
	if page != 0 && b.screen(page).pages == 1 {
		page = 0
	}
	return b.cursor(page)
}

func (b *BIOS) moveCursor(page byte, p place) {
	b.setWord(cursorAddress(page), p.word())
	if page%videoPages == b.m.Read(bdaPage) {
		b.setCRTCPair(crtcCursor, b.word(bdaPageStart)/2+uint16(p.row)*b.word(bdaColumns)+uint16(p.column))
	}
}

func (b *BIOS) setCRTCPair(index byte, v uint16) {
	b.setIndexed(b.crtcPort(), index, high(v))
	b.setIndexed(b.crtcPort(), index+1, byte(v))
}

func (b *BIOS) showPage(page byte) {
	if page >= videoPages {
		return
	}
	s := b.screen(page)
	if s.pages == 1 || page >= s.pages {
		return
	}
	start := uint16(page) * b.word(bdaPageSize)
	b.m.Write(bdaPage, page)
	b.setWord(bdaPageStart, start)
	b.setCRTCPair(crtcStart, start/uint16(s.cellBytes()))
	b.moveCursor(page, b.cursor(page))
}

// setCursorShape takes the first line in the high byte and the last in the low.
func (b *BIOS) setCursorShape(shape uint16) {
	const hidden = 0x2000
	b.setWord(bdaCursorShape, shape)
	if !b.config.CGA && shape&hidden == 0 && b.m.Read(bdaVideoFlags)&videoExactCursor == 0 {
		shape = scaleCursor(high(shape), byte(shape), b.m.Read(bdaGlyphHeight))
	}
	b.setCRTCPair(crtcCursorShape, shape)
}

// scaleCursor turns a shape meant for the CGA's cell of 8 lines into the same
// kind of shape in a taller one.
func scaleCursor(first, last, height byte) uint16 {
	bottom := height - 1
	switch {
	case height <= 8 || last >= height || last <= 3: // it needs no help, or is an overline
		return pair(first, last)
	case last < first: // a split block, which a VGA cannot show
		return pair(last, bottom)
	case last-first <= 2: // an underline
		return pair(bottom-1-(last-first), bottom-1)
	case first > 2:
		return pair(height/2, bottom)
	}
	return pair(first, bottom)
}
