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
	kindROL
	kindROR
	kindSHL
	kindSHR

	kindSetByte // a byte register and an immediate
	kindTestByte
	kindCompareByte

	kindLoad // MOV with memory
	kindStore
	kindLoadByte
	kindStoreByte
	kindSTOSB
	kindLODSB
	kindLODSW
	kindFromMemory // ADD to CMP with memory
	kindIntoMemory
	kindPUSH
	kindPOP
	kindRET

	kindCALL // from here on, they have a target
	kindJMP
	kindJZ
	kindJNZ
	kindJC
	kindJNC
	kindLOOP
)

// classify gives a decoded node its kind, and the operands that go with that.
func (c *CPU) classify(n *node) {
	n.segment, n.one, n.two = &c.Seg[n.seg], &c.cache.nought, &c.cache.nought
	if n.base != noRegister {
		n.one = &c.Reg[n.base]
	}
	if n.index != noRegister {
		n.two = &c.Reg[n.index]
	}
	rm, reg := n.rm, n.reg
	if n.width == byteWide {
		rm, reg = rm&3, reg&3
	}
	n.dst, n.src = &c.Reg[rm], &c.Reg[reg]
	switch op := n.opcode; {
	case op < 0x40 && op&7 == 3, op == 0x8B, op == 0xA1:
		n.dst, n.src = n.src, n.dst
	case op < 0x40 && op&7 == 5, op == 0x81, op == 0x83, op&0xF8 == 0xB8, op == 0xC7:
		n.src = &n.imm
	case op == 0xD1:
		n.src, n.imm, n.extra = &n.imm, 1, 0
	case op == 0xD3:
		n.src = &c.Reg[CX]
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

// combines reports whether it is one of ADD to CMP, on words.
func (in *instruction) combines() bool {
	return in.opcode < 0x40 && in.opcode&1 == 1 && in.opcode&7 != 7 || in.opcode&0xFD == 0x81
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
		return [16]kind{2: kindJC, kindJNC, kindJZ, kindJNZ}[op&0xF].or(kindOther)
	case op&0xF8 == 0x90:
		return kindXCHG
	case op&0xF8 == 0xB8:
		return kindMOV
	case op&0xFD == 0xD1:
		return [8]kind{opROL: kindROL, opROR: kindROR, opSHL: kindSHL, opSHR: kindSHR}[in.reg].or(kindOther)
	case op == 0xF7 && in.reg == 2:
		return kindNOT
	}
	return wordKinds[in.opcode].or(kindOther)
}

var wordKinds = [256]kind{
	0x87: kindXCHG, 0x89: kindMOV, 0x8B: kindMOV, 0xAD: kindLODSW, 0xC2: kindRET, 0xC3: kindRET,
	0xE2: kindLOOP, 0xE8: kindCALL, 0xE9: kindJMP, 0xEB: kindJMP,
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
	case in.combines() && op < 0x40 && op&2 != 0:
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
	case in.inMemory && (op == 0x88 || op == 0xA2):
		return kindStoreByte
	case in.inMemory:
		return kindOther
	case op&0xF8 == 0xB0:
		return kindSetByte
	case op == 0xA8, op == 0xF6 && in.reg == 0:
		return kindTestByte
	case op == 0x3C, op == 0x80 && in.reg == opCMP:
		return kindCompareByte
	case op == opSTOS:
		return kindSTOSB
	case op == opLODS:
		return kindLODSB
	}
	return kindOther
}
