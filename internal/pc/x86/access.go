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
		if addr >= c.device && addr < c.romFrom {
			if i == 0 || addr&c.cardMask == 0 {
				c.Elapsed += c.timing.Card.Read
			}
			if at := uint(addr - c.window.Base); at < uint(len(c.window.Bytes)) {
				b = c.window.Bytes[at]
			} else {
				b = c.bus.Read(addr)
				c.heedBus()
			}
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
			if at := uint(addr - c.window.Base); at < uint(len(c.window.Bytes)) && c.Elapsed < c.window.Until {
				c.window.Bytes[at] = b
			} else {
				c.bus.Write(addr, b)
				c.heedBus()
			}
			if i == 0 || addr&c.cardMask == 0 {
				c.Elapsed += c.timing.Card.Write
			}
		}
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
