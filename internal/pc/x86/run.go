package x86

import "math"

// A shadow holds interrupts off for one more instruction.
type shadow uint8

const (
	noShadow    shadow = iota
	afterSTI           // so that STI, HLT cannot miss its interrupt
	afterSSLoad        // so that SP can follow; this one holds off the trap flag too
)

// The vectors that the CPU uses itself.
const (
	vectorDivide = iota
	vectorStep
	_
	vectorBreak
	vectorOverflow
	vectorBound
	vectorInvalid
	vectorNoFPU
	vectorStack      = 12
	vectorProtection = 13
)

// Run implements Core.
func (c *Fast) Run() Stop {
	c.unmap()
	for c.Elapsed < c.Deadline {
		switch {
		case c.INTR && c.Interruptible():
			return StopInterrupt
		case c.Halted:
			return StopHalt
		case c.shadow != noShadow || c.control&FlagTF != 0:
			c.stepCarefully()
		default:
			c.limit = c.Deadline
			c.proceed()
		}
		if stop := c.stop; stop != StopDeadline {
			c.stop = StopDeadline
			return stop
		}
	}
	return StopDeadline
}

// begin charges for an instruction and runs it.
func (c *Fast) begin(in *instruction) {
	if c.watching {
		c.visit(in)
	}
	c.IP, c.pipeline = in.next, in.after
	c.Elapsed += in.cost
	c.Instructions++
	if (in.inMemory || in.stack != 0) && !c.locate(in) {
		return
	}
	in.run(c, in)
}

// proceed carries on with an unfinished instruction, or runs at least one new one.
func (c *Fast) proceed() {
	in := &c.scratch
	if c.unfinished.run != nil {
		*in, c.unfinished.run = c.unfinished, nil
		if in.at == c.here() {
			c.IP = in.next
			in.run(c, in)
			return
		}
	}
	switch {
	case c.Disabled&Predecode != 0:
		c.decode(in)
	case c.journal.open || c.watch.All || c.limit <= c.Elapsed:
		in = &c.current().instruction
	default:
		c.runCached()
		return
	}
	if line := c.lineAt(unwrapped(in.at.split())); !c.isLatest(line) {
		c.fetchLine(line)
	}
	c.begin(in)
}

// stepCarefully runs one instruction, or one element of a REP, under a shadow
// or the trap flag.
func (c *Fast) stepCarefully() {
	tracing := c.control&FlagTF != 0
	c.shadow, c.entered = noShadow, false
	c.attend()
	c.proceed()
	// An 8086 traps at the first instruction of the handler that an INT enters;
	// later CPUs let the handler run.
	excused := c.shadow == afterSSLoad || c.entered && c.model != I8086
	if tracing && !excused && c.stop == StopDeadline {
		c.Interrupt(vectorStep)
	}
}

// attend makes Run look at the state again after this instruction or REP element.
func (c *Fast) attend() { c.limit = math.MinInt64 }

// heedBus takes in what the Bus may have changed.
func (c *Fast) heedBus() {
	if c.Deadline < c.limit || c.INTR && c.control&FlagIF != 0 {
		c.attend()
	}
}

// leave makes Run return after this instruction.
func (c *Fast) leave(why Stop) {
	c.stop = why
	c.attend()
}

// suspend leaves IP at the start of a REP, where an interrupt would return to.
// If none comes, it carries on.
func (c *Fast) suspend(in *instruction) {
	c.unfinished = *in
	c.unfinished.run = (*Fast).repeatString
	c.IP = uint16(in.at)
	c.attend()
}

// Interruptible reports whether the CPU would take a hardware interrupt now.
func (c *CPU) Interruptible() bool { return c.control&FlagIF != 0 && c.shadow == noShadow }

// Interrupt enters the handler of a vector as a hardware interrupt does, and
// charges for it. It ends a halt. An unfinished REP starts afresh on return,
// with what is left in CX.
func (c *Fast) Interrupt(vector byte) {
	c.unmap()
	c.Elapsed += c.interrupt
	c.Halted, c.shadow, c.unfinished.run, c.pipeline = false, noShadow, nil, c.flushed
	c.enterHandler(vector)
}

func (c *Fast) enterHandler(vector byte) {
	entry := c.entry(vector)
	cs, ip := address(c.read(uint16(entry>>4), uint16(entry&15), dwordWide)).split()
	c.push(uint32(c.Flags()), wordWide)
	c.control &^= FlagIF | FlagTF
	c.upper &^= flagAC
	c.push(uint32(c.Seg[CS]), wordWide)
	c.push(uint32(c.IP), wordWide)
	c.Seg[CS], c.IP, c.entered = cs, ip, true
}

// entry returns where a vector is in the interrupt table.
func (c *Fast) entry(vector byte) uint32 { return c.system.tables[idt].base + uint32(vector)*4 }
