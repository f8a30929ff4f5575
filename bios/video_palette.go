package bios

// Attribute controller registers, after the 16 of the palette.
const (
	attributeMode   = 0x10
	attributeBorder = 0x11
	attributePage   = 0x14

	attributeBlink      = 0x08 // in attributeMode, like the next
	attributeSmallPages = 0x80
	attributeShow       = 0x20 // in the index: the screen is blank until it is set again
	attributeIndexMask  = 0x1F

	statusAfterCRTC = 6
)

// setCGAColours is function 0Bh: BH of 0 sets the background and the brightness
// of the other colours, and any other picks one of the two palettes.
func (b *BIOS) setCGAColours(which, v byte) {
	const background, cyanPalette = 0x1F, 0x20
	colours := b.m.Read(bdaCGAColours)
	if which == 0 {
		colours = colours&^background | v&background
	} else {
		colours = withBits(colours, cyanPalette, v&1 != 0)
	}
	b.m.Write(bdaCGAColours, colours)
	if b.video.mode.depth != planar {
		b.m.Out(portCGAColours, colours)
		return
	}
	// A palette register has brightness in bit 4, where a CGA has it in bit 3.
	if which == 0 {
		b.setAttribute(0, v&7|v&8<<1)
		b.setAttribute(attributeBorder, v&7|v&8<<1)
		return
	}
	for i := byte(1); i <= 3; i++ {
		b.setAttribute(i, colours&0x10|i<<1|v&1)
	}
}

func (b *BIOS) setAttribute(index, v byte) {
	b.m.In(b.crtcPort() + statusAfterCRTC) // the port now expects an index
	b.m.Out(portAttribute, index&attributeIndexMask)
	b.m.Out(portAttribute, v)
	b.m.Out(portAttribute, attributeShow)
}

func (b *BIOS) attribute(index byte) byte {
	b.m.In(b.crtcPort() + statusAfterCRTC)
	b.m.Out(portAttribute, index&attributeIndexMask|attributeShow)
	return b.m.In(portAttributeRead)
}

// paletteFunction is the part of function 10h that reaches the attribute controller.
func (b *BIOS) paletteFunction(r *Registers) (known bool) {
	const cgaBlink = 0x20
	bl, bh := byte(r.BX), high(r.BX)
	switch function := byte(r.AX); function {
	case 0x00:
		b.setAttribute(bl, bh)
	case 0x01:
		b.setAttribute(attributeBorder, bh)
	case 0x02, 0x09:
		b.copyPalette(r, function == 0x02)
	case 0x03:
		b.setAttribute(attributeMode, withBits(b.attribute(attributeMode), attributeBlink, bl&1 != 0))
		b.m.Write(bdaCGAControl, withBits(b.m.Read(bdaCGAControl), cgaBlink, bl&1 != 0))
	case 0x07:
		r.BX = pair(b.attribute(bl), bl)
	case 0x08:
		r.BX = pair(b.attribute(attributeBorder), bl)
	case 0x13, 0x1A:
		b.colourPage(r)
	default:
		return false
	}
	return true
}

// copyPalette moves the 16 palette registers and the border's from or to ES:DX.
func (b *BIOS) copyPalette(r *Registers, load bool) {
	for i := range byte(17) {
		index, addr := i, linear(r.ES, r.DX+uint16(i))
		if i == 16 {
			index = attributeBorder
		}
		if load {
			b.setAttribute(index, b.m.Read(addr))
		} else {
			b.m.Write(addr, b.attribute(index))
		}
	}
}

// colourPage sets or tells how the DAC is divided, in 4 pages or 16, and which shows.
func (b *BIOS) colourPage(r *Registers) {
	mode, shift := b.attribute(attributeMode), 2
	if mode&attributeSmallPages != 0 {
		shift = 0
	}
	switch {
	case byte(r.AX) == 0x1A:
		r.BX = pair(b.attribute(attributePage)&0x0F>>shift, mode>>7)
	case byte(r.BX) == 0:
		b.setAttribute(attributeMode, withBits(mode, attributeSmallPages, high(r.BX) != 0))
	default:
		b.setAttribute(attributePage, high(r.BX)<<shift&0x0F)
	}
}

// dacFunction is the part of function 10h that reaches the DAC.
func (b *BIOS) dacFunction(r *Registers) (known bool) {
	first, count := byte(r.BX), min(r.CX, 256)
	switch byte(r.AX) {
	case 0x10:
		b.setColour(first, high(r.DX), high(r.CX), byte(r.CX))
		if b.video.greys {
			b.makeGrey(first, 1)
		}
	case 0x12:
		b.m.Out(portDACWrite, first)
		for i := range 3 * count {
			b.m.Out(portDAC, b.m.Read(linear(r.ES, r.DX+i)))
		}
		if b.video.greys {
			b.makeGrey(first, count)
		}
	case 0x15:
		red, green, blue := b.colour(first)
		r.DX, r.CX = pair(red, byte(r.DX)), pair(green, blue)
	case 0x17:
		b.m.Out(portDACRead, first)
		for i := range 3 * count {
			b.m.Write(linear(r.ES, r.DX+i), b.m.In(portDAC))
		}
	case 0x18:
		b.m.Out(portDACMask, first)
	case 0x19:
		r.BX = uint16(b.m.In(portDACMask))
	case 0x1B:
		b.makeGrey(first, count)
	default:
		return false
	}
	return true
}

func (b *BIOS) makeGrey(first byte, count uint16) {
	for i := range count {
		red, green, blue := b.colour(first + byte(i))
		grey := byte((30*int(red) + 59*int(green) + 11*int(blue) + 50) / 100)
		b.setColour(first+byte(i), grey, grey, grey)
	}
}

func (b *BIOS) colour(index byte) (red, green, blue byte) {
	b.m.Out(portDACRead, index)
	return b.m.In(portDAC), b.m.In(portDAC), b.m.In(portDAC)
}

func (b *BIOS) setColour(index, red, green, blue byte) {
	b.m.Out(portDACWrite, index)
	b.m.Out(portDAC, red)
	b.m.Out(portDAC, green)
	b.m.Out(portDAC, blue)
}
