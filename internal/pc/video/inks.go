package video

import "image/color"

// An ink is a pixel's R, G, B and A bytes, little-endian.
type ink uint32

const black ink = 0xFF << 24

func inkOf(c color.RGBA) ink { return ink(c.R) | ink(c.G)<<8 | ink(c.B)<<16 | black }

// mixInks works out the colour of each pixel value, in one half of a blink.
func (c *Card) mixInks(blinkOn bool) {
	c.inksValid, c.inksBlink = true, blinkOn
	inks := c.inks[:16]
	if c.format.layout == layoutBytes {
		inks = c.inks[:]
	}
	for i := range inks {
		switch pixel := byte(i); {
		case c.seq[seqClocking]&seqScreenOff != 0 || c.cgaControl&cgaVideoOn == 0:
			inks[i] = black
		case c.kind == VGA:
			inks[i] = inkOf(c.dac.colour(c.dacIndex(pixel, blinkOn)))
		case c.format.layout == layoutText:
			inks[i] = inkOf(widened(cgaColour(pixel)))
		default:
			inks[i] = inkOf(widened(cgaColour(c.cgaPalette(c.mode)[pixel&3])))
		}
	}
}

// dacIndex passes a pixel through the attribute controller.
func (c *Card) dacIndex(pixel byte, blinkOn bool) byte {
	planes := c.attr[attrPlanes] & 0x0F
	entry := pixel & planes
	if c.format.blink && c.format.layout != layoutText {
		// Graphics use the palette's top half. Plane 3 marks the pixels that
		// blink to the other, or all do if that plane is switched off.
		if entry |= 8; !blinkOn && (pixel|^planes)&8 != 0 {
			entry &^= 8
		}
	}
	low := c.attr[entry]
	switch {
	case c.attrIndex&attrShow == 0:
		return c.attr[attrBorder]
	case c.format.layout == layoutBytes: // each half of the byte goes through the palette
		return c.attr[pixel>>4&planes]<<4 | low&0x0F
	case c.attr[attrMode]&attrSmallPages != 0:
		return c.attr[attrPage]<<4 | low&0x0F
	}
	return c.attr[attrPage]>>2<<6 | low&0x3F
}
