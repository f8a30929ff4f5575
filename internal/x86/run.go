package x86

import (
	"encoding/binary"
	"math"
)

const (
	cacheSize = 1 << 13 // decoded instructions, by the low bits of IP
	fetchSize = 8       // the longest instruction that is cached, in bytes
)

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
)

// Run executes instructions while Elapsed < Deadline, and says why it stopped.
// Where Deadline cuts a run, even within a REP, never changes any result.
func (c *CPU) Run() Stop {
	for c.Elapsed < c.Deadline {
		switch {
		case c.INTR && c.Interruptible():
			return StopInterrupt
		case c.Halted:
			return StopHalt
		case c.shadow != noShadow || c.control&FlagTF != 0:
			c.stepCarefully()
		case c.unfinished.run != nil || c.Disabled&Predecode != 0:
			c.limit = c.Deadline
			c.step()
		default:
			c.limit = c.Deadline
			c.runCached()
		}
		if stop := c.stop; stop != StopDeadline {
			c.stop = StopDeadline
			return stop
		}
	}
	return StopDeadline
}

// runCached is where the time goes. An entry is checked against the bytes in
// memory each time it is used, so nothing that writes memory need know of the cache.
func (c *CPU) runCached() {
	for c.Elapsed < c.limit {
		in := &c.cache[c.IP%cacheSize]
		if in.at != c.here() || c.fetch()&in.mask != in.bytes {
			c.refill(in)
		}
		c.IP = in.next
		c.Elapsed += in.cost
		c.Instructions++
		in.run(c, in)
	}
}

func (c *CPU) fetch() uint64 {
	return binary.LittleEndian.Uint64(c.ram[linear(c.Seg[CS], c.IP):])
}

// refill decodes the instruction at CS:IP into a cache entry.
func (c *CPU) refill(in *instruction) {
	c.decode(in)
	length := uint32(in.next - c.IP)
	if length > fetchSize || in.next < c.IP || linear(c.Seg[CS], c.IP)+length > memorySize {
		in.forget() // fetch does not see all its bytes
		return
	}
	in.mask = math.MaxUint64 >> (64 - 8*length)
	in.bytes = c.fetch() & in.mask
}

// step begins one instruction, or carries on with an unfinished one.
func (c *CPU) step() {
	in := &c.scratch
	if c.unfinished.run != nil && c.unfinished.at == c.here() {
		*in = c.unfinished
	} else {
		c.decode(in)
		c.Elapsed += in.cost
		c.Instructions++
	}
	c.unfinished.run = nil
	c.IP = in.next
	in.run(c, in)
}

// stepCarefully runs one instruction, or one element of a REP, under a shadow
// or the trap flag.
func (c *CPU) stepCarefully() {
	tracing := c.control&FlagTF != 0
	c.shadow, c.entered = noShadow, false
	c.attend()
	c.step()
	// An 8086 traps at the first instruction of the handler that an INT enters;
	// later CPUs let the handler run.
	excused := c.shadow == afterSSLoad || c.entered && c.model != I8086
	if tracing && !excused && c.stop == StopDeadline {
		c.Interrupt(vectorStep)
	}
}

// attend makes Run look at the state again after this instruction or REP element.
func (c *CPU) attend() { c.limit = math.MinInt64 }

// heedBus takes in what the Bus may have changed.
func (c *CPU) heedBus() {
	if c.Deadline < c.limit || c.INTR && c.control&FlagIF != 0 {
		c.attend()
	}
}

// leave makes Run return after this instruction.
func (c *CPU) leave(why Stop) {
	c.stop = why
	c.attend()
}

// suspend leaves IP at the start of in, where an interrupt would return to.
// If none comes, resume carries on.
func (c *CPU) suspend(in *instruction, resume handler) {
	c.unfinished = *in
	c.unfinished.run = resume
	c.IP = uint16(in.at)
	c.attend()
}

// Interruptible reports whether the CPU would take a hardware interrupt now.
func (c *CPU) Interruptible() bool { return c.control&FlagIF != 0 && c.shadow == noShadow }

// Interrupt enters the handler of a vector as a hardware interrupt does, and
// charges for it. It ends a halt. An unfinished REP starts afresh on return,
// with what is left in CX.
func (c *CPU) Interrupt(vector byte) {
	c.Elapsed += c.price(interruptClocks)
	c.Halted, c.shadow, c.unfinished.run = false, noShadow, nil
	c.enterHandler(vector)
}

func (c *CPU) enterHandler(vector byte) {
	ip, cs := c.readWord(0, uint16(vector)*4), c.readWord(0, uint16(vector)*4+2)
	c.push(c.Flags())
	c.control &^= FlagIF | FlagTF
	c.callFar(cs, ip)
	c.entered = true
}
