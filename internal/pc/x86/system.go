package x86

import "encoding/binary"

// system holds the registers that are there for an operating system. In real mode
// only the interrupt table's base, and CR0's bits for the coprocessor, do anything.
type system struct {
	tables  [2]descriptorTable
	special [3][8]uint32 // the control, debug and test registers
}

type descriptorTable struct {
	base  uint32
	limit uint16
}

// Indexes of system.tables, and bits of CR0.
const (
	gdt, idt = 0, 1

	cr0Protected    = 1 << 0
	cr0Monitor      = 1 << 1
	cr0Emulate      = 1 << 2
	cr0TaskSwitched = 1 << 3
	cr0Paging       = 1 << 31
	cr0StatusWord   = 0xF // the bits that LMSW loads
)

var powerOn = system{tables: [2]descriptorTable{gdt: {limit: 0xFFFF}, idt: {limit: 0x3FF}}}

func (c *Fast) cr0() *uint32 { return &c.system.special[0][0] }

// fixedCR0 returns the bits of CR0 that always read as 1.
func (c *Fast) fixedCR0() uint32 {
	return [...]uint32{I80286: 0xFFF0, I80486: 0x10, Pentium: 0x10}[c.model]
}

func (c *Fast) setCR0(in *instruction, v uint32) {
	if v&(cr0Protected|cr0Paging) != 0 {
		c.refuse(in, Refusal{What: "a switch to protected mode", Cause: ProtectedMode})
		return
	}
	*c.cr0() = v
}

func (c *Fast) storeStatusWord(in *instruction) { c.storeWord(in, *c.cr0()|c.fixedCR0()) }
func (c *Fast) clearTaskSwitched(*instruction)  { *c.cr0() &^= cr0TaskSwitched }

func (c *Fast) loadStatusWord(in *instruction) {
	c.setCR0(in, *c.cr0()&^cr0StatusWord|c.loadAs(in, wordWide)&cr0StatusWord)
}

// baseMask returns the bits of a table's base that LGDT and its like move.
func (in *instruction) baseMask() uint32 { return 0xFFFFFF | in.width.mask() }

// storeTable is SGDT and SIDT. A 286 sets the byte that it has no use for, and programs know it by that.
func (c *Fast) storeTable(in *instruction) {
	table := c.system.tables[in.reg&1]
	c.write(c.segment(in), c.ea, uint32(table.limit), wordWide)
	c.write(c.segment(in), c.ea+2, table.base&in.baseMask()|bit(c.model == I80286)*0xFF000000, dwordWide)
}

func (c *Fast) loadTable(in *instruction) {
	limit := uint16(c.loadAs(in, wordWide))
	c.system.tables[in.reg&1] = descriptorTable{c.read(c.segment(in), c.ea+2, dwordWide) & in.baseMask(), limit}
}

// moveSpecial is MOV to or from a control, debug or test register.
func (c *Fast) moveSpecial(in *instruction) {
	const control, test = 0, 2
	bank := in.opcode&1 | in.opcode>>1&2
	register, isCR0 := &c.system.special[bank][in.reg], bank == control && in.reg == 0
	switch {
	case bank == control && (in.reg == 1 || in.reg > 4 || in.reg == 4 && c.model < Pentium), bank == test && c.model == Pentium:
		c.invalid(in)
	case in.opcode&2 == 0:
		c.setRegister(in.rm, *register|bit(isCR0)*c.fixedCR0(), dwordWide)
	case isCR0:
		c.setCR0(in, c.dword(in.rm))
	default:
		*register = c.dword(in.rm)
	}
}

// identify is CPUID. It answers as a Pentium of 75 to 200 MHz would, less its coprocessor and paging.
func (c *Fast) identify(*instruction) {
	const signature, hasTSC, hasMSR, hasCMPXCHG8B = 0x0525, 1 << 4, 1 << 5, 1 << 8
	var answer [4]uint32
	switch vendor := []byte("GenuineIntel"); c.dword(AX) {
	case 0:
		text := binary.LittleEndian.Uint32
		answer = [4]uint32{AX: 1, BX: text(vendor), DX: text(vendor[4:]), CX: text(vendor[8:])}
	case 1:
		answer = [4]uint32{AX: signature, DX: hasTSC | hasMSR | hasCMPXCHG8B}
	}
	for n, v := range answer {
		c.setRegister(uint8(n), v, dwordWide)
	}
}

// readTimeStamp is RDTSC.
func (c *Fast) readTimeStamp(*instruction) {
	var stamp uint64
	if bus, ok := c.bus.(TimeStamper); ok {
		stamp = bus.TimeStamp()
	}
	c.setDouble(uint32(stamp>>32), uint32(stamp), dwordWide)
}

// readModelRegister is RDMSR. Only the time stamp counts, and WRMSR changes none.
func (c *Fast) readModelRegister(in *instruction) {
	const timeStamp = 0x10
	if c.dword(CX) == timeStamp {
		c.readTimeStamp(in)
	} else {
		c.setDouble(0, 0, dwordWide)
	}
}

// escape is a coprocessor instruction. With none fitted it stores nothing, which is
// how programs find that out. One that has set CR0 to emulate it gets INT 7.
func (c *Fast) escape(in *instruction) {
	if *c.cr0()&(cr0Emulate|cr0TaskSwitched) != 0 && c.handles(vectorNoFPU) {
		c.fault(in, vectorNoFPU)
		return
	}
	c.noteEscape(in.at, byte(in.opcode), in.reg, in.inMemory)
}

func (c *CPU) noteEscape(at address, opcode, reg byte, inMemory bool) {
	housekeeping := opcode&3 == 1 && inMemory && reg >= 4 || // control word, status word, state
		opcode&3 == 3 && !inMemory && reg == 4 // FINIT, FCLEX, FSTSW AX
	if !housekeeping {
		c.firstFPU.note(at)
	}
}

// waitForFPU is WAIT. No coprocessor is ever busy.
func (c *Fast) waitForFPU(in *instruction) {
	if both := uint32(cr0Monitor | cr0TaskSwitched); *c.cr0()&both == both && c.handles(vectorNoFPU) {
		c.fault(in, vectorNoFPU)
	}
}
