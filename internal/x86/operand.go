package x86

// ah is AH's number among the byte registers: AL, CL, DL, BL, AH, CH, DH, BH.
const ah = 4

func (c *CPU) byteRegister(n uint8) byte { return byte(c.Reg[n&3] >> (n & 4 << 1)) }

func (c *CPU) setByteRegister(n uint8, v byte) {
	shift := n & 4 << 1
	c.Reg[n&3] = c.Reg[n&3]&^(0xFF<<shift) | uint16(v)<<shift
}

func (c *CPU) register(n uint8, w width) uint16 {
	if w == wordWide {
		return c.Reg[n&7]
	}
	return uint16(c.byteRegister(n))
}

func (c *CPU) setRegister(n uint8, v uint16, w width) {
	if w == wordWide {
		c.Reg[n&7] = v
	} else {
		c.setByteRegister(n, byte(v))
	}
}

// segment and offset give the address of a memory operand.
func (c *CPU) segment(in *instruction) uint16 { return c.Seg[in.seg&3] }

func (c *CPU) offset(in *instruction) uint16 {
	return c.Reg[in.base&7]&in.baseMask + c.Reg[in.index&7]&in.indexMask + in.disp
}

// load reads the r/m operand.
func (c *CPU) load(in *instruction) uint16 {
	if !in.inMemory {
		return c.register(in.rm, in.width)
	}
	return c.read(c.segment(in), c.offset(in), in.width)
}

// store writes the r/m operand.
func (c *CPU) store(in *instruction, v uint16) {
	if !in.inMemory {
		c.setRegister(in.rm, v, in.width)
		return
	}
	c.write(c.segment(in), c.offset(in), v, in.width)
}

// loadPair reads two words from a memory operand: an offset and a segment, or two bounds.
func (c *CPU) loadPair(in *instruction) (first, second uint16) {
	seg, off := c.segment(in), c.offset(in)
	return c.readWord(seg, off), c.readWord(seg, off+2)
}
