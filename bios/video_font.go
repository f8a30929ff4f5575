package bios

import "github.com/retro/retro/internal/pc/font"

// Two vectors point at the fonts for graphics modes, not at code.
const (
	vectorUpperFont = 0x1F
	vectorFont      = 0x43
)

const (
	maxGlyphHeight = 32
	// cgaFontOffset is where IBM kept the first 128 characters. Games read them there.
	cgaFontOffset = 0xFA6E
	upperHalf     = 128 * 8
)

// A romFont is 256 glyphs in the ROM.
type romFont struct {
	offset uint16
	height byte
}

var (
	romFont14 = romFont{0xB200, 14}
	romFont16 = romFont{0xC000, 16}
	romFont8  = romFont{0xD000, 8}
)

func (a *romImage) addFonts() {
	for code := range uint16(256) {
		small, tall := font.Small(byte(code)), font.Tall(byte(code))
		copy(a.bytes[romFont8.offset+8*code:], small[:])
		copy(a.bytes[romFont14.offset+14*code:], tall[1:15])
		copy(a.bytes[romFont16.offset+16*code:], tall[:])
	}
	copy(a.bytes[cgaFontOffset:], a.bytes[romFont8.offset:][:upperHalf])
	a.vectors[vectorFont], a.vectors[vectorUpperFont] = romFont8.offset, romFont8.offset+upperHalf
}

func (b *BIOS) setFontVector(vector uint32, segment, offset uint16) {
	b.setWord(4*vector, offset)
	b.setWord(4*vector+2, segment)
}

// fontFunction is function 11h.
func (b *BIOS) fontFunction(r *Registers) (known bool) {
	switch function := byte(r.AX); function {
	case 0x00, 0x10:
		b.loadTextFont(r, linear(r.ES, r.BP), high(r.BX), r.DX, r.CX)
	case 0x01, 0x11, 0x02, 0x12, 0x04, 0x14:
		f := [...]romFont{1: romFont14, 2: romFont8, 4: romFont16}[function&0x0F]
		b.loadTextFont(r, linear(romSegment, f.offset), f.height, 0, 256)
	case 0x03:
		b.setIndexed(portSequencer, seqFonts, byte(r.BX))
	case 0x20:
		b.setFontVector(vectorUpperFont, r.ES, r.BP)
	case 0x21:
		b.useGraphicsFont(r, r.ES, r.BP, r.CX)
	case 0x22, 0x23, 0x24:
		f := [...]romFont{romFont14, romFont8, romFont16}[function-0x22]
		b.useGraphicsFont(r, romSegment, f.offset, uint16(f.height))
	case 0x30:
		return b.describeFont(r)
	default:
		return false
	}
	return true
}

// loadTextFont copies glyphs to the block of plane 2 that BL names. If bit 4
// of AL is set, it also fits the screen's rows to their height,
// which is how 50 rows are had.
func (b *BIOS) loadTextFont(r *Registers, from uint32, height byte, first, count uint16) {
	const fitRows, blockSize = 0x10, 256 * maxGlyphHeight
	s := b.screen(0)
	if s.depth != 0 || height == 0 || height > maxGlyphHeight {
		return
	}
	block := graphicsBase + uint32(r.BX&3<<1|r.BX>>2&1)*blockSize // the last four lie between the first
	reach := func(plane, addressing, mode, window byte) {
		b.setIndexed(portSequencer, seqPlanes, plane)
		b.setIndexed(portSequencer, seqMemory, addressing)
		b.setIndexed(portGraphics, gcMode, mode)
		b.setIndexed(portGraphics, gcMisc, window)
	}
	reach(0x04, 0x06, 0x00, 0x04)
	for code := uint32(first); code < min(uint32(first)+uint32(count), 256); code++ {
		for y := range uint32(height) {
			b.m.Write(block+code*maxGlyphHeight+y, b.m.Read(from))
			from++
		}
	}
	reach(0x03, 0x02, 0x10, withBits(0x0A, 0x04, s.base == textBase))
	if r.AX&fitRows != 0 {
		b.fitRows(height)
	}
}

func (b *BIOS) fitRows(height byte) {
	rows := min(b.video.lines/uint16(height), 256)
	b.setIndexed(b.crtcPort(), crtcRowHeight, b.indexed(b.crtcPort(), crtcRowHeight)&0xE0|(height-1))
	b.m.Write(bdaLastRow, byte(rows-1))
	b.setWord(bdaGlyphHeight, uint16(height))
	b.setWord(bdaPageSize, (2*rows*b.word(bdaColumns)+0xFF)&^0xFF)
	b.setCursorShape(cgaCursor)
}

// useGraphicsFont takes the number of rows from DL, or from a list that BL picks in.
func (b *BIOS) useGraphicsFont(r *Registers, segment, offset, height uint16) {
	b.setFontVector(vectorFont, segment, offset)
	b.setWord(bdaGlyphHeight, height)
	b.m.Write(bdaLastRow, [...]byte{byte(r.DX), 14, 25, 43}[r.BX&3]-1)
}

// describeFont gives the rows in force, and in ES:BP the font that BH names.
func (b *BIOS) describeFont(r *Registers) (known bool) {
	// Fonts 5 and 7 list replacements for 9-dot cells. Ours are empty: a zero byte.
	none := romFont8.offset
	fonts := [...]uint16{2: romFont14.offset, romFont8.offset, romFont8.offset + upperHalf, none, romFont16.offset, none}
	switch which := int(high(r.BX)); {
	case which < 2:
		vector := 4 * [...]uint32{vectorUpperFont, vectorFont}[which]
		r.ES, r.BP = b.word(vector+2), b.word(vector)
	case which < len(fonts):
		r.ES, r.BP = romSegment, fonts[which]
	default:
		return false
	}
	r.CX, r.DX = b.word(bdaGlyphHeight), pair(high(r.DX), b.m.Read(bdaLastRow))
	return true
}
