package board

import (
	"image"
	"slices"
)

// IRQMouse is the first serial port's, where most mice were.
const IRQMouse IRQ = 4

// Pad is how far the mouse can go: the screen, in eighths of a 320x200 pixel.
var Pad = image.Rect(0, 0, 320*8, 200*8)

// A MouseReport is what the mouse says after a change.
type MouseReport struct {
	At      image.Point // on the Pad
	Moved   bool
	Buttons uint8 // bit 0 is the left, and bit 1 the right
}

// A Mouse interrupts for each report. It has no ports: only DOS's driver reads it.
type Mouse struct {
	InUse bool // a program has done more than look for it

	now     MouseReport
	enabled bool
	unread  []MouseReport
}

func newMouse() Device { return &Mouse{now: MouseReport{At: Pad.Max.Div(2)}} }

// Mouse returns the mouse, or nil if the machine has none.
func (b *Board) Mouse() *Mouse {
	if !b.model.has("mouse") {
		return nil
	}
	return Find[*Mouse](b)
}

// Decodes implements Device, as do In, Out and Copy.
func (*Mouse) Decodes(uint16) bool               { return false }
func (*Mouse) In(*Board, uint16) (byte, Reading) { return 0, Unanswered }
func (*Mouse) Out(*Board, uint16, byte) bool     { return false }

func (m *Mouse) Copy() Device {
	twin := *m
	twin.unread = slices.Clone(m.unread)
	return &twin
}

// Enable starts the reports, and returns how things stand.
func (m *Mouse) Enable() MouseReport {
	m.enabled = true
	return m.now
}

// Move puts the mouse at a place on the Pad, or as near as it can go.
func (m *Mouse) Move(b *Board, to image.Point) {
	m.now.At = image.Pt(min(max(to.X, 0), Pad.Max.X-1), min(max(to.Y, 0), Pad.Max.Y-1))
	m.send(b, true)
}

// SetButton presses or releases a button, counted from 0.
func (m *Mouse) SetButton(b *Board, button int, down bool) {
	m.now.Buttons = m.now.Buttons&^(1<<button) | bitIf(down, 1<<button)
	m.send(b, false)
}

// send keeps each click, and the place of each, for a driver that is slow to read.
func (m *Mouse) send(b *Board, moved bool) {
	if !m.enabled {
		return
	}
	if last := len(m.unread) - 1; last >= longestQueue || last >= 0 && moved && m.unread[last].Moved {
		moved, m.unread = moved || m.unread[last].Moved, m.unread[:last]
	}
	m.unread = append(m.unread, MouseReport{m.now.At, moved, m.now.Buttons})
	b.setIRQ(IRQMouse, true)
	b.devicesChanged()
}

// Take removes the oldest report. The next one interrupts again.
func (m *Mouse) Take(b *Board) (report MouseReport, ok bool) {
	if ok = len(m.unread) > 0; ok {
		report, m.unread = m.unread[0], m.unread[1:]
	}
	b.setIRQ(IRQMouse, false)
	b.setIRQ(IRQMouse, len(m.unread) > 0)
	b.devicesChanged()
	return report, ok
}
