package board

import (
	"errors"
	"math"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/pc/x86"
)

// slots is the part of the ROM that holds stubs added after power-on.
type slots struct {
	leaves    []func() // by offset; nil where there is plain code
	stall     Address
	registers bios.Registers
}

const (
	romSegment = bios.ROMBase >> 4
	slotBytes  = 0x8000
)

var errROMFull = errors.New("too many interrupt handlers are hooked: unhook the ones that are done with")

// AddCode appends x86 code to the ROM and returns where it starts.
func (b *Board) AddCode(code ...byte) Address {
	if len(b.rom.leaves)+len(code) > slotBytes {
		b.Stop(errROMFull)
	}
	at := Address{romSegment, uint16(len(b.rom.leaves))}
	b.Load(at.Linear(), code)
	b.rom.leaves = append(b.rom.leaves, make([]func(), len(code))...)
	return at
}

// AddLeaf appends a Go routine to the ROM. The CPU goes on with the code added next.
func (b *Board) AddLeaf(leaf func()) Address {
	at := b.AddCode(bios.LeafOpcode)
	b.rom.leaves[at.Offset] = leaf
	return at
}

func (b *Board) addOwnStubs() {
	b.calls.landing = b.AddLeaf(func() {})
	b.AddCode(opcode.HLT) // never run: Go code takes over when the CPU gets here
	b.rom.stall = b.AddLeaf(b.stall)
	b.AddCode(opcode.RETF)
	// Until a program sets its own, the stack is the BIOS's boot stack.
	b.CPU.Seg[x86.SS], b.CPU.Reg[x86.SP] = 0, 0x7C00
}

// runLeaf runs the Go routine whose opcode the CPU has just passed, and charges for it.
func (b *Board) runLeaf() {
	addr := (b.IP().Linear() - 1) & addressMask
	if b.observer != nil {
		b.observer.Leaf(addr)
	}
	if offset := addr - bios.ROMBase; offset < uint32(len(b.rom.leaves)) && b.rom.leaves[offset] != nil {
		b.idle.onlyLooked = false
		b.rom.leaves[offset]()
		b.idle.disturbed = b.idle.disturbed || !b.idle.onlyLooked
	} else {
		b.rom.registers = b.Registers()
		midnights := b.BIOS.Midnights()
		b.BIOS.Leaf(addr, &b.rom.registers)
		b.idle.disturbed = b.idle.disturbed || b.BIOS.Midnights() != midnights
		b.SetRegisters(b.rom.registers)
	}
	b.payForLeaf()
}

// longLeaf is the cost from which a leaf's time can be interrupted.
const longLeaf = 200 * time.Microsecond

// payForLeaf passes the time that a leaf's work stands for. A real BIOS takes
// interrupts while it scrolls or clears the screen, so a long leaf calls a stub
// that waits, keeping the time left on the stack where a handler cannot lose it.
func (b *Board) payForLeaf() {
	owed := b.owed
	b.owed = 0
	if owed < clock.PicosOf(longLeaf) {
		b.CPU.Elapsed += owed
		return
	}
	b.callFar(b.rom.stall)
	b.pushTime(owed.Duration())
}

func (b *Board) pushTime(d time.Duration) {
	micros := min(d/time.Microsecond, math.MaxUint32)
	b.push(uint16(micros >> 16))
	b.push(uint16(micros))
}

func (b *Board) stall() {
	low, high := b.pop(), b.pop()
	end := b.Now() + time.Duration(uint32(high)<<16|uint32(low))*time.Microsecond
	if b.wait(end); b.Now() < end {
		b.pushTime(end - b.Now())
		b.CPU.IP--
	}
}

// Registers returns the CPU's registers in the form that leaves use.
func (b *Board) Registers() bios.Registers {
	r, s := &b.CPU.Reg, &b.CPU.Seg
	return bios.Registers{
		AX: r[x86.AX], BX: r[x86.BX], CX: r[x86.CX], DX: r[x86.DX],
		SI: r[x86.SI], DI: r[x86.DI], BP: r[x86.BP], SP: r[x86.SP],
		DS: s[x86.DS], ES: s[x86.ES], SS: s[x86.SS], Flags: b.CPU.Flags(),
	}
}

// SetRegisters undoes Registers.
func (b *Board) SetRegisters(from bios.Registers) {
	r, s := &b.CPU.Reg, &b.CPU.Seg
	r[x86.AX], r[x86.BX], r[x86.CX], r[x86.DX] = from.AX, from.BX, from.CX, from.DX
	r[x86.SI], r[x86.DI], r[x86.BP], r[x86.SP] = from.SI, from.DI, from.BP, from.SP
	s[x86.DS], s[x86.ES], s[x86.SS] = from.DS, from.ES, from.SS
	b.CPU.SetFlags(from.Flags)
}
