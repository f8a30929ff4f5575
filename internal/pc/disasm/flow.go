package disasm

import (
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
)

// A Transfer is a way in which an instruction may go elsewhere than to the next.
type Transfer uint8

// The transfers.
const (
	None      Transfer = iota
	Call               // near or far
	Interrupt          // INT or INTO
	Return             // of any kind, or a trap, by which DOS starts and ends a child
	Branch             // a jump of two bytes that may fall through
	Jump               // any other
)

// A Flow is what a tracer needs to know of an instruction. It is far quicker to find than an Instruction.
type Flow struct {
	Transfer Transfer
	Repeats  bool
	// Delicate says that the CPU cannot be stopped after it, or that an interrupt may start it afresh.
	Delicate bool
	Drops    uint16 // the bytes of arguments that a return takes off the stack
}

// FlowAt returns the flow of the instruction at a linear address.
func FlowAt(b *board.Board, addr uint32) (f Flow) {
	const longest = 15
	for end := addr + longest; addr < end; addr++ {
		switch op := b.Memory.Peek(addr); op {
		case 0x26, 0x2E, 0x36, 0x3E, 0x64, 0x65, 0x66, 0x67, 0xF0: // prefixes
			f.Delicate = true
			continue
		case 0xF2, 0xF3:
			f.Repeats, f.Delicate = true, true
		case 0xE8, 0x9A:
			f.Transfer = Call
		case 0xCC, 0xCD, 0xCE:
			f.Transfer, f.Delicate = Interrupt, true
		case 0xC2, 0xCA:
			f.Transfer, f.Drops = Return, b.Word(addr+1)
		case 0xC3, 0xCB, x86.TrapOpcode:
			f.Transfer = Return
		case 0xCF:
			f.Transfer, f.Delicate = Return, true
		case 0xE9, 0xEA, 0xEB:
			f.Transfer = Jump
		case 0x0F:
			if b.Memory.Peek(addr+1)&0xF0 == 0x80 {
				f.Transfer = Jump
			} else {
				f.Delicate = true
			}
		case 0xFF:
			f.Transfer = [8]Transfer{2: Call, 3: Call, 4: Jump, 5: Jump}[b.Memory.Peek(addr+1)>>3&7]
		case 0x07, 0x17, 0x1F, 0x8E, 0x9D, 0xF4, 0xFA, 0xFB: // segment loads, POPF, HLT, CLI, STI
			f.Delicate = true
		default:
			switch conditional := op&0xF0 == 0x70 || op&0xFC == 0xE0; {
			case conditional && f.Delicate:
				f.Transfer = Jump
			case conditional:
				f.Transfer = Branch
			}
		}
		break
	}
	return f
}
