package x86

import (
	"bytes"

	"github.com/retro/retro/internal/pc/clock"
)

// repeatInBulk does, in one go, as many elements of an upward REP MOVS or REP
// STOS as it can with the same result as one by one. It reports whether it did any.
func (c *Fast) repeatInBulk(in *instruction) bool {
	op := in.opcode &^ 1
	if op != opMOVS && op != opSTOS || c.control&FlagDF != 0 || c.Disabled&BulkRepeat != 0 || c.journal.open {
		return false
	}
	size := int(in.width.size())
	each, until := in.extra, c.limit
	addr := linear(c.Seg[ES], c.Reg[DI])
	to := c.ramFrom(addr)
	if i := uint(addr - c.window.Base); i < uint(len(c.window.Bytes)) {
		to = c.window.Bytes[i:]
		each, until = each+clock.Picos(size)*c.window.Wait, min(until, c.window.Until)
	}
	length := min(int(c.Reg[CX])*size, len(to), segmentSize-int(c.Reg[DI]))

	var from []byte
	if op == opMOVS {
		source := linear(c.segment(in), c.Reg[SI])
		from = c.ramFrom(source)
		length = min(length, len(from), segmentSize-int(c.Reg[SI]))
		if addr > source {
			length = min(length, int(addr-source)) // beyond that, it copies what it has just written
		}
	}
	n := length >> (size - 1)
	if c.Elapsed+each*clock.Picos(n) >= until {
		if until <= c.Elapsed {
			return false
		}
		n = int((until - 1 - c.Elapsed) / each)
	}
	if addr < c.device {
		if code := bytes.IndexByte(c.marks[addr:][:n*size], markCode); code >= 0 {
			n = code / size
		}
	}
	if n == 0 {
		return false
	}

	to = to[:n*size]
	if op == opMOVS {
		copy(to, from)
		c.Reg[SI] += uint16(len(to))
	} else {
		to[size-1], to[0] = byte(c.Reg[AX]>>8), byte(c.Reg[AX])
		spread(to, size)
	}
	c.Reg[DI] += uint16(len(to))
	c.Reg[CX] -= uint16(n)
	c.Elapsed += each * clock.Picos(n)
	return true
}

// ramFrom returns the RAM from addr up, which may be none.
func (m *Memory) ramFrom(addr uint32) []byte { return m.ram[min(addr, m.device):m.device] }

// spread fills p with copies of its first size bytes.
func spread(p []byte, size int) {
	for ; size < len(p); size *= 2 {
		copy(p[size:], p[:size])
	}
}
