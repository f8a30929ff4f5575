package x86

// goTo jumps, unless a 32-bit offset is beyond the segment, which is a fault.
func (c *Fast) goTo(in *instruction, cs uint16, ip uint32) bool {
	if ip >= segmentSize {
		c.outOfReach(in, vectorProtection, ip)
		return false
	}
	c.Seg[CS], c.IP = cs, uint16(ip)
	return true
}

func (c *Fast) branch(in *instruction, taken bool) {
	if taken {
		c.Elapsed, c.pipeline = c.Elapsed+in.extra, in.taken
		c.jump(in)
	}
}

func (c *Fast) jumpIf(in *instruction) {
	taken := c.holds(byte(in.opcode))
	if taken {
		c.Elapsed += c.took(in.at)
	} else {
		c.Elapsed += c.passed(in.at)
	}
	c.branch(in, taken)
}

func (c *Fast) jumpIfNoCount(in *instruction) { c.branch(in, c.register(CX, in.addressWidth) == 0) }

// countDown takes 1 from CX or ECX, and reports whether any is left.
func (c *Fast) countDown(in *instruction) bool {
	left := c.register(CX, in.addressWidth) - 1
	c.setRegister(CX, left, in.addressWidth)
	return left != 0
}

func (c *Fast) loop(in *instruction) { c.branch(in, c.countDown(in)) }

// loopWhile is LOOPNE and LOOPE.
func (c *Fast) loopWhile(in *instruction) {
	c.branch(in, c.countDown(in) && c.zero() == (in.opcode&1 != 0))
}

func (c *Fast) jump(in *instruction)          { c.goTo(in, c.Seg[CS], in.imm) }
func (c *Fast) jumpRM(in *instruction)        { c.goTo(in, c.Seg[CS], c.load(in)) }
func (c *Fast) jumpFarDirect(in *instruction) { c.goTo(in, uint16(in.disp), in.imm) }

func (c *Fast) jumpFarRM(in *instruction) {
	ip, cs := c.loadPair(in, wordWide)
	c.goTo(in, uint16(cs), ip)
}

func (c *Fast) callNear(in *instruction, ip uint32) {
	if c.goTo(in, c.Seg[CS], ip) {
		c.push(uint32(in.next), in.width)
	}
}

func (c *Fast) callFar(in *instruction, ip, cs uint32) {
	if from := c.Seg[CS]; c.goTo(in, uint16(cs), ip) {
		c.push(uint32(from), in.width)
		c.push(uint32(in.next), in.width)
	}
}

func (c *Fast) call(in *instruction)          { c.callNear(in, in.imm) }
func (c *Fast) callRM(in *instruction)        { c.callNear(in, c.load(in)) }
func (c *Fast) callFarDirect(in *instruction) { c.callFar(in, in.imm, in.disp) }

func (c *Fast) callFarRM(in *instruction) {
	ip, cs := c.loadPair(in, wordWide)
	c.callFar(in, ip, cs)
}

// stacked returns the nth operand on the stack, and leaves it there.
func (c *Fast) stacked(n uint16, w width) uint32 { return c.read(c.Seg[SS], c.Reg[SP]+n*uint16(w), w) }

func (c *Fast) returnNear(in *instruction) {
	if c.goTo(in, c.Seg[CS], c.stacked(0, in.width)) {
		c.Reg[SP] += uint16(in.width) + uint16(in.imm)
	}
}

func (c *Fast) leaveFar(in *instruction) bool {
	ip := c.stacked(0, in.width)
	if !c.goTo(in, uint16(c.stacked(1, in.width)), ip) {
		return false
	}
	c.Reg[SP] += 2*uint16(in.width) + uint16(in.imm)
	return true
}

func (c *Fast) returnFar(in *instruction) { c.leaveFar(in) }

func (c *Fast) returnFromInterrupt(in *instruction) {
	if c.leaveFar(in) {
		c.popFlags(in)
	}
}

func (c *Fast) callInterrupt(in *instruction) { c.enterHandler(byte(in.imm)) }
func (c *Fast) breakpoint(*instruction)       { c.enterHandler(vectorBreak) }

func (c *Fast) interruptOnOverflow(in *instruction) {
	if c.overflow() {
		c.Elapsed, c.pipeline = c.Elapsed+in.extra, in.taken
		c.enterHandler(vectorOverflow)
	}
}

// checkBounds is BOUND.
func (c *Fast) checkBounds(in *instruction) {
	w := in.width
	lower, upper := c.loadPair(in, w)
	if v := w.signed(c.dword(in.reg)); v < w.signed(lower) || v > w.signed(upper) {
		c.fault(in, vectorBound)
	}
}

func (c *Fast) flipCarry(*instruction)         { c.setCarryOverflow(c.carry()^1, bit(c.overflow())) }
func (c *Fast) setCarry(in *instruction)       { c.setCarryOverflow(uint32(in.opcode&1), bit(c.overflow())) }
func (c *Fast) disableInterrupts(*instruction) { c.control &^= FlagIF }
func (c *Fast) doNothing(*instruction)         {}

func (c *Fast) setDirection(in *instruction) { c.control = c.control&^FlagDF | in.opcode&1*FlagDF }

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

// trap is TrapOpcode. Outside the trap area an 8086 takes it for LOCK, and a 386 for INT 1.
func (c *Fast) trap(in *instruction) {
	switch {
	case c.TrapFrom != 0 && linear(c.Seg[CS], in.next-1) >= c.TrapFrom:
		c.leave(StopTrap)
	case c.model >= I80386:
		c.Elapsed, c.pipeline = c.Elapsed+c.interrupt, c.flushed
		c.enterHandler(vectorStep)
	case c.model != I8086:
		c.invalid(in)
	}
}
