package x86

// operands says what follows an opcode, and how to read it.
type operands uint16

// An instruction works on words, with AX as both its reg and its r/m operand,
// unless these say otherwise.
const (
	sized       operands = 1 << iota // bytes if bit 0 of the opcode is clear
	byteOnly                         // bytes always
	modRM                            // a ModR/M byte gives both operands
	memoryOnly                       // undefined with a register as r/m
	lowRegister                      // r/m is the register in the opcode's low bits
	direct                           // r/m is at the offset that follows
	immByte
	immSigned // a byte, sign-extended
	immWord
	immSized // as wide as the operands
	relative // the immediate counts from the next instruction
	thenWord // a second immediate
	thenByte
)

// A form is the meaning of an opcode.
type form struct {
	run      handler
	operands operands
	group    *[8]form // the reg field picks the handler and the immediates
}

// forms has the meaning of every opcode on each model.
var forms [2][256]form

func init() {
	forms[I8086], forms[I80186] = forms8086(), forms80186()
}

// newIn80186 reports whether the 80186 gave a meaning of its own to an opcode
// that is a mere alias on the 8086.
func newIn80186(opcode byte) bool {
	return opcode&0xF0 == 0x60 && !newAfter80186(opcode) || opcode&0xF6 == 0xC0
}

// newAfter80186 is the same for the 286 and 386. On the 8086, 0F is POP CS.
func newAfter80186(opcode byte) bool { return opcode == 0x0F || opcode >= 0x63 && opcode <= 0x67 }

type formTable [256]form

func (t *formTable) set(first, last int, run handler, o operands) {
	for opcode := first; opcode <= last; opcode++ {
		t[opcode] = form{run: run, operands: o}
	}
}

// setGroup fills the reg values that members leaves out as undefined.
func (t *formTable) setGroup(opcode int, o operands, members [8]form) {
	for i := range members {
		if members[i].run == nil {
			members[i].run = (*Fast).refuse
		}
	}
	t[opcode] = form{operands: o | modRM, group: &members}
}

func forms8086() formTable {
	var t formTable
	t.addArithmetic()
	t.addTransfers()
	t.addControl()
	t.addGroups((*Fast).pushRM)
	copy(t[0x60:0x70], t[0x70:])
	copy(t[0xC0:0xC2], t[0xC2:])
	copy(t[0xC8:0xCA], t[0xCA:])
	return t
}

func forms80186() formTable {
	t := forms8086()
	t.addGroups((*Fast).refuse)
	t.set(0x0F, 0x0F, (*Fast).refuse, immByte)
	t.set(0x60, 0x60, (*Fast).pushAll, 0)
	t.set(0x61, 0x61, (*Fast).popAll, 0)
	t.set(0x62, 0x62, (*Fast).checkBounds, modRM|memoryOnly)
	t.set(0x63, 0x67, (*Fast).refuse, 0)
	t.set(0x68, 0x68, (*Fast).pushImmediate, immWord)
	t.set(0x69, 0x69, (*Fast).multiplyImmediate, modRM|immWord)
	t.set(0x6A, 0x6A, (*Fast).pushImmediate, immSigned)
	t.set(0x6B, 0x6B, (*Fast).multiplyImmediate, modRM|immSigned)
	t.set(0x6C, 0x6F, (*Fast).runString, sized)
	from, to := form{run: (*Fast).moveFromSegment}, form{run: (*Fast).moveToSegment}
	t.setGroup(0x8C, 0, [8]form{ES: from, CS: from, SS: from, DS: from})
	t.setGroup(0x8E, 0, [8]form{ES: to, SS: to, DS: to})
	t.set(0xC0, 0xC1, (*Fast).shiftByImmediate, sized|modRM|immByte)
	t.set(0xC8, 0xC8, (*Fast).enterFrame, immWord|thenByte)
	t.set(0xC9, 0xC9, (*Fast).leaveFrame, 0)
	return t
}

func (t *formTable) addArithmetic() {
	for row := 0; row < 0x40; row += 8 {
		t.set(row, row+1, (*Fast).combineIntoRM, sized|modRM)
		t.set(row+2, row+3, (*Fast).combineIntoRegister, sized|modRM)
		t.set(row+4, row+5, (*Fast).combineImmediate, sized|immSized)
	}
	t.set(0x27, 0x27, (*Fast).adjustDecimal, 0)
	t.set(0x2F, 0x2F, (*Fast).adjustDecimal, 0)
	t.set(0x37, 0x37, (*Fast).adjustDigit, 0)
	t.set(0x3F, 0x3F, (*Fast).adjustDigit, 0)
	t.set(0x40, 0x47, (*Fast).increment, lowRegister)
	t.set(0x48, 0x4F, (*Fast).decrement, lowRegister)
	t.set(0x80, 0x82, (*Fast).combineImmediate, sized|modRM|immSized)
	t.set(0x83, 0x83, (*Fast).combineImmediate, modRM|immSigned)
	t.set(0x84, 0x85, (*Fast).testRegister, sized|modRM)
	t.set(0x98, 0x98, (*Fast).extendByte, 0)
	t.set(0x99, 0x99, (*Fast).extendWord, 0)
	t.set(0xA8, 0xA9, (*Fast).testImmediate, sized|immSized)
	t.set(0xD0, 0xD1, (*Fast).shiftOnce, sized|modRM)
	t.set(0xD2, 0xD3, (*Fast).shiftByCL, sized|modRM)
	t.set(0xD4, 0xD4, (*Fast).splitDigits, immByte)
	t.set(0xD5, 0xD5, (*Fast).joinDigits, immByte)
	t.set(0xD6, 0xD6, (*Fast).spreadCarry, 0)
}

func (t *formTable) addTransfers() {
	for row := 0; row < 0x20; row += 8 {
		t.set(row+6, row+6, (*Fast).pushSegment, 0)
		t.set(row+7, row+7, (*Fast).popSegment, 0)
	}
	t.set(0x50, 0x57, (*Fast).pushRM, lowRegister)
	t.set(0x58, 0x5F, (*Fast).popRM, lowRegister)
	t.set(0x86, 0x87, (*Fast).exchange, sized|modRM)
	t.set(0x88, 0x89, (*Fast).moveToRM, sized|modRM)
	t.set(0x8A, 0x8B, (*Fast).moveToRegister, sized|modRM)
	t.set(0x8C, 0x8C, (*Fast).moveFromSegment, modRM)
	t.set(0x8D, 0x8D, (*Fast).loadOffset, modRM|memoryOnly)
	t.set(0x8E, 0x8E, (*Fast).moveToSegment, modRM)
	t.set(0x8F, 0x8F, (*Fast).popRM, modRM)
	t.set(0x90, 0x97, (*Fast).exchange, lowRegister)
	t.set(0x9C, 0x9C, (*Fast).pushFlags, 0)
	t.set(0x9D, 0x9D, (*Fast).popFlags, 0)
	t.set(0x9E, 0x9E, (*Fast).flagsFromAH, 0)
	t.set(0x9F, 0x9F, (*Fast).flagsToAH, 0)
	t.set(0xA0, 0xA1, (*Fast).moveToRegister, sized|direct)
	t.set(0xA2, 0xA3, (*Fast).moveToRM, sized|direct)
	t.set(0xA4, 0xA7, (*Fast).runString, sized)
	t.set(0xAA, 0xAF, (*Fast).runString, sized)
	t.set(0xB0, 0xB7, (*Fast).moveImmediate, byteOnly|lowRegister|immSized)
	t.set(0xB8, 0xBF, (*Fast).moveImmediate, lowRegister|immSized)
	t.set(0xC4, 0xC5, (*Fast).loadPointer, modRM|memoryOnly)
	t.set(0xC6, 0xC7, (*Fast).moveImmediate, sized|modRM|immSized)
	t.set(0xD7, 0xD7, (*Fast).translate, 0)
	t.set(0xE4, 0xE5, (*Fast).input, sized|immByte)
	t.set(0xE6, 0xE7, (*Fast).output, sized|immByte)
	t.set(0xEC, 0xED, (*Fast).input, sized)
	t.set(0xEE, 0xEF, (*Fast).output, sized)
}

func (t *formTable) addControl() {
	t.set(0x70, 0x7F, (*Fast).jumpIf, immSigned|relative)
	t.set(0x9A, 0x9A, (*Fast).callFarDirect, immWord|thenWord)
	t.set(0x9B, 0x9B, func(*Fast, *instruction) {}, 0) // WAIT: no coprocessor is ever busy
	t.set(0xC2, 0xC2, (*Fast).returnNear, immWord)
	t.set(0xC3, 0xC3, (*Fast).returnNear, 0)
	t.set(0xCA, 0xCA, (*Fast).returnFar, immWord)
	t.set(0xCB, 0xCB, (*Fast).returnFar, 0)
	t.set(0xCC, 0xCC, (*Fast).breakpoint, 0)
	t.set(0xCD, 0xCD, (*Fast).callInterrupt, immByte)
	t.set(0xCE, 0xCE, (*Fast).interruptOnOverflow, 0)
	t.set(0xCF, 0xCF, (*Fast).returnFromInterrupt, 0)
	t.set(0xD8, 0xDF, (*Fast).escape, modRM)
	t.set(0xE0, 0xE1, (*Fast).loopWhile, immSigned|relative)
	t.set(0xE2, 0xE2, (*Fast).loop, immSigned|relative)
	t.set(0xE3, 0xE3, (*Fast).jumpIfNoCount, immSigned|relative)
	t.set(0xE8, 0xE8, (*Fast).call, immWord|relative)
	t.set(0xE9, 0xE9, (*Fast).jump, immWord|relative)
	t.set(0xEA, 0xEA, (*Fast).jumpFarDirect, immWord|thenWord)
	t.set(0xEB, 0xEB, (*Fast).jump, immSigned|relative)
	t.set(TrapOpcode, TrapOpcode, (*Fast).trap, 0)
	t.set(0xF4, 0xF4, (*Fast).halt, 0)
	t.set(0xF5, 0xF5, (*Fast).flipCarry, 0)
	t.set(0xF8, 0xF9, (*Fast).setCarry, 0)
	t.set(0xFA, 0xFA, (*Fast).disableInterrupts, 0)
	t.set(0xFB, 0xFB, (*Fast).enableInterrupts, 0)
	t.set(0xFC, 0xFD, (*Fast).setDirection, 0)
}

// addGroups takes the meaning of FF /7, on which the models differ.
func (t *formTable) addGroups(lastOfFF handler) {
	test := form{run: (*Fast).testImmediate, operands: immSized}
	unary := [8]form{
		test, test, {run: (*Fast).invert}, {run: (*Fast).negate},
		{run: (*Fast).multiply}, {run: (*Fast).multiplySigned},
		{run: (*Fast).divide}, {run: (*Fast).divideSigned},
	}
	t.setGroup(0xF6, byteOnly, unary)
	t.setGroup(0xF7, 0, unary)
	inc, dec := form{run: (*Fast).increment}, form{run: (*Fast).decrement}
	t.setGroup(0xFE, byteOnly, [8]form{inc, dec})
	t.setGroup(0xFF, 0, [8]form{
		inc, dec,
		{run: (*Fast).callRM}, {run: (*Fast).callFarRM, operands: memoryOnly},
		{run: (*Fast).jumpRM}, {run: (*Fast).jumpFarRM, operands: memoryOnly},
		{run: (*Fast).pushRM}, {run: lastOfFF},
	})
}
