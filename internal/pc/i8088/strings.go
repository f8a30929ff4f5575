package i8088

import "github.com/retro/retro/internal/pc/x86"

// The string instructions, by their opcodes for bytes.
const (
	opMOVS = 0xA4
	opCMPS = 0xA6
	opSTOS = 0xAA
	opLODS = 0xAC
	opSCAS = 0xAE
)

func (c *Core) runString() {
	switch {
	case c.repeat == 0:
		c.idle(1)
		c.element()
		c.idle(2 - oneIf(c.opcode&^1 == opLODS))
	case c.Reg[x86.CX] == 0:
		c.idle(5)
	default:
		c.idle(8)
		c.elements()
	}
}

// elements repeats until the count or a comparison ends it, or it must pause.
// It pauses on the clock in which the chip looks for an interrupt.
func (c *Core) elements() {
	op := c.opcode &^ 1
	for {
		c.element()
		c.Reg[x86.CX]--
		if c.idle(1 + oneIf(op == opLODS)); op == opCMPS || op == opSCAS {
			if !c.zeroMatches(c.repeat) {
				c.idle(2)
				return
			}
			c.idle(1)
		}
		if c.now >= c.limit || c.INTR && c.Interruptible() || c.oneElement && c.Reg[x86.CX] != 0 {
			c.pause(amidElements)
			return
		}
		if !c.countElement() {
			return
		}
	}
}

// countElement reports whether another element follows.
func (c *Core) countElement() bool {
	more := c.Reg[x86.CX] != 0
	c.idle(2 + oneIf(more))
	return more
}

// breakOff gives up a paused REP for an interrupt. The chip steps back two
// bytes, so of several prefixes only the last is obeyed on return.
func (c *Core) breakOff() {
	if c.progress == amidElements {
		c.IP = c.resumeIP
		c.idle(2)
		c.jumpBy(0xFFFE)
	}
	c.progress = finished
}

func (c *Core) element() {
	w, source, target := c.width, c.dataSegment(x86.DS), c.Seg[x86.ES]
	switch c.opcode &^ 1 {
	case opMOVS:
		v := c.read(source, c.advance(x86.SI), w)
		c.idle(1)
		c.write(target, c.advance(x86.DI), v, w)
	case opCMPS:
		c.idle(1)
		c.compare(c.read(source, c.advance(x86.SI), w))
	case opSCAS:
		c.compare(c.Register(x86.AX, w))
	case opSTOS:
		c.write(target, c.advance(x86.DI), c.Reg[x86.AX], w)
	case opLODS:
		c.SetRegister(x86.AX, c.read(source, c.advance(x86.SI), w), w)
		c.idle(2)
	}
}

func (c *Core) compare(v uint16) {
	c.idle(2)
	c.Combine(x86.OpCMP, v, c.read(c.Seg[x86.ES], c.advance(x86.DI), c.width), c.width)
	c.idle(2)
}

// advance steps SI or DI past one element, and returns where that element is.
func (c *Core) advance(index int) uint16 {
	at, step := c.Reg[index], uint16(sizeOf(c.width)/8)
	if c.Control()&x86.FlagDF != 0 {
		step = -step
	}
	c.Reg[index] = at + step
	return at
}
