package x86

import "github.com/retro/retro/internal/pc/clock"

// A handler carries out an instruction. IP is already past it, and its cost is charged.
type handler func(*Fast, *instruction)

// An instruction is decoded and ready to run.
type instruction struct {
	cost  clock.Picos
	extra clock.Picos // for a jump taken, a bit shifted or multiplied, or an element repeated

	at  address // of its first prefix
	imm uint32  // an immediate, or where a relative jump leads

	// A memory operand is span bytes at seg:(base + index<<scale + disp). An
	// instruction with two immediates has its second in disp.
	disp                    uint32
	seg, base, index, scale uint8
	span                    uint8
	inMemory                bool  // else the r/m operand is register rm
	rm, reg                 uint8 // reg is a register, or the operation within a group
	stack                   int8  // the bytes that it pops, or less than 0, pushes

	width, addressWidth width
	repeat              byte   // the REP prefix, or 0
	next                uint16 // the offset after it
	opcode              uint16
	class               class
	since               Model

	prefixes     uint8 // with 0F, on a model that has it
	parts        uint8 // its opcode, ModR/M and SIB bytes, displacement and immediates
	extended     uint8 // how many of those are a byte that is sign-extended
	hasImmediate bool
	immSigned    bool  // it is a byte that is sign-extended
	immWidth     width // its size in the code
	displaced    bool
	forced       bool // a prefix chose seg

	after, taken pipeline // as it leaves it, and as it does if it is a conditional jump that is taken
	run          handler
}

// noRegister is a base or an index that adds nothing.
const noRegister = 8

func (in *instruction) length() uint16 { return in.next - uint16(in.at) }

const (
	prefixLock  = 0xF0
	prefixRepNE = 0xF2
	prefixRepE  = 0xF3

	// mostPrefixes is more than any program has. Only an 8086 would go on.
	mostPrefixes = 16
	// The longest instructions that a 286 and a 386 take.
	longest286, longest386 = 10, 15
)

// decode reads the instruction at CS:IP, and works out what it costs after those before it.
func (c *Fast) decode(in *instruction) {
	*in = instruction{}
	in.at, in.next, in.seg, in.base, in.index = c.here(), c.IP, DS, noRegister, noRegister
	in.width, in.addressWidth = wordWide, wordWide
	locked := false
	for ; in.prefixes < mostPrefixes; in.prefixes++ {
		b := c.nextByte(in)
		if f := &c.forms[b]; f.operands&prefix == 0 || f.since > c.model {
			in.opcode = uint16(b)
			c.decodeOpcode(in, locked)
			c.setCost(in)
			return
		}
		switch b {
		case 0x64, 0x65:
			in.seg, in.forced = FS+b&1, true
		case 0x66:
			in.width = dwordWide
		case 0x67:
			in.addressWidth = dwordWide
		case prefixRepNE, prefixRepE:
			in.repeat = b
		case prefixLock: // nothing else wants the bus
			locked = true
		default:
			in.seg, in.forced = b>>3&3, true
		}
	}
	in.reject((*Fast).tooLong)
	c.setCost(in)
}

// reject leaves an instruction with nothing to do but fault.
func (in *instruction) reject(fault handler) {
	in.run, in.span, in.stack = fault, 0, 0
	if in.class != classProtected {
		in.class = classInvalid
	}
}

func (c *Fast) nextByte(in *instruction) byte {
	in.next++
	return c.ram[unwrapped(c.Seg[CS], in.next-1)&c.lines]
}

// nextValue reads a displacement or an immediate.
func (c *Fast) nextValue(in *instruction, w width) uint32 {
	in.parts++
	v := uint32(c.nextByte(in))
	for i := width(1); i < w; i++ {
		v |= uint32(c.nextByte(in)) << (i.bits() & 31)
	}
	return v
}

func (c *Fast) nextSigned(in *instruction) uint32 {
	in.parts++
	in.extended++
	return uint32(int8(c.nextByte(in)))
}

func (c *Fast) decodeOpcode(in *instruction, locked bool) {
	if c.forms[in.opcode].operands&novel != 0 {
		c.noteNovelty(in)
	}
	if in.opcode == 0x0F && c.model != I8086 {
		in.opcode = twoBytes | uint16(c.nextByte(in))
		in.prefixes++
	}
	f := &c.forms[in.opcode]
	o := f.operands
	in.parts, in.since = 1, f.since
	if o&byteOnly != 0 || o&sized != 0 && in.opcode&1 == 0 {
		in.width = byteWide
	}
	switch {
	case o&modRM != 0:
		c.decodeModRM(in, o)
	case o&lowRegister != 0:
		in.rm = uint8(in.opcode & 7)
	case o&direct != 0:
		in.inMemory, in.disp = true, c.nextValue(in, in.addressWidth)
	}
	if f.group != nil {
		f = &f.group[in.reg]
		o, in.since = o|f.operands, max(in.since, f.since)
	}
	if o&immediates != 0 {
		c.decodeImmediates(in, o)
	}
	in.run, in.class = f.run, f.class
	t := &traits[in.class]
	in.stack = (int8(t.pops) - int8(t.pushes)) * int8(in.width)
	if in.inMemory || o&unusual != 0 {
		c.decodeUnusual(in, o)
	}

	if in.since > c.model || o&memoryOnly != 0 && !in.inMemory || locked && c.model >= I80386 && !in.lockable() {
		in.reject((*Fast).invalid)
	}
	if length := in.length(); (length > longest286 || in.next < length) && c.model != I8086 {
		c.checkLength(in)
	}
}

func (c *Fast) checkLength(in *instruction) {
	switch length := in.length(); {
	case length > longest386, length > longest286 && c.model == I80286:
		in.reject((*Fast).tooLong)
	case in.next == 0 || in.next >= length:
	case c.handles(vectorProtection): // such an instruction is never cached, so this is asked each time
		in.reject((*Fast).straddles)
	default:
		c.firstOverrun.note(in.at)
	}
}

// noteNovelty keeps the first sightings of opcodes that mean something else on an 8086.
func (c *Fast) noteNovelty(in *instruction) {
	if !newAfter80186(byte(in.opcode)) {
		c.first80186.note(in.at)
	} else if c.model == I8086 {
		c.noteLater(c.Memory, in.at)
	} else if !c.first80186.seen {
		c.firstLater.note(in.at)
	}
}

// lockable reports whether a 386 lets LOCK stand before it: it must change a memory operand.
func (in *instruction) lockable() bool {
	return in.inMemory && traits[in.class].uses&atomic != 0
}

// decodeUnusual finds the size of a memory operand, and applies the rarer rules.
func (c *Fast) decodeUnusual(in *instruction, o operands) {
	if o&dwordOnly != 0 {
		in.width = dwordWide
	}
	if o&regIsZero != 0 && in.reg != 0 && c.model != I8086 {
		in.since = never
	}
	if o&twoBitReg != 0 {
		in.reg &= 3
	}
	if o&byWidth != 0 {
		in.class += class(in.width >> 1)
	}
	size := uint8(in.width)
	switch in.class {
	case classLEA, classPop, classBitTest, classBitChange, classInvalidate:
		size = 0 // they have no access, or check their own
	case classFromSegment, classToSegment, classStatusWord, classEscape:
		size = 2
	case classExtend:
		size = uint8(in.narrowWidth())
	case classLoadPointer, classJumpFarRM, classCallFarRM:
		size += 2
	case classBound, classExchange8:
		size *= 2
	case classTable:
		size = 6
	}
	in.span = size
}

func (c *Fast) decodeImmediates(in *instruction, o operands) {
	in.hasImmediate, in.immSigned, in.immWidth = true, o&immSigned != 0, in.width
	if o&(immSigned|immByte) != 0 {
		in.immWidth = byteWide
	} else if o&immWord != 0 {
		in.immWidth = wordWide
	}
	if in.immSigned {
		in.imm = c.nextSigned(in)
	} else {
		in.imm = c.nextValue(in, in.immWidth)
	}
	switch {
	case o&relative != 0:
		in.imm += uint32(in.next)
	case o&thenWord != 0:
		in.disp = c.nextValue(in, wordWide)
	case o&thenByte != 0:
		in.disp = c.nextValue(in, byteWide)
	}
	in.imm &= in.width.mask()
}

func (c *Fast) decodeModRM(in *instruction, o operands) {
	b := c.nextByte(in)
	mod := b >> 6
	in.parts++
	in.reg, in.rm, in.inMemory = b>>3&7, b&7, mod != 3 && o&registerOnly == 0
	if !in.inMemory {
		return
	}
	var absolute bool
	if in.addressWidth == wordWide {
		in.base, absolute = [8]uint8{BX, BX, BP, BP, SI, DI, BP, BX}[b&7], mod == 0 && in.rm == 6
		if in.rm < 4 {
			in.index = SI + in.rm&1
		}
	} else {
		if in.base = in.rm; in.rm == SP {
			c.decodeSIB(in)
		}
		absolute = mod == 0 && in.base == BP
	}
	if absolute {
		in.base, mod = noRegister, 2
	}
	if in.base&^1 == SP && !in.forced { // or BP
		in.seg = SS
	}
	switch in.displaced = mod != 0; mod {
	case 1:
		in.disp = c.nextSigned(in)
	case 2:
		in.disp = c.nextValue(in, in.addressWidth)
	}
}

func (c *Fast) decodeSIB(in *instruction) {
	b := c.nextByte(in)
	in.parts++
	if in.base = b & 7; b>>3&7 != SP {
		in.index, in.scale = b>>3&7, b>>6
	}
}
