package board

import "github.com/retro/retro/internal/pc/pic"

// An IRQ is an interrupt line of the PC: 0 to 7 on the first 8259, and 8 to 15 on the AT's second.
type IRQ uint8

// cascade is the first 8259's input that the second one drives.
const cascade = 2

// A controller is the first 8259, at ports 20h and 21h.
type controller struct{ pic.PIC }

func (c *controller) Decodes(port uint16) bool { return port&^1 == 0x20 }

func (c *controller) In(_ *Board, port uint16) (byte, Reading) { return c.Read(port), Changing }

func (c *controller) Out(b *Board, port uint16, v byte) bool {
	if b.tracer != nil {
		defer b.traceEOI(b.pic.PIC)
	}
	c.Write(port, v)
	return true
}

func (c *controller) Copy() Device { return new(*c) }

// A secondController is the AT's other 8259, at ports A0h and A1h.
type secondController struct{ pic.PIC }

func (c *secondController) Decodes(port uint16) bool { return port&^1 == 0xA0 }

func (c *secondController) In(b *Board, port uint16) (byte, Reading) {
	defer c.passOn(b)
	return c.Read(port), Changing
}

func (c *secondController) Out(b *Board, port uint16, v byte) bool {
	c.Write(port, v)
	c.passOn(b)
	return true
}

func (c *secondController) Copy() Device { return new(*c) }

func (c *secondController) passOn(b *Board) { b.pic.Set(cascade, c.Pending()) }

// setIRQ drives an interrupt line, for a device.
func (b *Board) setIRQ(irq IRQ, high bool) {
	if irq < 8 {
		b.pic.Set(pic.IRQ(irq), high)
		return
	}
	b.secondPIC.Set(pic.IRQ(irq-8), high)
	b.secondPIC.passOn(b)
}

// acknowledge is the CPU asking which interrupt to take.
func (b *Board) acknowledge() (vector byte) {
	vector, irq, ok := b.pic.Acknowledge()
	line := IRQ(irq)
	switch {
	case ok && irq == irqTimer:
		b.timer.unserved = false
	case ok && irq == cascade:
		var second pic.IRQ
		vector, second, _ = b.secondPIC.Acknowledge()
		line = 8 + IRQ(second)
		b.pic.Set(cascade, false) // INT falls during the acknowledge, so a further request is an edge
		b.secondPIC.passOn(b)
	}
	if b.account != nil {
		b.account.enter(line, vector)
	}
	b.Signal(Interrupted, int64(irq)<<8|int64(vector))
	b.CPU.INTR = b.pic.Pending()
	return vector
}
