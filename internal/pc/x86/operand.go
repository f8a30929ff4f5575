package x86

// ah is AH's number among the byte registers: AL, CL, DL, BL, AH, CH, DH, BH.
const ah = 4

func (c *CPU) byteRegister(n uint8) byte { return byte(c.Reg[n&3] >> (n & 4 << 1)) }

func (c *CPU) setByteRegister(n uint8, v byte) {
	shift := n & 4 << 1
	c.Reg[n&3] = c.Reg[n&3]&(0xFF00>>shift) | uint16(v)<<shift
}

func (c *CPU) dword(n uint8) uint32 { return uint32(c.Upper[n&7])<<16 | uint32(c.Reg[n&7]) }

func (c *CPU) register(n uint8, w width) uint32 {
	if w == byteWide {
		return uint32(c.byteRegister(n))
	}
	return c.dword(n) & w.mask()
}

func (c *CPU) setRegister(n uint8, v uint32, w width) {
	if w == byteWide {
		c.setByteRegister(n, byte(v))
		return
	}
	c.Reg[n&7] = uint16(v)
	if w == dwordWide {
		c.Upper[n&7] = uint16(v >> 16)
	}
}

// segment and offset give the address of a memory operand.
func (c *Fast) segment(in *instruction) uint16 { return c.Seg[in.seg] }

func (c *Fast) offset(in *instruction) uint32 {
	off := in.disp
	if in.base < noRegister {
		off += c.dword(in.base)
	}
	if in.index < noRegister {
		off += c.dword(in.index) << (in.scale & 3)
	}
	return off & in.addressWidth.mask()
}

// load reads the r/m operand.
func (c *Fast) load(in *instruction) uint32 { return c.loadAs(in, in.width) }

func (c *Fast) loadAs(in *instruction, w width) uint32 {
	if !in.inMemory {
		return c.register(in.rm, w)
	}
	return c.read(c.segment(in), c.ea, w)
}

// store writes the r/m operand.
func (c *Fast) store(in *instruction, v uint32) {
	if !in.inMemory {
		c.setRegister(in.rm, v, in.width)
		return
	}
	c.write(c.segment(in), c.ea, v, in.width)
}

// storeWord writes a segment or the like: a word to memory, and to a register its full width.
func (c *Fast) storeWord(in *instruction, v uint32) {
	if in.inMemory {
		c.write(c.segment(in), c.ea, v, wordWide)
	} else {
		c.store(in, v)
	}
}

// loadPair reads a memory operand and what follows it: an offset and a segment, or two bounds.
func (c *Fast) loadPair(in *instruction, w width) (first, second uint32) {
	return c.load(in), c.read(c.segment(in), c.ea+uint16(in.width), w)
}
