package x86

import "github.com/retro/retro/internal/pc/clock"

// These are the parts of runCached. Each must stay small enough to be inlined.

func (n *node) words() (dst, src uint32) { return uint32(*n.dst), uint32(*n.src) }
func (n *node) offset() uint16           { return *n.one + *n.two + uint16(n.disp) }
func (n *node) sourceByte() byte         { return byte(uint32(*n.src) >> (n.srcShift & 31)) }

func (n *node) bytes() (dst, src uint32) {
	return uint32(*n.dst) >> (n.dstShift & 31) & 0xFF, uint32(n.sourceByte())
}

func (n *node) dwords() (dst, src uint32) {
	return uint32(*n.dstHigh)<<16 | uint32(*n.dst), uint32(*n.srcHigh)<<16 | uint32(*n.src)
}

func (n *node) setByte(v byte) {
	*n.dst = uint16(uint32(*n.dst)&(0xFF00>>(n.dstShift&31)) | uint32(v)<<(n.dstShift&31))
}

// step is 1 for INC and -1 for DEC, in opcodes FE and FF.
func (n *node) step() uint32 { return 1 - 2*uint32(n.reg) }

// negated reports whether a conditional jump is taken when its condition fails.
func (n *node) negated() bool { return n.opcode&1 != 0 }

// after returns the node that a return or an indirect jump leads to, or nil if runSlowly must find it.
func (k *cache) after(n *node, to address) *node {
	if t := n.target; t == nil || t.at == to && t.before == n.after {
		return t
	}
	return k.find(to, n.after)
}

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
