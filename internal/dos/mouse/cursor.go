package mouse

import "github.com/retro/retro/bios"

// arrow is the usual graphics cursor: white, with a black edge.
var arrow = [2][16]uint16{
	{0x3FFF, 0x1FFF, 0x0FFF, 0x07FF, 0x03FF, 0x01FF, 0x00FF, 0x007F, 0x003F, 0x001F, 0x01FF, 0x10FF, 0x30FF, 0xF87F, 0xF87F, 0xFC7F},
	{0x0000, 0x4000, 0x6000, 0x7000, 0x7800, 0x7C00, 0x7E00, 0x7F00, 0x7F80, 0x7C00, 0x6C00, 0x4600, 0x0600, 0x0300, 0x0300, 0x0000},
}

// A cursor is what has been drawn in video memory, and what it covers.
type cursor struct {
	look
	under [16 * 16]byte
}

// A look is all that decides the drawing. Its zero value draws nothing.
type look struct {
	shown    bool
	at       point // the top left pixel, or the cell
	page     uint32
	shape    [2][16]uint16
	hardware bool
}

func (d *Driver) look(pc bios.Machine) look {
	s, a := d.screen, d.Avoid
	// The margin is the cursor's own size.
	near := func(at, least, most, grain int16) bool {
		margin := 16 * int(grain)
		if s.depth == 0 {
			margin = int(grain)
		}
		return int(at)+margin >= int(least) && int(at)-margin <= int(most)
	}
	if d.Hidden > 0 || a.Set && near(d.At.X, a.Min.X, a.Max.X, s.grain.X) && near(d.At.Y, a.Min.Y, a.Max.Y, s.grain.Y) {
		return look{}
	}
	at := point{d.At.X / s.grain.X, d.At.Y / s.grain.Y}
	if s.depth == 0 {
		masks := [2][16]uint16{{d.TextMasks[0]}, {d.TextMasks[1]}}
		return look{true, at, uint32(word(pc, bdaPageStart)), masks, d.HardwareCursor}
	}
	hot := d.HotSpot
	if s.depth == 2 {
		hot.X /= 2
	}
	return look{true, point{at.X - hot.X, at.Y - hot.Y}, uint32(d.Page * word(pc, bdaPageSize)), d.Shape, false}
}

func (d *Driver) redraw(pc bios.Machine) {
	l := d.look(pc)
	if l == d.cursor.look {
		return
	}
	d.erase(pc)
	if d.cursor.look = l; l.hardware {
		d.placeHardwareCursor(pc)
	}
	d.eachByte(pc, func(under *byte, addr uint32, and, xor byte) {
		*under = pc.Read(addr)
		pc.Write(addr, *under&and^xor)
	})
}

func (d *Driver) erase(pc bios.Machine) {
	d.eachByte(pc, func(under *byte, addr uint32, _, _ byte) { pc.Write(addr, *under) })
	d.cursor = cursor{}
}

func (d *Driver) placeHardwareCursor(pc bios.Machine) {
	l, port := d.cursor.look, word(pc, bdaCRTC)
	cell := (int(l.page)+int(l.at.Y)*d.screen.rowBytes)/2 + int(l.at.X)
	for _, r := range [][2]byte{{0x0A, byte(l.shape[0][0])}, {0x0B, byte(l.shape[1][0])}, {0x0E, byte(cell >> 8)}, {0x0F, byte(cell)}} {
		pc.Out(port, r[0])
		pc.Out(port+1, r[1])
	}
}

// eachByte visits the bytes on the screen that the cursor touches, with its masks for each.
func (d *Driver) eachByte(pc bios.Machine, visit func(under *byte, addr uint32, and, xor byte)) {
	s, l, visited := d.screen, d.cursor.look, 0
	if !l.shown || l.hardware {
		return
	}
	touch := func(x, y int, and, xor byte) {
		if x < 0 || x >= s.rowBytes || y < 0 || y >= int(s.size.Y/s.grain.Y) {
			return
		}
		offset := y * s.rowBytes
		if s.interlaced {
			offset = y/2*s.rowBytes + y%2*0x2000
		}
		visit(&d.cursor.under[visited], s.base+(l.page+uint32(offset+x))&0xFFFF, and, xor)
		visited++
	}
	s.eachPlane(pc, func() {
		x, y := int(l.at.X), int(l.at.Y)
		if s.depth == 0 {
			touch(2*x, y, byte(l.shape[0][0]), byte(l.shape[1][0]))
			touch(2*x+1, y, byte(l.shape[0][0]>>8), byte(l.shape[1][0]>>8))
			return
		}
		for row := range 16 {
			and, xor := l.shape[0][row], l.shape[1][row]
			if s.depth == 8 { // each bit is a pixel, and white is colour 15
				for i := range 16 {
					touch(x+i, y+row, -byte(and>>(15-i)&1), 15*byte(xor>>(15-i)&1))
				}
				continue
			}
			// Otherwise a row is 16 bits of memory, which lie in three bytes.
			bit := x * s.depth
			for i := range 3 {
				shift := 16 - 8*i + bit&7
				touch(bit>>3+i, y+row, ^byte(uint32(^and)<<8>>shift), byte(uint32(xor)<<8>>shift))
			}
		}
	})
}
