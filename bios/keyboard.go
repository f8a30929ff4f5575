package bios

// The key ring, as offsets in segment 40h. Head equal to tail means empty, so it holds 15 keys.
const (
	keyRingStart = 0x1E
	keyRingEnd   = 0x3E
)

// Bits of the shift state at 40:17.
const (
	shiftRight = 1 << iota
	shiftLeft
	shiftCtrl
	shiftAlt
	lockScroll
	lockNum
	lockCaps
	lockInsert
)

const (
	prefixCode = 0xE0
	sawPrefix  = 0x02 // in the byte at 40:96
	insertCode = 0x52
)

var (
	shiftBits = [0x80]byte{0x36: shiftRight, 0x2A: shiftLeft, 0x1D: shiftCtrl, 0x38: shiftAlt}
	lockBits  = [0x80]byte{0x46: lockScroll, 0x45: lockNum, 0x3A: lockCaps, insertCode: lockInsert}
)

func (b *BIOS) startKeyboard() {
	b.setWord(bdaKeyHead, keyRingStart)
	b.setWord(bdaKeyTail, keyRingStart)
}

// keyInterrupt is the body of the first release's INT 9.
func (b *BIOS) keyInterrupt(*Registers) {
	scan := b.m.In(portKeyboard)
	state := b.m.Read(bdaKeyState)
	if scan == prefixCode {
		b.m.Write(bdaKeyState, state|sawPrefix)
		return
	}
	b.m.Write(bdaKeyState, state&^sawPrefix)

	code, down := scan&0x7F, scan < 0x80
	shift := b.m.Read(bdaShift)
	key := translate(code, shift, state&sawPrefix != 0)
	if bit := lockBits[code]; bit != 0 && byte(key) == 0 {
		// A held lock key repeats, and must toggle only once.
		held := b.m.Read(bdaLocksHeld)
		if down && held&bit == 0 {
			shift ^= bit
		}
		b.m.Write(bdaLocksHeld, withBits(held, bit, down))
	}
	b.m.Write(bdaShift, withBits(shift, shiftBits[code], down))
	if down && key != 0 {
		b.storeKey(key)
	}
}

func withBits(v, bits byte, set bool) byte {
	if set {
		return v | bits
	}
	return v &^ bits
}

// nextInRing heeds the bounds in the data area, by which programs enlarge the ring.
func (b *BIOS) nextInRing(offset uint16) uint16 {
	start, end := uint16(keyRingStart), uint16(keyRingEnd)
	if !b.isRelease1() {
		start, end = b.word(bdaKeyRingStart), b.word(bdaKeyRingEnd)
	}
	if offset+2 >= end {
		return start
	}
	return offset + 2
}

// storeKey adds a key to the ring, and reports false if that is full.
func (b *BIOS) storeKey(key uint16) bool {
	tail := b.word(bdaKeyTail)
	next := b.nextInRing(tail)
	if next == b.word(bdaKeyHead) {
		return false
	}
	b.setWord(bda+uint32(tail), key)
	b.setWord(bdaKeyTail, next)
	return true
}

// keyService is the first release's INT 16h, and today's functions 02h and 05h. The 101-key forms, 10h to 12h, act as the old ones.
func (b *BIOS) keyService(r *Registers) {
	retry(r, false)
	switch function := high(r.AX); function {
	case 0x00, 0x10:
		head := b.word(bdaKeyHead)
		if head == b.word(bdaKeyTail) {
			retry(r, true)
			return
		}
		r.AX = b.word(bda + uint32(head))
		b.setWord(bdaKeyHead, b.nextInRing(head))
	case 0x01, 0x11:
		head := b.word(bdaKeyHead)
		empty := head == b.word(bdaKeyTail)
		if !empty {
			r.AX = b.word(bda + uint32(head))
		}
		b.answer(r, flagZero, empty)
	case 0x02:
		r.AX = pair(function, b.m.Read(bdaShift))
	case 0x12:
		r.AX = uint16(b.m.Read(bdaShift))
	case 0x05:
		r.AX = pair(function, withBits(0, 1, !b.storeKey(r.CX)))
	default:
		b.m.Ignore(0x16, function)
	}
}
