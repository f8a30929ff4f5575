package video

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// cgaClock is the PC's own 14.31818 MHz crystal, from which the timer and an
// XT's CPU also run. So a CGA's tick is a dot, and a frame is exactly 19,912 timer clocks.
var cgaClock = clock.Rate{Pulses: 12 * clock.PIT.Pulses, Per: clock.PIT.Per}

// CGAWait returns how long a CGA holds up an access to its memory that begins at
// a given time. The CPU has one turn in every 16 dots, and must ask 8 dots ahead.
// On an XT, which goes on at its next clock, that makes 3 to 8 wait states.
func CGAWait(now time.Duration) clock.Picos {
	const dot = 69_841 // picoseconds, rounded down so that whole clocks do not round up
	// A clock's edge may be told to us up to a nanosecond early.
	begun := cgaClock.Count(now + time.Nanosecond)
	return dot * clock.Picos(((begun+8)|15)+1-begun)
}

// The 6845's first registers. They count characters across and rows down.
const (
	mc6845Chars      = 0 // less 1
	mc6845ShownChars = 1
	mc6845Rows       = 4 // less 1
	mc6845ExtraLines = 5
	mc6845ShownRows  = 6
	mc6845RetraceRow = 7
	mc6845Interlace  = 8
)

// mc6845Bits is which bits each register that can be written has.
var mc6845Bits = [16]byte{0xFF, 0xFF, 0xFF, 0x0F, 0x7F, 0x1F, 0x7F, 0x7F, 0x03, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF}

// The bits of the mode register, port 3D8h.
const (
	cgaWide     = 0x01
	cgaGraphics = 0x02
	cgaNoBurst  = 0x04
	cgaVideoOn  = 0x08
	cgaFine     = 0x10
	cgaBlink    = 0x20
)

// The bits of the colour register, port 3D9h, above the background colour.
const (
	cgaBright = 0x10
	cgaCyan   = 0x20
)

// cgaRegistersFor returns what IBM's BIOS loads into a CGA for a mode.
func cgaRegistersFor(m Mode) registers {
	r := registers{
		crtc:       [0x19]byte{0x38, 40, 0x2D, 0x0A, 0x1F, 6, 25, 0x1C, 2, 7, 6, 7},
		cgaControl: [...]byte{0x2C, 0x28, 0x2D, 0x29, 0x2A, 0x2E, 0x1E}[m],
		cgaColours: cgaBright | cgaCyan,
		misc:       miscMemory,
	}
	r.gc[gcMisc] = gcMapB8000
	switch {
	case m.cgaGraphics():
		copy(r.crtc[mc6845Rows:], []byte{0x7F, 6, 100, 0x70, 2, 1})
	case m >= Mode02h:
		copy(r.crtc[:], []byte{0x71, 80, 0x5A})
	}
	if m == Mode06h {
		r.cgaColours |= 0x0F
	}
	return r
}

// cgaPort folds the 6845's four pairs of addresses into one.
func cgaPort(port uint16) uint16 {
	if port&^7 == portCRTCIndex&^7 {
		return portCRTCIndex | port&1
	}
	return port
}

func (c *Card) inCGA(now time.Duration, port uint16) (v byte, ok bool) {
	const noLightPen = 0xF4 // its switch is open, and nothing drives the top four bits
	switch cgaPort(port) {
	case portStatus:
		return noLightPen | c.beam.status(c.beam.spotAt(now)), true
	case portCRTC:
		if c.crtcIndex&^1 == crtcCursor { // the others cannot be read
			v = c.crtc[c.crtcIndex]
		}
		return v, true
	case portCRTCIndex, portCGAControl, portCGAColours:
		return 0xFF, true
	}
	return 0xFF, false
}

func (c *Card) outCGA(now time.Duration, port uint16, v byte) (ok bool) {
	switch cgaPort(port) {
	case portCRTCIndex:
		c.crtcIndex = v & 0x1F
		return true
	case portCRTC:
		c.change(now)
		c.write6845(now, v)
	case portCGAControl:
		c.change(now)
		c.cgaControl, c.mode, c.inksValid = v, cgaMode(v), false
	case portCGAColours:
		c.change(now)
		c.cgaColours, c.inksValid = v, false
	default:
		return false
	}
	c.decode(now)
	return true
}

func (c *Card) write6845(now time.Duration, v byte) {
	switch i := c.crtcIndex; {
	case int(i) >= len(mc6845Bits):
		return
	case i&^1 == crtcStart:
		c.holdStart(c.beam.spotAt(now), c.beam.lines)
	case i == mc6845Interlace && v&1 != 0:
		c.ignore("6845 register 08h (interlace)")
	}
	c.crtc[c.crtcIndex] = v & mc6845Bits[c.crtcIndex]
}

func cgaMode(control byte) Mode {
	switch {
	case control&(cgaGraphics|cgaFine) == cgaGraphics|cgaFine:
		return Mode06h
	case control&cgaGraphics != 0:
		return Mode04h
	case control&cgaWide != 0:
		return Mode03h
	}
	return Mode01h
}

func (r *registers) cgaRaster() raster {
	char, height := tick(16), int(r.crtc[crtcRowHeight])+1
	if r.cgaControl&cgaWide != 0 {
		char = 8
	}
	return raster{
		char: char, stepChars: int(16 / char),
		chars: int(r.crtc[mc6845Chars]) + 1, shownChars: int(r.crtc[mc6845ShownChars]),
		lines:        (int(r.crtc[mc6845Rows])+1)*height + int(r.crtc[mc6845ExtraLines]),
		shownLines:   int(r.crtc[mc6845ShownRows]) * height,
		retraceStart: int(r.crtc[mc6845RetraceRow]) * height, retraceLines: 16,
	}
}

func (r *registers) cgaFormat() format {
	f := format{
		layout: layoutPairs, width: 8,
		pitch: uint16(r.crtc[mc6845ShownChars]), rowHeight: int(r.crtc[crtcRowHeight]) + 1,
		shift: 1, wrap: cgaSize - 1, banks: cgaSize / 2,
		split: noLine, underline: noLine, blankChar: 256,
	}
	switch cgaMode(r.cgaControl) {
	case Mode04h:
	case Mode06h:
		f.layout, f.width = layoutBits, 16
	default:
		f.layout, f.banks, f.blink = layoutText, 0, r.cgaControl&cgaBlink != 0
		f.cursor, f.cursorLines = r.crtcWord(crtcCursor), r.cgaCursorLines()
	}
	return f
}

// cgaCursorLines differs from a VGA's: a cursor that starts below its end is split in two.
func (r *registers) cgaCursorLines() uint32 {
	const blinking = 0x60
	first, last := r.crtc[crtcCursorStart]&crtcLineMask, r.crtc[crtcCursorEnd]
	switch {
	case r.crtc[crtcCursorStart]&blinking == crtcCursorOff || first > r.crtc[crtcRowHeight]:
		return 0
	case last > r.crtc[crtcRowHeight]: // the line that would switch it off never comes
		return linesFrom(0, crtcLineMask)
	case first > last:
		return linesFrom(0, last) | linesFrom(first, crtcLineMask)
	}
	return linesFrom(first, last)
}

// cgaPalette returns the colours, as IRGB, of the pixel values of a CGA graphics mode.
func (r *registers) cgaPalette(m Mode) [4]byte {
	chosen, bright := r.cgaColours&0x0F, r.cgaColours&cgaBright>>1
	switch {
	case m == Mode06h:
		return [4]byte{0, chosen}
	case r.cgaControl&cgaNoBurst != 0:
		return [4]byte{chosen, bright | 3, bright | 4, bright | 7} // cyan, red, white
	case r.cgaColours&cgaCyan != 0:
		return [4]byte{chosen, bright | 3, bright | 5, bright | 7} // cyan, magenta, white
	}
	return [4]byte{chosen, bright | 2, bright | 4, bright | 6} // green, red, brown
}
