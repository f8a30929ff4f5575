package x86

import "fmt"

func (c *CPU) branch(in *instruction, taken bool) {
	if taken {
		c.IP = in.imm
		c.Elapsed += in.extra
	}
}

func (c *CPU) jumpIf(in *instruction)        { c.branch(in, c.holds(in.opcode)) }
func (c *CPU) jumpIfNoCount(in *instruction) { c.branch(in, c.Reg[CX] == 0) }

func (c *CPU) loop(in *instruction) {
	c.Reg[CX]--
	c.branch(in, c.Reg[CX] != 0)
}

// loopWhile is LOOPNE and LOOPE.
func (c *CPU) loopWhile(in *instruction) {
	c.Reg[CX]--
	c.branch(in, c.Reg[CX] != 0 && c.zero() == (in.opcode&1 != 0))
}

func (c *CPU) jump(in *instruction)          { c.IP = in.imm }
func (c *CPU) jumpRM(in *instruction)        { c.IP = c.load(in) }
func (c *CPU) jumpFarDirect(in *instruction) { c.IP, c.Seg[CS] = in.imm, in.disp }
func (c *CPU) jumpFarRM(in *instruction)     { c.IP, c.Seg[CS] = c.loadPair(in) }

func (c *CPU) callNear(ip uint16) {
	c.push(c.IP)
	c.IP = ip
}

func (c *CPU) callFar(cs, ip uint16) {
	c.push(c.Seg[CS])
	c.Seg[CS] = cs
	c.callNear(ip)
}

func (c *CPU) call(in *instruction)          { c.callNear(in.imm) }
func (c *CPU) callRM(in *instruction)        { c.callNear(c.load(in)) }
func (c *CPU) callFarDirect(in *instruction) { c.callFar(in.disp, in.imm) }

func (c *CPU) callFarRM(in *instruction) {
	ip, cs := c.loadPair(in)
	c.callFar(cs, ip)
}

func (c *CPU) returnNear(in *instruction) {
	c.IP = c.pop()
	c.Reg[SP] += in.imm
}

func (c *CPU) returnFar(in *instruction) {
	c.IP = c.pop()
	c.Seg[CS] = c.pop()
	c.Reg[SP] += in.imm
}

func (c *CPU) callInterrupt(in *instruction) { c.enterHandler(byte(in.imm)) }
func (c *CPU) breakpoint(*instruction)       { c.enterHandler(vectorBreak) }

func (c *CPU) interruptOnOverflow(in *instruction) {
	if c.overflow() {
		c.Elapsed += in.extra
		c.enterHandler(vectorOverflow)
	}
}

func (c *CPU) returnFromInterrupt(in *instruction) {
	c.returnFar(in)
	c.popFlags(in)
}

// checkBounds is BOUND. Its handler returns to the instruction itself.
func (c *CPU) checkBounds(in *instruction) {
	lower, upper := c.loadPair(in)
	if v := int16(c.Reg[in.reg]); v < int16(lower) || v > int16(upper) {
		c.IP = uint16(in.at)
		c.enterHandler(vectorBound)
	}
}

func (c *CPU) flipCarry(*instruction)         { c.setCarryOverflow(c.carry()^1, bit(c.overflow())) }
func (c *CPU) setCarry(in *instruction)       { c.setCarryOverflow(uint32(in.opcode&1), bit(c.overflow())) }
func (c *CPU) disableInterrupts(*instruction) { c.control &^= FlagIF }

func (c *CPU) setDirection(in *instruction) {
	c.control = c.control&^FlagDF | uint16(in.opcode&1)*FlagDF
}

func (c *CPU) enableInterrupts(*instruction) {
	if c.control&FlagIF == 0 {
		c.control |= FlagIF
		c.shadow = afterSTI
		c.attend()
	}
}

func (c *CPU) halt(*instruction) {
	c.Halted = true
	c.leave(StopHalt)
}

// trap is TrapOpcode. Outside the trap area an 8086 takes it for LOCK.
func (c *CPU) trap(in *instruction) {
	switch {
	case c.TrapFrom != 0 && linear(c.Seg[CS], in.next-1) >= c.TrapFrom:
		c.leave(StopTrap)
	case c.model != I8086:
		c.refuse(in)
	}
}

// escape is a coprocessor instruction. With none fitted it stores nothing,
// which is how programs find that out.
func (c *CPU) escape(in *instruction) {
	housekeeping := in.opcode&3 == 1 && in.inMemory && in.reg >= 4 || // control word, status word, state
		in.opcode&3 == 3 && !in.inMemory && in.reg == 4 // FINIT, FCLEX, FSTSW AX
	if !housekeeping {
		c.firstFPU.note(in.at)
	}
}

// refuse stops at an instruction that we lack, as if it had not begun.
func (c *CPU) refuse(in *instruction) {
	c.IP = uint16(in.at)
	c.Elapsed -= in.cost
	c.Instructions--
	c.unsupported = in.describe()
	c.leave(StopUnsupported)
}

func (in *instruction) describe() string {
	switch op := in.opcode; {
	case op == 0x0F:
		return fmt.Sprintf("%s instruction 0F %02X", origin(byte(in.imm)), in.imm)
	case op == 0x63:
		return "286 protected-mode instruction 63"
	case op == 0x64, op == 0x65:
		return fmt.Sprintf("386 instruction %02X (FS or GS prefix)", op)
	case op == 0x66, op == 0x67:
		return fmt.Sprintf("386 instruction %02X (32-bit prefix)", op)
	case op&0xFD == 0x8C && in.reg&6 == 4:
		return fmt.Sprintf("386 instruction %02X /%d (FS or GS)", op, in.reg)
	case op == TrapOpcode:
		return fmt.Sprintf("undefined instruction %02X", op)
	default:
		return fmt.Sprintf("undefined instruction %02X /%d", op, in.reg)
	}
}

// origin names the CPU that brought in the opcode 0F op.
func origin(op byte) string {
	switch {
	case op <= 0x06:
		return "286 protected-mode"
	case op == 0x08, op == 0x09, op&0xFE == 0xB0, op&0xFE == 0xC0, op&0xF8 == 0xC8:
		return "486"
	case op == 0x0B, op == 0xFF:
		return "undefined"
	case op&0xF8 == 0x20, op >= 0x80 && op <= 0xBF && op != 0xA2:
		return "386"
	default:
		return "Pentium or later"
	}
}
