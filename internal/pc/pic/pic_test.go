package pic

import (
	"slices"
	"testing"
)

// A bench is an 8259 under test, set up as the XT's BIOS does it.
type bench struct {
	PIC
	t *testing.T
}

func newBench(t *testing.T) *bench {
	b := &bench{t: t}
	b.init(0x13, 0x08, 0x09)
	return b
}

func (b *bench) init(icw1 byte, rest ...byte) {
	b.Write(0x20, icw1)
	for _, v := range rest {
		b.Write(0x21, v)
	}
}

func (b *bench) edges(irqs ...IRQ) {
	for _, irq := range irqs {
		b.Set(irq, false)
		b.Set(irq, true)
	}
}

// takes acknowledges for as long as INT is high, sending a command after each if one is given.
func (b *bench) takes(command byte, want ...byte) {
	b.t.Helper()
	var got []byte
	for b.Pending() && len(got) < 10 {
		vector, _, _ := b.Acknowledge()
		if got = append(got, vector); command != 0 {
			b.Write(0x20, command)
		}
	}
	if !slices.Equal(got, want) {
		b.t.Errorf("vectors % X, want % X", got, want)
	}
}

func (b *bench) registers(irr, isr byte) {
	b.t.Helper()
	b.Write(0x20, 0x0B)
	gotISR := b.Read(0x20)
	b.Write(0x20, 0x0A)
	if gotIRR := b.Read(0x20); gotIRR != irr || gotISR != isr {
		b.t.Errorf("IRR %02X ISR %02X, want %02X and %02X", gotIRR, gotISR, irr, isr)
	}
}

func TestRules(t *testing.T) {
	for name, steps := range map[string]func(*bench){
		"input 0 ranks highest": func(b *bench) {
			b.edges(7, 3, 0)
			b.takes(EOI, 0x08, 0x0B, 0x0F)
		},
		"edges do not queue, and a high input does not ask again": func(b *bench) {
			b.edges(0, 0, 0)
			b.takes(EOI, 0x08)
			b.Set(0, true)
			b.takes(EOI)
		},
		"no EOI blocks the input and all lower, but higher ones nest": func(b *bench) {
			b.edges(3)
			b.takes(0, 0x0B)
			b.edges(3, 5, 1)
			b.takes(0, 0x09)
			b.registers(0x28, 0x0A)
			b.Write(0x20, EOI)
			b.registers(0x28, 0x08)
			b.Write(0x20, EOI)
			b.takes(EOI, 0x0B, 0x0D)
		},
		"a specific EOI ends only its input": func(b *bench) {
			b.edges(3)
			b.takes(0, 0x0B)
			b.edges(1)
			b.takes(0, 0x09)
			b.Write(0x20, 0x63)
			b.Write(0x20, 0x41) // no operation
			b.registers(0, 0x02)
		},
		"a masked request waits": func(b *bench) {
			b.Write(0x21, 0x01)
			b.edges(0)
			b.takes(EOI)
			b.registers(0x01, 0)
			if mask := b.Read(0x21); mask != 0x01 {
				b.t.Errorf("mask reads %02X", mask)
			}
			b.Write(0x21, 0)
			b.takes(EOI, 0x08)
		},
		"a withdrawn request gives input 7 with nothing in service": func(b *bench) {
			b.edges(0)
			b.Set(0, false)
			b.takes(EOI)
			if vector, _, ok := b.Acknowledge(); vector != 0x0F || ok {
				b.t.Errorf("vector %02X, %v", vector, ok)
			}
			b.registers(0, 0)
		},
		"EOI and rotate makes the ended input lowest": func(b *bench) {
			b.edges(4)
			b.takes(0xA0, 0x0C)
			b.edges(0, 4, 5)
			b.takes(EOI, 0x0D, 0x08, 0x0C)
		},
		"specific EOI and rotate": func(b *bench) {
			b.edges(2)
			b.takes(0xE2, 0x0A)
			b.edges(2, 3, 1)
			b.takes(EOI, 0x0B, 0x09, 0x0A)
		},
		"set priority ends nothing": func(b *bench) {
			b.edges(0)
			b.takes(0, 0x08)
			b.Write(0x20, 0xC0)
			b.edges(7)
			b.takes(EOI, 0x0F)
			b.registers(0, 0x01)
		},
		"auto-EOI, with and without rotation": func(b *bench) {
			b.init(0x13, 0x08, 0x03)
			b.Write(0x20, 0x80)
			b.edges(1)
			b.takes(0, 0x09)
			b.Write(0x20, 0x00)
			for range 2 {
				b.edges(0, 2)
				b.takes(0, 0x0A, 0x08)
			}
			b.registers(0, 0)
		},
		"special mask lets lower inputs past a masked one in service": func(b *bench) {
			b.edges(1)
			b.takes(0, 0x09)
			b.Write(0x21, 0x02)
			b.edges(4)
			b.takes(EOI)
			b.Write(0x20, 0x68)
			b.takes(EOI, 0x0C)
			b.registers(0, 0x02)
			b.Write(0x20, 0x48)
			b.edges(4)
			b.takes(EOI)
		},
		"in level mode the request follows the input": func(b *bench) {
			b.init(0x1B, 0x08, 0x01)
			b.Set(2, true)
			b.takes(0, 0x0A)
			b.Write(0x20, EOI)
			b.takes(0, 0x0A)
			b.Set(2, false)
			b.registers(0, 0x04)
		},
		"a poll acknowledges once": func(b *bench) {
			b.edges(5)
			for _, want := range []byte{0x85, 0x00} {
				if b.Write(0x20, 0x0C); b.Read(0x20) != want {
					b.t.Errorf("the poll did not give %02X", want)
				}
			}
			b.registers(0, 0x20)
		},
		"ICW1 resets the mask, priority, edges and ICW4's options": func(b *bench) {
			b.init(0x13, 0x08, 0x03)
			b.Write(0x21, 0xFF)
			b.Write(0x20, 0xC0)
			b.edges(6)
			b.init(0x12, 0x57)
			b.Set(6, true)
			b.takes(0)
			b.edges(1, 0)
			b.takes(0, 0x50)
		},
		"the AT's sequence has an ICW3, and special nesting reopens the cascade input": func(b *bench) {
			b.init(0x11, 0x08, 0x04, 0x11)
			for range 2 {
				b.edges(2)
				b.takes(0, 0x0A)
			}
			b.edges(1)
			b.takes(0, 0x09)
			b.edges(1)
			b.takes(0)
		},
	} {
		t.Run(name, func(t *testing.T) { steps(newBench(t)) })
	}
}
