// Package x86 interprets the real-mode instructions of the 8086 to the Pentium,
// and charges each to emulated time.
//
// In the fast core an instruction is decoded once (decode.go, opcodes.go) into a
// handler, its operands and its cost (timing.go), and kept for as long as its bytes
// stay the same (cache.go). The commonest kinds then run in line (quick.go), and the
// rest through their handlers.
//
// Its known departures from the hardware: a write to the next instruction takes
// effect at once, as on a Pentium; code is never fetched from a device; addresses
// wrap at 1 MiB, as with the A20 line off; and debug registers set no breakpoints.
package x86

import "github.com/retro/retro/internal/pc/clock"

// A Bus is what lies outside the CPU and its RAM. During a call the CPU's
// Elapsed is current, and the Bus may add to it, lower Deadline and change INTR.
type Bus interface {
	Read(addr uint32) byte
	Write(addr uint32, v byte)
	In(port uint16) byte
	Out(port uint16, v byte)
}

// A TimeStamper is a Bus that knows how many CPU clocks have passed since power-on. RDTSC asks it.
type TimeStamper interface{ TimeStamp() uint64 }

// Indexes of CPU.Reg.
const (
	AX = iota
	CX
	DX
	BX
	SP
	BP
	SI
	DI
)

// Indexes of CPU.Seg.
const (
	ES = iota
	CS
	SS
	DS
	FS
	GS
)

// TrapOpcode hands control to the caller of Run when it lies at or above
// CPU.TrapFrom. Intel never assigned it.
const TrapOpcode = 0xF1

// A Stop says why Run returned.
type Stop uint8

// The reasons to stop.
const (
	StopDeadline    Stop = iota // Elapsed has reached Deadline
	StopHalt                    // Halted is set
	StopInterrupt               // INTR is set, and the CPU can take it now
	StopTrap                    // IP is just past a TrapOpcode
	StopUnsupported             // CS:IP is at the instruction that Unsupported names
)

// Shortcuts is a set of ways to save host time. None changes any result.
type Shortcuts uint8

// The shortcuts.
const (
	Predecode  Shortcuts = 1 << iota // keep decoded instructions, and do the common ones in line
	BulkRepeat                       // do REP MOVS, STOS and SCAS a block at a time
)

// A CPU is the part of a processor that the board sees, whichever Core runs it.
type CPU struct {
	Reg   [8]uint16
	Upper [8]uint16 // the high halves of EAX to EDI
	Seg   [6]uint16
	IP    uint16

	INTR   bool // the interrupt controller is asking for service
	Halted bool

	Elapsed, Deadline clock.Picos
	Instructions      int64 // a REP counts once
	Decodes           int64 // into the fast core's cache, which no result depends on

	TrapFrom uint32    // the lowest linear address at which TrapOpcode traps; 0 means nowhere
	Disabled Shortcuts // set it before the first Run

	flags
	watching     bool // watch is not zero
	shadow       shadow
	last         address
	first80186   sighting
	firstLater   sighting
	laterNeeds   Model // see LaterNeeds
	firstFPU     sighting
	firstOverrun sighting
	unsupported  Refusal
	watch        Watch
}

// A Core runs a CPU's instructions. The board calls it once a slice, not once an instruction.
type Core interface {
	// Processor returns the CPU, which stays at one place in memory.
	Processor() *CPU
	// Run executes instructions while Elapsed < Deadline, and says why it stopped.
	// Where Deadline cuts a run, even within a REP, never changes any result.
	Run() Stop
	// Interrupt enters the handler of a vector as a hardware interrupt does, and charges for it.
	Interrupt(vector byte)
	// State is for telling that a loop has come back to where it was.
	State() State
	// Copy returns a core that would go on as this one does, given a copy of its
	// memory and bus. With neither, the copy can only be copied again.
	Copy(*Memory, Bus) Core
}

// An address is a segment in the high half and an offset in the low.
type address uint32

func (a address) split() (cs, ip uint16) { return uint16(a >> 16), uint16(a) }

func (c *CPU) here() address { return address(c.Seg[CS])<<16 | address(c.IP) }

// A sighting is where something first happened.
type sighting struct {
	at   address
	seen bool
}

func (s *sighting) note(at address) {
	if !s.seen {
		*s = sighting{at, true}
	}
}

func (s sighting) report() (cs, ip uint16, ok bool) {
	cs, ip = s.at.split()
	return cs, ip, s.seen
}

// LastInstruction returns the address of the instruction that is using a port.
// It is valid during Bus.In and Bus.Out.
func (c *CPU) LastInstruction() (cs, ip uint16) { return c.last.split() }

// First80186 returns where the first opcode ran that has a new meaning on the
// 80186, whichever the model.
func (c *CPU) First80186() (cs, ip uint16, ok bool) { return c.first80186.report() }

// FirstLater returns where the first opcode ran that only CPUs after the 80186 use,
// and an 8086 runs as something else. What follows an 80186 instruction is not counted,
// since by then the 8086 may be running anything.
func (c *CPU) FirstLater() (cs, ip uint16, ok bool) { return c.firstLater.report() }

// LaterNeeds returns the first CPU to have the instruction at FirstLater, if any has.
// That was found as it ran, since a program that it sends astray may write over it.
func (c *CPU) LaterNeeds() (model Model, ok bool) { return c.laterNeeds, c.laterNeeds >= I80286 }

// FirstFPU returns where the first instruction ran that asks a coprocessor to
// calculate. There is none, so it did nothing. Merely looking for a coprocessor
// does not count.
func (c *CPU) FirstFPU() (cs, ip uint16, ok bool) { return c.firstFPU.report() }

// FirstOverrun returns where a word first ran over the end of its segment on a 286
// or later, in a program with no handler for the fault. A real PC would have hung
// there; the word wrapped round instead, as on an 8086.
func (c *CPU) FirstOverrun() (cs, ip uint16, ok bool) { return c.firstOverrun.report() }

// Unsupported explains the last StopUnsupported.
func (c *CPU) Unsupported() Refusal { return c.unsupported }
