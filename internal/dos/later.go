package dos

import (
	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// absent refuses a function that answers in AL.
func (k *kernel) absent() {
	k.ignore()
	k.setAL(0xFF)
}

// CP/M's programs call offset 5 of their PSP, with the function in CL. The far call that is
// there leads round the top of memory, to a jump in the place of vector 30h.
var call5Entry = at(0xF01D, 0xFEF0) // the offset doubles as the size of the segment

func (k *kernel) assembleCall5() {
	const lastFunction, entry = 0x24, 4 * 0x30
	stub := k.addCall(func(k *kernel) { // the stack has the PSP's far return, and under it the program's near one
		top := at(k.r.SS, k.r.SP)
		k.setWord(top, k.word(plus(top, 4)))
		k.setWord(plus(top, 4), k.r.Flags)
		k.r.AX = pair(byte(k.r.CX), byte(k.r.AX))
		if byte(k.r.CX) > lastFunction {
			k.absent()
			return
		}
		k.dispatch()
	})
	k.setBytes(at(0, entry), farJump(stub)...)
}

// startListOfLists fills in the parts of function 52h's table that programs follow: to count FILES=, or to look for a driver.
func (k *kernel) startListOfLists() {
	const fileTableAt, drivesAt, firstDeviceAt, fileTable = 0x04, 0x20, 0x22, 0x400
	field := func(offset uint16) board.Address { return at(dataSegment, listOfLists+offset) }
	end := at(0xFFFF, 0xFFFF)
	k.setWord(at(dataSegment, listOfLists-2), firstBlock)
	k.setPointer(field(fileTableAt), at(dataSegment, fileTable))
	k.setPointer(at(dataSegment, fileTable), end)
	k.setWord(at(dataSegment, fileTable+4), maxOpen)
	k.setBytes(field(drivesAt), k.disk.Count(), k.disk.Count())
	k.setPointer(field(firstDeviceAt), end)
	k.setBytes(field(firstDeviceAt+4), []byte("\x04\x80\x00\x00\x00\x00NUL     ")...)
}

// assembleServices adds the stubs that few programs use, and the mouse driver.
func (k *kernel) assembleServices() {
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
