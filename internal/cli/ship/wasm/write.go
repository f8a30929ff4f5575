package wasm

import "slices"

type writer struct {
	*function
	out   []byte
	depth int     // how many labels are open
	ways  []label // how each block is reached from here
}

// A label is the end of a block that a region follows, or the start of a loop.
type label struct {
	depth  int
	region *region
}

func (f *function) write() []byte {
	w := writer{function: f, out: slices.Clone(f.prologue), ways: make([]label, len(f.blocks))}
	whole := f.structure()
	w.open(opBlock)
	w.parts(&whole)
	w.close()
	w.constant(1)
	w.close()
	return w.out
}

func (w *writer) op(op opcode, operands ...int) {
	w.out = append(w.out, byte(op))
	for _, v := range operands {
		w.out = appendUnsigned(w.out, v)
	}
}

func (w *writer) constant(v int) { w.out = appendSigned(append(w.out, byte(opI32Const)), v) }

func (w *writer) open(op opcode) {
	w.op(op, noResult)
	w.depth++
}

func (w *writer) close() {
	w.op(opEnd)
	w.depth--
}

// parts writes the inside of a loop or of the function.
func (w *writer) parts(r *region) {
	for i := range slices.Backward(r.parts) {
		w.open(opBlock)
		for _, b := range r.parts[i].blocks {
			w.ways[b] = label{w.depth, &r.parts[i]}
		}
	}
	w.dispatch(r)
	loop := label{w.depth - len(r.parts), r}
	for i := range r.parts {
		w.close()
		part := &r.parts[i]
		if part.parts == nil {
			w.ways[part.blocks[0]] = loop // only a head is jumped back to
			w.block(&w.blocks[part.blocks[0]])
			continue
		}
		w.open(opLoop)
		w.parts(part)
		w.close()
	}
}

// dispatch goes to the part that holds the pc, in a region with more than one entry. A pc of 0 means the head.
func (w *writer) dispatch(r *region) {
	if r.entries == nil {
		return
	}
	w.op(opLocalGet, pcLocal)
	w.op(opI32Eqz)
	w.op(opBrIf, w.distance(r.blocks[0]))
	for n, i := range r.entries {
		switch {
		case n+1 == len(r.entries):
			w.op(opBr, w.distance(i))
		case w.ways[i] != w.ways[r.entries[n+1]]:
			w.op(opLocalGet, pcLocal)
			w.constant(w.blocks[i].pc)
			w.op(opI32LeU)
			w.op(opBrIf, w.distance(i))
		}
	}
}

func (w *writer) distance(to int) int { return w.depth - w.ways[to].depth }

func (w *writer) block(b *block) {
	for n, in := range b.code {
		to := int(in.operand)
		switch in.op {
		case opBlock, opLoop, opIf:
			w.out = append(w.out, in.code...)
			w.depth++
		case opEnd:
			w.close()
		case opUnwindIf:
			w.op(opBrIf, w.depth-1)
		case opJumpIf:
			w.aim(to)
			w.op(opBrIf, w.distance(to))
		case opJump:
			w.aim(to)
			if n+1 < len(b.code) || w.distance(to) > 0 || w.ways[to].region.parts != nil {
				w.op(opBr, w.distance(to))
			}
		default:
			w.out = append(w.out, in.code...)
		}
	}
}

// aim sets the pc, if the way to a block leads through a dispatch.
func (w *writer) aim(to int) {
	r, pc := w.ways[to].region, w.blocks[to].pc
	if r.entries == nil {
		return
	}
	if to == r.blocks[0] {
		pc = 0
	}
	w.constant(pc)
	w.op(opLocalSet, pcLocal)
}
