package x86

import "math/bits"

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

	flagsAlwaysSet = 0xF002
)

// A width is an operand size, as the shift that brings its sign to bit 15.
type width uint8

const (
	wordWide width = 0
	byteWide width = 8
)

func (w width) bits() uint32 { return 16 - uint32(w) }
func (w width) size() uint16 { return 2 - uint16(w>>3) }
func (w width) mask() uint32 { return 0xFFFF >> (w & 8) }

// sign returns the top bit of v.
func (w width) sign(v uint32) uint32 { return v << (w & 8) >> 15 & 1 }

// signed returns v as a two's complement number.
func (w width) signed(v uint32) int32 { return int32(int16(v<<(w&8))) >> (w & 8) }

// flags holds FLAGS lazily: an instruction leaves what it had at hand anyway,
// and the bits are worked out if something asks.
type flags struct {
	// result is the last result, sign-extended to 16 bits, with CF above it.
	result uint64
	// operands, XORed with result, gives the carry into each bit of a word: AF
	// is bit 4, and OF is set when bits 15 and 16 differ.
	operands uint32
	control  uint16 // TF, IF and DF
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
func (f *flags) parity() bool    { return bits.OnesCount64(f.result&(flipParity|0xFF))&1 == 0 }
func (f *flags) adjust() bool    { return f.carries()&FlagAF != 0 }
func (f *flags) overflow() bool  { return (f.carries()>>1^f.carries())&0x8000 != 0 }
func (f *flags) less() bool      { return f.negative() != f.overflow() }

// setResult sets ZF, SF and PF. It spoils CF and OF, so setCarryOverflow must follow.
func (f *flags) setResult(r uint32, w width) {
	f.result = uint64(uint16(w.signed(r)))
	f.operands = r // AF is clear
}

// setCarryOverflow sets CF and OF, each from 0 or 1.
func (f *flags) setCarryOverflow(carry, overflow uint32) {
	f.result = f.result&^carryBit | uint64(carry<<16)
	f.operands = f.operands&FlagAF | uint32(f.result)&^FlagAF ^ overflow<<15
}

// assign sets or clears the given bits of FLAGS.
func (f *flags) assign(which uint16, set bool) { f.SetFlags(f.Flags()&^which | uint16(bit(set))*which) }

// summed sets the flags for r, the sum or difference of a and b, and returns r.
func (f *flags) summed(a, b, r uint32, w width) uint16 {
	if w == wordWide {
		f.result, f.operands = uint64(r), a^b
	} else {
		f.result, f.operands = uint64(r&0xFF|r>>7&1*0x7F00|r<<8&0x18000), (a^b)<<8&0x8000|(a^b)&FlagAF
	}
	return uint16(r)
}

// counted is summed for INC and DEC of a, which keep CF.
func (f *flags) counted(a, r uint32, w width) uint16 {
	flip := (uint32(f.result) ^ r<<(w&8)) & carryBit
	f.result = uint64(uint32(uint16(w.signed(r))) | uint32(f.result)&carryBit)
	f.operands = a<<(w&8)&0x8000 | a&FlagAF | flip
	return uint16(r)
}

// masked sets the flags for r, the result of AND, OR or XOR, and returns r.
func (f *flags) masked(r uint32, w width) uint16 {
	extended := uint32(uint16(w.signed(r)))
	f.result, f.operands = uint64(extended), extended
	return uint16(r)
}

// Flags returns FLAGS.
func (f *flags) Flags() uint16 {
	return flagsAlwaysSet | f.control | uint16(f.carry()|
		bit(f.parity())*FlagPF|f.carries()&FlagAF|bit(f.zero())*FlagZF|
		bit(f.negative())*FlagSF|bit(f.overflow())*FlagOF)
}

// SetFlags sets FLAGS.
func (f *flags) SetFlags(v uint16) {
	f.control = v & (FlagTF | FlagIF | FlagDF)
	f.result = uint64(bit(v&FlagZF == 0)<<8|uint32(v&FlagCF)*carryBit) |
		uint64(bit(v&FlagPF == 0))*flipParity | uint64(bit(v&FlagSF != 0))*forceSign
	f.operands = uint32(f.result) ^ uint32(v&FlagAF) ^ bit(v&FlagOF != 0)<<15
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
