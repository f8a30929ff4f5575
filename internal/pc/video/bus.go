package video

import (
	"math/bits"
	"time"
)

// bus is the state of the path between the CPU and memory.
type bus struct {
	size       uint32 // how many addresses the card answers, from base
	flat       chain
	flatAccess access // memory stays flat for as long as this holds

	route route

	latches cell
	// A read of flat memory does not load the latches, since the card may not hear of it.
	latchesMissed bool
}

// A route is what the registers make of the CPU's addresses, worked out when they change.
type route struct {
	planes     [4]cell // those that a write reaches, by the address's low bits
	offsetMask uint16
	unaltered  bool // the graphics controller passes the CPU's byte on as it is
}

func (r *registers) findRoute() route {
	all := inPlanes(r.seq[seqPlanes])
	to := route{planes: [4]cell{all, all, all, all}, offsetMask: 0xFFFF}
	if r.gc[gcMisc]&gcChainOddEven != 0 {
		to.offsetMask &^= 1
	}
	switch {
	case r.seq[seqMemory]&seqChained != 0:
		to.planes = [4]cell{all & 0xFF, all & 0xFF00, all & 0xFF0000, all & 0xFF000000}
		to.offsetMask &^= 3
	case r.seq[seqMemory]&seqSequential == 0:
		even, odd := all&0x00FF00FF, all&0xFF00FF00
		to.planes = [4]cell{even, odd, even, odd}
	}
	to.unaltered = r.gc[gcMode]&gcWriteMode|r.gc[gcEnableSetReset]&0x0F|r.gc[gcFunction]&0x1F|^r.gc[gcBitMask] == 0
	return to
}

// offset returns where an address falls in the planes.
func (r *route) offset(i uint32) uint16 { return uint16(i) & r.offsetMask }

// An access is every register bit that bears on what a read or a write does.
type access [9]byte

func (r *registers) access() access {
	return access{
		r.misc & miscMemory, r.seq[seqPlanes] & 0x0F, r.seq[seqMemory] & (seqChained | seqSequential),
		r.gc[gcEnableSetReset] & 0x0F, r.gc[gcFunction] & 0x1F, r.gc[gcReadPlane] & 3,
		r.gc[gcMode] & (gcWriteMode | gcCompare | gcOddEven), r.gc[gcMisc] & (gcMapMask | gcChainOddEven), r.gc[gcBitMask],
	}
}

// Read returns the byte at a linear address, and loads the latches. Where the
// card maps no memory it gives FFh.
func (c *Card) Read(addr uint32) byte {
	i := addr - c.base
	if uint(i) < uint(len(c.window)) {
		return c.window[i]
	}
	if i >= c.size || c.flat != notFlat {
		return c.Peek(addr)
	}
	c.latches, c.latchesMissed = c.memory.cell(c.route.offset(i)), false
	return c.pick(c.latches, i)
}

// Peek is Read for an onlooker: it leaves the latches alone.
func (c *Card) Peek(addr uint32) byte {
	i := addr - c.base
	switch {
	case i >= c.size:
		return 0xFF
	case c.flat != notFlat:
		return *c.plainByte(i)
	}
	return c.pick(c.memory.cell(c.route.offset(i)), i)
}

// pick returns what a read at address i makes of a cell.
func (c *Card) pick(v cell, i uint32) byte {
	plane := uint32(c.gc[gcReadPlane] & 3)
	switch {
	case c.gc[gcMode]&gcCompare != 0: // a 1 for each pixel that has the colour
		differs := (v ^ inPlanes(c.gc[gcColour])) & inPlanes(c.gc[gcCare])
		return ^byte(differs | differs>>8 | differs>>16 | differs>>24)
	case c.seq[seqMemory]&seqChained != 0:
		plane = i & 3
	case c.gc[gcMode]&gcOddEven != 0:
		plane = plane&2 | i&1
	}
	return byte(v >> (8 * plane))
}

// plainByte returns the byte at an address that no logic stands before. The
// CGA's 16 KiB appear twice.
func (c *Card) plainByte(i uint32) *byte {
	return &c.window[i%uint32(len(c.window))]
}

// Write stores a byte at a linear address. Where the card maps no memory it is ignored.
func (c *Card) Write(now time.Duration, addr uint32, v byte) {
	switch i := addr - c.base; {
	case uint(i) < uint(len(c.window)):
		c.change(now)
		c.window[i] = v
	case i < c.size:
		c.change(now)
		c.Store(addr, v)
	}
}

// Store is Write for the holder of a Window, who need not say when.
func (c *Card) Store(addr uint32, v byte) {
	i, data := addr-c.base, everyPlane(v)
	switch {
	case i >= c.size:
		return
	case c.flat != notFlat:
		*c.plainByte(i) = v
		return
	case !c.route.unaltered:
		if c.latchesMissed {
			c.missLatches()
		}
		data = c.combine(v)
	}
	offset := c.route.offset(i)
	c.memory.setCell(offset, choose(c.route.planes[i&3], data, c.memory.cell(offset)))
}

// missLatches comes before a write, while the latches lack what was last read.
func (c *Card) missLatches() {
	if c.gc[gcMode]&gcWriteMode == 1 || c.gc[gcFunction]&gcOperation != 0 || c.gc[gcBitMask] != 0xFF {
		c.latchesMissed = false
		c.ignore("the VGA's latches, as loaded before its registers were first changed")
	}
}

// WriteBytes is like a Write of each byte of p in turn, all at one moment.
func (c *Card) WriteBytes(now time.Duration, addr uint32, p []byte) {
	if i := uint64(addr - c.base); i+uint64(len(p)) <= uint64(len(c.window)) {
		c.change(now)
		copy(c.window[i:], p)
		return
	}
	for i, v := range p {
		c.Write(now, addr+uint32(i), v)
	}
}

// Effect tells an onlooker what a Write would do: which place in memory it
// reaches, and what is there before and after. A place is a byte or a cell.
func (c *Card) Effect(addr uint32, v byte) (place, before, after uint32) {
	i := addr - c.base
	if i >= c.size || c.flat != notFlat {
		return addr, uint32(c.Peek(addr)), uint32(v)
	}
	offset := c.route.offset(i)
	old := c.memory.cell(offset)
	return uint32(offset), uint32(old), uint32(choose(c.route.planes[i&3], c.combine(v), old))
}

// combine passes the CPU's byte through the graphics controller.
func (c *Card) combine(v byte) cell {
	if c.gc[gcMode]&gcWriteMode == 1 {
		return c.latches
	}
	rotated := everyPlane(bits.RotateLeft8(v, -int(c.gc[gcFunction]&7)))
	data, mask := inPlanes(c.gc[gcSetReset]), everyPlane(c.gc[gcBitMask])
	switch c.gc[gcMode] & gcWriteMode {
	case 0:
		data = choose(inPlanes(c.gc[gcEnableSetReset]), data, rotated)
	case 2:
		data = inPlanes(v)
	case 3:
		mask &= rotated
	}
	switch c.gc[gcFunction] & gcOperation >> 3 {
	case 1:
		data &= c.latches
	case 2:
		data |= c.latches
	case 3:
		data ^= c.latches
	}
	return choose(mask, data, c.latches)
}

func choose(mask, set, unset cell) cell { return set&mask | unset&^mask }

func everyPlane(v byte) cell { return cell(v) * 0x01010101 }

// inPlanes fills each plane whose bit is set, of the low four.
func inPlanes(planes byte) cell { return cell(planes&0x0F) * 0x00204081 & 0x01010101 * 0xFF }
