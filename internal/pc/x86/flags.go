package x86

// The bits of FLAGS.
const (
	FlagCF = 1 << 0
	FlagPF = 1 << 2
	FlagAF = 1 << 4
	FlagZF = 1 << 6
	FlagSF = 1 << 7
	FlagTF = 1 << 8
	FlagIF = 1 << 9
	FlagDF = 1 << 10
	FlagOF = 1 << 11

	flagsReserved = 0x0002
	flagsTop      = 0xF000 // always set on an 8086, and always clear on a 286
	flagsTasks    = 0x7000 // IOPL and NT, which a 386 keeps
	flagAC        = 1 << 18
	flagID        = 1 << 21
)

// A width is an operand's size in bytes.
type width uint8

const (
	byteWide  width = 1
	wordWide  width = 2
	dwordWide width = 4
)

func (w width) bits() uint32  { return uint32(w) * 8 }
func (w width) spare() uint32 { return -w.bits() & 31 }
func (w width) mask() uint32  { return 0xFFFFFFFF >> w.spare() }

// sign returns the top bit of v.
func (w width) sign(v uint32) uint32 { return v << w.spare() >> 31 }

// signed returns v as a two's complement number.
func (w width) signed(v uint32) int32 { return int32(v<<w.spare()) >> w.spare() }

// fold returns a word with the sign, the low byte and the zeroness of v.
func (w width) fold(v uint32) uint32 {
	if w == dwordWide {
		return foldDword(v)
	}
	return uint32(uint16(w.signed(v)))
}

func foldDword(v uint32) uint32 { return v>>16&0x8000 | bit(v > 0xFF)<<8 | v&0xFF }

// flags holds FLAGS lazily: an instruction leaves what it had at hand anyway,
// and the bits are worked out if something asks.
type flags struct {
	// result is the last result, folded to 16 bits, with CF above it.
	result uint64
	// operands, XORed with result, gives the carry into each bit of a word: AF
	// is bit 4, and OF is set when bits 15 and 16 differ.
	operands uint32
	control  uint16 // TF, IF and DF
	// upper is EFLAGS from bit 12 up, XORed with flagsTop so that 0 is an 8086's.
	// A program can change the bits in writable.
	upper, writable uint32
}

// Bits of result. The last two let SetFlags give any mix of ZF, SF and PF.
const (
	carryBit   = 1 << 16
	flipParity = 1 << 32
	forceSign  = 1 << 33
)

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

func (f *flags) carries() uint32 { return f.operands ^ uint32(f.result) }
func (f *flags) carry() uint32   { return uint32(f.result) >> 16 & 1 }
func (f *flags) zero() bool      { return uint16(f.result) == 0 }
func (f *flags) negative() bool  { return f.result&(forceSign|0x8000) != 0 }
func (f *flags) adjust() bool    { return f.carries()&FlagAF != 0 }
func (f *flags) overflow() bool  { return (f.carries()>>1^f.carries())&0x8000 != 0 }
func (f *flags) less() bool      { return f.negative() != f.overflow() }

// parity folds the low byte to four bits, and looks those up.
func (f *flags) parity() bool {
	const evenNibbles uint32 = 0x9669
	return evenNibbles>>((f.result^f.result>>4^f.result/flipParity&1)&15)&1 != 0
}

// setResult sets ZF, SF and PF. It spoils CF and OF, so setCarryOverflow must follow.
func (f *flags) setResult(r uint32, w width) {
	f.masked(w.fold(r))
}

// setCarryOverflow sets CF and OF, each from 0 or 1.
func (f *flags) setCarryOverflow(carry, overflow uint32) {
	f.result = f.result&^carryBit | uint64(carry<<16)
	f.operands = f.operands&FlagAF | uint32(f.result)&^FlagAF ^ overflow<<15
}

// assign sets or clears the given bits of FLAGS.
func (f *flags) assign(which uint16, set bool) { f.SetFlags(f.Flags()&^which | uint16(bit(set))*which) }

// summed sets the flags for r, the sum or difference of the words a and b, and returns r.
func (f *flags) summed(a, b, r uint32) uint16 {
	f.result, f.operands = uint64(r), a^b
	return uint16(r)
}

func (f *flags) summedBytes(a, b, r uint32) byte {
	f.result, f.operands = uint64(uint32(uint16(int8(r)))|r<<8&carryBit), (a^b)<<8&0x8000|(a^b)&FlagAF
	return byte(r)
}

func (f *flags) summedDwords(a, b uint32, r uint64) uint32 {
	f.result, f.operands = uint64(foldDword(uint32(r)))|r>>16&carryBit, (a^b)>>16&0x8000|(a^b)&FlagAF
	return uint32(r)
}

// keepCarry puts back the CF of an earlier result, after INC or DEC.
func (f *flags) keepCarry(earlier uint64) {
	flip := (f.result ^ earlier) & carryBit
	f.result, f.operands = f.result^flip, f.operands^uint32(flip)
}

// counted is summed for INC and DEC of the word a, which keep CF.
func (f *flags) counted(a, r uint32) uint16 {
	flip := (uint32(f.result) ^ r) & carryBit
	f.result, f.operands = uint64(r^flip), a|flip
	return uint16(r)
}

// masked sets the flags for the word r, the result of AND, OR or XOR, and returns r.
func (f *flags) masked(r uint32) uint16 {
	f.result, f.operands = uint64(r), r
	return uint16(r)
}

func (f *flags) maskedByte(r uint32) byte { return byte(f.masked(uint32(uint16(int8(r))))) }

// Flags returns FLAGS.
func (f *flags) Flags() uint16 {
	return uint16(f.upper) ^ flagsTop | flagsReserved | f.control | uint16(f.carry()|
		bit(f.parity())*FlagPF|f.carries()&FlagAF|bit(f.zero())*FlagZF|
		bit(f.negative())*FlagSF|bit(f.overflow())*FlagOF)
}

// SetFlags sets FLAGS.
func (f *flags) SetFlags(v uint16) {
	f.control = v & (FlagTF | FlagIF | FlagDF)
	f.result = uint64(bit(v&FlagZF == 0)<<8|uint32(v&FlagCF)*carryBit) |
		uint64(bit(v&FlagPF == 0))*flipParity | uint64(bit(v&FlagSF != 0))*forceSign
	f.operands = uint32(f.result) ^ uint32(v&FlagAF) ^ bit(v&FlagOF != 0)<<15
	f.upper ^= (f.upper ^ flagsTop ^ uint32(v)) & f.writable & 0xFFFF
}

func (f *flags) eflags() uint32 { return f.upper&^0xFFFF | uint32(f.Flags()) }

// setEFlags sets FLAGS, or all of EFLAGS.
func (f *flags) setEFlags(v uint32, w width) {
	f.SetFlags(uint16(v))
	if w == dwordWide {
		f.upper ^= (f.upper ^ v) & f.writable &^ 0xFFFF
	}
}

// Become gives the flags from bit 12 up the ways of a model, by which programs tell CPUs apart.
func (f *flags) Become(m Model) {
	kept := (f.upper ^ flagsTop) & f.writable
	f.writable = [...]uint32{I80386: flagsTasks, I80486: flagsTasks | flagAC, Pentium: flagsTasks | flagAC | flagID}[m]
	if f.upper = 0; m >= I80286 {
		f.upper = kept&f.writable ^ flagsTop
	}
}

// holds tests the condition in the low four bits of a conditional jump's opcode.
func (f *flags) holds(opcode byte) bool {
	var yes bool
	switch opcode >> 1 & 7 {
	case 0:
		yes = f.overflow()
	case 1:
		yes = f.carry() != 0
	case 2:
		yes = f.zero()
	case 3:
		yes = f.carry() != 0 || f.zero()
	case 4:
		yes = f.negative()
	case 5:
		yes = f.parity()
	case 6:
		yes = f.less()
	case 7:
		yes = f.less() || f.zero()
	}
	return yes == (opcode&1 == 0)
}
