package x86

// The string instructions, by their opcodes for bytes.
const (
	opINS  = 0x6C
	opOUTS = 0x6E
	opMOVS = 0xA4
	opCMPS = 0xA6
	opSTOS = 0xAA
	opLODS = 0xAC
	opSCAS = 0xAE
)

func (c *Fast) runString(in *instruction) {
	switch {
	case in.repeat == 0:
		c.element(in)
	case c.Reg[CX] != 0:
		c.repeatString(in)
	}
}

// repeatString does at least one element, and more until Run must look up.
func (c *Fast) repeatString(in *instruction) {
	compares := in.opcode&0xF6 == opCMPS // or SCAS
	for {
		if !c.repeatInBulk(in) {
			c.Elapsed += in.extra
			c.element(in)
			c.Reg[CX]--
		}
		if c.Reg[CX] == 0 || compares && c.zero() != (in.repeat == prefixRepE) {
			return
		}
		if c.Elapsed >= c.limit {
			c.suspend(in, (*Fast).repeatString)
			return
		}
	}
}

func (c *Fast) element(in *instruction) {
	w := in.width
	switch in.opcode &^ 1 {
	case opMOVS:
		v := c.read(c.segment(in), c.advance(SI, w), w)
		c.write(c.Seg[ES], c.advance(DI, w), v, w)
	case opCMPS:
		v := c.read(c.segment(in), c.advance(SI, w), w)
		c.combine(opCMP, v, c.read(c.Seg[ES], c.advance(DI, w), w), w)
	case opSTOS:
		c.write(c.Seg[ES], c.advance(DI, w), c.Reg[AX], w)
	case opLODS:
		c.setRegister(AX, c.read(c.segment(in), c.advance(SI, w), w), w)
	case opSCAS:
		c.combine(opCMP, c.register(AX, w), c.read(c.Seg[ES], c.advance(DI, w), w), w)
	case opINS:
		c.write(c.Seg[ES], c.advance(DI, w), c.readPort(in, c.Reg[DX]), w)
	case opOUTS:
		c.writePort(in, c.Reg[DX], c.read(c.segment(in), c.advance(SI, w), w))
	}
}

// advance steps SI or DI past one element, and returns where that element is.
func (c *Fast) advance(index int, w width) uint16 {
	at, step := c.Reg[index], w.size()
	if c.control&FlagDF != 0 {
		step = -step
	}
	c.Reg[index] = at + step
	return at
}
