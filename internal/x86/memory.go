package x86

import "encoding/binary"

const (
	memorySize  = 1 << 20
	addressMask = memorySize - 1
)

// memory is the address space: RAM, then a device, then ROM.
type memory struct {
	ram             *[memorySize + fetchSize]byte // padded so that a fetch at the top stays inside
	device, romFrom uint32
}

// MapDevice sends data reads and writes in [from, to) to the Bus, and drops
// writes at or above to.
func (m *memory) MapDevice(from, to uint32) { m.device, m.romFrom = from, to }

// Peek reads the CPU's own memory, free of charge and without the Bus.
func (m *memory) Peek(addr uint32) byte { return m.ram[addr&addressMask] }

// Poke writes the CPU's own memory, ROM included, free of charge and without the Bus.
func (m *memory) Poke(addr uint32, v byte) { m.ram[addr&addressMask] = v }

func linear(seg, off uint16) uint32 { return (uint32(seg)<<4 + uint32(off)) & addressMask }

func (c *CPU) readByte(seg, off uint16) byte {
	addr := linear(seg, off)
	if addr < c.device || addr >= c.romFrom {
		return c.ram[addr]
	}
	v := c.bus.Read(addr)
	c.heedBus()
	return v
}

func (c *CPU) writeByte(seg, off uint16, v byte) {
	switch addr := linear(seg, off); {
	case addr < c.device:
		c.ram[addr] = v
	case addr < c.romFrom:
		c.bus.Write(addr, v)
		c.heedBus()
	}
}

// readWord wraps as the 8086 does: the byte after offset FFFFh is at offset 0.
func (c *CPU) readWord(seg, off uint16) uint16 {
	if addr := linear(seg, off); addr+1 < c.device && off != 0xFFFF {
		return binary.LittleEndian.Uint16(c.ram[addr:])
	}
	return uint16(c.readByte(seg, off)) | uint16(c.readByte(seg, off+1))<<8
}

func (c *CPU) writeWord(seg, off, v uint16) {
	if addr := linear(seg, off); addr+1 < c.device && off != 0xFFFF {
		binary.LittleEndian.PutUint16(c.ram[addr:], v)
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
	v := uint16(c.bus.In(port))
	if in.width == wordWide {
		v |= uint16(c.bus.In(port+1)) << 8
	}
	c.heedBus()
	return v
}

func (c *CPU) writePort(in *instruction, port, v uint16) {
	c.last = in.at
	c.bus.Out(port, byte(v))
	if in.width == wordWide {
		c.bus.Out(port+1, byte(v>>8))
	}
	c.heedBus()
}
