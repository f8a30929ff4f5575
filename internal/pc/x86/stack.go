package x86

import "github.com/retro/retro/internal/pc/clock"

// pushRM stores SP as it is after the push on CPUs before the 286, and as it was before on the rest.
func (c *Fast) pushRM(in *instruction) {
	v := c.load(in)
	if !in.inMemory && in.rm == SP && c.model < I80286 {
		v -= 2
	}
	c.push(v, in.width)
}

// popRM works out its address after the pop, which shows if that uses ESP.
func (c *Fast) popRM(in *instruction) {
	v := c.pop(in.width)
	if in.inMemory {
		off := c.offset(in)
		if c.ea = uint16(off); off > segmentSize-uint32(in.width) && c.popOverruns(in, off) {
			return
		}
	}
	c.store(in, v)
}

// popOverruns is overruns for a POP, which a 286 does not undo when it faults.
func (c *Fast) popOverruns(in *instruction, off uint32) bool {
	undone := uint16(in.width) * uint16(bit(c.model > I80286))
	c.Reg[SP] -= undone
	if c.overruns(in, in.seg, off, uint8(in.width)) {
		return true
	}
	c.Reg[SP] += undone
	return false
}

// stackedSegment returns the segment register that a PUSH or POP names.
func (in *instruction) stackedSegment() uint8 { return uint8(in.opcode >> 3 & 7) }

func (c *Fast) pushImmediate(in *instruction) { c.push(in.imm, in.width) }
func (c *Fast) pushSegment(in *instruction)   { c.push(uint32(c.Seg[in.stackedSegment()]), in.width) }
func (c *Fast) popSegment(in *instruction)    { c.setSegment(in.stackedSegment(), c.pop(in.width)) }
func (c *Fast) pushFlags(in *instruction)     { c.push(c.eflags(), in.width) }

func (c *Fast) popFlags(in *instruction) {
	c.setEFlags(c.pop(in.width), in.width)
	if c.INTR || c.control&FlagTF != 0 {
		c.attend()
	}
}

func (c *Fast) pushAll(in *instruction) {
	sp := c.dword(SP)
	for n := range uint8(8) {
		if n == SP {
			c.push(sp, in.width)
		} else {
			c.push(c.dword(n), in.width)
		}
	}
}

func (c *Fast) popAll(in *instruction) {
	for n := DI; n >= AX; n-- {
		if v := c.pop(in.width); n != SP {
			c.setRegister(uint8(n), v, in.width)
		}
	}
}

// enterFrame is ENTER: imm bytes of locals, at the nesting level in disp.
func (c *Fast) enterFrame(in *instruction) {
	w, level := in.width, uint16(in.disp&31)
	c.Elapsed += in.extra * clock.Picos(level)
	c.push(c.dword(BP), w)
	frame := c.dword(SP)
	if level > 0 {
		for outer := uint16(1); outer < level; outer++ {
			c.push(c.read(c.Seg[SS], c.Reg[BP]-uint16(w)*outer, w), w)
		}
		c.push(frame, w)
	}
	c.setRegister(BP, frame, w)
	c.Reg[SP] -= uint16(in.imm)
}

func (c *Fast) leaveFrame(in *instruction) {
	if !c.overruns(in, SS, uint32(c.Reg[BP]), uint8(in.width)) {
		c.Reg[SP] = c.Reg[BP]
		c.setRegister(BP, c.pop(in.width), in.width)
	}
}
