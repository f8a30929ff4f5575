// Package disasm writes x86 instructions as text.
package disasm

import (
	"fmt"
	"strings"

	"golang.org/x/arch/x86/x86asm"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
)

// An Instruction is one that has been decoded.
type Instruction struct {
	At     board.Address
	Length uint16
	Text   string // as "mov ax, word ptr [bx+0x4]"

	Branches bool // it is a relative jump, loop or call, and Text ends with Target's offset
	Target   board.Address
}

// Next returns the address of the instruction that follows in memory.
func (i Instruction) Next() board.Address {
	return board.Address{Segment: i.At.Segment, Offset: i.At.Offset + i.Length}
}

// Mnemonic returns a branch's text without its target.
func (i Instruction) Mnemonic() string { return i.Text[:max(strings.LastIndexByte(i.Text, ' '), 0)] }

// At decodes the instruction at an address, with no effect on the board.
func At(b *board.Board, at board.Address) Instruction {
	var code [15]byte
	for i := range code {
		code[i] = b.Peek(board.Address{Segment: at.Segment, Offset: at.Offset + uint16(i)}.Linear())
	}
	return Decode(code[:], at)
}

// Decode decodes the instruction that code starts with.
func Decode(code []byte, at board.Address) Instruction {
	if code[0] == bios.LeafOpcode && at.Linear() >= bios.ROMBase {
		return Instruction{At: at, Length: 1, Text: "(a routine in Go)"}
	}
	inst, err := x86asm.Decode(code, 16)
	if err != nil || inst.Op == 0 { // one of the 8086's undocumented forms
		return Instruction{At: at, Length: 1, Text: fmt.Sprintf("db 0x%02x", code[0])}
	}
	for n, arg := range inst.Args {
		const usuallySigned = -0x80
		if v, ok := arg.(x86asm.Imm); ok && v < usuallySigned && inst.DataSize == 16 { // A000h, and not -6000h
			inst.Args[n] = v & 0xFFFF
		}
	}
	i := Instruction{At: at, Length: uint16(inst.Len), Text: x86asm.IntelSyntax(inst, 0, nil)}
	if by, relative := inst.Args[0].(x86asm.Rel); relative {
		i.Branches, i.Target = true, i.Next()
		i.Target.Offset += uint16(by) // it wraps within the segment
		i.Text = fmt.Sprintf("%s 0x%04x", i.Mnemonic(), i.Target.Offset)
	}
	return i
}
