package video

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"time"
)

// Video memory is four planes, which the CPU reaches through the logic in bus.go.
// But the modes of the CGA, and 13h, are set up so that it looks like plain bytes.
// Until a program changes that, those bytes are kept flat, end to end, where the
// CPU can copy to them at full speed. The planes' own copy of them is out of date.

const (
	planeSize = 0x10000
	textSize  = 0x8000
	cgaSize   = 0x4000

	chainedStart = 4 * planeSize
	textStart    = chainedStart + planeSize

	graphicsBase = 0xA0000
	monoBase     = 0xB0000
	cgaBase      = 0xB8000
)

// memory holds the planes, as four bytes for each offset, and then room for flat bytes.
type memory [textStart + textSize]byte

// A cell is the bytes at one offset in the four planes, with plane 0 lowest.
type cell uint32

func (m *memory) cell(offset uint16) cell {
	return cell(binary.LittleEndian.Uint32(m[4*int(offset):]))
}

func (m *memory) setCell(offset uint16, v cell) {
	binary.LittleEndian.PutUint32(m[4*int(offset):], uint32(v))
}

// font returns a byte of plane 2.
func (m *memory) font(offset int) *byte { return &m[4*offset+2] }

// A chain is how many planes a run of the CPU's bytes is dealt to in turn. Byte
// n goes to plane n mod that, at n rounded down to a multiple of it.
type chain int

const (
	notFlat  chain = 0
	onePlane chain = 1
	oddEven  chain = 2
	chain4   chain = 4
)

func (m *memory) flat(ch chain) []byte {
	if ch == chain4 {
		return m[chainedStart:textStart]
	}
	return m[textStart:]
}

// index returns where in the planes a flat byte belongs.
func (ch chain) index(i int) int { return 4*(i&^int(ch-1)) + i&int(ch-1) }

// gather brings a chain's flat bytes up to date with the planes.
func (m *memory) gather(ch chain) []byte {
	flat := m.flat(ch)
	for i := range flat {
		flat[i] = m[ch.index(i)]
	}
	return flat
}

// leaveFlat moves the flat bytes into the planes.
func (c *Card) leaveFlat() {
	if c.flat != notFlat {
		for i, v := range c.memory.flat(c.flat) {
			c.memory[c.flat.index(i)] = v
		}
	}
	c.flat = notFlat
}

// mapMemory follows a change to the registers that say how the CPU reaches memory.
func (c *Card) mapMemory() {
	if c.flat != notFlat && c.access() != c.flatAccess {
		c.leaveFlat()
	}
	area := memoryMaps[c.gc[gcMisc]&gcMapMask>>2]
	c.base, c.size, c.window, c.route = area.base, area.size, nil, c.findRoute()
	if c.misc&miscMemory == 0 {
		c.size = 0
	}
	switch {
	case c.kind == CGA:
		c.window = c.memory.flat(c.flat)[:cgaSize]
	case c.flat != notFlat:
		c.window = c.memory.flat(c.flat)
	}
}

var memoryMaps = [4]struct{ base, size uint32 }{
	{graphicsBase, 2 * planeSize}, {graphicsBase, planeSize}, {monoBase, textSize}, {cgaBase, textSize},
}

// fetch reads memory for the beam.
func (c *Card) fetch(offset uint16) cell {
	m, i := c.memory, int(offset)
	switch {
	case c.flat == chain4 && i%4 == 0:
		return cell(binary.LittleEndian.Uint32(m[chainedStart+i:]))
	case c.flat == oddEven && i%2 == 0 && i < textSize:
		return m.cell(offset)&^0xFFFF | cell(binary.LittleEndian.Uint16(m[textStart+i:]))
	case c.flat == onePlane && i < textSize:
		return m.cell(offset)&^0xFF | cell(m[textStart+i])
	}
	return m.cell(offset)
}

// A Window is memory in which a load or store is the same as a Read or Write,
// before Until and before the next call of any method but Read and Store. It may be empty.
type Window struct {
	Bytes []byte
	Base  uint32 // the address of Bytes[0]
	Until time.Duration
}

// HasWindow reports whether Window has any bytes to give.
func (c *Card) HasWindow() bool { return len(c.window) > 0 }

// Window lets the CPU reach video memory with no call for each byte.
func (c *Card) Window(now time.Duration) Window {
	c.change(now)
	return Window{Bytes: c.window, Base: c.base, Until: c.due}
}

// Sum returns the SHA-256 of the mode's video memory followed by the DAC's 768
// six-bit values, or by a CGA's mode and colour registers.
func (c *Card) Sum() [32]byte {
	pixels, colours := c.modeMemory(), c.dac.levels[:]
	if c.kind == CGA {
		colours = []byte{c.cgaControl, c.cgaColours}
	}
	// Rewind asks ten times a second, and comparing is far quicker than digesting.
	if rest, same := bytes.CutPrefix(c.summed, pixels); !same || !bytes.Equal(rest, colours) {
		c.summed = append(append(c.summed[:0], pixels...), colours...)
		c.sum = sha256.Sum256(c.summed)
	}
	return c.sum
}

func (c *Card) modeMemory() []byte {
	const pixels13h = 320 * 200
	switch {
	case c.flat == chain4:
		return c.memory.flat(chain4)[:pixels13h]
	case c.flat != notFlat && (c.kind == CGA || c.mode.cgaGraphics()):
		return c.memory.flat(c.flat)[:cgaSize]
	case c.flat != notFlat:
		return c.memory.flat(c.flat)
	case c.format.layout == layoutText:
		return c.memory.gather(oddEven)
	case c.seq[seqMemory]&seqChained != 0:
		return c.memory.gather(chain4)[:pixels13h]
	}
	return c.memory[:chainedStart]
}
