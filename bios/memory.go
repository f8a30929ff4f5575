package bios

// Linear addresses in the BIOS data area.
const (
	bda          = 0x400
	bdaEquipment = bda + 0x10
	bdaMemoryKB  = bda + 0x13
	bdaShift     = bda + 0x17
	bdaLocksHeld = bda + 0x18
	bdaKeyHead   = bda + 0x1A
	bdaKeyTail   = bda + 0x1C
	bdaMotorsOn  = bda + 0x3F
	bdaMotor     = bda + 0x40
	bdaMidnight  = bda + 0x70
	bdaKeyState  = bda + 0x96
)

// TicksAddress is the linear address of the tick count, four bytes at 0040:006C.
const TicksAddress = 0x46C

const (
	portPIC       = 0x20
	portSecondPIC = 0xA0
	portKeyboard  = 0x60

	flagCarry = 0x0001
	flagZero  = 0x0040
)

func linear(segment, offset uint16) uint32 { return (uint32(segment)<<4 + uint32(offset)) & 0xFFFFF }

func high(w uint16) byte { return byte(w >> 8) }

func pair(high, low byte) uint16 { return uint16(high)<<8 | uint16(low) }

func (b *BIOS) word(addr uint32) uint16 { return pair(b.m.Read(addr+1), b.m.Read(addr)) }

func (b *BIOS) setWord(addr uint32, v uint16) {
	b.m.Write(addr, byte(v))
	b.m.Write(addr+1, high(v))
}

// answer sets or clears a flag in the copy that the stub's IRET will restore.
func (b *BIOS) answer(r *Registers, flag byte, set bool) {
	addr := linear(r.SS, r.SP+4)
	flags := b.m.Read(addr) &^ flag
	if set {
		flags |= flag
	}
	b.m.Write(addr, flags)
}

// retry tells a waiting stub, by the live carry flag, whether to call its leaf again.
func retry(r *Registers, again bool) {
	r.Flags &^= flagCarry
	if again {
		r.Flags |= flagCarry
	}
}
