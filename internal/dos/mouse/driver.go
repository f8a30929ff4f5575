// Package mouse is the mouse driver that DOS programs call by INT 33h, as
// Microsoft's version 6 behaves.
//
// The driver has its own screen, 640 wide in every mode. The host's pointer is
// at a place, not on a ball, so the cursor goes where it points, and the
// settings of speed are only remembered.
package mouse

import (
	"image"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
)

// A Driver is plain data: it can be copied and compared. Its zero value has not met the screen yet.
type Driver struct {
	settings
	screen screen
	cursor cursor

	pointer  image.Point // on the board's Pad
	buttons  uint8
	mickeys  image.Point // since they were last read
	clicks   [2][2]click // by button: its presses, then its releases
	placed   point       // by the program, last
	centring bool        // the program has put it back there since it last moved
}

// settings is what a program can save and restore, so its fields are exported for encoding/binary.
type settings struct {
	At, Min, Max point
	Hidden       uint16 // how many times more it was hidden than shown
	Avoid        area   // where the cursor hides
	Page         uint16

	HotSpot         point
	Shape           [2][16]uint16 // rows to AND with the screen, then rows to XOR
	TextMasks       [2]uint16     // the same for a cell; or the hardware cursor's first and last lines
	HardwareCursor  bool
	Sensitivity     [3]uint16
	Events          uint16 // that the handler is called for
	Offset, Segment uint16 // of the handler
}

type point struct{ X, Y int16 }

type area struct {
	Min, Max point
	Set      bool
}

type click struct {
	count uint16
	at    point
}

// Reset leaves the cursor hidden in the middle of the screen, with no handler.
func (d *Driver) Reset(pc bios.Machine, now board.MouseReport) {
	d.erase(pc)
	*d = Driver{pointer: now.At, buttons: now.Buttons, settings: settings{
		Shape: arrow, HotSpot: point{-1, -1}, TextMasks: [2]uint16{0x77FF, 0x7700}, Sensitivity: [3]uint16{50, 50, 50},
	}}
	d.ModeSet(pc)
}

// ModeSet follows a change of video mode, which has wiped the cursor out.
func (d *Driver) ModeSet(pc bios.Machine) {
	d.screen, d.cursor = readScreen(pc), cursor{}
	size := d.screen.size
	d.Hidden, d.Page, d.Avoid = 1, 0, area{}
	d.At, d.Min, d.Max = point{size.X / 2, size.Y / 2}, point{}, point{size.X - 1, size.Y - 1}
}

// position is the place that programs are told: the corner of a pixel or a cell.
func (d *Driver) position() point {
	return point{d.At.X &^ (d.screen.grain.X - 1), d.At.Y &^ (d.screen.grain.Y - 1)}
}

func (d *Driver) moveTo(x, y int) {
	d.At = point{int16(min(max(x, int(d.Min.X)), int(d.Max.X))), int16(min(max(y, int(d.Min.Y)), int(d.Max.Y)))}
}

// spread lays the pad over the screen, or over the program's range if that is larger.
func (d *Driver) spread(p image.Point) image.Point {
	along := func(p, pad int, size, least, most int16) int {
		from, to := min(0, int(least)), max(int(size), int(most)+1)
		return from + p*(to-from)/pad
	}
	return image.Pt(along(p.X, board.Pad.Dx(), d.screen.size.X, d.Min.X, d.Max.X), along(p.Y, board.Pad.Dy(), d.screen.size.Y, d.Min.Y, d.Max.Y))
}

// eventMoved is the first bit of an event. Each button's press and release follow.
const eventMoved = 1

// Interrupt takes a report. If the program's handler is to hear of it, it loads the registers for that, and says where it is.
func (d *Driver) Interrupt(pc bios.Machine, report board.MouseReport, r *bios.Registers) (handler board.Address, call bool) {
	var events uint16
	if report.Moved {
		events = eventMoved
		// At the usual 8 and 16 mickeys to 8 pixels, the screen is 640 by 400.
		const padPerMickey = 4
		d.mickeys = d.mickeys.Add(report.At.Div(padPerMickey).Sub(d.pointer.Div(padPerMickey)))
		to := d.spread(report.At)
		if d.centring { // it wants to know how far the mouse has gone, and not where
			to = to.Sub(d.spread(d.pointer)).Add(image.Pt(int(d.At.X), int(d.At.Y)))
		}
		d.pointer, d.centring = report.At, false
		d.moveTo(to.X, to.Y)
	}
	for button := range d.clicks {
		if was := d.buttons >> button & 1; was != report.Buttons>>button&1 {
			c := &d.clicks[button][was]
			c.count, c.at = c.count+1, d.position()
			events |= eventMoved << (1 + 2*button + int(was))
		}
	}
	d.buttons = report.Buttons
	d.redraw(pc)
	if events&d.Events == 0 {
		return handler, false
	}
	r.AX, r.BX, r.SI, r.DI = events, uint16(d.buttons), uint16(d.mickeys.X), uint16(d.mickeys.Y)
	r.CX, r.DX = d.position().words()
	return board.Address{Segment: d.Segment, Offset: d.Offset}, true
}

func (p point) words() (x, y uint16) { return uint16(p.X), uint16(p.Y) }

func pointOf(x, y uint16) point { return point{int16(x), int16(y)} }
