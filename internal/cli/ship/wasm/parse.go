package wasm

import "slices"

// pcLocal is the function's one parameter: 0 for a call, or else where to resume.
const pcLocal = 0

// panics never return, nor is a goroutine resumed after them. Checks call them from every other line.
var panics = []string{
	"runtime.sigpanic", "runtime.gopanic", "runtime.panicdivide", "runtime.panicshift",
	"runtime.goPanicIndex", "runtime.goPanicIndexU",
}

// A function is a graph of blocks, of which the first is where a call enters.
type function struct {
	prologue []byte // its locals, and the copying of the stack pointer
	blocks   []block
}

// A block is entered only at its start, and does not run off its end.
type block struct {
	code    []instruction
	pc      int  // the last that Go numbered in it
	resumes bool // a goroutine may start again here
}

// parse returns false for a function that has no jumps, or is not laid out as the compiler's are:
//
//	block                 to return 1 from, if it makes calls
//	  loop
//	    block ... block   one for each block of the graph
//	      br_table
//	    end  code ... end  code
//	  end
//	end
func parse(body reader, names []string) (f function, ok bool) {
	r := body
	for range r.unsigned() {
		r.unsigned()
		r.byte()
	}
	if r.instruction().op != opGlobalGet || r.instruction().op != opLocalSet {
		return f, false
	}
	f.prologue = body[:len(body)-len(r)]
	in := r.instruction()
	if in.op == opBlock {
		in = r.instruction()
	}
	if in.op != opLoop {
		return f, false
	}
	for in = r.instruction(); in.op == opBlock; in = r.instruction() {
		f.blocks = append(f.blocks, block{})
	}
	if in.op != opLocalGet || opcode(r.byte()) != opBrTable {
		return f, false
	}
	blockAt := r.table()
	for pc, i := range blockAt {
		f.blocks[i].pc = pc
	}
	r.instruction()
	for i := range f.blocks {
		if !f.readBlock(&r, i, blockAt, names) {
			return f, false
		}
	}
	return f, true
}

func (f *function) readBlock(r *reader, i int, blockAt []int, names []string) bool {
	b, toLoop := &f.blocks[i], int64(len(f.blocks)-1-i)
	depth, dead := int64(0), false // dead code follows a jump, a return or a panic
	for in := r.instruction(); in.op != opEnd || depth > 0; in = r.instruction() {
		leaves := (in.op == opBr || in.op == opBrIf) && in.operand >= depth
		switch {
		case in.op >= opBlock && in.op <= opIf:
			if dead {
				return false
			}
			depth++
		case in.op == opElse: // is kept, even after dead code
		case in.op == opEnd:
			depth, dead = depth-1, false
			if endsWith(b.code, opIf, opJump) {
				b.replace(2, instruction{op: opJumpIf, operand: b.code[len(b.code)-1].operand})
				continue
			}
		case dead, in.op == opNop:
			continue
		case in.op == opBr && in.operand == depth+toLoop && endsWith(b.code, opI32Const, opLocalSet):
			pc := min(int(b.code[len(b.code)-2].operand), len(blockAt)-1)
			b.replace(2, instruction{op: opJump, operand: int64(blockAt[pc])})
			dead = true
			continue
		case in.op == opBrIf && in.operand == depth+toLoop+1:
			in = instruction{op: opUnwindIf}
		case leaves, in.op == opBrTable:
			return false
		case in.op == opCall && names[in.operand] == "runtime.deferreturn":
			b.resumes = true // after a recover
		case in.op == opCall && slices.Contains(panics, names[in.operand]):
			b.code = append(b.code, in)
			in = instruction{op: opReturn, code: []byte{byte(opReturn)}}
		}
		b.code = append(b.code, in)
		dead = in.op == opReturn || in.op == opUnreachable
	}
	switch {
	case dead:
	case i+1 == len(f.blocks):
		b.code = append(b.code, instruction{op: opUnreachable, code: []byte{byte(opUnreachable)}})
	default:
		f.blocks[i+1].resumes = endsWith(b.code, opUnwindIf)
		b.code = append(b.code, instruction{op: opJump, operand: int64(i + 1)})
	}
	return true
}

// replace puts one instruction in the place of the last n.
func (b *block) replace(n int, in instruction) { b.code = append(b.code[:len(b.code)-n], in) }

// successors returns the blocks that b may jump to.
func (b *block) successors() (all []int) {
	for _, in := range b.code {
		if in.op == opJump || in.op == opJumpIf {
			all = append(all, int(in.operand))
		}
	}
	return all
}
