package x86

import (
	"math/bits"

	"github.com/retro/retro/internal/pc/clock"
)

// The four operations on one bit, as the reg field of opcode 0F BA has them.
const (
	opBT = 4 + iota
	opBTS
	opBTR
	opBTC
)

func (c *Fast) testBitImmediate(in *instruction) { c.testBit(in, in.reg, in.imm) }

// testBitRegister takes memory for a string of bits, in which the number may lead far from the operand.
func (c *Fast) testBitRegister(in *instruction) {
	w := in.width
	number := w.signed(c.register(in.reg, w))
	if in.inMemory {
		off := (c.offset(in) + uint32(number>>3)&^uint32(w-1)) & in.addressWidth.mask()
		if c.overruns(in, in.seg, off, uint8(w)) {
			return
		}
		c.ea = uint16(off)
	}
	c.testBit(in, opBT+uint8(in.opcode>>3&3), uint32(number))
}

func (c *Fast) testBit(in *instruction, op uint8, number uint32) {
	v, mask := c.load(in), uint32(1)<<(number&(in.width.bits()-1))
	c.setCarryOverflow(bit(v&mask != 0), bit(c.overflow()))
	switch op {
	case opBTS:
		c.store(in, v|mask)
	case opBTR:
		c.store(in, v&^mask)
	case opBTC:
		c.store(in, v^mask)
	}
}

// scanBits is BSF and BSR. With no bit set, the register keeps its value.
func (c *Fast) scanBits(in *instruction) {
	v := c.tested(c.load(in), in.width)
	if v == 0 {
		return
	}
	found := uint32(bits.TrailingZeros32(v))
	passed := found
	if in.opcode&1 != 0 {
		found = uint32(bits.Len32(v) - 1)
		passed = in.width.bits() - 1 - found
	}
	c.Elapsed += in.extra * clock.Picos(passed)
	c.setRegister(in.reg, found, in.width)
}

// setIf is SETcc.
func (c *Fast) setIf(in *instruction) { c.store(in, bit(c.holds(byte(in.opcode)))) }

// swapBytes is BSWAP. On a word it is undefined, and the chips give 0.
func (c *Fast) swapBytes(in *instruction) { c.store(in, bits.ReverseBytes32(c.load(in))) }
