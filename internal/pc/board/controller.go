package board

import "github.com/retro/retro/internal/pc/pic"

const portFirstPIC, portSecondPIC = 0x20, 0xA0

// A controller is an 8259 at its two ports. Nothing is wired to the AT's second one.
type controller struct {
	pic.PIC
	port uint16
}

func (c *controller) Decodes(port uint16) bool { return port&^1 == c.port }

func (c *controller) In(_ *Board, port uint16) (byte, Reading) { return c.Read(port), Changing }

func (c *controller) Out(_ *Board, port uint16, v byte) bool {
	c.Write(port, v)
	return true
}

func (c *controller) Copy() Device { return new(*c) }

// acknowledge is the CPU asking which interrupt to take.
func (b *Board) acknowledge() (vector byte) {
	vector, irq, ok := b.pic.Acknowledge()
	if ok && irq == irqTimer {
		b.timer.unserved = false
	}
	b.CPU.INTR = b.pic.Pending()
	return vector
}
