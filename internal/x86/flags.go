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
	// result is the last result, sign-extended to 16 bits. So that SetFlags can
	// give any mix of ZF, SF and PF, bit 31 also sets SF and bit 16 flips PF.
	result uint32
	// carries has the carry into each bit of a word: AF is bit 4, and OF is set
	// when bits 15 and 16 differ.
	carries uint32
	carry   uint32 // CF, apart because INC and DEC keep it
	control uint16 // TF, IF and DF
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

func (f *flags) zero() bool     { return uint16(f.result) == 0 }
func (f *flags) negative() bool { return f.result&0x80008000 != 0 }
func (f *flags) parity() bool   { return bits.OnesCount32(f.result&0x100FF)&1 == 0 }
func (f *flags) adjust() bool   { return f.carries&FlagAF != 0 }
func (f *flags) overflow() bool { return (f.carries>>1^f.carries)&0x8000 != 0 }
func (f *flags) less() bool     { return f.negative() != f.overflow() }

// setResult sets ZF, SF and PF.
func (f *flags) setResult(r uint32, w width) { f.result = uint32(uint16(w.signed(r))) }

// setCarryOverflow sets CF and OF, each from 0 or 1.
func (f *flags) setCarryOverflow(carry, overflow uint32) {
	f.carry, f.carries = carry, f.carries&FlagAF|overflow<<15
}

// counted sets all but CF for r, the sum or difference of a and b, and returns r.
func (f *flags) counted(a, b, r uint32, w width) uint16 {
	f.setResult(r, w)
	f.carries = a ^ b ^ r
	if w == byteWide {
		f.carries = f.carries<<8 | f.carries&FlagAF
	}
	return uint16(r)
}

// summed is counted with CF.
func (f *flags) summed(a, b, r uint32, w width) uint16 {
	f.carry = r << (w & 8) >> 16 & 1
	return f.counted(a, b, r, w)
}

// masked sets the flags for r, the result of AND, OR or XOR, and returns r.
func (f *flags) masked(r uint32, w width) uint16 {
	f.setResult(r, w)
	f.carries, f.carry = 0, 0
	return uint16(r)
}

// Flags returns FLAGS.
func (f *flags) Flags() uint16 {
	return flagsAlwaysSet | f.control | uint16(f.carry|
		bit(f.parity())*FlagPF|f.carries&FlagAF|bit(f.zero())*FlagZF|
		bit(f.negative())*FlagSF|bit(f.overflow())*FlagOF)
}

// SetFlags sets FLAGS.
func (f *flags) SetFlags(v uint16) {
	f.control = v & (FlagTF | FlagIF | FlagDF)
	f.carry = uint32(v & FlagCF)
	f.carries = uint32(v&FlagAF) | bit(v&FlagOF != 0)<<15
	f.result = bit(v&FlagZF == 0)<<8 | bit(v&FlagPF == 0)<<16 | bit(v&FlagSF != 0)<<31
}

// holds tests the condition in the low four bits of a conditional jump's opcode.
func (f *flags) holds(opcode byte) bool {
	var yes bool
	switch opcode >> 1 & 7 {
	case 0:
		yes = f.overflow()
	case 1:
		yes = f.carry != 0
	case 2:
		yes = f.zero()
	case 3:
		yes = f.carry != 0 || f.zero()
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
