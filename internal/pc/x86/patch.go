package x86

import "encoding/binary"

// A program that changes its own code most often changes an immediate, and may do so on
// every lap of a loop. That leaves the instruction's kind and its time as they were.

// A decoding is what a stale node needs to come back with another immediate.
type decoding struct {
	head    uint64 // the bytes before the immediate, in the top ones
	kind    kind   // kindStale if it cannot come back
	prelude prelude
}

// keepDecoding follows the classifying of a node whose bytes are at start.
func (c *Fast) keepDecoding(n *node, start uint32) {
	if n.hasImmediate && n.kind > kindOther && n.kind <= kindPUSH && n.length() <= 8 {
		head, _ := c.cutAtImmediate(n, start)
		n.decoded = decoding{head, n.kind, n.prelude &^ entersLine}
	}
}

// takePatch brings a stale node back, if nothing but its immediate has changed.
func (c *Fast) takePatch(n *node, start uint32) bool {
	if n.decoded.kind == kindStale {
		return false
	}
	head, imm := c.cutAtImmediate(n, start)
	if head != n.decoded.head {
		return false
	}
	if n.immSigned {
		imm = uint32(int8(imm)) & n.width.mask()
	}
	n.imm, n.immediate = imm, [2]uint16{uint16(imm), uint16(imm >> 16)}
	n.kind, n.prelude = n.decoded.kind, n.prelude|n.decoded.prelude
	return true
}

func (c *Fast) cutAtImmediate(n *node, start uint32) (head uint64, imm uint32) {
	code, headBits := binary.LittleEndian.Uint64(c.ram[start:]), 8*(n.length()-uint16(n.immWidth))
	return code << (64 - headBits), uint32(code>>headBits) & n.immWidth.mask()
}
