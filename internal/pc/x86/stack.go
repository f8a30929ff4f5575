package x86

// pushRM moves SP before it reads a register, so PUSH SP stores the new value.
func (c *Fast) pushRM(in *instruction) {
	v := c.load(in)
	if !in.inMemory && in.rm == SP {
		v -= 2
	}
	c.push(v)
}

func (c *Fast) popRM(in *instruction)         { c.store(in, c.pop()) }
func (c *Fast) pushImmediate(in *instruction) { c.push(in.imm) }
func (c *Fast) pushSegment(in *instruction)   { c.push(c.Seg[in.opcode>>3&3]) }
func (c *Fast) popSegment(in *instruction)    { c.setSegment(in.opcode>>3&3, c.pop()) }
func (c *Fast) pushFlags(*instruction)        { c.push(c.Flags()) }

func (c *Fast) popFlags(*instruction) {
	c.SetFlags(c.pop())
	if c.INTR || c.control&FlagTF != 0 {
		c.attend()
	}
}

func (c *Fast) pushAll(*instruction) {
	before := c.Reg
	for _, v := range before {
		c.push(v)
	}
}

func (c *Fast) popAll(*instruction) {
	for n := DI; n >= AX; n-- {
		if v := c.pop(); n != SP {
			c.Reg[n] = v
		}
	}
}

// enterFrame is ENTER: imm bytes of locals, at the nesting level in disp.
func (c *Fast) enterFrame(in *instruction) {
	c.push(c.Reg[BP])
	frame := c.Reg[SP]
	if level := in.disp & 31; level > 0 {
		for outer := uint16(1); outer < level; outer++ {
			c.push(c.readWord(c.Seg[SS], c.Reg[BP]-2*outer))
		}
		c.push(frame)
	}
	c.Reg[BP] = frame
	c.Reg[SP] -= in.imm
}

func (c *Fast) leaveFrame(*instruction) {
	c.Reg[SP] = c.Reg[BP]
	c.Reg[BP] = c.pop()
}
