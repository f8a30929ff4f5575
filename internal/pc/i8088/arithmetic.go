package i8088

import "github.com/retro/retro/internal/pc/x86"

func (c *Core) combineIntoRM() {
	op := c.opcode >> 3
	r := c.Combine(op, c.operand, c.Register(c.reg(), c.width), c.width)
	if c.idle(1); op != x86.OpCMP {
		c.store(r, 2)
	}
}

func (c *Core) combineInto(reg uint8, v uint16) {
	op := c.opcode >> 3
	if r := c.Combine(op, c.Register(reg, c.width), v, c.width); op != x86.OpCMP {
		c.SetRegister(reg, r, c.width)
	}
}

func (c *Core) combineIntoRegister() {
	c.idle(1)
	c.combineInto(c.reg(), c.operand)
}

func (c *Core) combineIntoAccumulator() { c.combineInto(x86.AX, c.takeImmediate(c.width)) }

func (c *Core) combineImmediate() {
	var v uint16
	if c.opcode == 0x83 {
		v = c.takeSigned()
	} else {
		v = c.takeImmediate(c.width)
	}
	if r := c.Combine(c.reg(), c.operand, v, c.width); c.reg() != x86.OpCMP {
		c.store(r, 2)
	} else if c.inMemory() {
		c.idle(1)
	}
}

func (c *Core) testRegister() {
	c.idle(1)
	c.Combine(x86.OpAND, c.operand, c.Register(c.reg(), c.width), c.width)
}

func (c *Core) testAccumulator() {
	c.Combine(x86.OpAND, c.Register(x86.AX, c.width), c.takeImmediate(c.width), c.width)
}

func (c *Core) testImmediate() {
	if c.Combine(x86.OpAND, c.operand, c.takeImmediate(c.width), c.width); c.inMemory() {
		c.idle(1)
	}
}

// countRegister is INC and DEC of a word register.
func (c *Core) countRegister() {
	r := &c.Reg[c.opcode&7]
	*r = c.Count(*r, 1-int(c.opcode&8>>2), x86.Word)
}

func (c *Core) shiftOnce() { c.store(c.Shift(c.reg(), c.operand, 1, c.width), 2) }

// shiftByCL uses all of CL, and writes memory back even if that is 0.
func (c *Core) shiftByCL() {
	v, n := c.operand, uint8(c.Reg[x86.CX])
	if c.idle(6 + 4*Clocks(n)); n != 0 {
		v = c.Shift(c.reg(), v, n, c.width)
	}
	c.store(v, 1)
}

func (c *Core) extendByte() { c.Reg[x86.AX] = uint16(int8(c.Reg[x86.AX])) }

func (c *Core) extendWord() {
	c.Reg[x86.DX] = uint16(int16(c.Reg[x86.AX]) >> 15)
	c.idle(3 + Clocks(c.Reg[x86.DX]&1))
}

// spreadCarry is SALC.
func (c *Core) spreadCarry() {
	carry := c.Flags() & x86.FlagCF
	c.SetRegister(x86.AX, -carry, x86.Byte)
	c.idle(1 + Clocks(carry))
}

// adjustDecimal is DAA and DAS.
func (c *Core) adjustDecimal() {
	c.AdjustDecimal(c.opcode, x86.I8086)
	c.idle(2)
}

// adjustDigit is AAA and AAS, which are a clock quicker when there is something to adjust.
func (c *Core) adjustDigit() {
	c.AdjustDigit(c.opcode, x86.I8086)
	c.idle(7 - Clocks(c.Flags()&x86.FlagCF))
}
