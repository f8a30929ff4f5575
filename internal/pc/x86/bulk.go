package x86

import (
	"bytes"
	"encoding/binary"

	"github.com/retro/retro/internal/pc/clock"
)

// A stretch is the memory that a REP can go through without the Bus.
type stretch struct {
	bytes    []byte // all of RAM, or the window
	planes   Planes // in place of bytes
	addr     uint32 // of the first element
	at       int    // and where that is in bytes
	elements int
	waits    [2]clock.Picos // for the first element and the second, and so on by turns
	isRAM    bool
	isROM    bool // or an empty socket; writes are dropped
}

// findStretch sets s to the stretch from seg:index on. A card takes cardTime for each access.
func (c *Fast) findStretch(s *stretch, in *instruction, seg uint16, index uint8, cardTime clock.Picos) {
	off, size := c.register(index, in.addressWidth), int(in.width)
	addr := unwrapped(seg, uint16(off))
	from, to := uint32(0), c.device
	switch {
	case addr < c.device:
		s.bytes, s.isRAM, cardTime = c.ram[:to], true, 0
	case addr >= c.romFrom:
		from, to = c.romFrom, memorySize
		s.bytes, s.isROM, cardTime = c.ram[from:to], true, 0
	case c.hasPlanes():
		from, to, s.planes = c.device, c.romFrom, c.window.Planes
	default:
		from, to, s.bytes = c.window.Base, c.window.Base+uint32(len(c.window.Bytes)), c.window.Bytes
	}
	if off > segmentSize-uint32(size) || addr < from || addr+uint32(size) > to {
		return
	}
	s.addr, s.at = addr, int(addr-from)
	room := int(min(to-addr, segmentSize-off))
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

// repeatInBulk does, in one go, as many elements of a REP MOVS, STOS or SCAS as it
// can with the same result as one by one. It reports whether it did any.
func (c *Fast) repeatInBulk(in *instruction) bool {
	switch {
	case c.Disabled&BulkRepeat != 0 || c.journal.open:
		return false
	case in.class == classMOVS, in.class == classSTOS:
		return c.storeInBulk(in)
	}
	return in.class == classSCAS && c.scanInBulk(in)
}

// scanInBulk passes over elements of RAM that let the REP go on.
func (c *Fast) scanInBulk(in *instruction) bool {
	var s stretch
	if c.findStretch(&s, in, c.Seg[ES], DI, 0); !s.isRAM || c.limit <= c.Elapsed {
		return false
	}
	even, odd := in.extra+s.waits[0], in.extra+s.waits[1]
	most := c.endBefore(c.limit, int(min(c.register(CX, in.addressWidth), uint32(s.elements))), even, odd)
	stride, mask, want, same := int(c.stride(in.width)), in.width.mask(), c.register(AX, in.width), in.repeat == prefixRepE
	n := 0
	for n < most && (c.dwordAt(s.addr+uint32(n*stride))&mask == want) == same {
		n++
	}
	if n == 0 {
		return false
	}
	c.combine(opCMP, want, c.dwordAt(s.addr+uint32((n-1)*stride))&mask, in.width)
	c.passElements(in, n, even, odd)
	return true
}

// endBefore returns how many of n elements surely end before a time, which is still to come.
func (c *Fast) endBefore(until clock.Picos, n int, even, odd clock.Picos) int {
	if dearer := max(even, odd); c.Elapsed+dearer*clock.Picos(n) >= until {
		return int((until - 1 - c.Elapsed) / dearer)
	}
	return n
}

// passElements counts n elements as done, and charges for them.
func (c *Fast) passElements(in *instruction, n int, even, odd clock.Picos) {
	moved := uint32(n) * uint32(c.stride(in.width))
	if in.class == classMOVS {
		c.setRegister(SI, c.dword(SI)+moved, in.addressWidth)
	}
	c.setRegister(DI, c.dword(DI)+moved, in.addressWidth)
	c.setRegister(CX, c.dword(CX)-uint32(n), in.addressWidth)
	c.Elapsed += even*clock.Picos((n+1)/2) + odd*clock.Picos(n/2)
}

func (c *Fast) storeInBulk(in *instruction) bool {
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
	n = c.endBefore(until, n, even, odd)
	stride := int(c.stride(in.width))
	if c.eviction != 0 && to.isRAM {
		n = c.beforeCachedCode(to.at, n, stride)
	}
	if n == 0 {
		return false
	}

	if to.isRAM {
		target, start := to.first(n, stride)
		if marks := c.marks[start:][:len(target)]; bytes.Count(marks, []byte{0}) != len(marks) {
			c.forgetAll(uint32(start), uint32(start+len(target)))
		}
	}
	switch {
	case to.planes != nil && in.class == classSTOS:
		fillPlanes(&to, c.dword(AX), n, stride)
	case to.planes != nil, from.planes != nil:
		moveBytewise(&to, &from, n, stride)
	case to.isROM:
	case in.class == classMOVS:
		moveElements(&to, &from, n, stride)
	default:
		target, _ := to.first(n, stride)
		fill(target, c.register(AX, in.width), in.width)
	}
	c.passElements(in, n, even, odd)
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

// moveBytewise is moveElements to or from planes, whose latches hold the last byte read.
func moveBytewise(to, from *stretch, n, stride int) {
	if stride == 1 {
		for i := range n {
			to.store(i, from.load(i))
		}
		return
	}
	var room [dwordWide]byte
	element := room[:max(stride, -stride)]
	for at := 0; at != n*stride; at += stride {
		for i := range element {
			element[i] = from.load(at + i)
		}
		for i, v := range element {
			to.store(at+i, v)
		}
	}
}

func fillPlanes(to *stretch, v uint32, n, stride int) {
	for at := 0; at != n*stride; at += stride {
		for i := range max(stride, -stride) {
			to.planes.Store(to.addr+uint32(at+i), byte(v>>(8*i&31)))
		}
	}
}

// load and store count from the first element.
func (s *stretch) load(i int) byte {
	if s.planes != nil {
		return s.planes.Read(s.addr + uint32(i))
	}
	return s.bytes[s.at+i]
}

func (s *stretch) store(i int, v byte) {
	if s.planes != nil {
		s.planes.Store(s.addr+uint32(i), v)
	} else if !s.isROM {
		s.bytes[s.at+i] = v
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
