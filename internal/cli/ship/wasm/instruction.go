package wasm

type opcode byte

const (
	opUnreachable  opcode = 0x00
	opNop          opcode = 0x01
	opBlock        opcode = 0x02
	opLoop         opcode = 0x03
	opIf           opcode = 0x04
	opElse         opcode = 0x05
	opEnd          opcode = 0x0B
	opBr           opcode = 0x0C
	opBrIf         opcode = 0x0D
	opBrTable      opcode = 0x0E
	opReturn       opcode = 0x0F
	opCall         opcode = 0x10
	opCallIndirect opcode = 0x11
	opLocalGet     opcode = 0x20
	opLocalSet     opcode = 0x21
	opGlobalGet    opcode = 0x23
	opGlobalSet    opcode = 0x24
	opFirstLoad    opcode = 0x28
	opLastStore    opcode = 0x3E
	opMemorySize   opcode = 0x3F
	opMemoryGrow   opcode = 0x40
	opI32Const     opcode = 0x41
	opI64Const     opcode = 0x42
	opF32Const     opcode = 0x43
	opF64Const     opcode = 0x44
	opI32Eqz       opcode = 0x45
	opI32LeU       opcode = 0x4D
	opPrefix       opcode = 0xFC

	// These are not WebAssembly's. A jump's operand is a block of the function.
	opJump     opcode = 0xF0
	opJumpIf   opcode = 0xF1
	opUnwindIf opcode = 0xF2 // the goroutine is being put aside, so return 1
)

// What follows opPrefix.
const (
	memoryCopy = 10
	memoryFill = 11
)

const noResult = 0x40 // the type of a block

type instruction struct {
	op      opcode
	operand int64  // the first, if it is a whole number
	code    []byte // all of it
}

func (r *reader) instruction() instruction {
	from := *r
	in := instruction{op: opcode(r.byte())}
	op := in.op
	switch {
	case op == opI32Const, op == opI64Const:
		in.operand = r.signed()
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet, op == opMemorySize, op == opMemoryGrow:
		in.operand = int64(r.unsigned())
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		r.unsigned()
		r.unsigned()
	case op == opBrTable:
		r.table()
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opPrefix:
		switch r.byte() {
		case memoryCopy:
			r.take(2)
		case memoryFill:
			r.take(1)
		}
	}
	in.code = from[:len(from)-len(*r)]
	return in
}

// table reads the labels of a br_table, with the default last.
func (r *reader) table() []int {
	labels := make([]int, r.unsigned()+1)
	for i := range labels {
		labels[i] = r.unsigned()
	}
	return labels
}

// endsWith reports whether some code's last instructions have these opcodes.
func endsWith(code []instruction, ops ...opcode) bool {
	if len(code) < len(ops) {
		return false
	}
	for i, in := range code[len(code)-len(ops):] {
		if in.op != ops[i] {
			return false
		}
	}
	return true
}
