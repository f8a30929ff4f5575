package video

import "image/color"

// A dac turns a pixel's number into three six-bit levels.
type dac struct {
	levels  [256 * 3]byte
	mask    byte // ANDed with each pixel first
	reading bool // the index was last set through 3C7h

	readIndex, writeIndex byte
	part                  int     // 0 red, 1 green, 2 blue
	pending               [3]byte // a colour changes only once its blue is written
}

func (d *dac) write(v byte) {
	d.pending[d.part] = v & 0x3F
	if d.part++; d.part == 3 {
		entry := d.levels[3*int(d.writeIndex):][:3]
		entry[0], entry[1], entry[2] = d.pending[0], d.pending[1], v&0x3F
		d.part = 0
		d.writeIndex++
	}
}

func (d *dac) read() byte {
	v := d.levels[3*int(d.readIndex)+d.part]
	if d.part++; d.part == 3 {
		d.part = 0
		d.readIndex++
	}
	return v
}

func (d *dac) colour(pixel byte) color.RGBA {
	return widened([3]byte(d.levels[3*int(pixel&d.mask):]))
}

func widened(c [3]byte) color.RGBA {
	return color.RGBA{R: widen(c[0]), G: widen(c[1]), B: widen(c[2]), A: 0xFF}
}

func widen(level byte) byte { return level<<2 | level>>4 }

// DefaultPalette returns the 256 colours that mode 13h starts with, each a
// [color.RGBA]. The DAC's six-bit levels are the top six bits of each channel.
//
// Entries 0 to 15 are the CGA's colours and 16 to 31 are greys. From 32 come
// nine rings of 24 hues (blue, red, green and back to blue): bright, dim and
// dark, each at three saturations. The last eight are black.
func DefaultPalette() color.Palette {
	d := dacFor(Mode13h)
	p := make(color.Palette, 256)
	for i := range p {
		p[i] = d.colour(byte(i))
	}
	return p
}

// dacFor returns the DAC as a BIOS loads it for a mode.
func dacFor(m Mode) dac {
	d := dac{mask: 0xFF}
	add := func(c [3]byte) {
		for _, level := range c {
			d.write(level)
		}
	}
	switch m {
	default:
		for i := range byte(64) {
			add(egaColour(i))
		}
	case Mode04h, Mode05h, Mode06h, Mode0Dh, Mode0Eh:
		for i := range byte(64) {
			add(cgaColour(i&7 | i>>1&8))
		}
	case Mode07h, Mode0Fh:
		for i := range 64 {
			grey := [...]byte{0, 42, 0, 63}[i>>3&3]
			add([3]byte{grey, grey, grey})
		}
	case Mode13h:
		for i := range byte(16) {
			add(cgaColour(i))
		}
		for _, grey := range greys {
			add([3]byte{grey, grey, grey})
		}
		for _, ramp := range hueRamps {
			for hue := range 24 {
				add([3]byte{ramp[hueLevel(hue)], ramp[hueLevel(hue+16)], ramp[hueLevel(hue+8)]})
			}
		}
	}
	d.writeIndex = 0
	return d
}

var greys = [16]byte{0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63}

// hueRamps are the five levels that a channel takes in each ring of hues.
var hueRamps = [9][5]byte{
	{0, 16, 31, 47, 63}, {31, 39, 47, 55, 63}, {45, 49, 54, 58, 63},
	{0, 7, 14, 21, 28}, {14, 17, 21, 24, 28}, {20, 22, 24, 26, 28},
	{0, 4, 8, 12, 16}, {8, 10, 12, 14, 16}, {11, 12, 13, 15, 16},
}

// hueLevel returns red's place on its ramp: it rises for 4 hues, holds for 8,
// falls for 4 and rests for 8. Green and blue follow, a third of a ring apart.
func hueLevel(hue int) int {
	hue %= 24
	return max(0, min(hue, 4, 16-hue))
}

// egaColour reads six bits as rgbRGB: a capital is worth two thirds, a small letter one.
func egaColour(bits byte) [3]byte {
	level := func(bit int) byte { return bits>>bit&1*42 + bits>>(bit+3)&1*21 }
	return [3]byte{level(2), level(1), level(0)}
}

// egaBits returns the rgbRGB form of a CGA colour, IRGB.
func egaBits(irgb byte) byte {
	if irgb == 6 {
		return 0x14 // IBM's monitor turned dark yellow into brown
	}
	return irgb&7 | irgb>>3*0x38
}

// cgaBits returns the form that a CGA colour has in the 200-line modes, where bit 4 is brightness.
func cgaBits(irgb byte) byte { return irgb&7 | irgb&8<<1 }

func cgaColour(irgb byte) [3]byte { return egaColour(egaBits(irgb)) }
