package x86

import (
	"math"
	"math/bits"

	"github.com/retro/retro/internal/pc/clock"
)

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
		return uint8(in.opcode >> 3)
	}
	return in.reg
}

// apply returns a op b with its carry, and whether the operation is a sum or a difference.
func (f *flags) apply(op uint8, a, b uint32) (r uint64, arithmetic bool) {
	switch op {
	case opOR:
		return uint64(a | b), false
	case opAND:
		return uint64(a & b), false
	case opXOR:
		return uint64(a ^ b), false
	}
	if r = uint64(b); op&6 == opADC { // or opSBB
		r += f.result >> 16 & 1
	}
	if op&1 != 0 { // opSBB, opSUB and opCMP
		r = -r
	}
	return uint64(a) + r, true
}

// combine returns a op b, and sets the flags.
func (f *flags) combine(op uint8, a, b uint32, w width) uint32 {
	switch r, arithmetic := f.apply(op, a, b); {
	case !arithmetic:
		return f.tested(uint32(r), w)
	case w == byteWide:
		return uint32(f.summedBytes(a, b, uint32(r)))
	case w == wordWide:
		return uint32(f.summed(a, b, uint32(r)))
	default:
		return f.summedDwords(a, b, r)
	}
}

// tested sets the flags for r, the result of AND, OR or XOR, and returns r.
func (f *flags) tested(r uint32, w width) uint32 {
	f.setResult(r, w)
	return r
}

// count is INC, with opADD, and DEC, with opSUB.
func (f *flags) count(op uint8, v uint32, w width) uint32 {
	if w == wordWide {
		return uint32(f.counted(v, v+1-2*bit(op == opSUB)))
	}
	earlier := f.result
	v = f.combine(op, v, 1, w)
	f.keepCarry(earlier)
	return v
}

func (c *Fast) combineRM(in *instruction, v uint32) {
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
	c.tested(c.load(in)&c.register(in.reg, in.width), in.width)
}

func (c *Fast) testImmediate(in *instruction) { c.tested(c.load(in)&in.imm, in.width) }
func (c *Fast) increment(in *instruction)     { c.store(in, c.count(opADD, c.load(in), in.width)) }
func (c *Fast) decrement(in *instruction)     { c.store(in, c.count(opSUB, c.load(in), in.width)) }
func (c *Fast) invert(in *instruction)        { c.store(in, ^c.load(in)) }
func (c *Fast) negate(in *instruction)        { c.store(in, c.combine(opSUB, 0, c.load(in), in.width)) }

// countRegister is INC and DEC with the register in the opcode. For a word it need not look for the operand.
func (c *Fast) countRegister(in *instruction) {
	switch {
	case in.width == wordWide:
		r := &c.Reg[in.rm&7]
		*r = c.counted(uint32(*r), uint32(*r)+1-uint32(in.opcode>>2&2))
	case in.decrements():
		c.decrement(in)
	default:
		c.increment(in)
	}
}

// extendHalf is CBW and CWDE.
func (c *Fast) extendHalf(in *instruction) {
	c.setRegister(AX, uint32((in.width / 2).signed(uint32(c.Reg[AX]))), in.width)
}

// extendIntoDX is CWD and CDQ.
func (c *Fast) extendIntoDX(in *instruction) {
	c.setRegister(DX, -in.width.sign(c.dword(AX)), in.width)
}

// spreadCarry is SALC, which is undocumented but on every model.
func (c *Fast) spreadCarry(*instruction) { c.setByteRegister(AX, -byte(c.carry())) }

// exchangeAndAdd is XADD.
func (c *Fast) exchangeAndAdd(in *instruction) {
	v := c.load(in)
	sum := c.combine(opADD, v, c.register(in.reg, in.width), in.width)
	c.setRegister(in.reg, v, in.width)
	c.store(in, sum)
}

// compareAndExchange is CMPXCHG, which writes its operand either way.
func (c *Fast) compareAndExchange(in *instruction) {
	v := c.load(in)
	if c.combine(opCMP, c.register(AX, in.width), v, in.width) == 0 {
		v = c.register(in.reg, in.width)
	} else {
		c.setRegister(AX, v, in.width)
	}
	c.store(in, v)
}

// compareAndExchange8 is CMPXCHG8B.
func (c *Fast) compareAndExchange8(in *instruction) {
	low, high := c.loadPair(in, dwordWide)
	same := low == c.dword(AX) && high == c.dword(DX)
	if c.assign(FlagZF, same); same {
		low, high = c.dword(BX), c.dword(CX)
	} else {
		c.setDouble(high, low, dwordWide)
	}
	c.store(in, low)
	c.write(c.segment(in), c.ea+4, high, dwordWide)
}

// double returns AX for bytes, and otherwise DX:AX or EDX:EAX.
func (c *CPU) double(w width) uint64 {
	if w == byteWide {
		return uint64(c.Reg[AX])
	}
	return uint64(c.register(DX, w))<<w.bits() | uint64(c.register(AX, w))
}

// setDouble sets the two halves of what double returns.
func (c *CPU) setDouble(high, low uint32, w width) {
	if w == byteWide {
		c.Reg[AX] = uint16(high<<8 | low&0xFF)
		return
	}
	c.setRegister(DX, high, w)
	c.setRegister(AX, low, w)
}

// multiplierCost is for the 386 and 486, which take a clock for each bit of the multiplier after the third.
func (in *instruction) multiplierCost(magnitude uint32) clock.Picos {
	return in.extra * clock.Picos(bits.Len32(magnitude>>3))
}

func magnitude(v int32) uint32 { return uint32(max(v, -v)) }

func (c *Fast) multiply(in *instruction) {
	w, by := in.width, c.load(in)
	c.Elapsed += in.multiplierCost(by)
	product := uint64(c.register(AX, w)) * uint64(by)
	high := uint32(product >> w.bits())
	c.setDouble(high, uint32(product), w)
	// ZF is undefined, but programs take one left set by MUL for a NEC V20.
	c.setResult(high, w)
	c.setCarryOverflow(bit(high != 0), bit(high != 0))
}

func (c *Fast) signedProduct(in *instruction, v, by uint32) int64 {
	w := in.width
	c.Elapsed += in.multiplierCost(magnitude(w.signed(by)))
	product := int64(w.signed(v)) * int64(w.signed(by))
	spilt := bit(product != int64(w.signed(uint32(product))))
	c.setCarryOverflow(spilt, spilt)
	return product
}

func (c *Fast) multiplySigned(in *instruction) {
	product := c.signedProduct(in, c.register(AX, in.width), c.load(in))
	c.setDouble(uint32(product>>in.width.bits()), uint32(product), in.width)
}

func (c *Fast) multiplyImmediate(in *instruction) {
	c.setRegister(in.reg, uint32(c.signedProduct(in, c.load(in), in.imm)), in.width)
}

func (c *Fast) multiplyRegister(in *instruction) {
	c.setRegister(in.reg, uint32(c.signedProduct(in, c.register(in.reg, in.width), c.load(in))), in.width)
}

func (c *Fast) divide(in *instruction) {
	n, d := c.double(in.width), uint64(c.load(in))
	if n>>in.width.bits() >= d {
		c.divideError(in)
		return
	}
	c.setDouble(uint32(n%d), uint32(n/d), in.width)
	if c.model != I8086 {
		// The flags are undefined, but programs take a CPU that leaves them alone for a Cyrix or a NexGen.
		c.combine(opCMP, uint32(n%d), uint32(d), in.width)
	}
}

func (c *Fast) divideSigned(in *instruction) {
	w := in.width
	spare := 64 - 2*w.bits()
	n, d := int64(c.double(w)<<spare)>>spare, int64(w.signed(c.load(in)))
	most := int64(w.mask() >> 1)
	least := -most - 1
	if c.model == I8086 {
		least++ // it divides magnitudes, and has no room for this one
	}
	if w == byteWide && (c.model == I80286 || c.model == I80386) {
		n = missedOverflow(n, d)
	}
	if d == 0 || n == math.MinInt64 || n/d > most || n/d < least {
		c.divideError(in)
		return
	}
	quotient := n / d
	if c.model == I8086 && in.repeat != 0 {
		quotient = -quotient // its microcode keeps the sign and the prefix in the same bit
	}
	c.setDouble(uint32(n%d), uint32(quotient), w)
}

// missedOverflow returns the dividend as a 286 or 386 takes it in a byte's IDIV. Their
// division loses the top bit of a remainder that is too big, and so misses an overflow
// if what is left gives -128 (SingleStepTests/80386, report 3).
func missedOverflow(n, d int64) int64 {
	const lostBit = 0x4000
	if left := max(n, -n) - lostBit; d != 0 && left > 0 && (n < 0) != (d < 0) && left/max(d, -d) == 128 {
		return n / max(n, -n) * left
	}
	return n
}

// divideError returns to the next instruction on an 8086, and to the division
// itself on later CPUs.
func (c *Fast) divideError(in *instruction) {
	if c.model != I8086 {
		c.fault(in, vectorDivide)
		return
	}
	c.enterHandler(vectorDivide)
}
