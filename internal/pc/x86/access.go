package x86

// read and write wrap as the 8086 does: the byte after offset FFFFh is at offset 0.
// They charge for what the instruction's own cost leaves out: a split access, and the video card.
func (c *Fast) read(seg, off uint16, w width) uint32 {
	c.Elapsed += c.split(off, w)
	if addr, ok := c.readableDword(seg, off); ok {
		return c.dwordAt(addr) & w.mask()
	}
	return c.readSlowly(seg, off, w)
}

func (c *Fast) readSlowly(seg, off uint16, w width) (v uint32) {
	for i := range uint16(w) {
		addr := unwrapped(seg, off+i) & c.lines
		b := c.ram[addr]
		if c.isDevice(addr) {
			if i == 0 || addr&c.cardMask == 0 {
				c.Elapsed += c.timing.Card.Read
			}
			b = c.readDevice(addr)
		}
		v |= uint32(b) << (8 * i)
	}
	return v
}

func (c *Fast) write(seg, off uint16, v uint32, w width) {
	c.Elapsed += c.split(off, w)
	if addr, ok := c.writableDword(seg, off); ok && !c.journal.open {
		switch w {
		case byteWide:
			c.ram[addr] = byte(v)
		case wordWide:
			c.setWordAt(addr, uint16(v))
		default:
			c.setDwordAt(addr, v)
		}
		return
	}
	for i := range uint16(w) {
		addr, b := unwrapped(seg, off+i)&c.lines, byte(v>>(8*i))
		if addr < c.device {
			if c.marks[addr]&markFetched != 0 {
				c.evict(addr)
			}
			c.Poke(addr, b)
		} else if addr < c.romFrom {
			c.writeDevice(addr, b)
			if i == 0 || addr&c.cardMask == 0 {
				c.Elapsed += c.timing.Card.Write
			}
		}
	}
}

// readDevice and writeDevice go through the window if they can, and charge nothing.
func (c *Fast) readDevice(addr uint32) byte {
	w := &c.window
	if at := uint(addr - w.Base); at < uint(len(w.Bytes)) {
		return w.Bytes[at]
	} else if c.hasPlanes() {
		return w.Planes.Read(addr)
	}
	v := c.bus.Read(addr)
	c.heedBus()
	return v
}

func (c *Fast) writeDevice(addr uint32, v byte) {
	w := &c.window
	switch at := uint(addr - w.Base); {
	case c.hasPlanes():
		w.Planes.Store(addr, v)
	case at < uint(len(w.Bytes)) && c.Elapsed < w.Until:
		w.Bytes[at] = v
	default:
		c.bus.Write(addr, v)
		c.heedBus()
	}
}

// push and pop use SP alone, whatever the operand's width: a real-mode stack has 16-bit addresses.
func (c *Fast) push(v uint32, w width) {
	c.Reg[SP] -= uint16(w)
	c.write(c.Seg[SS], c.Reg[SP], v, w)
}

func (c *Fast) pop(w width) uint32 {
	c.Reg[SP] += uint16(w)
	return c.read(c.Seg[SS], c.Reg[SP]-uint16(w), w)
}

func (c *Fast) reachPort(in *instruction) {
	c.last = in.at
	c.unmap()
}

// readPort and writePort move a byte at a time, from port up.
func (c *Fast) readPort(in *instruction, port uint16) (v uint32) {
	c.reachPort(in)
	for i := range uint16(in.width) {
		v |= uint32(c.bus.In(port+i)) << (8 * i & 31)
	}
	c.heedBus()
	return v
}

func (c *Fast) writePort(in *instruction, port uint16, v uint32) {
	c.reachPort(in)
	for i := range uint16(in.width) {
		c.bus.Out(port+i, byte(v>>(8*i&31)))
	}
	c.heedBus()
}
