package x86

// A kind is a common case of an instruction, which runQuickly does in line.
// Operands are word registers or immediates unless the name says otherwise.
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
	kindINC
	kindDEC
	kindNOT
	kindMOV
	kindXCHG
	kindTEST
	kindLEA
	kindCBW
	kindROL
	kindROR
	kindSHL
	kindSHR

	kindMoveByte // byte registers or immediates
	kindTestByte
	kindCombineByte // ADD to CMP; either may be in memory, so long as that is not written
	kindCountByte   // INC and DEC

	kindLoad // MOV with memory
	kindStore
	kindLoadByte
	kindStoreByte
	kindSTOSB
	kindLODSB
	kindLODSW
	kindFromMemory // ADD to CMP with memory
	kindIntoMemory
	kindCountMemory // INC and DEC
	kindPushMemory
	kindPUSH
	kindPOP
	kindRET

	kindCALL // from here on, they have a target
	kindJMP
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

// classify gives a decoded node its kind, and the operands that go with that.
func (c *Fast) classify(n *node) {
	n.segment, n.one, n.two = &c.Seg[n.seg], &c.cache.nought, &c.cache.nought
	if n.base != noRegister {
		n.one = &c.Reg[n.base]
	}
	if n.index != noRegister {
		n.two = &c.Reg[n.index]
	}
	n.dstHalf, n.srcHalf = n.rm, n.reg
	if n.intoRegister() {
		n.dstHalf, n.srcHalf = n.reg, n.rm
	}
	n.dst, n.src = &c.Reg[n.dstHalf], &c.Reg[n.srcHalf]
	if n.width == byteWide {
		n.dst, n.src = &c.Reg[n.dstHalf&3], &c.Reg[n.srcHalf&3]
	}
	switch op := n.opcode; {
	case op == 0xD1:
		n.src, n.imm, n.extra = &n.imm, 1, 0
	case op == 0xD3:
		n.src = &c.Reg[CX]
	case n.hasImmediate:
		n.src, n.srcHalf = &n.imm, 0
	}
	switch {
	case n.repeat != 0:
		n.kind = kindOther
	case n.width == byteWide:
		n.kind = n.byteKind()
	case n.inMemory:
		n.kind = n.memoryKind()
	default:
		n.kind = n.wordKind()
	}
}

// combines reports whether it is one of ADD to CMP.
func (in *instruction) combines() bool {
	return in.opcode < 0x40 && in.opcode&7 < 6 || in.opcode&0xFC == 0x80
}

// intoRegister reports whether it is ADD to CMP, MOV or LEA with reg as the destination.
func (in *instruction) intoRegister() bool {
	op := in.opcode
	return op < 0x40 && op&6 == 2 || op&0xFE == 0x8A || op&0xFE == 0xA0 || op == 0x8D
}

func (in *instruction) wordKind() kind {
	switch op := in.opcode; {
	case in.combines():
		return kindADD + kind(in.operation())
	case op&0xF8 == 0x40:
		return kindINC
	case op&0xF8 == 0x48:
		return kindDEC
	case op&0xF8 == 0x50 && in.rm != SP:
		return kindPUSH
	case op&0xF8 == 0x58:
		return kindPOP
	case op&0xF0 == 0x70:
		return [16]kind{
			2: kindJC, kindJNC, kindJZ, kindJNZ, kindJBE, kindJBE, kindJS, kindJS,
			0xC: kindJL, kindJL, kindJLE, kindJLE,
		}[op&0xF].or(kindOther)
	case op&0xF8 == 0x90:
		return kindXCHG
	case op&0xF8 == 0xB8:
		return kindMOV
	case op == 0xD1, op == 0xD3, op == 0xC1 && in.hasImmediate:
		return [8]kind{opROL: kindROL, opROR: kindROR, opSHL: kindSHL, opSHR: kindSHR}[in.reg].or(kindOther)
	case op == 0xF7 && in.reg == 2:
		return kindNOT
	}
	return wordKinds[in.opcode].or(kindOther)
}

var wordKinds = [256]kind{
	0x85: kindTEST, 0x87: kindXCHG, 0x89: kindMOV, 0x8B: kindMOV, 0x98: kindCBW, 0xA9: kindTEST, 0xAD: kindLODSW,
	0xC2: kindRET, 0xC3: kindRET, 0xE2: kindLOOP, 0xE8: kindCALL, 0xE9: kindJMP, 0xEB: kindJMP,
}

// or returns k, unless that is a gap in a table.
func (k kind) or(otherwise kind) kind {
	if k == kindStale {
		return otherwise
	}
	return k
}

func (in *instruction) memoryKind() kind {
	switch op := in.opcode; {
	case op == 0x8B, op == 0xA1:
		return kindLoad
	case op == 0x89, op == 0xA3, op == 0xC7:
		return kindStore
	case op == 0x8D:
		return kindLEA
	case op == 0xFF && in.reg < 2:
		return kindCountMemory
	case op == 0xFF && in.reg == 6:
		return kindPushMemory
	case in.combines() && in.intoRegister():
		return kindFromMemory
	case in.combines():
		return kindIntoMemory
	}
	return kindOther
}

func (in *instruction) byteKind() kind {
	switch op := in.opcode; {
	case in.inMemory && (op == 0x8A || op == 0xA0):
		return kindLoadByte
	case in.inMemory && (op == 0x88 || op == 0xA2 || op == 0xC6):
		return kindStoreByte
	case in.combines() && (!in.inMemory || in.intoRegister() || in.operation() == opCMP):
		return kindCombineByte
	case in.inMemory:
		return kindOther
	case op&0xF8 == 0xB0, op == 0x88, op == 0x8A:
		return kindMoveByte
	case op == 0x84, op == 0xA8, op == 0xF6 && in.reg == 0:
		return kindTestByte
	case op == 0xFE && in.reg < 2:
		return kindCountByte
	case op == opSTOS:
		return kindSTOSB
	case op == opLODS:
		return kindLODSB
	}
	return kindOther
}
