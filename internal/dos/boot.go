package dos

import (
	"fmt"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// boot starts a disk's first sector as the BIOS would.
func (p *process) boot(image []byte, saves *drive.Drive) {
	b, entry := p.board, board.Address{Offset: bootOffset}
	p.image = image
	floppy{p}.insert(saves)
	b.Load(entry.Linear(), b.BIOS.Floppy()[:sectorSize])
	b.Jump(entry)
	b.CPU.Reg[x86.AX] = 0xAA55 // what most BIOSes leave; DL = 0 is the drive

	// With no DOS, the BIOS's teletype is how a program prints.
	video := b.Vector(0x10)
	b.SetVector(0x10, p.addTrap((*process).overhearTeletype))
	b.AddCode(farJump(video)...)

	// The BIOS just returns, which on an AT would repeat the DIV for ever.
	b.SetVector(0, p.addTrap(func(p *process) {
		if p.board.Model().AT {
			p.board.Stop(p.overflow())
		}
	}))
	b.AddCode(opcode.IRET)
}

func (p *process) overhearTeletype() {
	const withAttributes = 2
	switch r := p.board.Registers(); high(r.AX) {
	case 0x0E:
		p.record([]byte{byte(r.AX)})
	case 0x13:
		text := make([]byte, r.CX)
		for i := range r.CX {
			text[i] = p.byte(at(r.ES, r.BP+i<<(r.AX&withAttributes>>1)))
		}
		p.record(text)
	}
}

// catchRestart ends the run when a program reboots, by INT 19h or a jump to the reset vector.
func (p *process) catchRestart() {
	b := p.board
	restart := p.addTrap(func(p *process) { p.exit(0) })
	b.SetVector(0x18, p.addTrap((*process).enterBASIC))
	b.SetVector(0x19, restart)
	b.Load(at(0xFFFF, 0).Linear(), farJump(restart))
}

// enterBASIC is INT 18h. For a boot disk, that is a usual way to give up the machine.
func (p *process) enterBASIC() {
	if p.dos != nil {
		p.board.Stop(board.BASICError("by INT 18h at " + p.board.Caller().String()))
	}
	p.board.PassOver("ROM BASIC (INT 18h)")
	p.exit(0)
}

// An OverflowError ends a program that has no handler of its own for a failed division.
type OverflowError struct {
	At board.Address // as the CPU pushed it: the DIV on an AT, the next instruction on an XT
}

func (e OverflowError) Error() string {
	return fmt.Sprintf("divide overflow at %s: if the program times a delay loop as it starts, try a slower --machine", e.At)
}

// overflow describes the INT 0 whose frame is on top of the stack.
func (p *process) overflow() error {
	r := p.board.Registers()
	return OverflowError{p.pointer(at(r.SS, r.SP))}
}
