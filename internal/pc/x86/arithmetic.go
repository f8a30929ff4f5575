package x86

// The eight operations of opcodes 00-3D and 80-83.
const (
	opADD = iota
	opOR
	opADC
	opSBB
	opAND
	opSUB
	opXOR
	opCMP
)

func (in *instruction) operation() uint8 {
	if in.opcode < 0x80 {
		return in.opcode >> 3
	}
	return in.reg
}

// combine returns x op y, and sets the flags.
func (f *flags) combine(op uint8, x, y uint16, w width) uint16 {
	a, b := uint32(x), uint32(y)
	switch op {
	case opADD:
		return f.summed(a, b, a+b, w)
	case opOR:
		return f.masked(a|b, w)
	case opADC:
		return f.summed(a, b, a+b+f.carry(), w)
	case opSBB:
		return f.summed(a, b, a-b-f.carry(), w)
	case opAND:
		return f.masked(a&b, w)
	case opXOR:
		return f.masked(a^b, w)
	default:
		return f.summed(a, b, a-b, w)
	}
}

func (c *Fast) combineRM(in *instruction, v uint16) {
	op := in.operation()
	if r := c.combine(op, c.load(in), v, in.width); op != opCMP {
		c.store(in, r)
	}
}

func (c *Fast) combineIntoRM(in *instruction)    { c.combineRM(in, c.register(in.reg, in.width)) }
func (c *Fast) combineImmediate(in *instruction) { c.combineRM(in, in.imm) }

func (c *Fast) combineIntoRegister(in *instruction) {
	op := in.operation()
	if r := c.combine(op, c.register(in.reg, in.width), c.load(in), in.width); op != opCMP {
		c.setRegister(in.reg, r, in.width)
	}
}

func (c *Fast) testRegister(in *instruction) {
	c.masked(uint32(c.load(in)&c.register(in.reg, in.width)), in.width)
}

func (c *Fast) testImmediate(in *instruction) { c.masked(uint32(c.load(in)&in.imm), in.width) }

func (c *Fast) increment(in *instruction) {
	v := uint32(c.load(in))
	c.store(in, c.counted(v, v+1, in.width))
}

func (c *Fast) decrement(in *instruction) {
	v := uint32(c.load(in))
	c.store(in, c.counted(v, v-1, in.width))
}

func (c *Fast) invert(in *instruction) { c.store(in, ^c.load(in)) }
func (c *Fast) negate(in *instruction) { c.store(in, c.combine(opSUB, 0, c.load(in), in.width)) }

func (c *Fast) extendByte(*instruction) { c.Reg[AX] = uint16(int8(c.Reg[AX])) }
func (c *Fast) extendWord(*instruction) { c.Reg[DX] = uint16(int16(c.Reg[AX]) >> 15) }

// spreadCarry is SALC, which is undocumented but on every model.
func (c *Fast) spreadCarry(*instruction) { c.setByteRegister(AX, -byte(c.carry())) }

// double returns AX, or DX:AX for words.
func (c *Fast) double(w width) uint32 {
	if w == wordWide {
		return uint32(c.Reg[DX])<<16 | uint32(c.Reg[AX])
	}
	return uint32(c.Reg[AX])
}

// setDouble sets AH and AL, or DX and AX for words.
func (c *Fast) setDouble(high, low uint32, w width) {
	if w == wordWide {
		c.Reg[DX], c.Reg[AX] = uint16(high), uint16(low)
	} else {
		c.Reg[AX] = uint16(high<<8 | low&0xFF)
	}
}

func (c *Fast) multiply(in *instruction) {
	w := in.width
	product := uint32(c.register(AX, w)) * uint32(c.load(in))
	high := product >> w.bits()
	c.setDouble(high, product, w)
	// ZF is undefined, but programs take one left set by MUL for a NEC V20.
	c.setResult(high, w)
	c.setCarryOverflow(bit(high != 0), bit(high != 0))
}

func (c *Fast) signedProduct(a, b uint16, w width) uint32 {
	product := w.signed(uint32(a)) * w.signed(uint32(b))
	spilt := bit(product != w.signed(uint32(product)))
	c.setCarryOverflow(spilt, spilt)
	return uint32(product)
}

func (c *Fast) multiplySigned(in *instruction) {
	product := c.signedProduct(c.register(AX, in.width), c.load(in), in.width)
	c.setDouble(product>>in.width.bits(), product, in.width)
}

func (c *Fast) multiplyImmediate(in *instruction) {
	c.Reg[in.reg] = uint16(c.signedProduct(c.load(in), in.imm, wordWide))
}

func (c *Fast) divide(in *instruction) {
	n, d := c.double(in.width), uint32(c.load(in))
	if n>>in.width.bits() >= d {
		c.divideError(in)
		return
	}
	c.setDouble(n%d, n/d, in.width)
}

func (c *Fast) divideSigned(in *instruction) {
	w := in.width
	n, d := int64(int32(c.double(w))), int64(w.signed(uint32(c.load(in))))
	if w == byteWide {
		n = int64(int16(n))
	}
	most := int64(w.mask() >> 1)
	least := -most - 1
	if c.model == I8086 {
		least++ // it divides magnitudes, and has no room for this one
	}
	if d == 0 || n/d > most || n/d < least {
		c.divideError(in)
		return
	}
	quotient := n / d
	if c.model == I8086 && in.repeat != 0 {
		quotient = -quotient // its microcode keeps the sign and the prefix in the same bit
	}
	c.setDouble(uint32(n%d), uint32(quotient), w)
}

// divideError returns to the next instruction on an 8086, and to the division
// itself on later CPUs.
func (c *Fast) divideError(in *instruction) {
	c.Elapsed += c.surcharge(divideErrorClocks(in) - baseClocks(in))
	if c.model != I8086 {
		c.IP = uint16(in.at)
	}
	c.enterHandler(vectorDivide)
}
