package i8088

import (
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// An access is a kind of bus cycle that the execution unit asks for.
type access byte

const (
	readMemory  access = 'R'
	writeMemory access = 'W'
	readPort    access = 'I'
	writePort   access = 'O'
	interruptIn access = 'A'
)

// transfer moves a byte or a word. The cycles of a word come back to back, and
// its second byte wraps within the segment.
func (c *Core) transfer(a access, seg, off, v uint16, w x86.Width) uint16 {
	low, high := linear(seg, off), linear(seg, off+1)
	whole := w == x86.Word && c.wide && low&1 == 0 && !c.memory.IsDevice(low)
	c.dataCycle(a, c.claimBus(), low, whole)
	result := uint16(c.move(a, low, byte(v)))
	if w == x86.Word {
		if !whole {
			c.dataCycle(a, c.end+2, high, false)
		}
		result |= uint16(c.move(a, high, byte(v>>8))) << 8
	}
	c.releaseBus()
	return result
}

// ramTransfer is the time of a transfer that lies within RAM, as most do.
func (c *Core) ramTransfer(a access, addr uint32, w x86.Width) {
	whole := w == x86.Word && c.wide && addr&1 == 0
	for t1, more := c.claimBus(), w == x86.Word && !whole; ; t1, addr, more = c.end+2, addr+1, false {
		c.worked++
		c.yield(t1)
		c.cycle(t1, c.config.MemoryWaits)
		if c.probe != nil {
			c.probe(event{byte(a), t1, c.end, addr, whole})
		}
		if !more {
			break
		}
	}
	c.releaseBus()
}

// inRAM returns an address, and whether a word there lies within RAM and its segment.
func (c *Core) inRAM(seg, off uint16) (addr uint32, ok bool) {
	addr = linear(seg, off)
	return addr, c.memory.IsRAM(addr+1) && off != 0xFFFF
}

// dataCycle runs one cycle of a transfer. If it goes to a device's memory, move adds the wait states.
func (c *Core) dataCycle(a access, t1 Clocks, addr uint32, whole bool) {
	c.worked++
	c.yield(t1)
	switch {
	case a == readPort || a == writePort:
		c.cycle(t1, c.config.PortWaits)
	case c.memory.IsDevice(addr):
		c.cycle(t1, 0)
	default:
		c.cycle(t1, c.config.MemoryWaits)
	}
	if c.probe != nil {
		c.probe(event{byte(a), t1, c.end, addr, whole})
	}
}

// move carries one byte of the last cycle.
func (c *Core) move(a access, addr uint32, v byte) byte {
	switch {
	case a == readPort || a == writePort:
		return c.usePort(a, uint16(addr), v)
	case c.memory.IsDevice(addr):
		return c.useDevice(a, addr, v)
	case a == readMemory:
		return c.memory.Peek(addr)
	case c.memory.IsRAM(addr):
		c.memory.Poke(addr, v)
	}
	return 0
}

// A window is an x86.Window in clocks.
type window struct {
	bytes        []byte
	base         uint32
	until, waits Clocks
}

func (c *Core) closeWindow() { c.window.bytes = nil }

// useDevice calls the Bus at the start of T3, unless the window will do, and waits for as long as it says.
func (c *Core) useDevice(a access, addr uint32, v byte) byte {
	c.deviceUses++
	if w := &c.window; a == writeMemory && c.end < w.until && uint(addr-w.base) < uint(len(w.bytes)) {
		w.bytes[addr-w.base] = v
		c.end += w.waits
		return v
	}
	c.show(c.end)
	before := c.Elapsed
	if a == readMemory {
		v = c.bus.Read(addr)
	} else {
		c.bus.Write(addr, v)
	}
	waits := c.added()
	c.end += waits
	// If the board was ahead of this clock, the waits include its lead, and later writes' would not.
	if c.Elapsed = before; a == writeMemory && before == clock.PicosOf(c.shownAt-c.base) {
		w := c.bus.Window()
		c.window = window{w.Bytes, w.Base, c.clocksIn(c.base + w.Until.Duration()), waits}
	}
	c.heedBus()
	return v
}

// usePort reads a port as T4 starts, or writes one as T4 ends. By then the next
// opcode may have been read, so an interrupt that the write causes waits for that instruction.
func (c *Core) usePort(a access, port uint16, v byte) byte {
	c.NotePort(c.start)
	c.closeWindow()
	at := c.end + 1
	if a == writePort {
		if at++; c.end >= c.limit {
			c.show(c.end)
			c.bus.Sync()
		}
		if !c.INTR {
			c.deafUntil = at
		}
	}
	c.show(at)
	before := c.Elapsed
	if a == readPort {
		v = c.bus.In(port)
	} else {
		c.bus.Out(port, v)
	}
	c.Elapsed = before
	c.heedBus()
	return v
}

func (c *Core) heedBus() {
	if c.Deadline != c.deadline {
		c.setLimit()
	}
}

// acknowledge runs the two cycles that fetch a hardware interrupt's vector. The bus is locked between them.
func (c *Core) acknowledge() {
	c.dataCycle(interruptIn, c.claimBus(), 0, false)
	c.refresh.lock(c.t3 - 1)
	c.dataCycle(interruptIn, c.end+2, 0, false)
	c.refresh.unlock(c.t3 - 1)
	c.releaseBus()
}

func (c *Core) read(seg, off uint16, w x86.Width) uint16 {
	addr, ok := c.inRAM(seg, off)
	if !ok {
		return c.transfer(readMemory, seg, off, 0, w)
	}
	c.ramTransfer(readMemory, addr, w)
	v := uint16(c.memory.Peek(addr))
	if w == x86.Word {
		v |= uint16(c.memory.Peek(addr+1)) << 8
	}
	return v
}

func (c *Core) write(seg, off, v uint16, w x86.Width) {
	addr, ok := c.inRAM(seg, off)
	if !ok {
		c.transfer(writeMemory, seg, off, v, w)
		return
	}
	c.ramTransfer(writeMemory, addr, w)
	if c.memory.Poke(addr, byte(v)); w == x86.Word {
		c.memory.Poke(addr+1, byte(v>>8))
	}
}

// overlap follows a write that is an instruction's last step: the next opcode is read before its T4.
func (c *Core) overlap() { c.now-- }

func (c *Core) push(v uint16) {
	c.Reg[x86.SP] -= 2
	c.write(c.Seg[x86.SS], c.Reg[x86.SP], v, x86.Word)
}

func (c *Core) pop() uint16 {
	c.Reg[x86.SP] += 2
	return c.read(c.Seg[x86.SS], c.Reg[x86.SP]-2, x86.Word)
}
