package i8088

import "github.com/retro/retro/internal/pc/x86"

// ah is AH's number among the byte registers.
const ah = 4

func (c *Core) moveToRM()        { c.store(c.Register(c.reg(), c.width), 2) }
func (c *Core) moveToRegister()  { c.SetRegister(c.reg(), c.operand, c.width) }
func (c *Core) moveFromSegment() { c.store(c.Seg[c.namedSegment()], 1) }
func (c *Core) moveToSegment()   { c.setSegment(c.namedSegment(), c.operand) }
func (c *Core) storeImmediate()  { c.store(c.takeImmediate(c.width), 1) }

// namedSegment returns the segment register in a ModR/M byte, of which the chip reads two bits.
func (c *Core) namedSegment() uint8 {
	c.NoteSegment(c.memory, c.start, c.reg())
	return c.reg() & 3
}

// setSegment holds interrupts off for an instruction, whichever the register.
// A new CS does not flush the queue: fetching just goes on from there.
func (c *Core) setSegment(n uint8, v uint16) {
	c.catchUp()
	c.Seg[n] = v
	c.SetShadow(x86.AfterSegment)
}

func (c *Core) loadImmediate() {
	if c.opcode&8 == 0 {
		c.width = x86.Byte
	}
	c.SetRegister(c.opcode&7, c.takeImmediate(c.width), c.width)
}

func (c *Core) loadAccumulator() {
	c.SetRegister(x86.AX, c.read(c.dataSegment(x86.DS), c.takeWord(), c.width), c.width)
}

func (c *Core) storeAccumulator() {
	offset := c.takeWord()
	c.idle(1)
	c.write(c.dataSegment(x86.DS), offset, c.Reg[x86.AX], c.width)
	c.overlap()
}

// loadOffset is LEA.
func (c *Core) loadOffset() {
	if !c.inMemory() {
		c.refuse()
		return
	}
	c.Reg[c.reg()] = c.offset
}

// loadPointer is LES and LDS.
func (c *Core) loadPointer() {
	if !c.inMemory() {
		c.refuse()
		return
	}
	c.idle(2)
	c.Reg[c.reg()], c.Seg[[2]int{x86.ES, x86.DS}[c.opcode&1]] = c.operand, c.secondWord()
}

func (c *Core) exchange() {
	v := c.Register(c.reg(), c.width)
	c.SetRegister(c.reg(), c.operand, c.width)
	c.idle(2)
	c.store(v, 2)
}

func (c *Core) exchangeAccumulator() {
	r := &c.Reg
	r[x86.AX], r[c.opcode&7] = r[c.opcode&7], r[x86.AX]
	c.idle(1)
}

// translate is XLAT.
func (c *Core) translate() {
	c.idle(3)
	c.SetRegister(x86.AX, c.read(c.dataSegment(x86.DS), c.Reg[x86.BX]+c.Reg[x86.AX]&0xFF, x86.Byte), x86.Byte)
}

func (c *Core) flagsToAH() { c.SetRegister(ah, c.Flags(), x86.Byte) }

func (c *Core) flagsFromAH() {
	c.SetFlags(c.Flags()&0xFF00 | c.Reg[x86.AX]>>8)
	c.idle(2)
}

// port returns the port of an IN or OUT.
func (c *Core) port() uint16 {
	if c.opcode&8 != 0 {
		return c.Reg[x86.DX]
	}
	return c.takeImmediate(x86.Byte)
}

func (c *Core) input() { c.SetRegister(x86.AX, c.transfer(readPort, 0, c.port(), 0, c.width), c.width) }

func (c *Core) output() {
	port := c.port()
	c.idle(1)
	c.transfer(writePort, 0, port, c.Reg[x86.AX], c.width)
	c.overlap()
}

// pushLast is the whole of a PUSH.
func (c *Core) pushLast(v uint16) {
	c.idle(3)
	c.push(v)
	c.overlap()
}

// pushNumbered stores SP as it is after the push.
func (c *Core) pushNumbered(n uint8) {
	if n == x86.SP {
		c.pushLast(c.Reg[n] - 2)
	} else {
		c.pushLast(c.Reg[n])
	}
}

func (c *Core) pushRM() {
	if c.inMemory() {
		c.pushLast(c.operand)
	} else {
		c.pushNumbered(c.modRM & 7)
	}
}

func (c *Core) pushRegister() { c.pushNumbered(c.opcode & 7) }
func (c *Core) pushSegment()  { c.pushLast(c.Seg[c.opcode>>3&3]) }
func (c *Core) pushFlags()    { c.pushLast(c.Flags()) }
func (c *Core) popRegister()  { c.Reg[c.opcode&7] = c.pop() }
func (c *Core) popSegment()   { c.setSegment(c.opcode>>3&3, c.pop()) }
func (c *Core) popFlags()     { c.SetFlags(c.pop()) }

func (c *Core) popRM() {
	c.idle(1)
	v := c.pop()
	c.idle(1)
	c.store(v, 2)
}
