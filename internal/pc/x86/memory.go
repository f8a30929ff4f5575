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

// memory is the address space: RAM, then a device, then ROM.
type memory struct {
	loan            Loan
	device, romFrom uint32
	cache           cache
	journal         journal
	ram             [reach]byte
	marks           [reach]mark
}

// A Loan is device memory that the CPU may use without calling the Bus.
type Loan struct {
	Base  uint32 // the linear address of Bytes[0]
	Bytes []byte
	Wait  clock.Picos // what each byte read or written adds to Elapsed
	Until clock.Picos // an access must come while Elapsed is less than this
}

// Lend may be called during Bus.Write. The loan ends at the next port access,
// and when Run returns. Its Bytes must lie within the device's addresses.
func (m *memory) Lend(loan Loan) { m.loan = loan }

func (m *memory) endLoan() { m.loan.Until = math.MinInt64 }

// lent returns the byte at addr if it is on loan, and charges for the access.
func (c *CPU) lent(addr uint32) *byte {
	i := uint(addr - c.loan.Base)
	if i >= uint(len(c.loan.Bytes)) || c.Elapsed >= c.loan.Until {
		return nil
	}
	c.Elapsed += c.loan.Wait
	return &c.loan.Bytes[i]
}

// MapDevice sends data reads and writes in [from, to) to the Bus, and drops
// writes at or above to. Call it once at most.
func (m *memory) MapDevice(from, to uint32) {
	m.device, m.romFrom = from, to
	m.cache.flush()
	m.marks[from] = markNotRAM
	spread(m.marks[from:], 1)
}

// Peek reads the CPU's own memory, free of charge and without the Bus.
func (m *memory) Peek(addr uint32) byte { return m.ram[addr&addressMask] }

// Poke writes the CPU's own memory, ROM included, free of charge and without the Bus.
func (m *memory) Poke(addr uint32, v byte) {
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
func (m *memory) readable(seg, off uint16) (addr uint32, ok bool) {
	addr = unwrapped(seg, off)
	return addr, addr+1 < m.device && off != 0xFFFF
}

// writable returns where a word is, and whether setWordAt will do for it too.
func (m *memory) writable(seg, off uint16) (addr uint32, ok bool) {
	addr = unwrapped(seg, off)
	return addr, binary.LittleEndian.Uint16(pair(&m.marks, addr)) == 0 && off != 0xFFFF
}

// pair returns two bytes of an array, in the form that needs no bounds check.
func pair(of *[reach]byte, addr uint32) []byte { return of[int(addr) : int(addr)+2] }

func (m *memory) wordAt(addr uint32) uint16 { return binary.LittleEndian.Uint16(pair(&m.ram, addr)) }
func (m *memory) setWordAt(addr uint32, v uint16) {
	binary.LittleEndian.PutUint16(pair(&m.ram, addr), v)
}

func (c *CPU) readByte(seg, off uint16) byte {
	addr := linear(seg, off)
	if addr < c.device || addr >= c.romFrom {
		return c.ram[addr]
	}
	if p := c.lent(addr); p != nil {
		return *p
	}
	v := c.bus.Read(addr)
	c.heedBus()
	return v
}

func (c *CPU) writeByte(seg, off uint16, v byte) {
	addr := linear(seg, off)
	if addr < c.device {
		c.Poke(addr, v)
	} else if p := c.lent(addr); p != nil {
		*p = v
	} else if addr < c.romFrom {
		c.bus.Write(addr, v)
		c.heedBus()
	}
}

// readWord wraps as the 8086 does: the byte after offset FFFFh is at offset 0.
func (c *CPU) readWord(seg, off uint16) uint16 {
	if addr, ok := c.readable(seg, off); ok {
		return c.wordAt(addr)
	}
	return uint16(c.readByte(seg, off)) | uint16(c.readByte(seg, off+1))<<8
}

func (c *CPU) writeWord(seg, off, v uint16) {
	if addr, ok := c.writable(seg, off); ok && !c.journal.open {
		c.setWordAt(addr, v)
		return
	}
	c.writeByte(seg, off, byte(v))
	c.writeByte(seg, off+1, byte(v>>8))
}

func (c *CPU) read(seg, off uint16, w width) uint16 {
	if w == wordWide {
		return c.readWord(seg, off)
	}
	return uint16(c.readByte(seg, off))
}

func (c *CPU) write(seg, off, v uint16, w width) {
	if w == wordWide {
		c.writeWord(seg, off, v)
	} else {
		c.writeByte(seg, off, byte(v))
	}
}

func (c *CPU) push(v uint16) {
	c.Reg[SP] -= 2
	c.writeWord(c.Seg[SS], c.Reg[SP], v)
}

func (c *CPU) pop() uint16 {
	c.Reg[SP] += 2
	return c.readWord(c.Seg[SS], c.Reg[SP]-2)
}

// readPort reads a word as two bytes, from port and the next.
func (c *CPU) readPort(in *instruction, port uint16) uint16 {
	c.last = in.at
	c.endLoan()
	v := uint16(c.bus.In(port))
	if in.width == wordWide {
		v |= uint16(c.bus.In(port+1)) << 8
	}
	c.heedBus()
	return v
}

func (c *CPU) writePort(in *instruction, port, v uint16) {
	c.last = in.at
	c.endLoan()
	c.bus.Out(port, byte(v))
	if in.width == wordWide {
		c.bus.Out(port+1, byte(v>>8))
	}
	c.heedBus()
}
