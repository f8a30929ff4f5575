package x86

// correction returns the operation that mends a decimal sum or difference:
// DAA and AAA add, DAS and AAS subtract.
func correction(opcode byte) uint8 {
	if opcode&8 == 0 {
		return opADD
	}
	return opSUB
}

func (c *Fast) adjustDecimal(in *instruction) { c.AdjustDecimal(in.opcode, c.model) }
func (c *Fast) adjustDigit(in *instruction)   { c.AdjustDigit(in.opcode, c.model) }

// AdjustDecimal is DAA and DAS.
func (c *CPU) AdjustDecimal(opcode byte, model Model) {
	al := c.register(AX, byteWide)
	most := uint16(0x99)
	if model == I8086 && c.adjust() {
		most = 0x9F
	}
	low, high := bit(al&0xF > 9 || c.adjust()), bit(al > most || c.carry() != 0)
	c.setRegister(AX, c.combine(correction(opcode), al, uint16(low*6+high*0x60), byteWide), byteWide)
	if model != I8086 {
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
	if model == I8086 { // it corrects AL alone, with no carry into AH
		c.setByteRegister(ah, byte(ax>>8))
	}
	c.Reg[AX] = (c.Reg[AX] + step<<8) & 0xFF0F
	c.assign(FlagCF|FlagAF, needed != 0)
}

// splitDigits is AAM.
func (c *Fast) splitDigits(in *instruction) {
	if in.imm == 0 {
		c.masked(0, byteWide)
		c.divideError(in)
		return
	}
	al := c.Reg[AX] & 0xFF
	c.Reg[AX] = al/in.imm<<8 | c.masked(uint32(al%in.imm), byteWide)
}

// joinDigits is AAD.
func (c *Fast) joinDigits(in *instruction) {
	c.Reg[AX] = c.combine(opADD, c.Reg[AX]&0xFF, c.Reg[AX]>>8*in.imm&0xFF, byteWide) & 0xFF
}
