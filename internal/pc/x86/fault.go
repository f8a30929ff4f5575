package x86

import "fmt"

// A fault enters the program's own handler. The ROM's would return to the same
// instruction for ever, so without one the core stops, with a Refusal.

// A Refusal says why an instruction could not be run.
type Refusal struct {
	What  string // such as "386 instruction 0F B6"
	Cause Cause
	Needs Model // with TooNew
}

// A Cause is a kind of Refusal.
type Cause uint8

// The causes.
const (
	Undefined     Cause = iota // no CPU has the instruction
	TooNew                     // a later CPU here has it
	AfterPentium               // only CPUs later than ours have it
	ProtectedMode              // it enters protected mode, or works only there
	BeyondSegment              // a 32-bit offset is over FFFFh
)

// handles reports whether the program has a handler of its own for a vector.
func (c *Fast) handles(vector byte) bool {
	at := c.entry(vector)
	word := func(at uint32) uint16 { return uint16(c.Peek(at)) | uint16(c.Peek(at+1))<<8 }
	handler := linear(word(at+2), word(at))
	return c.model != I8086 && (c.TrapFrom == 0 || handler != 0 && handler < c.TrapFrom)
}

// fault enters a handler that returns to the instruction itself.
func (c *Fast) fault(in *instruction, vector byte) {
	c.Elapsed += c.interrupt
	c.IP, c.pipeline = uint16(in.at), c.flushed
	c.enterHandler(vector)
}

// refuse stops at an instruction as if it had not begun.
func (c *Fast) refuse(in *instruction, why Refusal) {
	c.IP = uint16(in.at)
	c.Elapsed -= in.cost
	c.Instructions--
	c.unsupported = why
	c.leave(StopUnsupported)
}

// invalid is the handler of an instruction that the model lacks.
func (c *Fast) invalid(in *instruction) {
	if c.handles(vectorInvalid) {
		c.fault(in, vectorInvalid)
	} else {
		c.refuse(in, in.lack(c.model))
	}
}

// tooLong is the handler of an instruction with too many prefixes.
func (c *Fast) tooLong(in *instruction) {
	if c.handles(vectorProtection) {
		c.fault(in, vectorProtection)
	} else {
		c.refuse(in, Refusal{What: "undefined instruction with too many prefixes"})
	}
}

// straddles is the handler of an instruction that runs over the end of its segment.
func (c *Fast) straddles(in *instruction) { c.fault(in, vectorProtection) }

func (in *instruction) lack(model Model) Refusal {
	code := fmt.Sprintf("%02X", byte(in.opcode))
	switch op := in.opcode; {
	case op >= twoBytes:
		code = "0F " + code
	case op == 0x64, op == 0x65:
		code += " (FS or GS prefix)"
	case op == 0x66, op == 0x67:
		code += " (32-bit prefix)"
	case op&0xFD == 0x8C && in.reg&6 == FS:
		code += fmt.Sprintf(" /%d (FS or GS)", in.reg)
	case laterForms[op].operands&modRM != 0 && in.class != classProtected:
		code += fmt.Sprintf(" /%d", in.reg)
	}
	switch {
	case in.class == classProtected:
		return Refusal{What: "protected-mode instruction " + code, Cause: ProtectedMode}
	case in.since == afterPentium:
		return Refusal{What: "instruction " + code, Cause: AfterPentium}
	case in.since > model && in.since != never:
		return Refusal{in.since.Title() + " instruction " + code, TooNew, in.since}
	}
	return Refusal{What: "undefined instruction " + code}
}

// introduced returns the first of the 286 and later CPUs to have an instruction, or 0.
func (m *Memory) introduced(at address) Model {
	cs, ip := at.split()
	c := Fast{CPU: CPU{IP: ip, Seg: [6]uint16{CS: cs}}, Memory: m, forms: &laterForms}
	for c.model = I80286; c.model <= Pentium; c.model++ {
		if c.decode(&c.scratch); c.scratch.class != classInvalid && c.scratch.class != classProtected {
			return c.model
		}
	}
	return 0
}

// locate works out where the memory operand is, and checks that and the stack against
// the ends of their segments. It reports whether the instruction can go on.
func (c *Fast) locate(in *instruction) bool {
	if in.inMemory {
		off := c.offset(in)
		if c.ea = uint16(off); off > segmentSize-uint32(in.span) && in.span != 0 && c.overruns(in, in.seg, off, in.span) {
			return false
		}
	}
	// The stack wraps round, so only an operand that lies across the end is at fault.
	sp := int(c.Reg[SP])
	end := sp + int(in.stack)
	return sp&int(in.width-1) == 0 || end >= 0 && end <= segmentSize || !c.overruns(in, SS, segmentSize-1, 2)
}

// overruns reports whether an operand of span bytes runs past the end of its
// segment, and so has ended the instruction.
func (c *Fast) overruns(in *instruction, seg uint8, off uint32, span uint8) bool {
	// A 286 checks a word at a time.
	if off <= segmentSize-uint32(span) || c.model == I8086 || c.model == I80286 && off&1 == 0 {
		return false
	}
	vector := byte(vectorProtection)
	if seg == SS && c.model > I80286 {
		vector = vectorStack
	}
	if off < segmentSize && !c.handles(vector) {
		c.firstOverrun.note(in.at)
		return false
	}
	c.outOfReach(in, vector, off)
	return true
}

func (c *Fast) outOfReach(in *instruction, vector byte, off uint32) {
	if !c.handles(vector) {
		c.refuse(in, Refusal{What: fmt.Sprintf("offset %Xh", off), Cause: BeyondSegment})
		return
	}
	c.Elapsed += c.overrunCost(in)
	c.fault(in, vector)
}
