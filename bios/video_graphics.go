package bios

// locate returns the byte that holds a pixel, and the pixel's lowest bit in it.
func (s screen) locate(x, y int) (addr uint32, shift int) {
	bit := x * s.depth
	return s.address(bit/8, y), 8 - s.depth - bit%8
}

func (s screen) colourMask() byte { return byte(1<<s.depth - 1) }

func (s screen) xors(colour byte) bool { return s.depth < 8 && colour&xorColour != 0 }

func (s screen) pixel(x, y int) byte {
	switch s.depth {
	case 0:
		return 0
	case planar:
		return s.planarPixel(x, y)
	}
	addr, shift := s.locate(x, y)
	return s.b.m.Read(addr) >> shift & s.colourMask()
}

func (s screen) setPixel(x, y int, colour byte) {
	switch s.depth {
	case 0:
		return
	case planar:
		s.setPlanarPixel(x, y, colour)
		return
	}
	addr, shift := s.locate(x, y)
	old := s.b.m.Read(addr)
	if !s.xors(colour) {
		old &^= s.colourMask() << shift
	}
	s.b.m.Write(addr, old^colour&s.colourMask()<<shift)
}

// glyphAddress finds a character in the fonts that the vectors point to. In the
// CGA's modes the upper 128 have a vector of their own.
func (s screen) glyphAddress(char byte) uint32 {
	vector := uint32(vectorFont)
	if s.depth < planar && char >= 0x80 {
		vector, char = vectorUpperFont, char-0x80
	}
	return linear(s.b.word(4*vector+2), s.b.word(4*vector)+uint16(int(char)*s.height))
}

func (s screen) drawGlyph(p place, char, colour byte) {
	if s.depth == planar {
		s.drawPlanarGlyph(p, char, colour)
		return
	}
	ink := colour & s.colourMask()
	if s.depth == 1 {
		ink = 1 // IBM's BIOS draws white on black whatever the colour
	}
	glyph := s.glyphAddress(char)
	for y := range s.height {
		dots := s.b.m.Read(glyph + uint32(y))
		for x := range s.depth {
			var v byte
			for range 8 / s.depth {
				v, dots = v<<s.depth|dots>>7*ink, dots<<1
			}
			addr := s.address(p.column*s.depth+x, p.row*s.height+y)
			if s.xors(colour) {
				v ^= s.b.m.Read(addr)
			}
			s.b.m.Write(addr, v)
		}
	}
}

// litDots returns which of a character's eight pixels on a line are not colour 0.
func (s screen) litDots(column, y int) (dots byte) {
	if s.depth == planar {
		return s.planarDots(column, y)
	}
	for x := range 8 {
		dots = dots<<1 | min(s.pixel(8*column+x, y), 1)
	}
	return dots
}

// matchGlyph returns the first character whose shape is in a cell, or 0. An
// empty cell therefore reads as 0, not as a space.
func (s screen) matchGlyph(p place) byte {
	var shape [maxGlyphHeight]byte
	for y := range s.height {
		shape[y] = s.litDots(p.column, p.row*s.height+y)
	}
	for char := range 256 {
		glyph, y := s.glyphAddress(byte(char)), 0
		for y < s.height && s.b.m.Read(glyph+uint32(y)) == shape[y] {
			y++
		}
		if y == s.height {
			return byte(char)
		}
	}
	return 0
}
