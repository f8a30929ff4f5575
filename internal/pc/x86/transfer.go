package x86

func (c *Fast) moveToRM(in *instruction)       { c.store(in, c.register(in.reg, in.width)) }
func (c *Fast) moveToRegister(in *instruction) { c.setRegister(in.reg, c.load(in), in.width) }
func (c *Fast) moveImmediate(in *instruction)  { c.store(in, in.imm) }
func (c *Fast) loadOffset(in *instruction)     { c.setRegister(in.reg, c.offset(in), in.width) }

func (c *Fast) moveFromSegment(in *instruction) { c.storeWord(in, uint32(c.Seg[in.reg])) }
func (c *Fast) moveToSegment(in *instruction)   { c.setSegment(in.reg, c.loadAs(in, wordWide)) }

func (c *Fast) setSegment(n uint8, v uint32) {
	c.Seg[n] = uint16(v)
	if n == SS {
		c.shadow = afterSSLoad
		c.attend()
	}
}

// narrowWidth is the width of the source of MOVZX and MOVSX.
func (in *instruction) narrowWidth() width { return width(1 + in.opcode&1) }

// moveExtended is MOVZX and MOVSX.
func (c *Fast) moveExtended(in *instruction) {
	v := c.loadAs(in, in.narrowWidth())
	if in.opcode&8 != 0 {
		v = uint32(in.narrowWidth().signed(v))
	}
	c.setRegister(in.reg, v, in.width)
}

func (c *Fast) exchange(in *instruction) {
	v := c.load(in)
	c.moveToRM(in)
	c.setRegister(in.reg, v, in.width)
}

// pointerSegment returns the register that LES, LDS, LSS, LFS or LGS loads.
func (in *instruction) pointerSegment() uint8 {
	if in.opcode >= twoBytes {
		return uint8(in.opcode & 7)
	}
	return uint8(in.opcode&1) * DS
}

func (c *Fast) loadPointer(in *instruction) {
	off, seg := c.loadPair(in, wordWide)
	c.setRegister(in.reg, off, in.width)
	c.Seg[in.pointerSegment()] = uint16(seg)
}

// translate is XLAT.
func (c *Fast) translate(in *instruction) {
	off := (c.dword(BX) + c.register(AX, byteWide)) & in.addressWidth.mask()
	if !c.overruns(in, in.seg, off, 1) {
		c.setRegister(AX, c.read(c.segment(in), uint16(off), byteWide), byteWide)
	}
}

// port returns the port of an IN or OUT.
func (c *Fast) port(in *instruction) uint16 {
	if in.opcode&8 != 0 {
		return c.Reg[DX]
	}
	return uint16(in.imm)
}

func (c *Fast) input(in *instruction)  { c.setRegister(AX, c.readPort(in, c.port(in)), in.width) }
func (c *Fast) output(in *instruction) { c.writePort(in, c.port(in), c.dword(AX)) }

func (c *Fast) flagsToAH(*instruction)   { c.setByteRegister(ah, byte(c.Flags())) }
func (c *Fast) flagsFromAH(*instruction) { c.SetFlags(c.Flags()&0xFF00 | c.Reg[AX]>>8) }
