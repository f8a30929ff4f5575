package i8088

import "github.com/retro/retro/internal/pc/x86"

// An instruction is the execution unit's state.
//
// Handlers start after the opcode's two clocks, the ModR/M byte, the address and
// the read of the operand. They end with now at the clock in which the next opcode
// can be read, which overlaps their last step and often the one before. So a
// handler that passes no time at all is an instruction of 2 clocks.
type instruction struct {
	start    uint16 // the offset of the first prefix
	opcode   byte
	modRM    byte
	repeat   byte // the REP prefix, or 0
	override byte // the segment prefix, or 0
	width    x86.Width

	segment, offset uint16 // where the r/m operand is, if in memory
	operand         uint16 // its value

	progress   progress
	resumeIP   uint16 // IP within an unfinished instruction, while the board sees its start
	oneElement bool   // a REP must pause after each element
	worked     Clocks // see Work
}

// progress is where an instruction has paused.
type progress uint8

const (
	finished progress = iota
	amidPrefixes
	amidElements
)

// prefixesAtOnce bounds the work between two looks at the deadline.
const prefixesAtOnce = 16

func (c *Core) begin() {
	if addr, ok := c.Watches(c.IP); ok {
		c.show(c.now)
		c.bus.(x86.Visitor).Visit(addr)
		c.heedBus()
	}
	c.start, c.repeat, c.override = c.IP, 0, 0
	c.Instructions++
	c.refresh.unlock(c.now + 1)
	c.execute()
}

// execute reads prefixes and an opcode, and runs the instruction.
func (c *Core) execute() {
	for range prefixesAtOnce {
		c.opcode = c.take()
		if c.probe != nil {
			c.probe(event{kind: 'F', at: c.now - 1})
		}
		f := &forms[c.opcode]
		if c.width = x86.Word; f.operands&sized != 0 && c.opcode&1 == 0 {
			c.width = x86.Byte
		}
		if f.operands&modRM != 0 {
			c.decodeModRM(f.operands)
		} else {
			c.now++
		}
		if f.run(c); f.operands&prefix == 0 || c.stop != x86.StopDeadline {
			return
		}
	}
	c.SetShadow(x86.AfterSegment)
	c.pause(amidPrefixes)
}

// pause leaves IP at the start of the instruction, where another core would begin it again.
func (c *Core) pause(p progress) { c.progress, c.resumeIP, c.IP = p, c.IP, c.start }

func (c *Core) carryOn() {
	was := c.progress
	c.progress, c.IP = finished, c.resumeIP
	if was == amidPrefixes {
		c.execute()
	} else if c.countElement() {
		c.elements()
	}
}

func (c *Core) reg() uint8     { return c.modRM >> 3 & 7 }
func (c *Core) inMemory() bool { return c.modRM < 0xC0 }

// dataSegment returns the segment that a prefix chose, or else the usual one.
func (c *Core) dataSegment(usual int) uint16 {
	if c.override != 0 {
		return c.Seg[c.override>>3&3]
	}
	return c.Seg[usual]
}

func (c *Core) decodeModRM(o operands) {
	c.modRM = c.take()
	if !c.inMemory() {
		if o&group != 0 {
			c.idle(1)
		}
		c.operand = c.Register(c.modRM&7, c.width)
		return
	}
	c.findOperand()
	if o&unread == 0 {
		c.operand = c.read(c.segment, c.offset, c.width)
	}
	c.idle(2)
}

// findOperand adds up the registers of an address, and then reads its displacement.
func (c *Core) findOperand() {
	mod, rm, r := c.modRM>>6, c.modRM&7, &c.Reg
	if mod == 0 && rm == 6 {
		c.idle(1)
		c.segment, c.offset = c.dataSegment(x86.DS), c.takeWord()
		c.idle(1)
		return
	}
	base := [8]uint8{x86.BX, x86.BX, x86.BP, x86.BP, x86.SI, x86.DI, x86.BP, x86.BX}[rm]
	c.segment, c.offset = c.dataSegment(x86.DS), r[base]
	if base == x86.BP {
		c.segment = c.dataSegment(x86.SS)
	}
	if rm < 4 {
		c.offset += r[x86.SI+rm&1]
	}
	c.idle([8]Clocks{5, 6, 6, 5, 3, 3, 3, 3}[rm])
	switch mod {
	case 0:
		return
	case 1:
		c.offset += c.takeSigned()
	default:
		c.offset += c.takeWord()
	}
	c.idle(2)
}

// store ends an instruction by writing its r/m operand. If that is in memory, some clocks come first.
func (c *Core) store(v uint16, before Clocks) {
	if !c.inMemory() {
		c.SetRegister(c.modRM&7, v, c.width)
		return
	}
	c.idle(before)
	c.write(c.segment, c.offset, v, c.width)
	c.overlap()
}

// secondWord reads the segment of a far pointer, whose offset is the operand.
func (c *Core) secondWord() uint16 { return c.read(c.segment, c.offset+2, x86.Word) }

// refuse stops at an undefined instruction, as if it had not begun.
func (c *Core) refuse() {
	c.NoteUndefined(c.opcode, c.modRM)
	c.Instructions--
	c.suspend()
	c.flush(c.start)
	c.stop = x86.StopUnsupported
}
