package x86

// The 486 and Pentium run from a cache, at up to one instruction in a clock and up
// to two. What holds them up is an instruction that needs the result of one just before.
// The rules are Intel's, and those that Michael Abrash measured in real mode.

// traffic is the registers that an instruction uses. A byte register counts as its word.
type traffic struct{ read, written, pointers registers }

func (in *instruction) traffic() (t traffic) {
	class := &traits[in.class]
	rm, reg := registers(1)<<(in.rm&7), registers(1)<<(in.reg&7)
	if in.width == byteWide {
		rm, reg = 1<<(in.rm&3), 1<<(in.reg&3)
	}
	t.written, t.pointers = class.sets, class.points
	if in.inMemory {
		rm, t.pointers = 0, registers(1<<(in.base&15)|1<<(in.index&15))
	}
	uses := registers(class.uses)
	t.read = -(uses&1)&rm | -(uses>>2&1)&reg
	t.written |= -(uses>>1&1)&rm | -(uses>>3&1)&reg
	return t
}

// stackPointer returns SP if the instruction pushes or pops. That never holds up the next push or pop.
func (in *instruction) stackPointer() registers { return registers(bit(in.stack != 0) << SP) }

// writes is what one of a 486's instructions wrote: registers in the low byte, and whether only a byte of one.
type writes uint16

const byteWritten writes = 1 << 8

// Prefixes are decoded in the spare clocks of the instruction before: those after its first.
// Counting only two keeps the pipeline's states few, and real code seldom has more.
func spareClocks(base clocks) clocks { return min(max(base-1, 0), 2) }

// timePipelined is setCost for the 486. Its pipeline is the writes of the last clock, above
// those the writes of the one before, and at the top the last instruction's spareClocks.
func (c *Fast) timePipelined(in *instruction) {
	base, extra := c.counts(in)
	t, last := in.traffic(), writes(c.pipeline)
	const spareShift = 30
	recent, earlier := last, writes(c.pipeline>>16)
	prefixes := max(clocks(in.prefixes)-clocks(c.pipeline>>spareShift), 0)
	total := base + prefixes + clocks(bit(in.index != noRegister)+bit(in.displaced && in.hasImmediate))
	switch prefixes { // each is a clock in which the writes grow older
	case 0:
	case 1:
		recent, earlier = 0, recent
	default:
		recent, earlier = 0, 0
	}
	switch pointers := t.pointers | in.stackPointer(); {
	case pointers&registers(recent) != 0:
		total += 2
	case pointers&registers(earlier) != 0, t.pointers != 0 && earlier&byteWritten != 0:
		total += 1 + clocks(bit(recent&byteWritten != 0)) // the stall leaves that byte two clocks behind too
	case recent&byteWritten != 0 && in.width != byteWide && t.read&registers(recent) != 0:
		total++
	}
	if t.written != 0 {
		in.after = pipeline(t.written) | pipeline(bit(in.width == byteWide))*pipeline(byteWritten)
	}
	if total == 1 {
		in.after |= pipeline(last) << 16
	} else if traits[in.class].uses&jumps == 0 {
		in.after |= pipeline(spareClocks(base)) << spareShift
	}
	if in.repeats() { // every write goes through to RAM
		extra = max(extra, clocks(traits[in.class].stores)*c.writeCycle)
	}
	in.cost, in.extra = c.time(total), c.time(extra)
}

// An issue is a Pentium's pipeline: what it has just started.
type issue struct {
	written, before registers // in the last clock, and in the one before it
	open            uint8     // the clocks of the last instruction, if the next may join it
	spare           uint8     // its spareClocks
	stack           registers // SP if that one pushed or popped
}

func (p issue) pack() pipeline {
	return pipeline(p.written) | pipeline(p.before)<<8 | pipeline(p.open)<<16 | pipeline(p.spare)<<20 | pipeline(p.stack)<<24
}

func (p pipeline) issue() issue {
	return issue{registers(p), registers(p >> 8), uint8(p >> 16 & 15), uint8(p >> 20 & 15), registers(p >> 24)}
}

// pairing returns the places in a pair that the instruction can take.
func (in *instruction) pairing() pairing {
	places := traits[in.class].pairs
	switch in.class {
	case classIntoRM, classIntoRegister, classImmediate:
		if op := in.operation(); op == opADC || op == opSBB {
			places = first
		}
	case classPush, classPop, classTestImmediate:
		if in.opcode == 0x8F || in.opcode >= 0xF6 {
			return 0
		}
	}
	if in.displaced && in.hasImmediate {
		return 0
	}
	return places
}

// timePaired is setCost for the Pentium. The second of a pair costs what it adds to the first, often nothing.
func (c *Fast) timePaired(in *instruction) {
	base, extra := c.counts(in)
	p := c.pipeline.issue()
	t, places, stack := in.traffic(), in.pairing(), in.stackPointer()
	prefixes := clocks(in.prefixes) - clocks(bit(in.class == classJumpIf && in.opcode >= twoBytes))
	pointers := t.pointers | stack
	total, next := base+max(prefixes-clocks(p.spare), 0), issue{written: t.written, spare: uint8(spareClocks(base))}

	if p.open != 0 && places&second != 0 && prefixes == 0 && (t.read|t.written|pointers)&(p.written|p.stack&^stack) == 0 {
		total = max(base-clocks(p.open), 0)
		if p.open == 3 { // the second waits for the first to write
			total = base - 1
		}
		total += clocks(bit(pointers&p.before != 0))
		next.written |= p.written
	} else {
		stalled := total == base && pointers&p.written != 0
		total += clocks(bit(stalled))
		if places&first != 0 {
			next.open, next.stack = uint8(base), stack
			if total == base {
				next.before = p.written
			}
		}
	}
	in.cost, in.extra, in.after, in.taken = c.time(total), c.time(extra), next.pack(), next.pack()
}
