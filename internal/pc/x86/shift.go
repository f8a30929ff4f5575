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
	c.store(in, c.shifted(in.reg, c.load(in), 1, in.width, c.model))
}
func (c *Fast) shiftByCL(in *instruction)        { c.shiftBy(in, c.Reg[CX]&0xFF) }
func (c *Fast) shiftByImmediate(in *instruction) { c.shiftBy(in, in.imm) }

func (c *Fast) shiftBy(in *instruction, count uint16) {
	if c.model != I8086 {
		count &= 31
	}
	c.Elapsed += in.extra * clock.Picos(count)
	if v := c.load(in); count != 0 {
		c.store(in, c.shifted(in.reg, v, uint32(count), in.width, c.model))
	}
}

// shifted returns x shifted or rotated n times, at least once, and sets the flags.
func (c *CPU) shifted(op uint8, x uint16, n uint32, w width, model Model) uint16 {
	v, size := uint32(x), w.bits()
	var r, carry uint32
	switch op {
	case opROL:
		n &= size - 1
		r = v<<n | v>>(size-n)
		carry = r & 1
	case opROR:
		n &= size - 1
		r = v>>n | v<<(size-n)
		carry = w.sign(r)
	case opRCL, opRCR:
		if n %= size + 1; op == opRCR {
			n = size + 1 - n
		}
		v |= c.carry() << size
		r = v<<n | v>>(size+1-n)
		carry = r >> size & 1
	case opSHR:
		r, carry = v>>n, v>>(n-1)&1
	case opSAR:
		r, carry = uint32(w.signed(v)>>n), uint32(w.signed(v)>>(n-1))&1
	default:
		if op == opSAL && model == I8086 {
			return c.masked(w.mask(), w)
		}
		r = v << n
		carry = r >> size & 1
	}
	if op >= opSHL {
		c.setResult(r, w)
	}
	// OF says whether the last step changed the sign.
	oldSign := carry
	if op&1 != 0 {
		oldSign = w.sign(r << 1)
	}
	c.setCarryOverflow(carry, w.sign(r)^oldSign)
	return uint16(r)
}
