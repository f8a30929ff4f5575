package x86

import "fmt"

// This file is what a core in another package shares with Fast: the registers,
// the arithmetic and the flags of the 8086, and what is noted about a program.

// A Width is the size of an operand.
type Width = width

// The 8086's operand sizes.
const (
	Byte = byteWide
	Word = wordWide
)

// Operations of Combine. Each has the number that opcodes 00-3D and 80-83 give it.
const (
	OpADD = opADD
	OpAND = opAND
	OpSUB = opSUB
	OpCMP = opCMP
)

// Register returns a word register, or one of AL, CL, DL, BL, AH, CH, DH and BH.
func (c *CPU) Register(n uint8, w Width) uint16 { return uint16(c.register(n, w)) }

// SetRegister undoes Register.
func (c *CPU) SetRegister(n uint8, v uint16, w Width) { c.setRegister(n, uint32(v), w) }

// Combine returns a op b, and sets the flags.
func (c *CPU) Combine(op uint8, a, b uint16, w Width) uint16 {
	return uint16(c.combine(op, uint32(a), uint32(b), w))
}

// Count is INC for a step of 1, and DEC for -1.
func (c *CPU) Count(v uint16, step int, w Width) uint16 {
	return uint16(c.count(uint8(bit(step < 0))*opSUB, uint32(v), w))
}

// Shift returns v shifted or rotated n times, at least once, as an 8086 does it, and sets the flags.
func (c *CPU) Shift(op uint8, v uint16, n uint8, w Width) uint16 {
	return uint16(c.shifted(I8086, op, uint32(v), uint32(n), w))
}

// Multiplied sets the flags for a product with that high half.
func (c *CPU) Multiplied(high uint16, spilt bool, w Width) {
	c.setResult(uint32(high), w)
	c.setCarryOverflow(bit(spilt), bit(spilt))
}

// Holds tests the condition in the low four bits of a conditional jump's opcode.
func (c *CPU) Holds(opcode byte) bool { return c.holds(opcode) }

// Control returns TF, IF and DF, for less than Flags costs.
func (c *CPU) Control() uint16 { return c.control }

// A Shadow holds interrupts off for one more instruction.
type Shadow = shadow

// The shadows.
const (
	NoShadow     = noShadow
	AfterSTI     = afterSTI
	AfterSegment = afterSSLoad
)

// Shadow returns what the last instruction left.
func (c *CPU) Shadow() Shadow { return c.shadow }

// SetShadow undoes Shadow.
func (c *CPU) SetShadow(s Shadow) { c.shadow = s }

// StateAmid is Core.State, for a core that is or is not part of the way through an instruction.
func (c *CPU) StateAmid(unfinished bool) (s State) {
	c.describe(&s, unfinished)
	return s
}

func (c *CPU) inCode(ip uint16) address { return address(c.Seg[CS])<<16 | address(ip) }

// NotePort says which instruction LastInstruction should name.
func (c *CPU) NotePort(ip uint16) { c.last = c.inCode(ip) }

// NoteAlias is told of an opcode that an 8086 runs as another, and later CPUs do not.
func (c *CPU) NoteAlias(m *Memory, ip uint16, opcode byte) {
	if newIn80186(opcode) {
		c.first80186.note(c.inCode(ip))
	} else if newAfter80186(opcode) {
		c.noteLater(m, c.inCode(ip))
	}
}

// NoteSegment is told of the segment register in each MOV. An 8086 takes FS and GS for ES and CS.
func (c *CPU) NoteSegment(m *Memory, ip uint16, n uint8) {
	if n == FS || n == GS {
		c.noteLater(m, c.inCode(ip))
	}
}

func (c *CPU) noteLater(m *Memory, at address) {
	if !c.first80186.seen && !c.firstLater.seen {
		c.firstLater.note(at)
		c.laterNeeds = m.introduced(at)
	}
}

// NoteEscape is told of each coprocessor instruction.
func (c *CPU) NoteEscape(ip uint16, opcode, modRM byte) {
	c.noteEscape(c.inCode(ip), opcode, modRM>>3&7, modRM < 0xC0)
}

// NoteUndefined names the instruction behind a StopUnsupported.
func (c *CPU) NoteUndefined(opcode, modRM byte) {
	c.unsupported = Refusal{What: fmt.Sprintf("undefined instruction %02X /%d", opcode, modRM>>3&7)}
}

// IsDevice reports whether data at a linear address belongs to the Bus.
func (m *Memory) IsDevice(addr uint32) bool { return addr >= m.device && addr < m.romFrom }

// IsRAM reports whether a linear address can be written with Poke.
func (m *Memory) IsRAM(addr uint32) bool { return addr < m.device }
