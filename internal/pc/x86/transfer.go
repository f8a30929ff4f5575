package x86

func (c *CPU) moveToRM(in *instruction)        { c.store(in, c.register(in.reg, in.width)) }
func (c *CPU) moveToRegister(in *instruction)  { c.setRegister(in.reg, c.load(in), in.width) }
func (c *CPU) moveImmediate(in *instruction)   { c.store(in, in.imm) }
func (c *CPU) moveFromSegment(in *instruction) { c.store(in, c.Seg[in.reg&3]) }
func (c *CPU) moveToSegment(in *instruction)   { c.setSegment(in.reg&3, c.load(in)) }
func (c *CPU) loadOffset(in *instruction)      { c.Reg[in.reg&7] = c.offset(in) }

func (c *CPU) setSegment(n uint8, v uint16) {
	c.Seg[n] = v
	if n == SS {
		c.shadow = afterSSLoad
		c.attend()
	}
}

func (c *CPU) exchange(in *instruction) {
	v := c.load(in)
	c.moveToRM(in)
	c.setRegister(in.reg, v, in.width)
}

// loadPointer is LES and LDS.
func (c *CPU) loadPointer(in *instruction) {
	seg := ES
	if in.opcode&1 != 0 {
		seg = DS
	}
	c.Reg[in.reg], c.Seg[seg] = c.loadPair(in)
}

// translate is XLAT.
func (c *CPU) translate(in *instruction) {
	c.setByteRegister(AX, c.readByte(c.segment(in), c.Reg[BX]+c.Reg[AX]&0xFF))
}

// port returns the port of an IN or OUT.
func (c *CPU) port(in *instruction) uint16 {
	if in.opcode&8 != 0 {
		return c.Reg[DX]
	}
	return in.imm
}

func (c *CPU) input(in *instruction)  { c.setRegister(AX, c.readPort(in, c.port(in)), in.width) }
func (c *CPU) output(in *instruction) { c.writePort(in, c.port(in), c.Reg[AX]) }

func (c *CPU) flagsToAH(*instruction)   { c.setByteRegister(ah, byte(c.Flags())) }
func (c *CPU) flagsFromAH(*instruction) { c.SetFlags(c.Flags()&0xFF00 | c.Reg[AX]>>8) }
