package x86

// A kind is a common case of an instruction, which runCached does in line.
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
	kindROL
	kindROR
	kindSHL
	kindSHR
	kindSAR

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
	kindCountByte // INC and DEC

	kindCombineDword // ADD to CMP
	kindMoveDword

	kindWithByte // these read the memory operand for another kind
	kindWithWord
	kindWithDword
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
	kindPUSH
	kindPOP
	kindRET
	kindReturnFar
	kindJumpRM
	kindCallFar

	kindCALL // from here on, they have a relative target
	kindJMP
	kindJumpIf // from here on, they may not take it
	kindJZ
	kindJNZ
	kindJC
	kindJNC
	kindJBE // these four with their opposites
	kindJS
	kindJL
	kindJLE
	kindLOOP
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
	if n.repeat != 0 || n.addressWidth != wordWide {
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
		n.kind, n.then = n.memoryKind(), n.kind
	}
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
		n.one, n.two = &c.cache.nought, &c.cache.nought
		if n.base != noRegister {
			n.one = &c.Reg[n.base]
		}
		if n.index != noRegister {
			n.two = &c.Reg[n.index]
		}
	}
	if n.hasImmediate {
		n.immediate = [2]uint16{uint16(n.imm), uint16(n.imm >> 16)}
		other, otherShift, otherHigh = &n.immediate[0], 0, &n.immediate[1]
	}
	if traits[n.class].uses&writesReg != 0 || n.class == classCompareRegister {
		rm, rmShift, rmHigh, other, otherShift, otherHigh = other, otherShift, otherHigh, rm, rmShift, rmHigh
	}
	n.dst, n.dstShift, n.dstHigh, n.src, n.srcShift, n.srcHigh = rm, rmShift, rmHigh, other, otherShift, otherHigh
}

// combines reports whether it is one of ADD to CMP.
func (in *instruction) combines() bool {
	return in.class >= classIntoRM && in.class <= classCompareImmediate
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
		classSTOS: kindSTOSB, classLODS: kindLODSB,
	}
	shiftKinds = [8]kind{opROL: kindROL, opROR: kindROR, opSHL: kindSHL, opSHR: kindSHR, opSAR: kindSAR}
	jumpKinds  = [16]kind{2: kindJC, kindJNC, kindJZ, kindJNZ, kindJBE, kindJBE, kindJS, kindJS, 0xC: kindJL, kindJL, kindJLE, kindJLE}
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
		n.src, n.immediate[0], n.extra = &n.immediate[0], 1, 0
		return shiftKinds[n.reg].or(kindOther)
	case classShiftByCL:
		n.src = &c.Reg[CX]
		return shiftKinds[n.reg].or(kindOther)
	case classShiftImmediate:
		return shiftKinds[n.reg].or(kindOther)
	case classJumpIf:
		return jumpKinds[n.opcode&15].or(kindOther)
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
		if n.dst != &c.Reg[SP] {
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
	if in.combines() {
		return kindAddByte + kind(in.operation())
	}
	return byteKinds[in.class].or(kindOther)
}

func (in *instruction) dwordKind() kind {
	switch {
	case in.combines():
		return kindCombineDword
	case wordKinds[in.class] == kindMOV:
		return kindMoveDword
	}
	return kindOther
}

// memoryKind returns the kind that takes the place of the node's when its r/m operand is in memory.
func (n *node) memoryKind() kind {
	size, moves := n.width>>1, n.kind == kindMOV || n.kind == kindMoveByte || n.kind == kindMoveDword
	switch written := traits[n.class].uses&writesRM != 0; {
	case n.kind == kindLEA, n.kind == kindLoadPointer:
		return n.kind
	case moves && written:
		return [3]kind{kindStoreByte, kindStore, kindStoreDword}[size]
	case moves:
		return [3]kind{kindLoadByte, kindLoad, kindWithDword}[size]
	case !written:
		return kindWithByte + kind(size)
	case n.class == classCount:
		n.src, n.srcShift, n.immediate[0] = &n.immediate[0], 0, 1
		fallthrough
	case n.combines():
		return [3]kind{kindIntoByte, kindIntoWord, kindOther}[size]
	}
	return kindOther
}
