package x86

import (
	"encoding/binary"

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
	markCode    mark = 0x0F // a count: it may be in a cached instruction, as far as that many bytes in
	markRuns    mark = 0x30 // a count: how often an instruction that starts here has run cold
	oneRun      mark = 0x10
	markFetched mark = 0x40 // its line may be in a Pentium's cache of code
	markNotRAM  mark = 0x80 // a device or ROM, or past the end and so at the start
)

// reach is the number of addresses that a segment and an offset add up to, and a few to spare.
const reach = memorySize + segmentSize

// Memory is the address space: RAM, then a device, then ROM. One core at a time uses it.
type Memory struct {
	window          Window
	device, romFrom uint32
	lines           uint32 // the address lines, as a mask
	cache           cache
	journal         journal
	ram             [reach]byte
	_               [2048]byte // hosts mistake a load for one of a store that is a multiple of 4096 away
	marks           [reach]mark
}

// NewMemory returns 1 MiB of clear RAM.
func NewMemory() *Memory {
	m := &Memory{lines: addressMask}
	m.MapDevice(memorySize, memorySize)
	return m
}

// Bytes returns the whole of RAM and ROM. Write to it only before a core has run.
func (m *Memory) Bytes() []byte { return m.ram[:memorySize] }

// A Window is device memory that the CPU may use without calling the Bus.
type Window struct {
	Base   uint32 // the linear address of Bytes[0]
	Bytes  []byte
	Planes Planes      // in place of Bytes
	Until  clock.Picos // a write must come while Elapsed is less than this
}

// Planes is all of a device's memory, where logic stands between that and the CPU.
type Planes interface {
	Read(addr uint32) byte
	Store(addr uint32, v byte)
}

// Map may be called during Bus.Read and Bus.Write. The window closes at the next port access,
// and when Run returns. Its Bytes must lie within the device's addresses.
func (m *Memory) Map(window Window) { m.window = window }

func (m *Memory) unmap() { m.window.Bytes, m.window.Until = m.window.Bytes[:0], 0 }

func (c *Fast) hasPlanes() bool { return c.Elapsed < c.window.Until && c.window.Planes != nil }

func (m *Memory) isDevice(addr uint32) bool { return addr >= m.device && addr < m.romFrom }

// MapDevice sends data reads and writes in [from, to) to the Bus, and drops
// writes at or above to. Call it once at most.
func (m *Memory) MapDevice(from, to uint32) {
	m.device, m.romFrom = from, to
	m.cache.flush()
	m.marks[from] = markNotRAM
	spread(m.marks[from:], 1)
}

// Peek reads RAM or ROM, free of charge and without the Bus.
func (m *Memory) Peek(addr uint32) byte { return m.ram[addr&m.lines] }

// Poke writes RAM or ROM, free of charge and without the Bus.
func (m *Memory) Poke(addr uint32, v byte) {
	addr &= m.lines
	if m.journal.open {
		m.journal.note(addr, m.ram[addr])
	}
	if m.marks[addr]&(markCode|markRuns) != 0 {
		m.forget(addr)
	}
	m.ram[addr] = v
}

func unwrapped(seg, off uint16) uint32 { return uint32(seg)<<4 + uint32(off) }
func linear(seg, off uint16) uint32    { return unwrapped(seg, off) & addressMask }

// readable returns where a word is, and whether wordAt will do for it.
func (m *Memory) readable(seg, off uint16) (addr uint32, ok bool) {
	addr = unwrapped(seg, off)
	return addr, addr+1-m.device > m.romFrom-m.device && addr < addressMask && off != 0xFFFF // below the device, the difference wraps
}

// writable returns where a word is, and whether setWordAt will do for it too.
func (m *Memory) writable(seg, off uint16) (addr uint32, ok bool) {
	addr = unwrapped(seg, off)
	return addr, binary.LittleEndian.Uint16(pair(&m.marks, addr)) == 0 && off != 0xFFFF
}

// readableDword and writableDword are the same for four bytes.
func (m *Memory) readableDword(seg, off uint16) (addr uint32, ok bool) {
	addr = unwrapped(seg, off)
	return addr, addr+3 < m.device && off < 0xFFFD
}

func (m *Memory) writableDword(seg, off uint16) (addr uint32, ok bool) {
	addr = unwrapped(seg, off)
	return addr, binary.LittleEndian.Uint32(quad(&m.marks, addr)) == 0 && off < 0xFFFD
}

// pair and quad return two and four bytes of an array, in the form that needs no bounds check.
func pair(of *[reach]byte, addr uint32) []byte { return of[int(addr) : int(addr)+2] }
func quad(of *[reach]byte, addr uint32) []byte { return of[int(addr) : int(addr)+4] }

func (m *Memory) wordAt(addr uint32) uint16  { return binary.LittleEndian.Uint16(pair(&m.ram, addr)) }
func (m *Memory) dwordAt(addr uint32) uint32 { return binary.LittleEndian.Uint32(quad(&m.ram, addr)) }

func (m *Memory) setWordAt(addr uint32, v uint16) {
	binary.LittleEndian.PutUint16(pair(&m.ram, addr), v)
}

func (m *Memory) setDwordAt(addr, v uint32) { binary.LittleEndian.PutUint32(quad(&m.ram, addr), v) }
