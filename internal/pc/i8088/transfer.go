package i8088

import "github.com/retro/retro/internal/pc/x86"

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

// useDevice calls the Bus at the start of T3, and waits for as long as it says.
func (c *Core) useDevice(a access, addr uint32, v byte) byte {
	c.deviceUses++
	c.show(c.end)
	before := c.Elapsed
	if a == readMemory {
		v = c.bus.Read(addr)
	} else {
		c.bus.Write(addr, v)
	}
	c.end += c.added()
	c.Elapsed = before
	c.heedBus()
	return v
}

// usePort reads a port as T4 starts, or writes one as T4 ends. By then the next
// opcode may have been read, so an interrupt that the write causes waits for that instruction.
func (c *Core) usePort(a access, port uint16, v byte) byte {
	c.NotePort(c.start)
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
	return c.transfer(readMemory, seg, off, 0, w)
}

func (c *Core) write(seg, off, v uint16, w x86.Width) { c.transfer(writeMemory, seg, off, v, w) }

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
