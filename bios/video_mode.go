package bios

// A videoMode is what the BIOS knows of a mode.
type videoMode struct {
	columns, pageSize, glyphHeight uint16
	cgaControl, cgaColours         byte
	lines, colours                 uint16 // no colours means monochrome
	depth                          int    // bits in a pixel; 0 for text
	pages                          byte
}

var videoModes = map[byte]videoMode{
	0x00: {40, 0x800, 16, 0x2C, 0x30, 400, 16, 0, 8},
	0x01: {40, 0x800, 16, 0x28, 0x30, 400, 16, 0, 8},
	0x02: {80, 0x1000, 16, 0x2D, 0x30, 400, 16, 0, 8},
	0x03: {80, 0x1000, 16, 0x29, 0x30, 400, 16, 0, 8},
	0x04: {40, 0x4000, 8, 0x2A, 0x30, 200, 4, 2, 1},
	0x05: {40, 0x4000, 8, 0x2E, 0x30, 200, 4, 2, 1},
	0x06: {80, 0x4000, 8, 0x1E, 0x3F, 200, 2, 1, 1},
	0x07: {80, 0x1000, 16, 0x29, 0x30, 400, 0, 0, 8},
	0x0D: {40, 0x2000, 8, 0x29, 0x30, 200, 16, planar, 8},
	0x0E: {80, 0x4000, 8, 0x29, 0x30, 200, 16, planar, 4},
	0x0F: {80, 0x8000, 14, 0x29, 0x30, 350, 0, planar, 2},
	0x10: {80, 0x8000, 14, 0x29, 0x30, 350, 16, planar, 2},
	0x11: {80, 0xA000, 16, 0x29, 0x30, 480, 2, planar, 1},
	0x12: {80, 0xA000, 16, 0x29, 0x30, 480, 16, planar, 1},
	0x13: {40, 0xFA00, 8, 0x29, 0x30, 200, 256, 8, 1},
}

func (b *BIOS) findMode(number byte) (videoMode, bool) {
	mode, ok := videoModes[number]
	if number >= modeMono && b.config.CGA {
		return mode, false
	}
	return mode, ok
}

// videoState repeats what the data area says, where reading that would add to the cost of every call.
type videoState struct {
	mode  videoMode
	mono  bool
	lines uint16

	// What function 12h has asked of later mode sets.
	textScreen         *textScreen // nil for 400 lines
	keepPalette, greys bool
}

// A textScreen makes a VGA's text modes into those of an older card.
type textScreen struct {
	lines    uint16
	font     romFont
	flags    byte // for bdaVGAFlags
	misc     byte
	vertical [][2]byte // CRT controller registers and their values
}

// textScreens is in the order of function 12h's numbers for them.
var textScreens = [...]*textScreen{
	{200, romFont8, vgaLines200, 0x63, [][2]byte{{crtcRowHeight, 0xC7}}},
	{350, romFont14, 0, 0xA3, [][2]byte{{0x10, 0x83}, {0x11, 0x85}, {0x12, 0x5D}, {0x15, 0x63}, {0x16, 0xBA}}},
	nil,
}

// setModeOption serves the parts of function 12h that bear on later mode sets.
func (b *BIOS) setModeOption(option, al byte) (known bool) {
	flags := b.m.Read(bdaVGAFlags)
	switch v := &b.video; {
	case option == 0x30 && int(al) < len(textScreens):
		flags &^= vgaLines200 | vgaLines400
		if v.textScreen = textScreens[al]; v.textScreen == nil {
			flags |= vgaLines400
		} else {
			flags |= v.textScreen.flags
		}
	case option == 0x31:
		v.keepPalette = al != 0
		flags = withBits(flags, vgaKeepPalette, v.keepPalette)
	case option == 0x33:
		v.greys = al == 0
		flags = withBits(flags, vgaGreys, v.greys)
	default:
		return false
	}
	b.m.Write(bdaVGAFlags, flags)
	return true
}

// setVideoMode takes a mode's number, with bit 7 set to keep the screen's
// contents. Like a real BIOS, it carries on after one that the card lacks.
func (b *BIOS) setVideoMode(request byte) {
	number, keep := request&^videoKeptMemory, request&videoKeptMemory
	if b.config.CGA {
		keep = 0 // that came with the EGA
	}
	mode, known := b.findMode(number)
	if !b.programAdapter(number, keep != 0) || !known {
		b.m.Ignore(0x10, 0x00)
		return
	}
	b.video.mode, b.video.mono, b.video.lines = mode, mode.colours == 0, mode.lines
	b.m.Write(bdaVideoMode, number)
	b.setWord(bdaColumns, mode.columns)
	b.setWord(bdaPageSize, mode.pageSize)
	b.setWord(bdaPageStart, 0)
	for page := range uint32(videoPages) {
		b.setWord(bdaCursors+2*page, 0)
	}
	b.setWord(bdaCursorShape, cgaCursor)
	b.m.Write(bdaPage, 0)
	b.setWord(bdaCRTCPort, b.crtcPort())
	b.m.Write(bdaCGAControl, mode.cgaControl)
	b.m.Write(bdaCGAColours, mode.cgaColours)
	if !b.config.CGA {
		b.finishVGAMode(mode, keep)
	}
}

// programAdapter sets the card's mode, with the colours that function 12h has asked for.
func (b *BIOS) programAdapter(number byte, keepMemory bool) bool {
	var kept [][3]byte
	for i := 0; b.video.keepPalette && i < 256; i++ {
		red, green, blue := b.colour(byte(i))
		kept = append(kept, [3]byte{red, green, blue})
	}
	if !b.m.SetVideoMode(number, keepMemory) {
		return false
	}
	for i, c := range kept {
		b.setColour(byte(i), c[0], c[1], c[2])
	}
	if b.video.greys && !b.video.keepPalette {
		b.makeGrey(0, 256)
	}
	return true
}

func (b *BIOS) finishVGAMode(mode videoMode, keep byte) {
	const monoMode = 0x02
	b.m.Write(bdaLastRow, byte(mode.lines/mode.glyphHeight-1))
	b.setWord(bdaGlyphHeight, mode.glyphHeight)
	b.m.Write(bdaVideoFlags, withBits(b.m.Read(bdaVideoFlags)&videoExactCursor|videoMemory256K|keep, monoMode, b.video.mono))
	font := romFont8
	switch {
	case mode.depth == 0:
	case mode.glyphHeight == uint16(romFont14.height):
		font = romFont14
	case mode.glyphHeight == uint16(romFont16.height):
		font = romFont16
	}
	b.setFontVector(vectorFont, romSegment, font.offset)
	if mode.depth == 0 && !b.video.mono && b.video.textScreen != nil {
		b.useTextScreen(b.video.textScreen)
	}
}

func (b *BIOS) useTextScreen(t *textScreen) {
	const seqClocking, eightDots, attributePan = 1, 0x01, 0x13
	b.m.Out(portMisc, t.misc)
	b.setIndexed(portSequencer, seqClocking, b.indexed(portSequencer, seqClocking)|eightDots)
	b.setAttribute(attributePan, 0)
	for _, r := range t.vertical {
		b.setIndexed(b.crtcPort(), r[0], r[1])
	}
	b.video.lines = t.lines
	b.loadTextFont(&Registers{AX: 0x1110}, linear(romSegment, t.font.offset), t.font.height, 0, 256)
}
