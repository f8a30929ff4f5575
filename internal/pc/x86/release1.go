package x86

import "github.com/retro/retro/internal/pc/clock"

// The costs on the first release's two CPUs, which its recordings still play on:
// an 8086 charged by the tables below, and an 80186 at a flat rate. Neither has
// segment limits or an invalid-opcode fault.
//
// The tables are the 8088's clock counts. Each is the larger of two estimates, to the nearest
// clock: the time measured on an 8086 plus 4 clocks for each word transferred,
// and 4 clocks for each byte of code or data that crosses the 8-bit bus. Counts
// with a memory operand are averages over the addressing modes.

const (
	prefixClocks    clocks = 4 // fetching its byte
	repeatClocks    clocks = 6 // starting a REP, after its prefix
	shiftClocks     clocks = 4 // each bit of a shift by CL
	interruptClocks clocks = 81
)

// plainClocks is by opcode, with no memory operand and no jump taken. Prefixes
// and the groups in groupClocks are 0.
var plainClocks = [256]uint8{
	8, 8, 8, 8, 8, 12, 15, 12, 8, 8, 8, 8, 8, 12, 15, 12, // 00
	8, 8, 8, 8, 8, 12, 15, 12, 8, 8, 8, 8, 8, 12, 15, 12, // 10
	8, 8, 8, 8, 8, 12, 0, 4, 8, 8, 8, 8, 8, 12, 0, 4, // 20
	8, 8, 8, 8, 8, 12, 0, 8, 8, 8, 8, 8, 8, 12, 0, 8, // 30
	4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, // 40
	15, 15, 15, 15, 15, 15, 15, 15, 12, 12, 12, 12, 12, 12, 12, 12, // 50
	8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, // 60
	8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, // 70
	12, 16, 12, 12, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 16, // 80
	4, 4, 4, 4, 4, 4, 4, 4, 4, 6, 38, 4, 15, 12, 4, 4, // 90
	16, 20, 16, 20, 19, 27, 22, 30, 8, 12, 12, 16, 13, 17, 16, 20, // A0
	8, 8, 8, 8, 8, 8, 8, 8, 12, 12, 12, 12, 12, 12, 12, 12, // B0
	25, 20, 25, 20, 8, 8, 12, 16, 36, 34, 36, 34, 72, 73, 4, 44, // C0
	8, 8, 8, 8, 78, 63, 4, 12, 8, 8, 8, 8, 8, 8, 8, 8, // D0
	8, 8, 8, 8, 12, 16, 12, 16, 22, 16, 20, 16, 8, 12, 9, 13, // E0
	0, 4, 0, 0, 4, 4, 0, 0, 4, 4, 4, 4, 4, 4, 8, 0, // F0
}

// memoryClocks is by opcode, where a memory operand changes the count.
var memoryClocks = [256]uint8{
	0x00: 25, 33, 18, 22, 0x08: 25, 33, 18, 22, 0x10: 25, 33, 18, 22, 0x18: 25, 33, 18, 22,
	0x20: 25, 33, 18, 22, 0x28: 25, 33, 18, 22, 0x30: 25, 33, 18, 22, 0x38: 18, 22, 18, 22,
	0x80: 26, 36, 26, 34, 18, 22, 26, 34, 18, 22, 17, 21, 21, 12, 21, 34,
	0xC4: 33, 33, 20, 28,
	0xD0: 24, 32, 29, 37, 0xD8: 21, 21, 21, 21, 21, 21, 21, 21,
	0xFE: 24,
}

// compareClocks is for CMP among opcodes 80-83, which writes nothing back to memory.
var compareClocks = [4]uint8{20, 28, 20, 24}

// groupClocks is by the reg field: with a register, then with memory.
var groupClocks = [256]*[8][2]uint8{
	0xF6: {{12, 20}, {12, 20}, {8, 24}, {8, 24}, {73, 87}, {88, 104}, {83, 97}, {106, 120}},
	0xF7: {{16, 28}, {16, 28}, {8, 32}, {8, 32}, {125, 143}, {140, 159}, {149, 167}, {174, 192}},
	0xFF: {{8, 32}, {8, 32}, {22, 39}, {62, 62}, {13, 30}, {40, 40}, {16, 33}, {16, 33}},
}

// elementClocks is by opcode, for each element of a REP.
var elementClocks = [256]uint8{
	opINS: 12, 16, 12, 16, opMOVS: 17, 25, 22, 30, opSTOS: 10, 14, 13, 17, 15, 19,
}

func baseClocks(in *instruction) clocks {
	switch op := in.opcode; {
	case groupClocks[op] != nil:
		return clocks(groupClocks[op][in.reg][bit(in.inMemory)])
	case in.inMemory && op&0xFC == 0x80 && in.reg == opCMP:
		return clocks(compareClocks[op&3])
	case in.inMemory && memoryClocks[op] != 0:
		return clocks(memoryClocks[op])
	default:
		return clocks(plainClocks[op])
	}
}

// extraClocks is what a jump adds when taken, or a shift for each bit.
func extraClocks(opcode uint16) clocks {
	switch opcode {
	case 0xD2, 0xD3:
		return shiftClocks
	case 0xCE:
		return 69
	case 0xE0, 0xE1:
		return 12
	case 0xE2:
		return 9
	case 0xE3:
		return 11
	case 0xF6, 0xF7:
		return 0
	default:
		return 10
	}
}

// divideErrorClocks is the whole count of a division that ends in INT 0.
func divideErrorClocks(in *instruction) clocks {
	if in.opcode == 0xD4 {
		return 78
	}
	byForm := [2][2][2]clocks{ // bytes or words; DIV or IDIV; register or memory
		{{80, 94}, {114, 133}},
		{{80, 98}, {142, 157}},
	}
	return byForm[in.opcode&1][in.reg&1][bit(in.inMemory)]
}

// price returns the cost of something that takes an 8088 n clocks and counts
// as one instruction on a flat-rate machine.
func (c *Fast) price(n clocks) clock.Picos {
	// Even with no Timing, time must pass, or Run would never return.
	return max(1, c.timing.Instruction+c.surcharge(n))
}

// surcharge returns the cost of n clocks that a flat-rate machine does not charge.
func (c *Fast) surcharge(n clocks) clock.Picos {
	if c.timing.Instruction != 0 {
		return 0
	}
	return clock.Picos(n) * c.timing.Clock
}

func (c *Fast) setRelease1Cost(in *instruction) {
	if in.opcode >= twoBytes {
		return // it is refused
	}
	base := baseClocks(in)
	in.extra = c.surcharge(extraClocks(in.opcode))
	if each := elementClocks[in.opcode]; each != 0 && in.repeat != 0 && !c.aliasesJump(in.opcode) {
		base, in.extra = repeatClocks, c.price(clocks(each))
	}
	in.cost = c.price(base + clocks(in.prefixes)*prefixClocks)
}

// aliasesJump reports whether the model takes an opcode for a conditional jump
// although the 80186 does not.
func (c *Fast) aliasesJump(opcode uint16) bool { return c.model == I8086 && opcode&0xF0 == 0x60 }

// isRelease1 reports whether the model is one of the first release's.
func (c *Fast) isRelease1() bool { return c.model < I80286 }
