package bios

import "slices"

// abilitiesOffset is where the table lies in the ROM, just below the fonts.
const abilitiesOffset = 0xB1F0

// abilities is function 1Bh's table of what the card and BIOS can ever do.
var abilities = []byte{
	0xFF, 0xE0, 0x0F, 0, 0, 0, 0, // modes 00h to 07h and 0Dh to 13h
	0x07, // text in 200, 350 and 400 lines
	8, 2, // fonts that can be loaded, and shown at once
	0xFF,       // all modes on any monitor, greys, fonts, keeping the palette, cursor scaling, palettes and pages
	0x0E,       // blink control and functions 1Ah and 1Ch, but no light pen
	0, 0, 0, 0, // no save area
}

// reportState is function 1Bh, which fills 64 bytes at ES:DI.
func (b *BIOS) reportState(r *Registers) (known bool) {
	const colourVGA, memory256K = 0x08, 3
	if r.BX != 0 {
		return false
	}
	var state [64]byte
	putWord := func(at int, v uint16) { state[at], state[at+1] = byte(v), high(v) }
	putWord(0, abilitiesOffset)
	putWord(2, romSegment)
	for addr := uint32(bdaVideoMode); addr <= bdaCGAColours; addr++ {
		state[4+addr-bdaVideoMode] = b.m.Read(addr)
	}
	state[0x22] = b.m.Read(bdaLastRow) + 1
	putWord(0x23, b.word(bdaGlyphHeight))
	state[0x25] = colourVGA
	putWord(0x27, b.video.mode.colours)
	state[0x29] = b.video.mode.pages
	state[0x2A] = byte(slices.Index([]uint16{200, 350, 400, 480}, b.video.lines))
	fonts := b.indexed(portSequencer, seqFonts)
	state[0x2B], state[0x2C] = fonts&3|fonts>>2&4, fonts>>2&3|fonts>>3&4
	state[0x2D] = b.stateFlags()
	state[0x31] = memory256K
	for i, v := range state {
		b.m.Write(linear(r.ES, r.DI+uint16(i)), v)
	}
	r.AX = pair(high(r.AX), 0x1B)
	return true
}

func (b *BIOS) stateFlags() byte {
	const allModes, scalesCursor, blinks = 0x01, 0x10, 0x20
	flags := allModes | b.m.Read(bdaVGAFlags)&(vgaGreys|vgaKeepPalette)
	flags = withBits(flags, scalesCursor, b.m.Read(bdaVideoFlags)&videoExactCursor == 0)
	return withBits(flags, blinks, b.attribute(attributeMode)&attributeBlink != 0)
}
