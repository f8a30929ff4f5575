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

func withBits(v, bits byte, set bool) byte {
	if set {
		return v | bits
	}
	return v &^ bits
}

// nextInRing heeds the bounds in the data area, by which programs enlarge the ring.
func (b *BIOS) nextInRing(offset uint16) uint16 {
	start, end := b.word(bdaKeyRingStart), b.word(bdaKeyRingEnd)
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
