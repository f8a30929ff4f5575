package x86

// ah is AH's number among the byte registers: AL, CL, DL, BL, AH, CH, DH, BH.
const ah = 4

// half returns byte register n, given the word register that holds it.
func half(word uint16, n uint8) byte { return byte(word >> (n & 4 << 1)) }

// withHalf returns that word register with byte register n set to v.
func withHalf(word uint16, n uint8, v byte) uint16 {
	if n < ah {
		return word&0xFF00 | uint16(v)
	}
	return word&0xFF | uint16(v)<<8
}

func (c *CPU) byteRegister(n uint8) byte       { return half(c.Reg[n&3], n) }
func (c *CPU) setByteRegister(n uint8, v byte) { c.Reg[n&3] = withHalf(c.Reg[n&3], n, v) }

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
func (c *Fast) segment(in *instruction) uint16 { return c.Seg[in.seg&3] }

func (c *Fast) offset(in *instruction) uint16 {
	off := in.disp
	if in.base < noRegister {
		off += c.Reg[in.base]
	}
	if in.index < noRegister {
		off += c.Reg[in.index]
	}
	return off
}

// load reads the r/m operand.
func (c *Fast) load(in *instruction) uint16 {
	if !in.inMemory {
		return c.register(in.rm, in.width)
	}
	return c.read(c.segment(in), c.offset(in), in.width)
}

// store writes the r/m operand.
func (c *Fast) store(in *instruction, v uint16) {
	if !in.inMemory {
		c.setRegister(in.rm, v, in.width)
		return
	}
	c.write(c.segment(in), c.offset(in), v, in.width)
}

// loadPair reads two words from a memory operand: an offset and a segment, or two bounds.
func (c *Fast) loadPair(in *instruction) (first, second uint16) {
	seg, off := c.segment(in), c.offset(in)
	return c.readWord(seg, off), c.readWord(seg, off+2)
}
