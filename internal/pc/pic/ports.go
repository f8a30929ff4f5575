package pic

// The initialisation words that follow ICW1, in the order they are written.
const (
	icw2 = 1 << iota
	icw3
	icw4
)

// EOI is the command that ends the highest-priority interrupt in service.
const EOI = 0x20

// Write takes a command at an even port, and an initialisation word or the mask at an odd one.
func (p *PIC) Write(port uint16, v byte) {
	switch {
	case port&1 == 1:
		p.writeData(v)
	case v&0x10 != 0:
		p.initialise(v)
	case v&0x08 != 0:
		p.selectModes(v)
	default:
		p.endOrRotate(v)
	}
}

// Read gives the mask at an odd port and the IRR or ISR at an even one.
// After a poll command, either port acknowledges instead.
func (p *PIC) Read(port uint16) byte {
	switch {
	case p.polling:
		p.polling = false
		if _, irq, ok := p.Acknowledge(); ok {
			return 0x80 | byte(irq)
		}
		return 0
	case port&1 == 1:
		return p.masked
	case p.readInService:
		return p.inService
	}
	return p.requests()
}

// initialise handles ICW1. It resets edge detection, so an input that is already
// high must fall and rise again. The data sheet does not say that the ISR is
// cleared; we clear it, as other emulators do.
func (p *PIC) initialise(v byte) {
	*p = PIC{lines: p.lines, base: p.base, level: v&0x08 != 0, expected: icw2}
	if v&0x02 == 0 {
		p.expected |= icw3
	}
	if v&0x01 != 0 {
		p.expected |= icw4
	}
}

func (p *PIC) writeData(v byte) {
	word := p.expected & -p.expected
	p.expected &^= word
	switch word {
	case icw2:
		p.base = v &^ 7
	case icw3:
		p.cascade = v
	case icw4:
		p.autoEOI, p.fullyNested = v&0x02 != 0, v&0x10 != 0
	default:
		p.masked = v
	}
}

// endOrRotate handles OCW2.
func (p *PIC) endOrRotate(v byte) {
	rotate, named, end := v&0x80 != 0, v&0x40 != 0, v&EOI != 0
	irq := IRQ(v & 7)
	switch {
	case !named && !end:
		p.rotateOnAutoEOI = rotate
		return
	case !named:
		rank := p.rank(p.blocking())
		if rank == 8 {
			return
		}
		irq = p.ranked(rank)
	}
	if end {
		p.inService &^= irq.bit()
	}
	if rotate {
		p.makeLowest(irq)
	}
}

// selectModes handles OCW3.
func (p *PIC) selectModes(v byte) {
	p.polling = v&0x04 != 0
	if v&0x02 != 0 {
		p.readInService = v&0x01 != 0
	}
	if v&0x40 != 0 {
		p.specialMask = v&0x20 != 0
	}
}
