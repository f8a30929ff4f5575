package board

import (
	"fmt"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/x86"
)

const addressMask = 1<<20 - 1

// An Address is a real-mode far pointer.
type Address struct{ Segment, Offset uint16 }

// Linear returns the address as the bus sees it.
func (a Address) Linear() uint32 { return (uint32(a.Segment)<<4 + uint32(a.Offset)) & addressMask }

func (a Address) String() string { return fmt.Sprintf("%04X:%04X", a.Segment, a.Offset) }

// MarshalText implements encoding.TextMarshaler.
func (a Address) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// Peek reads a byte of RAM, video memory or ROM, free of charge and with no effect.
func (b *Board) Peek(addr uint32) byte {
	if addr &= addressMask; addr >= videoStart && addr < videoEnd {
		return b.VGA.Peek(addr)
	}
	return b.Memory.Peek(addr)
}

// Vector reads an entry of the interrupt table.
func (b *Board) Vector(n byte) Address {
	return Address{Segment: b.Word(uint32(n)*4 + 2), Offset: b.Word(uint32(n) * 4)}
}

// SetVector writes an entry of the interrupt table.
func (b *Board) SetVector(n byte, to Address) {
	b.SetWord(uint32(n)*4, to.Offset)
	b.SetWord(uint32(n)*4+2, to.Segment)
}

// IP returns CS:IP.
func (b *Board) IP() Address { return Address{b.CPU.Seg[x86.CS], b.CPU.IP} }

// AppendProgress adds how far x86 code has come to the state that a recording hashes. It leaves
// out where our ROM keeps things, and so the registers too, which may hold a vector.
func (b *Board) AppendProgress(to []byte) []byte {
	return fmt.Appendf(to, " %d %x", b.CPU.Instructions, min(b.IP().Linear(), bios.ROMBase))
}

// lastInstruction returns the address of the instruction that is using a port.
func (b *Board) lastInstruction() Address {
	cs, ip := b.CPU.LastInstruction()
	return Address{cs, ip}
}

// Jump sets CS:IP.
func (b *Board) Jump(to Address) { b.CPU.Seg[x86.CS], b.CPU.IP = to.Segment, to.Offset }

func (b *Board) stackTop() uint32 { return Address{b.CPU.Seg[x86.SS], b.CPU.Reg[x86.SP]}.Linear() }

func (b *Board) push(v uint16) {
	b.CPU.Reg[x86.SP] -= 2
	if top := b.stackTop(); top < videoStart-1 {
		b.SetWord(top, v)
	}
}

func (b *Board) pop() uint16 {
	v := b.Word(b.stackTop())
	b.CPU.Reg[x86.SP] += 2
	return v
}

func (b *Board) callFar(to Address) {
	b.push(b.CPU.Seg[x86.CS])
	b.push(b.CPU.IP)
	b.Jump(to)
}
