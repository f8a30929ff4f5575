package x86

// correction returns the operation that mends a decimal sum or difference:
// DAA and AAA add, DAS and AAS subtract.
func correction(opcode byte) uint8 {
	if opcode&8 == 0 {
		return opADD
	}
	return opSUB
}

func (c *Fast) adjustDecimal(in *instruction) { c.AdjustDecimal(byte(in.opcode), c.model) }
func (c *Fast) adjustDigit(in *instruction)   { c.AdjustDigit(byte(in.opcode), c.model) }

// AdjustDecimal is DAA and DAS.
func (c *CPU) AdjustDecimal(opcode byte, model Model) {
	al := c.register(AX, byteWide)
	most := uint32(0x99)
	if model <= I8086 && c.adjust() {
		most = 0x9F
	}
	low, high := bit(al&0xF > 9 || c.adjust()), bit(al > most || c.carry() != 0)
	c.setRegister(AX, c.combine(correction(opcode), al, low*6+high*0x60, byteWide), byteWide)
	if model > I8086 {
		high |= c.carry() // later CPUs keep a borrow from the low digit
	}
	c.assign(FlagCF, high != 0)
	c.assign(FlagAF, low != 0)
}

// AdjustDigit is AAA and AAS.
func (c *CPU) AdjustDigit(opcode byte, model Model) {
	ax := c.Reg[AX]
	needed := bit(ax&0xF > 9 || c.adjust())
	step := uint16(needed)
	if correction(opcode) == opSUB {
		step = -step
	}
	c.Reg[AX] = ax + 6*step
	if model <= I8086 { // it corrects AL alone, with no carry into AH
		c.setByteRegister(ah, byte(ax>>8))
	}
	c.Reg[AX] = (c.Reg[AX] + step<<8) & 0xFF0F
	c.assign(FlagCF|FlagAF, needed != 0)
}

// splitDigits is AAM.
func (c *Fast) splitDigits(in *instruction) {
	al := c.register(AX, byteWide)
	if in.imm == 0 {
		// A 286 leaves the flags of the remainder one step from the end. For an odd AL that is a guess.
		c.masked(al >> 1 * bit(c.model != I8086))
		c.divideError(in)
		return
	}
	c.setDouble(al/in.imm, c.tested(al%in.imm, byteWide), byteWide)
}

// joinDigits is AAD.
func (c *Fast) joinDigits(in *instruction) {
	c.Reg[AX] = uint16(c.combine(opADD, c.register(AX, byteWide), c.register(ah, byteWide)*in.imm&0xFF, byteWide))
}
