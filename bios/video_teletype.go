package bios

import "time"

// The bell is a note of 896 Hz. Its length differed between BIOSes.
const (
	bellCount  = 1331
	bellLength = 500 * time.Millisecond

	portTimer2       = 0x42
	portTimerControl = 0x43
	portSpeaker      = 0x61
	speakerOn        = 0x03
)

// teletype is function 0Eh. It leaves the bell to continueWriting.
func (b *BIOS) teletype(r *Registers) {
	char := byte(r.AX)
	if char == '\a' {
		retry(r, true)
		return
	}
	page := b.m.Read(bdaPage)
	b.moveCursor(page, b.screen(page).typeAt(b.cursor(page), char, pen{byte(r.BX), true}))
}

// typeAt writes a character or obeys a control code, and returns the cursor's next place.
func (s screen) typeAt(p place, char byte, with pen) place {
	switch char {
	case '\b':
		p.column = max(p.column-1, 0)
	case '\r':
		p.column = 0
	case '\n':
		p.row++
	default:
		s.write(p, char, with)
		if p.column++; p.column >= s.columns {
			p = place{row: p.row + 1}
		}
	}
	if p.row < s.rows {
		return p
	}
	p.row = s.rows - 1
	var fill byte
	if s.depth == 0 {
		fill = high(s.read(p)) // the new row takes the attribute under the cursor
	}
	s.scroll(place{}, place{p.row, s.columns - 1}, 1, true, fill)
	return p
}

// continueWriting does the next piece of a bell or a string. The stub has saved
// CX, DX and BP, which keep its place, and calls again while the carry is set.
func (b *BIOS) continueWriting(r *Registers) {
	if high(r.AX) == 0x0E {
		retry(r, b.ringBell())
		return
	}
	retry(r, b.continueString(r))
}

// continueString writes the next character for function 13h, and reports whether to go on.
func (b *BIOS) continueString(r *Registers) bool {
	const movesCursor, hasAttributes = 0x01, 0x02 // in AL
	page := high(r.BX)
	if r.CX == 0 {
		if r.AX&movesCursor != 0 {
			b.moveCursor(page, placeOf(r.DX))
		}
		return false
	}
	char, with, size := b.m.Read(linear(r.ES, r.BP)), pen{colour: byte(r.BX)}, uint16(1)
	switch {
	case char == '\a':
		if b.ringBell() {
			return true
		}
	case char == '\b' || char == '\r' || char == '\n': // these are not followed by an attribute
	case r.AX&hasAttributes != 0:
		with.colour, size = b.m.Read(linear(r.ES, r.BP+1)), 2
	}
	if char != '\a' {
		r.DX = b.screen(page).typeAt(placeOf(r.DX), char, with).word()
	}
	r.BP += size
	r.CX--
	return true
}

// ringBell starts the bell or waits on it, and reports whether it is still ringing.
func (b *BIOS) ringBell() bool {
	if b.bellEnd == 0 {
		b.bellEnd = b.m.Now() + bellLength
		b.tuneBell()
		b.m.Out(portSpeaker, b.m.In(portSpeaker)|speakerOn)
	}
	if b.m.Doze(b.bellEnd); b.m.Now() < b.bellEnd {
		return true
	}
	b.bellEnd = 0
	b.m.Out(portSpeaker, b.m.In(portSpeaker)&^speakerOn)
	return false
}

func (b *BIOS) tuneBell() {
	b.m.Out(portTimerControl, 0xB6) // counter 2, square wave
	b.m.Out(portTimer2, bellCount&0xFF)
	b.m.Out(portTimer2, bellCount>>8)
}
