package bios

import "github.com/retro/retro/internal/pc/opcode"

// The 101-key keyboard's interrupt and services. keyboard.go has the key ring.

const (
	bdaAltNumber = bda + 0x19 // a character being typed as Alt and digits
	bdaBreak     = bda + 0x71
	bdaLights    = bda + 0x97

	// Bits at 40:18, below those of the lock keys that are held.
	heldLeftCtrl, heldLeftAlt, paused = 0x01, 0x02, 0x08
	// Bits at 40:96, beside sawPrefix.
	sawPausePrefix, heldRightCtrl, heldRightAlt, has101Keys = 0x01, 0x04, 0x08, 0x10
	// Bits at 40:97, above the three lights.
	gotAck, gotResend = 0x10, 0x20

	pausePrefixCode                      = 0xE1
	ctrlCode, altCode                    = 0x1D, 0x38
	numLockCode, scrollLockCode, keypad5 = 0x45, 0x46, 0x4C

	// keyIntercept is the function of INT 15h that sees each scancode first, on an AT.
	keyIntercept = 0x4F
	// enhancedOnly is stored as the character of a key that only functions 10h and 11h give.
	enhancedOnly = 0xF0
	usualRepeat  = 0x2B // 500 ms, then 10.9 a second
)

// What the stub of INT 9 does after its leaf, which leaves one of these in AH.
const (
	thenReturn = iota
	thenBreak
	thenPause
)

// addKeyboard assembles INT 9 and INT 16h.
func (a *romImage) addKeyboard() {
	a.begin(0x09)
	a.emit(opcode.STI, opcode.PushAX)
	a.leaf((*BIOS).takeScancode)
	a.emit(opcode.JNC, 2, opcode.INT, 0x15)
	a.leaf((*BIOS).keyInterrupt)
	a.emit(opcode.JNC, 3, opcode.INT, 0x1B)
	a.leaf(func(b *BIOS, r *Registers) { b.storeKey(0) })
	a.endOfInterrupt()
	// The program stands still here, while other interrupts go on.
	a.leaf(func(b *BIOS, r *Registers) { retry(r, high(r.AX) == thenPause && b.m.Read(bdaLocksHeld)&paused != 0) })
	a.emit(opcode.JNC, 5, opcode.STI, opcode.HLT, opcode.CLI, opcode.JMP, back(8), opcode.PopAX, opcode.IRET)

	// The buffer is checked with interrupts off, or a key could arrive just before the HLT.
	a.begin(0x16)
	a.emit(opcode.STI, opcode.NOP, opcode.CLI)
	a.leaf((*BIOS).keyService)
	a.emit(opcode.JNC, 4, opcode.STI, opcode.HLT, opcode.JMP, back(8), opcode.IRET)
}

// takeScancode sets the carry if INT 15h is to see the code. A hook there clears it to swallow the key.
func (b *BIOS) takeScancode(r *Registers) {
	r.AX = pair(keyIntercept, b.m.In(portKeyboard))
	retry(r, b.config.AT)
}

func (b *BIOS) setBits(addr uint32, bits byte, set bool) {
	b.m.Write(addr, withBits(b.m.Read(addr), bits, set))
}

func (b *BIOS) keyInterrupt(r *Registers) {
	scan, swallowed := byte(r.AX), r.Flags&flagCarry == 0 && b.config.AT
	r.AX = pair(thenReturn, scan)
	switch {
	case swallowed:
	case scan == 0xFA:
		b.setBits(bdaLights, gotAck, true)
	case scan == 0xFE:
		b.setBits(bdaLights, gotResend, true)
	case scan == prefixCode:
		b.setBits(bdaKeyState, sawPrefix, true)
	case scan == pausePrefixCode:
		b.setBits(bdaKeyState, sawPausePrefix, true)
	default:
		r.AX = pair(b.enhancedKey(scan&0x7F, scan < 0x80), scan)
	}
	retry(r, high(r.AX) == thenBreak)
}

func (b *BIOS) enhancedKey(code byte, down bool) (then byte) {
	state, shift := b.m.Read(bdaKeyState), b.m.Read(bdaShift)
	prefixed, pauseKey := state&sawPrefix != 0, state&sawPausePrefix != 0
	if pauseKey && code == ctrlCode {
		return thenReturn
	}
	b.m.Write(bdaKeyState, state&^(sawPrefix|sawPausePrefix))
	withCtrl := shift&shiftCtrl != 0
	switch {
	case shiftBits[code] != 0:
		b.modifier(code, down, prefixed)
	case !down:
		b.lockKey(code, false)
	case code == numLockCode && (pauseKey || withCtrl):
		if b.m.Read(bdaLocksHeld)&paused == 0 {
			b.setBits(bdaLocksHeld, paused, true)
			return thenPause
		}
	case code == scrollLockCode && withCtrl:
		b.setWord(bdaKeyTail, b.word(bdaKeyHead))
		b.setBits(bdaBreak, 0x80, true)
		b.setBits(bdaLocksHeld, paused, false)
		return thenBreak
	default:
		b.press(code, shift, prefixed)
	}
	return thenReturn
}

func (b *BIOS) modifier(code byte, down, prefixed bool) {
	bit := shiftBits[code]
	switch side := bit >> 2; {
	case side == 0 && prefixed: // not a Shift: keyboards wrap the grey keys in these
		return
	case side != 0 && prefixed:
		b.setBits(bdaKeyState, bit, down)
		down = down || b.m.Read(bdaLocksHeld)&side != 0
	case side != 0:
		b.setBits(bdaLocksHeld, side, down)
		down = down || b.m.Read(bdaKeyState)&bit != 0
	}
	b.setBits(bdaShift, bit, down)
	if code == altCode && !down {
		if char := b.m.Read(bdaAltNumber); char != 0 {
			b.storeKey(uint16(char))
			b.m.Write(bdaAltNumber, 0)
		}
	}
}

// lockKey toggles a lock once, though a held key repeats.
func (b *BIOS) lockKey(code byte, down bool) {
	bit := lockBits[code]
	if bit == 0 {
		return
	}
	if down && b.m.Read(bdaLocksHeld)&bit == 0 {
		shift := b.m.Read(bdaShift) ^ bit
		b.m.Write(bdaShift, shift)
		b.m.Write(bdaLights, b.m.Read(bdaLights)&^7|shift>>4&7)
	}
	b.setBits(bdaLocksHeld, bit, down)
}

func (b *BIOS) press(code, shift byte, prefixed bool) {
	key := translateEnhanced(code, shift, prefixed)
	if key == 0 || code == insertCode && high(key) == code && byte(key) != '0' {
		b.lockKey(code, true)
	}
	digit, isDigit := keypadDigit(code)
	switch {
	case code != insertCode && lockBits[code] != 0:
	case b.m.Read(bdaLocksHeld)&paused != 0: // the key that ends a pause does nothing else
		b.setBits(bdaLocksHeld, paused, false)
	case shift&shiftAlt != 0 && isDigit && !prefixed:
		b.m.Write(bdaAltNumber, 10*b.m.Read(bdaAltNumber)+digit)
	case key != 0:
		b.storeKey(key)
	}
}

// keyService is INT 16h.
func (b *BIOS) keyService(r *Registers) {
	retry(r, false)
	switch function := high(r.AX); {
	case function&^0x11 == 0:
		key, ok := b.nextKey(function&0x10 != 0, function&1 == 0)
		if ok {
			r.AX = key
		}
		if function&1 == 0 {
			retry(r, !ok)
		} else {
			b.answer(r, flagZero, !ok)
		}
	case function == 0x12:
		held := b.m.Read(bdaLocksHeld)&0x73 | b.m.Read(bdaKeyState)&(heldRightCtrl|heldRightAlt)
		r.AX = pair(held, b.m.Read(bdaShift))
	case r.AX == 0x0305 && b.config.AT:
		b.repeat = high(r.BX)&3<<5 | byte(r.BX)&0x1F
		b.m.Out(portKeyboard, 0xF3)
		b.m.Out(portKeyboard, b.repeat)
	case r.AX == 0x0306 && b.config.AT:
		r.BX = pair(b.repeat>>5, b.repeat&0x1F)
	case function == 0x0A && b.config.AT:
		r.BX = 0x41AB // which keyboard
	case function == 0x02:
		r.AX = pair(function, b.m.Read(bdaShift))
	case function == 0x05:
		r.AX = pair(function, withBits(0, 1, !b.storeKey(r.CX)))
	default:
		b.m.Ignore(0x16, function)
	}
}

// nextKey finds the first key in the ring. The old functions throw away the keys that an 84-key keyboard lacks.
func (b *BIOS) nextKey(enhanced, take bool) (key uint16, ok bool) {
	for tries := 0; tries < 0x8000 && !ok; tries++ { // a program may have set bounds that the tail is not within
		head := b.word(bdaKeyHead)
		if head == b.word(bdaKeyTail) {
			break
		}
		if key, ok = present(b.word(bda+uint32(head)), enhanced); take || !ok {
			b.setWord(bdaKeyHead, b.nextInRing(head))
		}
	}
	return key, ok
}
