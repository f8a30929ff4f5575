package i8088

import "github.com/retro/retro/internal/pc/x86"

// operands says what is done before an opcode's handler runs.
type operands uint8

const (
	sized  operands = 1 << iota // bytes if bit 0 of the opcode is clear, and otherwise words
	modRM                       // a ModR/M byte follows
	unread                      // an r/m operand in memory is not read
	group                       // its reg field picks the instruction, which takes a clock
	prefix
)

type form struct {
	run      func(*Core)
	operands operands
}

// forms has the meaning of every opcode.
var forms formTable

type formTable [256]form

func (t *formTable) set(first, last int, run func(*Core), o operands) {
	for opcode := first; opcode <= last; opcode++ {
		t[opcode] = form{run, o}
	}
}

func init() {
	forms.addPrefixes()
	forms.addArithmetic()
	forms.addMoves()
	forms.addControl()
	forms.addAliases()
}

func (t *formTable) addPrefixes() {
	for opcode := 0x26; opcode < 0x40; opcode += 8 {
		t.set(opcode, opcode, func(c *Core) { c.override = c.opcode }, prefix)
	}
	t.set(0xF0, 0xF0, (*Core).lock, prefix)
	t.set(x86.TrapOpcode, x86.TrapOpcode, (*Core).trap, prefix)
	t.set(0xF2, 0xF3, func(c *Core) { c.repeat = c.opcode }, prefix)
}

func (t *formTable) addArithmetic() {
	for row := 0; row < 0x40; row += 8 {
		t.set(row, row+1, (*Core).combineIntoRM, sized|modRM)
		t.set(row+2, row+3, (*Core).combineIntoRegister, sized|modRM)
		t.set(row+4, row+5, (*Core).combineIntoAccumulator, sized)
	}
	for _, opcode := range []int{0x27, 0x2F} {
		t.set(opcode, opcode, (*Core).adjustDecimal, 0)
		t.set(opcode+0x10, opcode+0x10, (*Core).adjustDigit, 0)
	}
	t.set(0x40, 0x4F, (*Core).countRegister, 0)
	t.set(0x80, 0x83, (*Core).combineImmediate, sized|modRM)
	t.set(0x84, 0x85, (*Core).testRegister, sized|modRM)
	t.set(0x98, 0x98, (*Core).extendByte, 0)
	t.set(0x99, 0x99, (*Core).extendWord, 0)
	t.set(0xA8, 0xA9, (*Core).testAccumulator, sized)
	t.set(0xD0, 0xD1, (*Core).shiftOnce, sized|modRM)
	t.set(0xD2, 0xD3, (*Core).shiftByCL, sized|modRM)
	t.set(0xD4, 0xD4, (*Core).splitDigits, 0)
	t.set(0xD5, 0xD5, (*Core).joinDigits, 0)
	t.set(0xD6, 0xD6, (*Core).spreadCarry, 0)
	t.set(0xF6, 0xF7, (*Core).groupF6, sized|modRM|group)
	t.set(0xFE, 0xFF, (*Core).groupFE, sized|modRM|group)
}

func (t *formTable) addMoves() {
	for row := 0; row < 0x20; row += 8 {
		t.set(row+6, row+6, (*Core).pushSegment, 0)
		t.set(row+7, row+7, (*Core).popSegment, 0)
	}
	t.set(0x50, 0x57, (*Core).pushRegister, 0)
	t.set(0x58, 0x5F, (*Core).popRegister, 0)
	t.set(0x86, 0x87, (*Core).exchange, sized|modRM)
	t.set(0x88, 0x89, (*Core).moveToRM, sized|modRM|unread)
	t.set(0x8A, 0x8B, (*Core).moveToRegister, sized|modRM)
	t.set(0x8C, 0x8C, (*Core).moveFromSegment, modRM|unread)
	t.set(0x8D, 0x8D, (*Core).loadOffset, modRM|unread)
	t.set(0x8E, 0x8E, (*Core).moveToSegment, modRM)
	t.set(0x8F, 0x8F, (*Core).popRM, modRM|unread)
	t.set(0x90, 0x97, (*Core).exchangeAccumulator, 0)
	t.set(0x9C, 0x9C, (*Core).pushFlags, 0)
	t.set(0x9D, 0x9D, (*Core).popFlags, 0)
	t.set(0x9E, 0x9E, (*Core).flagsFromAH, 0)
	t.set(0x9F, 0x9F, (*Core).flagsToAH, 0)
	t.set(0xA0, 0xA1, (*Core).loadAccumulator, sized)
	t.set(0xA2, 0xA3, (*Core).storeAccumulator, sized)
	t.set(0xA4, 0xA7, (*Core).runString, sized)
	t.set(0xAA, 0xAF, (*Core).runString, sized)
	t.set(0xB0, 0xBF, (*Core).loadImmediate, 0)
	t.set(0xC4, 0xC5, (*Core).loadPointer, modRM)
	t.set(0xC6, 0xC7, (*Core).storeImmediate, sized|modRM|unread)
	t.set(0xD7, 0xD7, (*Core).translate, 0)
	for _, opcode := range []int{0xE4, 0xEC} {
		t.set(opcode, opcode+1, (*Core).input, sized)
		t.set(opcode+2, opcode+3, (*Core).output, sized)
	}
}

func (t *formTable) addControl() {
	t.set(0x70, 0x7F, (*Core).jumpIf, 0)
	t.set(0x9A, 0x9A, (*Core).callFarDirect, 0)
	t.set(0x9B, 0x9B, func(c *Core) { c.idle(2) }, 0) // WAIT: no coprocessor is ever busy
	t.set(0xC2, 0xC2, (*Core).returnAndRelease, 0)
	t.set(0xC3, 0xC3, (*Core).returnNear, 0)
	t.set(0xCA, 0xCA, (*Core).returnAndRelease, 0)
	t.set(0xCB, 0xCB, (*Core).returnFar, 0)
	t.set(0xCC, 0xCC, (*Core).breakpoint, 0)
	t.set(0xCD, 0xCD, (*Core).callInterrupt, 0)
	t.set(0xCE, 0xCE, (*Core).interruptOnOverflow, 0)
	t.set(0xCF, 0xCF, (*Core).returnFromInterrupt, 0)
	t.set(0xD8, 0xDF, func(c *Core) { c.NoteEscape(c.start, c.opcode, c.modRM) }, modRM)
	t.set(0xE0, 0xE1, (*Core).loopWhile, 0)
	t.set(0xE2, 0xE2, (*Core).loop, 0)
	t.set(0xE3, 0xE3, (*Core).jumpIfNoCount, 0)
	t.set(0xE8, 0xE8, (*Core).call, 0)
	t.set(0xE9, 0xE9, func(c *Core) { c.jumpBy(c.takeWord()) }, 0)
	t.set(0xEA, 0xEA, (*Core).jumpFarDirect, 0)
	t.set(0xEB, 0xEB, func(c *Core) { c.jumpBy(c.takeSigned()) }, 0)
	t.set(0xF4, 0xF4, (*Core).halt, 0)
	t.set(0xF5, 0xF5, func(c *Core) { c.SetFlags(c.Flags() ^ x86.FlagCF) }, 0)
	t.set(0xF8, 0xFD, (*Core).setFlag, 0)
}

// addAliases fills in the opcodes that this chip takes for others, and that later ones do not.
func (t *formTable) addAliases() {
	alias := func(opcode, meaning int) {
		run := t[meaning].run
		t[opcode].run = func(c *Core) {
			c.NoteAlias(c.memory, c.start, c.opcode)
			run(c)
		}
	}
	for opcode := 0x60; opcode < 0x70; opcode++ {
		alias(opcode, opcode+0x10)
	}
	for _, opcode := range []int{0xC0, 0xC1, 0xC8, 0xC9} {
		alias(opcode, opcode+2)
	}
	alias(0x0F, 0x0F) // POP CS
}

func (c *Core) groupF6() {
	switch c.reg() {
	case 0, 1:
		c.testImmediate()
	case 2:
		c.store(^c.operand, 2)
	case 3:
		c.store(c.Combine(x86.OpSUB, 0, c.operand, c.width), 2)
	case 4, 5:
		c.multiply(c.reg() == 5)
	default:
		c.divide(c.reg() == 7)
	}
}

func (c *Core) groupFE() {
	switch n := c.reg(); {
	case n < 2:
		c.store(c.Count(c.operand, 1-2*int(n), c.width), 2)
	case c.width == x86.Byte, (n == 3 || n == 5) && !c.inMemory():
		c.refuse()
	case n == 2:
		c.callNear(c.operand)
	case n == 3:
		c.callFarRM()
	case n == 4:
		c.suspend()
		c.flush(c.operand)
	case n == 5:
		c.jumpFarRM()
	default:
		c.pushRM()
	}
}
