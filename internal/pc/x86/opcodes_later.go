package x86

// adder returns set for the opcodes that a model brought in.
func (t *formTable) adder(m Model) func(first, last int, run handler, k class, o operands) {
	return func(first, last int, run handler, k class, o operands) {
		t.set(first, last, run, k, o)
		for opcode := first; opcode <= last; opcode++ {
			t[opcode].since = m
		}
	}
}

func (t *formTable) add80186() {
	t.adder(never)(twoBytes, len(t)-1, nil, classInvalid, 0)
	t.set(0x60, 0x60, (*Fast).pushAll, classPUSHA, 0)
	t.set(0x61, 0x61, (*Fast).popAll, classPOPA, 0)
	t.set(0x62, 0x62, (*Fast).checkBounds, classBound, modRM|memoryOnly)
	t.set(0x68, 0x68, (*Fast).pushImmediate, classPushImmediate, immSized)
	t.set(0x69, 0x69, (*Fast).multiplyImmediate, classMultiplyInto, modRM|immSized)
	t.set(0x6A, 0x6A, (*Fast).pushImmediate, classPushImmediate, immSigned)
	t.set(0x6B, 0x6B, (*Fast).multiplyImmediate, classMultiplyInto, modRM|immSigned)
	t.set(opINS, opINS+1, (*Fast).runString, classINS, sized)
	t.set(opOUTS, opOUTS+1, (*Fast).runString, classOUTS, sized)
	from, to := form{run: (*Fast).moveFromSegment, class: classFromSegment}, form{run: (*Fast).moveToSegment, class: classToSegment}
	t.setGroup(0x8C, 0x8C, 0, [8]form{ES: from, CS: from, SS: from, DS: from, FS: from.of(I80386), GS: from.of(I80386)})
	t.setGroup(0x8E, 0x8E, 0, [8]form{ES: to, SS: to, DS: to, FS: to.of(I80386), GS: to.of(I80386)})
	t.setGroup(0xC0, 0xC1, sized|immByte, shifts((*Fast).shiftByImmediate, classShiftImmediate, classCarryMany))
	t.set(0xC8, 0xC8, (*Fast).enterFrame, classENTER, immWord|thenByte)
	t.set(0xC9, 0xC9, (*Fast).leaveFrame, classLEAVE, 0)
}

// of returns the form as one that a model brought in.
func (f form) of(m Model) form {
	f.since = m
	return f
}

func (t *formTable) add80286() {
	add := t.adder(I80286)
	for _, opcode := range []int{0x63, 0x100, 0x102, 0x103} { // ARPL; SLDT to VERW; LAR; LSL
		add(opcode, opcode, (*Fast).invalid, classProtected, modRM)
	}
	add(0x105, 0x105, (*Fast).invalid, classProtected, 0) // LOADALL
	add(0x106, 0x106, (*Fast).clearTaskSwitched, classFlag, 0)
	store := form{run: (*Fast).storeTable, class: classTable, operands: memoryOnly}
	load := form{run: (*Fast).loadTable, class: classTable, operands: memoryOnly}
	t.setGroup(0x101, 0x101, 0, [8]form{
		store, store, load, load,
		4: {run: (*Fast).storeStatusWord, class: classStatusWord},
		6: {run: (*Fast).loadStatusWord, class: classStatusWord},
		7: {run: (*Fast).doNothing, class: classInvalidate, operands: memoryOnly, since: I80486}, // INVLPG
	})
	t[0x101].since = I80286
}

func (t *formTable) add80386() {
	add := t.adder(I80386)
	add(0x64, 0x67, nil, classInvalid, prefix)
	for _, opcode := range []int{0x120, 0x121, 0x122, 0x123, 0x124, 0x126} {
		add(opcode, opcode, (*Fast).moveSpecial, classSpecial, modRM|registerOnly)
	}
	add(0x180, 0x18F, (*Fast).jumpIf, classJumpIf, immSized|relative)
	add(0x190, 0x19F, (*Fast).setIf, classSetIf, byteOnly|modRM)
	for _, row := range []int{0x1A0, 0x1A8} {
		add(row, row, (*Fast).pushSegment, classPushSegment, 0)
		add(row+1, row+1, (*Fast).popSegment, classPopSegment, 0)
		add(row+4, row+4, (*Fast).shiftDouble, classShiftDouble, modRM|immByte)
		add(row+5, row+5, (*Fast).shiftDouble, classShiftDouble, modRM)
	}
	add(0x1A3, 0x1A3, (*Fast).testBitRegister, classBitTest, modRM)
	for _, opcode := range []int{0x1AB, 0x1B3, 0x1BB} {
		add(opcode, opcode, (*Fast).testBitRegister, classBitChange, modRM)
	}
	add(0x1AF, 0x1AF, (*Fast).multiplyRegister, classMultiplyInto, modRM)
	add(0x1B2, 0x1B2, (*Fast).loadPointer, classLoadPointer, modRM|memoryOnly)
	add(0x1B4, 0x1B5, (*Fast).loadPointer, classLoadPointer, modRM|memoryOnly)
	add(0x1B6, 0x1B7, (*Fast).moveExtended, classExtend, modRM)
	add(0x1BC, 0x1BD, (*Fast).scanBits, classBitScan, modRM)
	add(0x1BE, 0x1BF, (*Fast).moveExtended, classExtend, modRM)
	change := form{run: (*Fast).testBitImmediate, class: classBitChangeImmediate}
	t.setGroup(0x1BA, 0x1BA, immByte, [8]form{opBT: {run: (*Fast).testBitImmediate, class: classBitTestImmediate}, change, change, change})
	t[0x1BA].since = I80386
}

func (t *formTable) add80486() {
	add := t.adder(I80486)
	add(0x108, 0x109, (*Fast).doNothing, classInvalidate, 0) // INVD and WBINVD
	add(0x1B0, 0x1B1, (*Fast).compareAndExchange, classCMPXCHG, sized|modRM)
	add(0x1C0, 0x1C1, (*Fast).exchangeAndAdd, classXADD, sized|modRM)
	add(0x1C8, 0x1CF, (*Fast).swapBytes, classBSWAP, lowRegister)
}

func (t *formTable) addPentium() {
	add := t.adder(Pentium)
	add(0x130, 0x130, (*Fast).doNothing, classModelRegister, 0) // WRMSR
	add(0x131, 0x131, (*Fast).readTimeStamp, classModelRegister, 0)
	add(0x132, 0x132, (*Fast).readModelRegister, classModelRegister, 0)
	add(0x1A2, 0x1A2, (*Fast).identify, classCPUID, 0)
	t.setGroup(0x1C7, 0x1C7, dwordOnly|memoryOnly, [8]form{1: {run: (*Fast).compareAndExchange8, class: classExchange8}})
	t[0x1C7].since = Pentium

	// CMOV, MMX and SSE.
	for _, span := range [][2]int{{0x110, 0x11F}, {0x128, 0x12F}, {0x133, 0x135}, {0x140, 0x17F}, {0x1C2, 0x1C6}, {0x1D0, 0x1FE}} {
		t.adder(afterPentium)(span[0], span[1], nil, classInvalid, 0)
	}
}
