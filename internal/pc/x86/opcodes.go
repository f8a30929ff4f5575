package x86

// operands says what follows an opcode, and how to read it.
type operands uint32

// An instruction works on words, or after a prefix on doublewords, with AX as both
// its reg and its r/m operand, unless these say otherwise.
const (
	sized        operands = 1 << iota // bytes if bit 0 of the opcode is clear
	byteOnly                          // bytes always
	dwordOnly                         // doublewords always
	modRM                             // a ModR/M byte gives both operands
	memoryOnly                        // undefined with a register as r/m
	registerOnly                      // r/m is a register, whatever the mod field says
	regIsZero                         // from the 286 on, undefined with any other reg field
	twoBitReg                         // the top bit of the reg field is ignored
	lowRegister                       // r/m is the register in the opcode's low bits
	direct                            // r/m is at the offset that follows
	immByte
	immSigned // a byte, sign-extended
	immWord
	immSized // as wide as the operands
	relative // the immediate counts from the next instruction
	thenWord // a second immediate
	thenByte
	byWidth // its class is the first of three, for bytes, words and doublewords
	prefix
	novel // the opcode means one thing on the 8086 and another on later CPUs

	immediates = immByte | immSigned | immWord | immSized
	unusual    = dwordOnly | regIsZero | twoBitReg | byWidth
)

// A form is the meaning of an opcode.
type form struct {
	run      handler
	class    class
	operands operands
	since    Model    // the first that has it
	group    *[8]form // the reg field picks the form
}

// twoBytes is added to the byte after 0F to number its opcode.
const twoBytes = 0x100

type formTable [2 * twoBytes]form

// The meaning of every opcode on the 8086, and on later CPUs.
var forms8086, laterForms formTable

func init() {
	forms8086.addOriginal()
	laterForms = forms8086
	forms8086.addAliases()
	laterForms.add80186()
	laterForms.add80286()
	laterForms.add80386()
	laterForms.add80486()
	laterForms.addPentium()
	for opcode := range 256 {
		if newIn80186(byte(opcode)) || newAfter80186(byte(opcode)) {
			forms8086[opcode].operands |= novel
			laterForms[opcode].operands |= novel
		}
	}
}

// newIn80186 reports whether the 80186 gave a meaning of its own to an opcode
// that is a mere alias on the 8086.
func newIn80186(opcode byte) bool {
	return opcode&0xF0 == 0x60 && !newAfter80186(opcode) || opcode&0xF6 == 0xC0
}

// newAfter80186 is the same for the 286 and 386. On the 8086, 0F is POP CS.
func newAfter80186(opcode byte) bool { return opcode == 0x0F || opcode >= 0x63 && opcode <= 0x67 }

func (t *formTable) set(first, last int, run handler, k class, o operands) {
	for opcode := first; opcode <= last; opcode++ {
		t[opcode] = form{run: run, class: k, operands: o}
	}
}

// setGroup takes the reg values that members leaves out for undefined.
func (t *formTable) setGroup(first, last int, o operands, members [8]form) {
	for i, member := range members {
		if member.run == nil {
			members[i].since = never
		}
	}
	for opcode := first; opcode <= last; opcode++ {
		t[opcode] = form{operands: o | modRM, group: &members}
	}
}

func (t *formTable) addOriginal() {
	for _, opcode := range []int{0x26, 0x2E, 0x36, 0x3E, prefixLock, prefixRepNE, prefixRepE} {
		t[opcode].operands = prefix
	}
	t.addArithmetic()
	t.addTransfers()
	t.addControl()
	inc, dec := form{run: (*Fast).increment, class: classCount}, form{run: (*Fast).decrement, class: classCount}
	t.setGroup(0xFE, 0xFE, byteOnly, [8]form{inc, dec})
	t.setGroup(0xFF, 0xFF, 0, [8]form{
		inc, dec,
		{run: (*Fast).callRM, class: classCallRM}, {run: (*Fast).callFarRM, class: classCallFarRM, operands: memoryOnly},
		{run: (*Fast).jumpRM, class: classJumpRM}, {run: (*Fast).jumpFarRM, class: classJumpFarRM, operands: memoryOnly},
		{run: (*Fast).pushRM, class: classPush},
	})
}

// addAliases fills the gaps as the 8086 does, by ignoring bits.
func (t *formTable) addAliases() {
	copy(t[0x60:0x70], t[0x70:])
	copy(t[0xC0:0xC2], t[0xC2:])
	copy(t[0xC8:0xCA], t[0xCA:])
	t.set(0x8C, 0x8C, (*Fast).moveFromSegment, classFromSegment, modRM|twoBitReg)
	t.set(0x8E, 0x8E, (*Fast).moveToSegment, classToSegment, modRM|twoBitReg)
	last := *t[0xFF].group
	last[7] = last[6]
	t[0xFF].group = &last
}

// shifts returns the group of shifts and rotates. Those through the carry take their own time.
func shifts(run handler, plain, throughCarry class) (members [8]form) {
	for op := range members {
		members[op] = form{run: run, class: plain}
	}
	members[opRCL].class, members[opRCR].class = throughCarry, throughCarry
	return members
}

func (t *formTable) addArithmetic() {
	var withImmediate [8]form
	for op := range withImmediate {
		intoRM, intoRegister, immediate := classIntoRM, classIntoRegister, classImmediate
		if op == opCMP {
			intoRM, intoRegister, immediate = classCompareRM, classCompareRegister, classCompareImmediate
		}
		t.set(op*8, op*8+1, (*Fast).combineIntoRM, intoRM, sized|modRM)
		t.set(op*8+2, op*8+3, (*Fast).combineIntoRegister, intoRegister, sized|modRM)
		t.set(op*8+4, op*8+5, (*Fast).combineImmediate, immediate, sized|immSized)
		withImmediate[op] = form{run: (*Fast).combineImmediate, class: immediate}
	}
	t.set(0x27, 0x27, (*Fast).adjustDecimal, classAdjust, 0)
	t.set(0x2F, 0x2F, (*Fast).adjustDecimal, classAdjust, 0)
	t.set(0x37, 0x37, (*Fast).adjustDigit, classAdjust, 0)
	t.set(0x3F, 0x3F, (*Fast).adjustDigit, classAdjust, 0)
	t.set(0x40, 0x4F, (*Fast).countRegister, classCount, lowRegister)
	t.setGroup(0x80, 0x82, sized|immSized, withImmediate)
	t.setGroup(0x83, 0x83, immSigned, withImmediate)
	t.set(0x84, 0x85, (*Fast).testRegister, classTest, sized|modRM)
	t.set(0x98, 0x98, (*Fast).extendHalf, classCBW, 0)
	t.set(0x99, 0x99, (*Fast).extendIntoDX, classCWD, 0)
	t.set(0xA8, 0xA9, (*Fast).testImmediate, classTestImmediate, sized|immSized)
	t.setGroup(0xD0, 0xD1, sized, shifts((*Fast).shiftOnce, classShiftOnce, classCarryOnce))
	t.setGroup(0xD2, 0xD3, sized, shifts((*Fast).shiftByCL, classShiftByCL, classCarryMany))
	t.set(0xD4, 0xD4, (*Fast).splitDigits, classAAM, immByte)
	t.set(0xD5, 0xD5, (*Fast).joinDigits, classAAD, immByte)
	t.set(0xD6, 0xD6, (*Fast).spreadCarry, classAdjust, 0)
	test := form{run: (*Fast).testImmediate, class: classTestImmediate, operands: immSized}
	t.setGroup(0xF6, 0xF7, sized, [8]form{
		test, test, {run: (*Fast).invert, class: classUnary}, {run: (*Fast).negate, class: classUnary},
		{run: (*Fast).multiply, class: classMultiply8, operands: byWidth},
		{run: (*Fast).multiplySigned, class: classMultiply8, operands: byWidth},
		{run: (*Fast).divide, class: classDIV8, operands: byWidth},
		{run: (*Fast).divideSigned, class: classIDIV8, operands: byWidth},
	})
}

func (t *formTable) addTransfers() {
	for row := 0; row < 0x20; row += 8 {
		t.set(row+6, row+6, (*Fast).pushSegment, classPushSegment, 0)
		t.set(row+7, row+7, (*Fast).popSegment, classPopSegment, 0)
	}
	t.set(0x50, 0x57, (*Fast).pushRM, classPush, lowRegister)
	t.set(0x58, 0x5F, (*Fast).popRM, classPop, lowRegister)
	t.set(0x86, 0x87, (*Fast).exchange, classExchange, sized|modRM)
	t.set(0x88, 0x89, (*Fast).moveToRM, classMoveToRM, sized|modRM)
	t.set(0x8A, 0x8B, (*Fast).moveToRegister, classMoveToRegister, sized|modRM)
	t.set(0x8D, 0x8D, (*Fast).loadOffset, classLEA, modRM|memoryOnly)
	t.set(0x8F, 0x8F, (*Fast).popRM, classPop, modRM|regIsZero)
	t.set(0x90, 0x90, (*Fast).doNothing, classNOP, 0)
	t.set(0x91, 0x97, (*Fast).exchange, classExchange, lowRegister)
	t.set(0x9C, 0x9C, (*Fast).pushFlags, classPUSHF, 0)
	t.set(0x9D, 0x9D, (*Fast).popFlags, classPOPF, 0)
	t.set(0x9E, 0x9E, (*Fast).flagsFromAH, classFlagsAH, 0)
	t.set(0x9F, 0x9F, (*Fast).flagsToAH, classFlagsAH, 0)
	t.set(0xA0, 0xA1, (*Fast).moveToRegister, classMoveToRegister, sized|direct)
	t.set(0xA2, 0xA3, (*Fast).moveToRM, classMoveToRM, sized|direct)
	t.set(opMOVS, opMOVS+1, (*Fast).runString, classMOVS, sized)
	t.set(opCMPS, opCMPS+1, (*Fast).runString, classCMPS, sized)
	t.set(opSTOS, opSTOS+1, (*Fast).runString, classSTOS, sized)
	t.set(opLODS, opLODS+1, (*Fast).runString, classLODS, sized)
	t.set(opSCAS, opSCAS+1, (*Fast).runString, classSCAS, sized)
	t.set(0xB0, 0xB7, (*Fast).moveImmediate, classMoveImmediate, byteOnly|lowRegister|immSized)
	t.set(0xB8, 0xBF, (*Fast).moveImmediate, classMoveImmediate, lowRegister|immSized)
	t.set(0xC4, 0xC5, (*Fast).loadPointer, classLoadPointer, modRM|memoryOnly)
	t.set(0xC6, 0xC7, (*Fast).moveImmediate, classMoveImmediate, sized|modRM|regIsZero|immSized)
	t.set(0xD7, 0xD7, (*Fast).translate, classXLAT, byteOnly)
	t.set(0xE4, 0xE5, (*Fast).input, classIN, sized|immByte)
	t.set(0xE6, 0xE7, (*Fast).output, classOUT, sized|immByte)
	t.set(0xEC, 0xED, (*Fast).input, classIN, sized)
	t.set(0xEE, 0xEF, (*Fast).output, classOUT, sized)
}

func (t *formTable) addControl() {
	t.set(0x70, 0x7F, (*Fast).jumpIf, classJumpIf, immSigned|relative)
	t.set(0x9A, 0x9A, (*Fast).callFarDirect, classCallFar, immSized|thenWord)
	t.set(0x9B, 0x9B, (*Fast).waitForFPU, classWAIT, 0)
	t.set(0xC2, 0xC2, (*Fast).returnNear, classReturn, immWord)
	t.set(0xC3, 0xC3, (*Fast).returnNear, classReturn, 0)
	t.set(0xCA, 0xCA, (*Fast).returnFar, classReturnFar, immWord)
	t.set(0xCB, 0xCB, (*Fast).returnFar, classReturnFar, 0)
	t.set(0xCC, 0xCC, (*Fast).breakpoint, classINT, 0)
	t.set(0xCD, 0xCD, (*Fast).callInterrupt, classINT, immByte)
	t.set(0xCE, 0xCE, (*Fast).interruptOnOverflow, classINTO, 0)
	t.set(0xCF, 0xCF, (*Fast).returnFromInterrupt, classIRET, 0)
	t.set(0xD8, 0xDF, (*Fast).escape, classEscape, modRM)
	t.set(0xE0, 0xE1, (*Fast).loopWhile, classLoopWhile, immSigned|relative)
	t.set(0xE2, 0xE2, (*Fast).loop, classLoop, immSigned|relative)
	t.set(0xE3, 0xE3, (*Fast).jumpIfNoCount, classJCXZ, immSigned|relative)
	t.set(0xE8, 0xE8, (*Fast).call, classCall, immSized|relative)
	t.set(0xE9, 0xE9, (*Fast).jump, classJump, immSized|relative)
	t.set(0xEA, 0xEA, (*Fast).jumpFarDirect, classJumpFar, immSized|thenWord)
	t.set(0xEB, 0xEB, (*Fast).jump, classJump, immSigned|relative)
	t.set(TrapOpcode, TrapOpcode, (*Fast).trap, classTrap, 0)
	t.set(0xF4, 0xF4, (*Fast).halt, classHLT, 0)
	t.set(0xF5, 0xF5, (*Fast).flipCarry, classFlag, 0)
	t.set(0xF8, 0xF9, (*Fast).setCarry, classFlag, 0)
	t.set(0xFA, 0xFA, (*Fast).disableInterrupts, classInterruptFlag, 0)
	t.set(0xFB, 0xFB, (*Fast).enableInterrupts, classInterruptFlag, 0)
	t.set(0xFC, 0xFD, (*Fast).setDirection, classFlag, 0)
}
