package frames

import (
	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
)

// A Service is what a program asks of the BIOS or DOS, as far as its pace goes.
type Service uint8

// The services.
const (
	OtherService Service = iota
	BIOSTick             // the BIOS's INT 8 handler
	LookForInput
	WaitForKey
	ReadTicks
	ReadBatteryClock
	TimedWait
	SetVector
)

// Services knows which vector each trap in the ROM serves.
type Services struct {
	Vectors [256]board.Address // as at power-on
	traps   map[uint32]byte
}

// NewServices looks at the ROM that a machine started with, whatever its program has hooked since.
func NewServices(m *run.Machine) *Services {
	program := m.Program()
	program.WrapDisk = nil
	fresh, _ := run.New(m.Settings(), program) // a machine has run with them
	b, s := fresh.Board(), &Services{traps: map[uint32]byte{}}
	for n := range s.Vectors {
		s.Vectors[n] = b.Vector(byte(n))
	}
	for _, vector := range []byte{0x08, 0x15, 0x16, 0x1A, 0x21, 0x33} {
		const longestPrologue = 8
		stub := s.Vectors[vector].Linear()
		for addr := stub; addr < stub+longestPrologue && b.Memory.Peek(addr) != opcode.IRET; addr++ {
			if b.Memory.Peek(addr) == bios.LeafOpcode {
				s.traps[addr] = vector
				break
			}
		}
	}
	return s
}

// At says what the trap at an address is about to do.
func (s *Services) At(addr uint32, cpu *x86.CPU) Service {
	vector := s.traps[addr]
	switch call := uint16(vector)<<8 | cpu.Reg[x86.AX]>>8; call {
	case 0x1601, 0x1611, 0x1602, 0x1612, 0x210B, 0x1584, 0x3300:
		return LookForInput
	case 0x2106:
		if byte(cpu.Reg[x86.DX]) == 0xFF {
			return LookForInput
		}
	case 0x1600, 0x1610, 0x2101, 0x2107, 0x2108, 0x210A:
		return WaitForKey
	case 0x213F:
		if cpu.Reg[x86.BX] == 0 {
			return WaitForKey
		}
	case 0x1A00, 0x212C:
		return ReadTicks
	case 0x1A02:
		return ReadBatteryClock
	case 0x1583, 0x1586:
		return TimedWait
	case 0x2125:
		return SetVector
	}
	if vector == 0x08 {
		return BIOSTick
	}
	return OtherService
}
