package x86

import (
	"encoding/binary"
	"math"

	"github.com/retro/retro/internal/pc/clock"
)

const (
	memorySize  = 1 << 20
	segmentSize = 1 << 16
	addressMask = memorySize - 1
)

// A mark says why a byte cannot simply be written.
type mark = byte

const (
	markCode   mark = 1 << iota // a cached instruction may have come from it
	markNotRAM                  // a device or ROM, or past the end and so at the start
)

// reach is the number of addresses that a segment and an offset add up to, and a byte to spare.
const reach = memorySize + segmentSize

// Memory is the address space: RAM, then a device, then ROM. One core at a time uses it.
type Memory struct {
	window          Window
	device, romFrom uint32
	cache           cache
	journal         journal
	ram             [reach]byte
	marks           [reach]mark
}

// NewMemory returns 1 MiB of clear RAM.
func NewMemory() *Memory {
	m := new(Memory)
	m.MapDevice(memorySize, memorySize)
	return m
}

// Bytes returns the whole of RAM and ROM. Write to it only before a core has run.
func (m *Memory) Bytes() []byte { return m.ram[:memorySize] }

// A Window is device memory that the CPU may use without calling the Bus.
type Window struct {
	Base  uint32 // the linear address of Bytes[0]
	Bytes []byte
	Wait  clock.Picos // what each byte read or written adds to Elapsed
	Until clock.Picos // an access must come while Elapsed is less than this
}

// Map may be called during Bus.Write. The window closes at the next port access,
// and when Run returns. Its Bytes must lie within the device's addresses.
func (m *Memory) Map(window Window) { m.window = window }

func (m *Memory) unmap() { m.window.Until = math.MinInt64 }

// mapped returns the byte at addr if it is in the window, and charges for the access.
func (c *Fast) mapped(addr uint32) *byte {
	i := uint(addr - c.window.Base)
	if i >= uint(len(c.window.Bytes)) || c.Elapsed >= c.window.Until {
		return nil
	}
	c.Elapsed += c.window.Wait
	return &c.window.Bytes[i]
}

// MapDevice sends data reads and writes in [from, to) to the Bus, and drops
// writes at or above to. Call it once at most.
func (m *Memory) MapDevice(from, to uint32) {
	m.device, m.romFrom = from, to
	m.cache.flush()
	m.marks[from] = markNotRAM
	spread(m.marks[from:], 1)
}

// Peek reads RAM or ROM, free of charge and without the Bus.
func (m *Memory) Peek(addr uint32) byte { return m.ram[addr&addressMask] }

// Poke writes RAM or ROM, free of charge and without the Bus.
func (m *Memory) Poke(addr uint32, v byte) {
	addr &= addressMask
	if m.journal.open {
		m.journal.note(addr, m.ram[addr])
	}
	if m.marks[addr]&markCode != 0 && m.ram[addr] != v {
		m.marks[addr] &^= markCode
		m.cache.invalidate(addr)
	}
	m.ram[addr] = v
}

func unwrapped(seg, off uint16) uint32 { return uint32(seg)<<4 + uint32(off) }
func linear(seg, off uint16) uint32    { return unwrapped(seg, off) & addressMask }

// readable returns where a word is, and whether wordAt will do for it.
func (m *Memory) readable(seg, off uint16) (addr uint32, ok bool) {
	addr = unwrapped(seg, off)
	return addr, addr+1 < m.device && off != 0xFFFF
}

// writable returns where a word is, and whether setWordAt will do for it too.
func (m *Memory) writable(seg, off uint16) (addr uint32, ok bool) {
	addr = unwrapped(seg, off)
	return addr, binary.LittleEndian.Uint16(pair(&m.marks, addr)) == 0 && off != 0xFFFF
}

// pair returns two bytes of an array, in the form that needs no bounds check.
func pair(of *[reach]byte, addr uint32) []byte { return of[int(addr) : int(addr)+2] }

func (m *Memory) wordAt(addr uint32) uint16 { return binary.LittleEndian.Uint16(pair(&m.ram, addr)) }
func (m *Memory) setWordAt(addr uint32, v uint16) {
	binary.LittleEndian.PutUint16(pair(&m.ram, addr), v)
}

func (c *Fast) readByte(seg, off uint16) byte {
	addr := linear(seg, off)
	if addr < c.device || addr >= c.romFrom {
		return c.ram[addr]
	}
	if p := c.mapped(addr); p != nil {
		return *p
	}
	v := c.bus.Read(addr)
	c.heedBus()
	return v
}

func (c *Fast) writeByte(seg, off uint16, v byte) {
	addr := linear(seg, off)
	if addr < c.device {
		c.Poke(addr, v)
	} else if p := c.mapped(addr); p != nil {
		*p = v
	} else if addr < c.romFrom {
		c.bus.Write(addr, v)
		c.heedBus()
	}
}

// readWord wraps as the 8086 does: the byte after offset FFFFh is at offset 0.
func (c *Fast) readWord(seg, off uint16) uint16 {
	if addr, ok := c.readable(seg, off); ok {
		return c.wordAt(addr)
	}
	return uint16(c.readByte(seg, off)) | uint16(c.readByte(seg, off+1))<<8
}

func (c *Fast) writeWord(seg, off, v uint16) {
	if addr, ok := c.writable(seg, off); ok && !c.journal.open {
		c.setWordAt(addr, v)
		return
	}
	c.writeByte(seg, off, byte(v))
	c.writeByte(seg, off+1, byte(v>>8))
}

func (c *Fast) read(seg, off uint16, w width) uint16 {
	if w == wordWide {
		return c.readWord(seg, off)
	}
	return uint16(c.readByte(seg, off))
}

func (c *Fast) write(seg, off, v uint16, w width) {
	if w == wordWide {
		c.writeWord(seg, off, v)
	} else {
		c.writeByte(seg, off, byte(v))
	}
}

func (c *Fast) push(v uint16) {
	c.Reg[SP] -= 2
	c.writeWord(c.Seg[SS], c.Reg[SP], v)
}

func (c *Fast) pop() uint16 {
	c.Reg[SP] += 2
	return c.readWord(c.Seg[SS], c.Reg[SP]-2)
}

// readPort reads a word as two bytes, from port and the next.
func (c *Fast) readPort(in *instruction, port uint16) uint16 {
	c.last = in.at
	c.unmap()
	v := uint16(c.bus.In(port))
	if in.width == wordWide {
		v |= uint16(c.bus.In(port+1)) << 8
	}
	c.heedBus()
	return v
}

func (c *Fast) writePort(in *instruction, port, v uint16) {
	c.last = in.at
	c.unmap()
	c.bus.Out(port, byte(v))
	if in.width == wordWide {
		c.bus.Out(port+1, byte(v>>8))
	}
	c.heedBus()
}
