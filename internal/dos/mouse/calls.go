package mouse

import (
	"encoding/binary"
	"image"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
)

// IsReset reports whether a function starts the driver afresh. The caller then calls Reset before Call.
func IsReset(function uint16) bool { return function == 0x00 || function == 0x21 }

// Call is INT 33h. Like a real driver, it leaves the registers alone for a function that it lacks.
func (d *Driver) Call(pc bios.Machine, r *bios.Registers) {
	const installed, buttons, version, serial = 0xFFFF, 2, 0x0626, 2
	switch r.AX {
	case 0x00, 0x21:
		r.AX, r.BX = installed, buttons
	case 0x01:
		d.Hidden, d.Avoid = max(d.Hidden, 1)-1, area{}
	case 0x02:
		d.Hidden = min(d.Hidden, 0x7FFF) + 1
	case 0x03:
		r.BX = uint16(d.buttons)
		r.CX, r.DX = d.position().words()
	case 0x04:
		to := pointOf(r.CX, r.DX)
		d.placed, d.centring = to, to == d.placed
		d.moveTo(int(to.X), int(to.Y))
	case 0x05, 0x06:
		var c click
		if int(r.BX) < len(d.clicks) {
			c = d.clicks[r.BX][r.AX-5]
			d.clicks[r.BX][r.AX-5].count = 0
		}
		r.AX, r.BX = uint16(d.buttons), c.count
		r.CX, r.DX = c.at.words()
	case 0x07:
		d.Min.X, d.Max.X = ordered(r.CX, r.DX)
		d.moveTo(int(d.At.X), int(d.At.Y))
	case 0x08:
		d.Min.Y, d.Max.Y = ordered(r.CX, r.DX)
		d.moveTo(int(d.At.X), int(d.At.Y))
	case 0x09:
		d.HotSpot = pointOf(r.BX, r.CX)
		load(pc, r, &d.Shape)
	case 0x0A:
		d.HardwareCursor, d.TextMasks = r.BX != 0, [2]uint16{r.CX, r.DX}
	case 0x0B:
		r.CX, r.DX, d.mickeys = uint16(d.mickeys.X), uint16(d.mickeys.Y), image.Point{}
	case 0x0C:
		d.Events, d.Segment, d.Offset = r.CX, r.ES, r.DX
	case 0x0F, 0x13, 0x1C: // speeds, and the rate of reports
	case 0x10:
		d.Avoid.Min.X, d.Avoid.Max.X = ordered(r.CX, r.SI)
		d.Avoid.Min.Y, d.Avoid.Max.Y = ordered(r.DX, r.DI)
		d.Avoid.Set = true
	case 0x14:
		d.Events, d.Segment, d.Offset, r.CX, r.ES, r.DX = r.CX, r.ES, r.DX, d.Events, d.Segment, d.Offset
	case 0x15:
		r.BX = uint16(binary.Size(d.settings))
	case 0x16:
		data, _ := binary.Append(nil, binary.LittleEndian, d.settings) // its size is fixed
		for i, v := range data {
			pc.Write(buffer(r, i), v)
		}
	case 0x17:
		load(pc, r, &d.settings)
	case 0x1A:
		d.Sensitivity = [3]uint16{min(r.BX, 100), min(r.CX, 100), min(r.DX, 100)}
	case 0x1B:
		r.BX, r.CX, r.DX = d.Sensitivity[0], d.Sensitivity[1], d.Sensitivity[2]
	case 0x1D:
		d.Page = r.BX
	case 0x1E:
		r.BX = d.Page
	case 0x23:
		r.BX = 0 // English
	case 0x24:
		r.BX, r.CX = version, serial<<8|uint16(board.IRQMouse)
	case 0x26:
		r.BX, r.CX, r.DX = 0, uint16(d.screen.size.X-1), uint16(d.screen.size.Y-1)
	case 0x18, 0x1F: // other handlers, and switching the driver off, have a way to fail
		pc.Ignore(0x33, byte(r.AX))
		r.AX = 0xFFFF
	default:
		pc.Ignore(0x33, byte(r.AX))
	}
	d.redraw(pc)
}

func ordered(a, b uint16) (least, most int16) {
	return min(int16(a), int16(b)), max(int16(a), int16(b))
}

// buffer returns the address of a byte of what is at ES:DX.
func buffer(r *bios.Registers, i int) uint32 {
	return board.Address{Segment: r.ES, Offset: r.DX + uint16(i)}.Linear()
}

func load[T settings | [2][16]uint16](pc bios.Machine, r *bios.Registers, into *T) {
	data := make([]byte, binary.Size(into))
	for i := range data {
		data[i] = pc.Read(buffer(r, i))
	}
	_, _ = binary.Decode(data, binary.LittleEndian, into) // it has the right size
}
