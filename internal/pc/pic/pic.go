// Package pic is the Intel 8259A interrupt controller, as one chip on an 8086 bus.
package pic

import "math/bits"

// An IRQ is one of the chip's eight inputs.
type IRQ uint8

// spurious is the input whose vector answers an acknowledge that finds no request.
const spurious IRQ = 7

func (i IRQ) bit() uint8 { return 1 << (i & 7) }

// A PIC is an 8259A. The zero value is idle, edge triggered, with vector base 0.
type PIC struct {
	lines, requested, inService, masked uint8 // bit n is IRQ n

	base    uint8 // the vector of IRQ 0
	highest IRQ   // rotation moves this from 0
	cascade uint8 // ICW3: the inputs that have a second chip on them

	expected uint8 // the initialisation words still to come

	level, autoEOI, rotateOnAutoEOI, fullyNested bool
	specialMask, readInService, polling          bool
}

// Set drives an input. A rising edge makes a request, and one bit cannot count,
// so a second edge is lost. Even in edge mode a fall withdraws the request.
func (p *PIC) Set(irq IRQ, high bool) {
	if !high {
		p.lines &^= irq.bit()
		p.requested &^= irq.bit()
		return
	}
	p.requested |= irq.bit() &^ p.lines
	p.lines |= irq.bit()
}

// Hold takes an input as having been high all along, so it makes no new request.
func (p *PIC) Hold(irq IRQ) { p.lines |= irq.bit() }

// InService reports whether irq has been acknowledged and not yet ended.
func (p *PIC) InService(irq IRQ) bool { return p.inService&irq.bit() != 0 }

// Masked reports whether irq is masked.
func (p *PIC) Masked(irq IRQ) bool { return p.masked&irq.bit() != 0 }

// Pending reports the level of the INT pin.
func (p *PIC) Pending() bool {
	if p.requests()&^p.masked == 0 {
		return false
	}
	_, ok := p.best()
	return ok
}

// Acknowledge is the CPU taking the interrupt. If the request has gone, it gets
// IRQ 7's vector, nothing is put in service, and ok is false.
func (p *PIC) Acknowledge() (vector byte, irq IRQ, ok bool) {
	irq, ok = p.best()
	if !ok {
		return p.base | byte(spurious), spurious, false
	}
	p.requested &^= irq.bit()
	switch {
	case !p.autoEOI:
		p.inService |= irq.bit()
	case p.rotateOnAutoEOI:
		p.makeLowest(irq)
	}
	return p.base | byte(irq), irq, true
}

// requests is the IRR.
func (p *PIC) requests() uint8 {
	if p.level {
		return p.lines
	}
	return p.requested
}

// blocking is the part of the ISR that holds other requests back.
func (p *PIC) blocking() uint8 {
	if p.specialMask {
		return p.inService &^ p.masked
	}
	return p.inService
}

// rank is the place of the highest-priority input in set: 0 is first, 8 is none.
func (p *PIC) rank(set uint8) int {
	return bits.TrailingZeros8(bits.RotateLeft8(set, -int(p.highest)))
}

func (p *PIC) ranked(rank int) IRQ { return (p.highest + IRQ(rank)) & 7 }

func (p *PIC) makeLowest(irq IRQ) { p.highest = (irq + 1) & 7 }

// best finds the unmasked request that outranks everything in service.
func (p *PIC) best() (IRQ, bool) {
	asking, serving := p.rank(p.requests()&^p.masked), p.rank(p.blocking())
	irq := p.ranked(asking)
	// In special fully nested mode a second chip may interrupt its own service.
	nests := asking == serving && asking < 8 && p.fullyNested && p.cascade&irq.bit() != 0
	return irq, asking < serving || nests
}
