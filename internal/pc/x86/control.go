package x86

import "fmt"

func (c *Fast) branch(in *instruction, taken bool) {
	if taken {
		c.IP = in.imm
		c.Elapsed += in.extra
	}
}

func (c *Fast) jumpIf(in *instruction)        { c.branch(in, c.holds(in.opcode)) }
func (c *Fast) jumpIfNoCount(in *instruction) { c.branch(in, c.Reg[CX] == 0) }

func (c *Fast) loop(in *instruction) {
	c.Reg[CX]--
	c.branch(in, c.Reg[CX] != 0)
}

// loopWhile is LOOPNE and LOOPE.
func (c *Fast) loopWhile(in *instruction) {
	c.Reg[CX]--
	c.branch(in, c.Reg[CX] != 0 && c.zero() == (in.opcode&1 != 0))
}

func (c *Fast) jump(in *instruction)          { c.IP = in.imm }
func (c *Fast) jumpRM(in *instruction)        { c.IP = c.load(in) }
func (c *Fast) jumpFarDirect(in *instruction) { c.IP, c.Seg[CS] = in.imm, in.disp }
func (c *Fast) jumpFarRM(in *instruction)     { c.IP, c.Seg[CS] = c.loadPair(in) }

func (c *Fast) callNear(ip uint16) {
	c.push(c.IP)
	c.IP = ip
}

func (c *Fast) callFar(cs, ip uint16) {
	c.push(c.Seg[CS])
	c.Seg[CS] = cs
	c.callNear(ip)
}

func (c *Fast) call(in *instruction)          { c.callNear(in.imm) }
func (c *Fast) callRM(in *instruction)        { c.callNear(c.load(in)) }
func (c *Fast) callFarDirect(in *instruction) { c.callFar(in.disp, in.imm) }

func (c *Fast) callFarRM(in *instruction) {
	ip, cs := c.loadPair(in)
	c.callFar(cs, ip)
}

func (c *Fast) returnNear(in *instruction) {
	c.IP = c.pop()
	c.Reg[SP] += in.imm
}

func (c *Fast) returnFar(in *instruction) {
	c.IP = c.pop()
	c.Seg[CS] = c.pop()
	c.Reg[SP] += in.imm
}

func (c *Fast) callInterrupt(in *instruction) { c.enterHandler(byte(in.imm)) }
func (c *Fast) breakpoint(*instruction)       { c.enterHandler(vectorBreak) }

func (c *Fast) interruptOnOverflow(in *instruction) {
	if c.overflow() {
		c.Elapsed += in.extra
		c.enterHandler(vectorOverflow)
	}
}

func (c *Fast) returnFromInterrupt(in *instruction) {
	c.returnFar(in)
	c.popFlags(in)
}

// checkBounds is BOUND. Its handler returns to the instruction itself.
func (c *Fast) checkBounds(in *instruction) {
	lower, upper := c.loadPair(in)
	if v := int16(c.Reg[in.reg]); v < int16(lower) || v > int16(upper) {
		c.IP = uint16(in.at)
		c.enterHandler(vectorBound)
	}
}

func (c *Fast) flipCarry(*instruction)         { c.setCarryOverflow(c.carry()^1, bit(c.overflow())) }
func (c *Fast) setCarry(in *instruction)       { c.setCarryOverflow(uint32(in.opcode&1), bit(c.overflow())) }
func (c *Fast) disableInterrupts(*instruction) { c.control &^= FlagIF }

func (c *Fast) setDirection(in *instruction) {
	c.control = c.control&^FlagDF | uint16(in.opcode&1)*FlagDF
}

func (c *Fast) enableInterrupts(*instruction) {
	if c.control&FlagIF == 0 {
		c.control |= FlagIF
		c.shadow = afterSTI
		c.attend()
	}
}

func (c *Fast) halt(*instruction) {
	c.Halted = true
	c.leave(StopHalt)
}

// trap is TrapOpcode. Outside the trap area an 8086 takes it for LOCK.
func (c *Fast) trap(in *instruction) {
	switch {
	case c.TrapFrom != 0 && linear(c.Seg[CS], in.next-1) >= c.TrapFrom:
		c.leave(StopTrap)
	case c.model != I8086:
		c.refuse(in)
	}
}

// escape is a coprocessor instruction. With none fitted it stores nothing,
// which is how programs find that out.
func (c *Fast) escape(in *instruction) { c.noteEscape(in.at, in.opcode, in.reg, in.inMemory) }

func (c *CPU) noteEscape(at address, opcode, reg byte, inMemory bool) {
	housekeeping := opcode&3 == 1 && inMemory && reg >= 4 || // control word, status word, state
		opcode&3 == 3 && !inMemory && reg == 4 // FINIT, FCLEX, FSTSW AX
	if !housekeeping {
		c.firstFPU.note(at)
	}
}

// refuse stops at an instruction that we lack, as if it had not begun.
func (c *Fast) refuse(in *instruction) {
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
