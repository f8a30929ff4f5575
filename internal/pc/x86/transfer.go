package x86

func (c *Fast) moveToRM(in *instruction)        { c.store(in, c.register(in.reg, in.width)) }
func (c *Fast) moveToRegister(in *instruction)  { c.setRegister(in.reg, c.load(in), in.width) }
func (c *Fast) moveImmediate(in *instruction)   { c.store(in, in.imm) }
func (c *Fast) moveFromSegment(in *instruction) { c.store(in, c.Seg[in.reg&3]) }
func (c *Fast) moveToSegment(in *instruction)   { c.setSegment(in.reg&3, c.load(in)) }
func (c *Fast) loadOffset(in *instruction)      { c.Reg[in.reg&7] = c.offset(in) }

func (c *Fast) setSegment(n uint8, v uint16) {
	c.Seg[n] = v
	if n == SS {
		c.shadow = afterSSLoad
		c.attend()
	}
}

func (c *Fast) exchange(in *instruction) {
	v := c.load(in)
	c.moveToRM(in)
	c.setRegister(in.reg, v, in.width)
}

// loadPointer is LES and LDS.
func (c *Fast) loadPointer(in *instruction) {
	seg := ES
	if in.opcode&1 != 0 {
		seg = DS
	}
	c.Reg[in.reg], c.Seg[seg] = c.loadPair(in)
}

// translate is XLAT.
func (c *Fast) translate(in *instruction) {
	c.setByteRegister(AX, c.readByte(c.segment(in), c.Reg[BX]+c.Reg[AX]&0xFF))
}

// port returns the port of an IN or OUT.
func (c *Fast) port(in *instruction) uint16 {
	if in.opcode&8 != 0 {
		return c.Reg[DX]
	}
	return in.imm
}

func (c *Fast) input(in *instruction)  { c.setRegister(AX, c.readPort(in, c.port(in)), in.width) }
func (c *Fast) output(in *instruction) { c.writePort(in, c.port(in), c.Reg[AX]) }

func (c *Fast) flagsToAH(*instruction)   { c.setByteRegister(ah, byte(c.Flags())) }
func (c *Fast) flagsFromAH(*instruction) { c.SetFlags(c.Flags()&0xFF00 | c.Reg[AX]>>8) }
