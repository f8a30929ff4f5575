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

// A Routine is what a trap runs. Copies of a board share their routines, so on a
// board that may be copied a routine must keep no state of its own.
type Routine func(*Board)

// traps is the part of the ROM that holds stubs added after power-on, and the trap in progress.
type traps struct {
	routines  []Routine // by offset; nil where there is plain code
	stall     Address
	registers bios.Registers
	charge    clock.Picos // what the running routine has cost so far
	wait      wait
}

const (
	romSegment = bios.ROMBase >> 4
	slotBytes  = 0x8000
)

var errROMFull = errors.New("too many interrupt handlers are hooked: unhook the ones that are done with")

// AddCode appends x86 code to the ROM and returns where it starts.
func (b *Board) AddCode(code ...byte) Address {
	if len(b.routines)+len(code) > slotBytes {
		b.Stop(errROMFull)
	}
	at := Address{romSegment, uint16(len(b.routines))}
	b.Load(at.Linear(), code)
	b.routines = append(b.routines, make([]Routine, len(code))...)
	return at
}

// AddTrap appends a Go routine to the ROM. The CPU goes on with the code added next.
func (b *Board) AddTrap(routine Routine) Address {
	at := b.AddCode(bios.LeafOpcode)
	b.routines[at.Offset] = routine
	return at
}

func (b *Board) addOwnStubs() {
	b.calls.landing = b.AddTrap(func(*Board) {})
	b.AddCode(opcode.HLT) // never run: Go code takes over when the CPU gets here
	b.stall = b.AddTrap((*Board).runStall)
	b.AddCode(opcode.RETF)
	// Until a program sets its own, the stack is the BIOS's boot stack.
	b.CPU.Seg[x86.SS], b.CPU.Reg[x86.SP] = 0, 0x7C00
}

// trap runs the routine whose opcode the CPU has just passed.
func (b *Board) trap() {
	if b.account != nil {
		b.account.call(b.trapAddress())
	}
	b.runRoutine()
}

func (b *Board) trapAddress() uint32 { return (b.IP().Linear() - 1) & addressMask }

func (b *Board) runRoutine() {
	addr := b.trapAddress()
	if offset := addr - bios.ROMBase; offset < uint32(len(b.routines)) && b.routines[offset] != nil {
		b.idle.readOnly = false
		b.routines[offset](b)
		b.idle.sideEffect = b.idle.sideEffect || !b.idle.readOnly
	} else {
		b.registers = b.Registers()
		midnights := b.BIOS.Midnights()
		if !b.BIOS.Leaf(addr, &b.registers) {
			b.refuseBASIC(addr)
		}
		b.idle.sideEffect = b.idle.sideEffect || b.BIOS.Midnights() != midnights
		if b.wait.phase != waiting {
			b.SetRegisters(b.registers)
		}
	}
	if b.wait.phase != waiting {
		b.wait.phase = notWaiting
		b.payCharge()
	}
}

// Uncharged does part of a trap's work at no cost. A recording's hashes cover what
// each call costs, so a call that learns to answer more must not take longer.
func (b *Board) Uncharged(work func()) {
	charge := b.charge
	work()
	b.charge = charge
}

// longTrap is the cost from which a routine's time can be interrupted.
const longTrap = 200 * time.Microsecond

// payCharge passes the time that a routine's work stands for. A real BIOS takes
// interrupts while it scrolls or clears the screen, so a long routine calls a stub
// that stalls, keeping the time left on the stack where a handler cannot lose it.
func (b *Board) payCharge() {
	charge := b.charge
	if b.charge = 0; charge < clock.PicosOf(longTrap) {
		b.CPU.Elapsed += charge
		return
	}
	b.callFar(b.stall)
	b.pushTime(charge.Duration())
}

func (b *Board) pushTime(d time.Duration) {
	micros := min(d/time.Microsecond, math.MaxUint32)
	b.push(uint16(micros >> 16))
	b.push(uint16(micros))
}

func (b *Board) runStall() {
	end := b.wait.until
	if b.wait.phase != woken {
		low, high := b.pop(), b.pop()
		end = b.Now() + time.Duration(uint32(high)<<16|uint32(low))*time.Microsecond
	}
	if b.await(end, false) && b.Now() < end {
		b.pushTime(end - b.Now())
		b.CPU.IP--
	}
}

// Registers returns the CPU's registers in the form that routines use.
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
