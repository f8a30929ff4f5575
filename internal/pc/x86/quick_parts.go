package x86

import "github.com/retro/retro/internal/pc/clock"

// These are the parts of runInLine. Each must stay small enough to be inlined.

func (n *node) words() (dst, src uint32) { return uint32(*n.dst), uint32(*n.src) }
func (n *node) offset() uint16           { return *n.one + *n.two + n.near }
func (n *node) sourceByte() byte         { return byte(uint32(*n.src) >> (n.srcShift & 31)) }

func (n *node) destinationByte() byte { return byte(uint32(*n.dst) >> (n.dstShift & 31)) }

func (n *node) bytes() (dst, src uint32) {
	return uint32(n.destinationByte()), uint32(n.sourceByte())
}

func (n *node) dwords() (dst, src uint32) {
	return uint32(*n.dstHigh)<<16 | uint32(*n.dst), uint32(*n.srcHigh)<<16 | uint32(*n.src)
}

func (n *node) setByte(v byte) {
	*n.dst ^= (*n.dst ^ uint16(v)*0x101) & n.dstMask
}

// step is 1 for INC and -1 for DEC.
func (n *node) step() uint32 { return uint32(int16(*n.src)) }

// negated reports whether a conditional jump is taken when its condition fails.
func (n *node) negated() bool { return n.opcode&1 != 0 }

// wideOffset is offset for a 32-bit address.
func (c *CPU) wideOffset(n *node) uint32 {
	return n.disp + c.dword(n.base)&(uint32(n.base/noRegister)-1) + c.dword(n.index)&(uint32(n.index/noRegister)-1)<<(n.scale&3)
}

// shiftOut returns a byte or doubleword after SHL, SHR or SAR by 1 to 31, and above it the last bit to leave.
func (n *node) shiftOut(v uint64, by uint8) uint64 {
	if n.reg == opSHL {
		return v << (by & 31)
	}
	bits := n.width.bits() & 63
	if n.reg == opSAR {
		v |= -(v >> (bits - 1)) << bits
	}
	return v>>(by&31)&(1<<bits-1) | v>>((by-1)&31)<<bits
}

// after returns the node that a return or an indirect jump leads to, or nil if its handler must run.
func (k *cache) after(n *node, to address) *node {
	if t := n.target; t == nil || t.at == to && t.before == n.after {
		return t
	}
	return k.find(to, n.after)
}

// checksLine reports whether a node that after gave can be run without more ado.
func (n *node) checksLine() bool { return n != nil && n.prelude&entersLine != 0 }

func (p *prices) splitWord(addr uint32) clock.Picos  { return p.splits[1][addr&3] }
func (p *prices) splitWords(addr uint32) clock.Picos { return p.splitWord(addr) + p.splitWord(addr+2) }

// shiftedRight makes the last step of SHR or SAR on a word, which is extended to 32 bits.
func (f *flags) shiftedRight(v uint32) uint16 {
	r := v >> 1 & 0xFFFF
	f.result = uint64(r | v&1<<16)
	f.operands = uint32(f.result) ^ (r^r<<1)&0x8000
	return uint16(r)
}

func (c *CPU) multiplyWords(by uint16) {
	product := uint32(c.Reg[AX]) * uint32(by)
	high := product >> 16
	c.Reg[AX], c.Reg[DX] = uint16(product), uint16(high)
	spilt := (high + 0xFFFF) & carryBit
	c.result, c.operands = uint64(high|spilt), high
}

func (c *CPU) multiplySignedWords(by uint16) (spilt uint32) {
	product := int32(int16(c.Reg[AX])) * int32(int16(by))
	c.Reg[AX], c.Reg[DX] = uint16(product), uint16(product>>16)
	return bit(product != int32(int16(product)))
}
