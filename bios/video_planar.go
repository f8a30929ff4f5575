package bios

// Sequencer and graphics controller registers.
const (
	seqPlanes = 2
	seqFonts  = 3
	seqMemory = 4

	gcSetReset       = 0
	gcEnableSetReset = 1
	gcColour         = 2
	gcFunction       = 3
	gcReadPlane      = 4
	gcMode           = 5
	gcMisc           = 6
	gcCare           = 7
	gcBitMask        = 8

	gcXOR          = 0x18 // in gcFunction
	gcWriteLatches = 0x01 // in gcMode, like the next two
	gcWriteColour  = 0x02
	gcReadCompare  = 0x08
)

// logic is how the graphics controller is to treat writes in a planar mode.
type logic struct {
	mode, function byte
	zeroed         byte // the planes that are given 0 in place of the CPU's byte
	kept           byte // the pixels of a byte that are left as they were read
}

// plainLogic is what a mode set leaves, and what programs expect after any call.
var plainLogic logic

func (b *BIOS) setLogic(l logic) {
	b.setIndexed(portSequencer, seqPlanes, 0x0F)
	b.setIndexed(portGraphics, gcSetReset, 0)
	b.setIndexed(portGraphics, gcEnableSetReset, l.zeroed)
	b.setIndexed(portGraphics, gcFunction, l.function)
	b.setIndexed(portGraphics, gcMode, l.mode)
	b.setIndexed(portGraphics, gcBitMask, ^l.kept)
}

// scrollLogic makes a write copy all four planes from the last read, or else paint a colour.
func scrollLogic(copies bool) logic {
	if copies {
		return logic{mode: gcWriteLatches}
	}
	return logic{mode: gcWriteColour}
}

func (s screen) function(colour byte) byte { return withBits(0, gcXOR, s.xors(colour)) }

func (s screen) planarPixel(x, y int) (colour byte) {
	s.b.setIndexed(portGraphics, gcMode, plainLogic.mode)
	for plane := 3; plane >= 0; plane-- {
		s.b.setIndexed(portGraphics, gcReadPlane, byte(plane))
		colour = colour<<1 | s.b.m.Read(s.address(x/8, y))>>(7-x%8)&1
	}
	return colour
}

func (s screen) setPlanarPixel(x, y int, colour byte) {
	s.b.setLogic(logic{mode: gcWriteColour, function: s.function(colour), kept: ^byte(0x80 >> (x % 8))})
	s.b.m.Read(s.address(x/8, y))
	s.b.m.Write(s.address(x/8, y), colour)
	s.b.setLogic(plainLogic)
}

func (s screen) drawPlanarGlyph(p place, char, colour byte) {
	s.b.setLogic(logic{function: s.function(colour), zeroed: ^colour & 0x0F})
	glyph := s.glyphAddress(char)
	for y := range s.height {
		dots, addr := s.b.m.Read(glyph+uint32(y)), s.address(p.column, p.row*s.height+y)
		if s.xors(colour) {
			s.b.m.Read(addr)
		}
		s.b.m.Write(addr, dots)
	}
	s.b.setLogic(plainLogic)
}

func (s screen) planarDots(column, y int) byte {
	s.b.setIndexed(portGraphics, gcColour, 0)
	s.b.setIndexed(portGraphics, gcCare, 0x0F)
	s.b.setIndexed(portGraphics, gcMode, gcReadCompare)
	dark := s.b.m.Read(s.address(column, y))
	s.b.setIndexed(portGraphics, gcMode, plainLogic.mode)
	return ^dark
}
