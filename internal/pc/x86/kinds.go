package x86

// A kind is a common case of an instruction, which runInLine does in line.
// Operands are words unless the name says otherwise.
type kind uint8

const (
	kindStale kind = iota // not decoded
	kindOther

	kindADD // these eight are in the order of opADD to opCMP
	kindOR
	kindADC
	kindSBB
	kindAND
	kindSUB
	kindXOR
	kindCMP
	kindTEST
	kindMOV
	kindINC
	kindDEC
	kindNOT
	kindNEG
	kindXCHG
	kindLEA
	kindCBW
	kindCWD
	kindMUL
	kindIMUL
	kindNOP
	kindDouble // SHL by 1
	kindHalve  // SHR by 1
	kindROL
	kindROR
	kindSHL
	kindSHR
	kindSAR
	kindRCL // by 1
	kindRCR

	kindAddByte // likewise
	kindOrByte
	kindAdcByte
	kindSbbByte
	kindAndByte
	kindSubByte
	kindXorByte
	kindCmpByte
	kindTestByte
	kindMoveByte
	kindNotByte
	kindNegateByte
	kindExchangeByte
	kindCountByte // INC and DEC
	kindShiftByte // SHL, SHR and SAR

	kindCombineDword // ADD to CMP
	kindTestDword
	kindCountDword
	kindShiftDword
	kindMoveDword

	kindLoad
	kindLoadByte
	kindStore
	kindStoreByte
	kindStoreDword
	kindIntoWord // ADD to XOR, INC and DEC of memory
	kindIntoByte
	kindLoadPointer
	kindSTOSB
	kindSTOSW
	kindLODSB
	kindLODSW
	kindIN // of a byte
	kindOUT
	kindPortWide
	kindPUSH // from here on, they may give up after their prelude
	kindPOP
	kindRET
	kindReturnFar
	kindJumpRM
	kindCallFar

	kindCALL // from here on, they have a relative target
	kindJMP
	kindJZ // from here on, they may not take it
	kindJNZ
	kindJC
	kindJNC
	kindJBE // these six with their opposites
	kindJS
	kindJO
	kindJP
	kindJL
	kindJLE
	kindLOOP

	kindLast kind = 255 // no node's: a switch that has it needs no check of its range
)

// or returns k, unless that is a gap in a table.
func (k kind) or(otherwise kind) kind {
	if k == kindStale {
		return otherwise
	}
	return k
}

// classify gives a decoded node its kind, and the operands that go with that.
func (c *Fast) classify(n *node) {
	n.kind = kindOther
	if n.repeat != 0 || n.addressWidth != wordWide && !n.inMemory {
		return
	}
	if n.class == classIN || n.class == classOUT {
		n.kind = c.portKind(n)
		return
	}
	c.pointAtOperands(n)
	switch n.width {
	case byteWide:
		n.kind = n.byteKind()
	case wordWide:
		n.kind = c.wordKind(n)
	default:
		n.kind = n.dwordKind()
	}
	if n.inMemory && n.kind != kindOther {
		n.kind = n.memoryKind()
	}
	if n.addressWidth == dwordWide && n.kind != kindOther {
		n.prelude |= addressesWide
	}
}

// portKind also points dst at the port's number.
func (c *Fast) portKind(n *node) kind {
	n.immediate[0], n.dst = uint16(n.imm), &c.Reg[DX]
	if n.hasImmediate {
		n.dst = &n.immediate[0]
	}
	if n.width != byteWide {
		return kindPortWide
	}
	return kindIN + kind(bit(n.class == classOUT))
}

// place returns the low word of a register, where in that a byte register is, and the high word.
func (c *Fast) place(register uint8, w width) (low *uint16, shift uint8, high *uint16) {
	if w == byteWide {
		return &c.Reg[register&3], register & 4 << 1, nil
	}
	return &c.Reg[register&7], 0, &c.Upper[register&7]
}

// pointAtOperands makes the r/m operand dst, unless the other is a register that comes first.
func (c *Fast) pointAtOperands(n *node) {
	rm, rmShift, rmHigh := c.place(n.rm, n.width)
	other, otherShift, otherHigh := c.place(n.reg, n.width)
	n.segment = &c.Seg[n.seg]
	if n.inMemory {
		rm, rmShift, rmHigh = &c.operand[0], 0, &c.operand[1]
		c.pointAtAddress(n)
	}
	switch {
	case n.class == classShiftByCL:
		other = &c.Reg[CX]
	case n.class == classShiftOnce, n.class == classCount: // the step is their other operand
		n.immediate[0], n.extra, other = 1-2*uint16(bit(n.class == classCount && n.decrements())), 0, &n.immediate[0]
	case n.hasImmediate:
		n.immediate = [2]uint16{uint16(n.imm), uint16(n.imm >> 16)}
		other, otherShift, otherHigh = &n.immediate[0], 0, &n.immediate[1]
	}
	if traits[n.class].uses&writesReg != 0 || n.class == classCompareRegister {
		rm, rmShift, rmHigh, other, otherShift, otherHigh = other, otherShift, otherHigh, rm, rmShift, rmHigh
	}
	n.dst, n.dstShift, n.dstHigh, n.src, n.srcShift, n.srcHigh = rm, rmShift, rmHigh, other, otherShift, otherHigh
	n.dstMask = 0xFF << n.dstShift
}

func (c *Fast) pointAtAddress(n *node) {
	n.one, n.two, n.near = &c.ea, &c.cache.nought, 0
	if n.addressWidth == dwordWide {
		return
	}
	if n.one, n.near = n.two, uint16(n.disp); n.base != noRegister {
		n.one = &c.Reg[n.base]
	}
	if n.index != noRegister {
		n.two = &c.Reg[n.index]
	}
}

// combines reports whether it is one of ADD to CMP.
func (in *instruction) combines() bool {
	return in.class >= classIntoRM && in.class <= classCompareImmediate
}

// shiftsOut reports whether it is SHL, SHR or SAR.
func (in *instruction) shiftsOut() bool {
	return in.class >= classShiftOnce && in.class <= classShiftImmediate && in.reg >= opSHL && in.reg != opSAL
}

// decrements tells DEC from INC.
func (in *instruction) decrements() bool { return in.opcode&0xF8 == 0x48 || in.reg == 1 }

var (
	wordKinds = [256]kind{
		classTest: kindTEST, classTestImmediate: kindTEST, classCBW: kindCBW, classCWD: kindCWD,
		classMoveToRM: kindMOV, classMoveToRegister: kindMOV, classMoveImmediate: kindMOV, classLEA: kindLEA,
		classExchange: kindXCHG, classNOP: kindNOP, classPop: kindPOP, classSTOS: kindSTOSW, classLODS: kindLODSW,
		classLoop: kindLOOP, classJump: kindJMP, classJumpRM: kindJumpRM, classCall: kindCALL, classCallFar: kindCallFar,
		classReturn: kindRET, classReturnFar: kindReturnFar,
	}
	byteKinds = [256]kind{
		classTest: kindTestByte, classTestImmediate: kindTestByte, classCount: kindCountByte,
		classMoveToRM: kindMoveByte, classMoveToRegister: kindMoveByte, classMoveImmediate: kindMoveByte,
		classExchange: kindExchangeByte, classSTOS: kindSTOSB, classLODS: kindLODSB,
	}
	shiftKinds = [8]kind{opROL: kindROL, opROR: kindROR, opSHL: kindSHL, opSHR: kindSHR, opSAR: kindSAR}
	jumpKinds  = [16]kind{
		kindJO, kindJO, kindJC, kindJNC, kindJZ, kindJNZ, kindJBE, kindJBE,
		kindJS, kindJS, kindJP, kindJP, kindJL, kindJL, kindJLE, kindJLE,
	}
)

// wordKind also points at the operands that pointAtOperands does not know of.
func (c *Fast) wordKind(n *node) kind {
	switch n.class {
	case classCount:
		return kindINC + kind(bit(n.decrements()))
	case classUnary:
		return kindNOT + kind(n.reg&1)
	case classMultiply16:
		return kindMUL + kind(n.reg&1)
	case classShiftOnce:
		return [8]kind{opSHL: kindDouble, opSHR: kindHalve}[n.reg].or(shiftKinds[n.reg]).or(kindOther)
	case classShiftByCL, classShiftImmediate:
		return shiftKinds[n.reg].or(kindOther)
	case classCarryOnce:
		return kindRCL + kind(n.reg&1)
	case classJumpIf:
		return jumpKinds[n.opcode&15]
	case classFromSegment:
		n.src = &c.Seg[n.reg]
		return kindMOV
	case classToSegment:
		n.dst, n.src = &c.Seg[n.reg], n.dst
		return kindMOV.unlessLoading(n.reg)
	case classLoadPointer:
		n.src = &c.Seg[n.pointerSegment()]
		return kindLoadPointer
	case classPopSegment:
		n.dst = &c.Seg[n.stackedSegment()]
		return kindPOP.unlessLoading(n.stackedSegment())
	case classPushSegment:
		n.dst = &c.Seg[n.stackedSegment()]
		return kindPUSH
	case classPushImmediate:
		n.dst = n.src
		return kindPUSH
	case classPush:
		if n.dst != &c.Reg[SP] || c.model >= I80286 {
			return kindPUSH
		}
	}
	if n.combines() {
		return kindADD + kind(n.operation())
	}
	return wordKinds[n.class].or(kindOther)
}

// unlessLoading returns k for a load of a segment register that has no effects of its own.
func (k kind) unlessLoading(segment uint8) kind {
	if segment == SS || segment == CS {
		return kindOther
	}
	return k
}

func (in *instruction) byteKind() kind {
	switch {
	case in.combines():
		return kindAddByte + kind(in.operation())
	case in.shiftsOut():
		return kindShiftByte
	case in.class == classUnary:
		return kindNotByte + kind(in.reg&1)
	}
	return byteKinds[in.class].or(kindOther)
}

func (in *instruction) dwordKind() kind {
	switch {
	case in.combines():
		return kindCombineDword
	case in.shiftsOut():
		return kindShiftDword
	case in.class == classCount:
		return kindCountDword
	case wordKinds[in.class] == kindTEST:
		return kindTestDword
	case wordKinds[in.class] == kindMOV, in.class == classLEA && in.addressWidth == dwordWide:
		return kindMoveDword
	}
	return kindOther
}

// memoryKind returns the kind that takes the place of the node's when its r/m operand is in memory.
// If that is only read, the kind can stay, with a prelude.
func (n *node) memoryKind() kind {
	size, moves := n.width>>1, n.kind == kindMOV || n.kind == kindMoveByte || n.kind == kindMoveDword
	switch written := traits[n.class].uses&writesRM != 0; {
	case n.class == classLEA, n.kind == kindLoadPointer:
		return n.kind
	case moves && written:
		return [3]kind{kindStoreByte, kindStore, kindStoreDword}[size]
	case moves && n.width != dwordWide:
		return [3]kind{kindLoadByte, kindLoad}[size]
	case !written:
		n.prelude |= prelude(n.width)
		return n.kind
	case n.class == classCount, n.combines():
		return [3]kind{kindIntoByte, kindIntoWord, kindOther}[size]
	}
	return kindOther
}
