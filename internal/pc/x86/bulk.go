package x86

import (
	"bytes"
	"encoding/binary"

	"github.com/retro/retro/internal/pc/clock"
)

// A stretch is the memory that a REP can go through without the Bus.
type stretch struct {
	bytes    []byte // all of RAM, or the window
	at       int    // where the first element is in bytes
	elements int
	waits    [2]clock.Picos // for the first element and the second, and so on by turns
	isRAM    bool
	isROM    bool // or an empty socket; writes are dropped
}

// findStretch sets s to the stretch from seg:index on. A card takes cardTime for each access.
func (c *Fast) findStretch(s *stretch, in *instruction, seg uint16, index uint8, cardTime clock.Picos) {
	off, size := c.register(index, in.addressWidth), int(in.width)
	addr := unwrapped(seg, uint16(off))
	s.bytes, s.at, s.isRAM = c.ram[:c.device], int(addr), addr < c.device
	if s.isROM = addr >= c.romFrom; s.isROM {
		s.bytes, s.at = c.ram[c.romFrom:memorySize], int(addr-c.romFrom)
	} else if !s.isRAM {
		s.bytes, s.at = c.window.Bytes, int(addr)-int(c.window.Base)
	}
	if s.isRAM || s.isROM {
		cardTime = 0
	}
	if off > segmentSize-uint32(size) || s.at < 0 || s.at+size > len(s.bytes) {
		return
	}
	room := min(len(s.bytes)-s.at, segmentSize-int(off))
	if c.control&FlagDF != 0 {
		room = min(s.at, int(off)) + size
	}
	s.elements = room >> (size >> 1 & 3)
	if size == 1 { // a byte is never split
		s.waits = [2]clock.Picos{cardTime, cardTime}
		return
	}
	for i := range s.waits {
		at := uint16(off) + uint16(i*size)
		if s.waits[i] = c.split(at, in.width); cardTime != 0 {
			s.waits[i] += cardTime * c.cardAccesses(at, in.width)
		}
	}
}

// first returns the bytes of the first n elements, and where they start.
func (s *stretch) first(n, stride int) ([]byte, int) {
	if stride < 0 {
		return s.bytes[s.at+(n-1)*stride : s.at-stride], s.at + (n-1)*stride
	}
	return s.bytes[s.at : s.at+n*stride], s.at
}

// repeatInBulk does, in one go, as many elements of a REP MOVS or REP STOS as it
// can with the same result as one by one. It reports whether it did any.
func (c *Fast) repeatInBulk(in *instruction) bool {
	if in.class != classMOVS && in.class != classSTOS || c.Disabled&BulkRepeat != 0 || c.journal.open {
		return false
	}
	var to, from stretch
	c.findStretch(&to, in, c.Seg[ES], DI, c.timing.Card.Write)
	n, until := int(min(c.register(CX, in.addressWidth), uint32(to.elements))), c.limit
	if !to.isRAM && !to.isROM {
		until = min(until, c.window.Until)
	}
	if n == 0 || until <= c.Elapsed {
		return false
	}
	if in.class == classMOVS {
		c.findStretch(&from, in, c.segment(in), SI, c.timing.Card.Read)
		n = min(n, from.elements)
	}
	even, odd := in.extra+to.waits[0]+from.waits[0], in.extra+to.waits[1]+from.waits[1]
	if to.isRAM {
		even, odd = even+c.blockStore, odd+c.blockStore
	}
	if dearer := max(even, odd); c.Elapsed+dearer*clock.Picos(n) >= until {
		n = int((until - 1 - c.Elapsed) / dearer)
	}
	stride := int(c.stride(in.width))
	if c.eviction != 0 && to.isRAM {
		n = c.beforeCachedCode(to.at, n, stride)
	}
	if n == 0 {
		return false
	}

	target, start := to.first(n, stride)
	if marks := c.marks[start:][:len(target)]; to.isRAM && bytes.Count(marks, []byte{0}) != len(marks) {
		c.forgetAll(uint32(start), uint32(start+len(target)))
	}
	switch {
	case to.isROM:
	case in.class == classMOVS:
		moveElements(&to, &from, n, stride)
	default:
		fill(target, c.register(AX, in.width), in.width)
	}
	if in.class == classMOVS {
		c.setRegister(SI, c.dword(SI)+uint32(n*stride), in.addressWidth)
	}
	c.setRegister(DI, c.dword(DI)+uint32(n*stride), in.addressWidth)
	c.setRegister(CX, c.dword(CX)-uint32(n), in.addressWidth)
	c.Elapsed += even*clock.Picos((n+1)/2) + odd*clock.Picos(n/2)
	return true
}

// beforeCachedCode returns how many of n elements come before one that evicts a line.
func (c *Fast) beforeCachedCode(at, n, stride int) int {
	size := max(stride, -stride)
	for done := 0; done < n; {
		element := at + done*stride
		if c.isCached(c.lineAt(uint32(element))) || c.isCached(c.lineAt(uint32(element+size-1))) {
			return done
		}
		rest := element % lineBytes // of this line
		if stride > 0 {
			rest = lineBytes - size - rest
		}
		done += 1 + max(rest, 0)>>(size>>1)
	}
	return n
}

// moveElements copies n elements. If the target lies just ahead of the source,
// the copy reads what it has written, and so goes an element at a time.
func moveElements(to, from *stretch, n, stride int) {
	target, _ := to.first(n, stride)
	source, _ := from.first(n, stride)
	size := max(stride, -stride)
	if ahead := (to.at - from.at) * stride; to.isRAM != from.isRAM || from.isROM || ahead <= 0 || ahead >= len(target)*size {
		copy(target, source)
		return
	}
	for i := range n {
		copy(to.bytes[to.at+i*stride:][:size], from.bytes[from.at+i*stride:])
	}
}

// fill repeats an operand through p, which holds a whole number of them.
func fill(p []byte, v uint32, w width) {
	const few = 64 // bytes, which are quicker stored than copied
	pattern := uint64(v) * patterns[w>>1]
	head := p[:min(len(p), few)]
	for ; len(head) >= 8; head = head[8:] {
		binary.LittleEndian.PutUint64(head, pattern)
	}
	for i := range head {
		head[i] = byte(pattern >> (8 * i & 63))
	}
	spread(p, few)
}

var patterns = [3]uint64{0x0101010101010101, 0x0001000100010001, 0x0000000100000001}

// spread fills p with copies of its first size bytes.
func spread(p []byte, size int) {
	for ; size < len(p); size *= 2 {
		copy(p[size:], p[:size])
	}
}
