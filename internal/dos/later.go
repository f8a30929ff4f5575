package dos

import (
	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// laterFunctions is the rest of DOS 5's INT 21h, which the machine of version 1 recordings passes over.
var laterFunctions = [256]func(*kernel){
	0x03: func(k *kernel) { k.ignore(); k.setAL(endOfFile) }, // from the serial port
	0x04: (*kernel).ignore,                                   // to it
	0x05: (*kernel).ignore,                                   // to the printer
	0x1B: func(k *kernel) { k.describeDrive(0) },
	0x1C: func(k *kernel) { k.describeDrive(byte(k.r.DX)) },
	0x1F: (*kernel).absent, // there is no parameter block, as on a network's drive
	0x32: (*kernel).absent,
	0x55: (*kernel).createChildPSP,
	0x59: (*kernel).explainError,
	0x5A: pathCall((*kernel).createTemporary),
	0x5C: checked((*kernel).unknown), // locks, and the next three, need SHARE or a network
	0x5D: checked((*kernel).unknown),
	0x5E: checked((*kernel).unknown),
	0x5F: checked((*kernel).unknown),
	0x60: checked((*kernel).trueName),
	0x63: (*kernel).doubleBytes,
	0x65: checked((*kernel).countryExtended),
	0x66: checked((*kernel).globalCodePage),
	0x67: checked((*kernel).setHandleCount),
	0x69: checked((*kernel).unknown), // the disk has no serial number
	0x6A: handleCall((*kernel).commit),
	0x6C: checked((*kernel).openExtended),
}

// absent refuses a function that answers in AL.
func (k *kernel) absent() {
	k.ignore()
	k.setAL(0xFF)
}

// assembleLater adds the stubs that the machine of version 1 recordings lacks.
func (k *kernel) assembleLater() {
	b := k.board
	k.stubs.caseUp = k.addTrap(func(p *process) {
		if ax := &p.board.CPU.Reg[x86.AX]; byte(*ax) >= 0x80 {
			*ax = pair(high(*ax), capital(byte(*ax)))
		}
	})
	b.AddCode(opcode.RETF)
	b.SetVector(0x2E, k.addCall(func(k *kernel) { // the shell's way to run a command
		k.bus.Ignore(0x2E, 0)
		k.r.AX = 0xFFFF
	}))
	// A call through a null vector runs vector 0 as code. Let its first byte be no instruction, so that it stops there.
	padding := (bios.LeafOpcode - b.AddCode().Offset) % 0x100
	b.AddCode(make([]byte, padding)...)
	b.SetVector(0, b.AddCode(farJump(b.Vector(0))...))
	if b.Mouse() != nil {
		k.addMouseDriver()
	}
}
