package x86

import "github.com/retro/retro/internal/pc/clock"

// The eight operations of opcodes C0, C1 and D0-D3. The odd ones go right.
const (
	opROL = iota
	opROR
	opRCL
	opRCR
	opSHL
	opSHR
	opSAL // an 8086 sets every bit of the operand instead
	opSAR
)

func (c *Fast) shiftOnce(in *instruction) {
	c.store(in, c.shifted(c.model, in.reg, c.load(in), 1, in.width))
}
func (c *Fast) shiftByCL(in *instruction)        { c.shiftBy(in, uint32(c.byteRegister(CX))) }
func (c *Fast) shiftByImmediate(in *instruction) { c.shiftBy(in, in.imm) }

func (c *Fast) shiftBy(in *instruction, count uint32) {
	if c.model != I8086 {
		count &= 31
	}
	c.Elapsed += in.extra * clock.Picos(count)
	if v := c.load(in); count != 0 {
		c.store(in, c.shifted(c.model, in.reg, v, count, in.width))
	}
}

// shifted returns x shifted or rotated n times, at least once, and sets the flags.
func (f *flags) shifted(model Model, op uint8, x, n uint32, w width) uint32 {
	v, size := uint64(x), w.bits()
	var r, carry uint64
	switch op {
	case opROL:
		n &= size - 1
		r = v<<n | v>>(size-n)
		carry = r
	case opROR:
		n &= size - 1
		r = v>>n | v<<(size-n)
		carry = r >> (size - 1)
	case opRCL, opRCR:
		if n > size {
			n %= size + 1
		}
		if op == opRCR {
			n = size + 1 - n
		}
		v |= uint64(f.carry()) << size
		r = v<<n | v>>(size+1-n)
		carry = r >> size
	case opSHR:
		r, carry = v>>n, v>>(n-1)
	case opSAR:
		r, carry = uint64(w.signed(x)>>n), uint64(w.signed(x)>>(n-1))
	default:
		if op == opSAL && model <= I8086 {
			return f.tested(w.mask(), w)
		}
		r = v << n
		carry = r >> size
	}
	result := uint32(r) & w.mask()
	if op >= opSHL {
		f.setResult(result, w)
	}
	f.shiftedOut(uint32(carry&1), result, op&1 != 0, w)
	return result
}

// shiftedOut sets CF, and OF, which says whether the last step changed the sign.
func (f *flags) shiftedOut(carry, result uint32, right bool, w width) {
	oldSign := carry
	if right {
		oldSign = w.sign(result << 1)
	}
	f.setCarryOverflow(carry, w.sign(result)^oldSign)
}

// shiftDouble is SHLD and SHRD. A word shifted more than 16 times, which is undefined, takes in its own bits again.
func (c *Fast) shiftDouble(in *instruction) {
	w, n, right := in.width, in.imm&31, in.opcode&8 != 0
	if !in.hasImmediate {
		n = uint32(c.Reg[CX] & 31)
	}
	v, fill := uint64(c.load(in)), uint64(c.register(in.reg, w))
	if n == 0 {
		return
	}
	var r, carry uint64
	if right {
		all := v<<(2*w.bits()) | fill<<w.bits() | v
		r, carry = all>>n, all>>(n-1)
	} else {
		top := v << (64 - w.bits())
		all := top | fill<<(64-2*w.bits()) | top>>(2*w.bits())
		r, carry = all<<n>>(64-w.bits()), all>>(64-n)
	}
	result := c.tested(uint32(r)&w.mask(), w)
	c.shiftedOut(uint32(carry&1), result, right, w)
	c.store(in, result)
}
