package bios

const (
	bdaPrinterTimeouts = bda + 0x78
	bdaSerialTimeouts  = bda + 0x7C
	bdaKeyRingStart    = bda + 0x80
	bdaKeyRingEnd      = bda + 0x82

	vectorDiskTable = 0x1E
	diskTableOffset = 0xEFC7 // where IBM kept it
)

// diskTable is the floppy drive's parameters, which boot sectors copy and patch.
var diskTable = []byte{0xCF, 2, 37, 2, 9, 0x2A, 0xFF, 0x50, 0xF6, 25, 4}

// finishSelfTest leaves what IBM's power-on self test leaves, and programs rely on.
func (b *BIOS) finishSelfTest() {
	// After the beep, counter 2 stays in mode 3. Its low gate holds OUT high, so
	// a program can move the speaker with bit 1 of port 61h alone.
	b.tuneBell()
	const keyboardOn, floppy = 0x4C, 1 << 6
	unmasked := byte(floppy | cascadeIRQ)
	if !b.config.AT {
		unmasked = floppy
		b.m.Out(portSpeaker, keyboardOn)
	}
	b.m.Out(portPIC+1, b.m.In(portPIC+1)&^unmasked)

	b.setBits(bdaKeyState, has101Keys, b.config.AT)
	b.setWord(bdaKeyRingStart, keyRingStart)
	b.setWord(bdaKeyRingEnd, keyRingEnd)
	for port := range uint32(4) {
		b.m.Write(bdaPrinterTimeouts+port, 20)
		b.m.Write(bdaSerialTimeouts+port, 1)
	}
	b.setWord(4*vectorDiskTable, diskTableOffset)
}
