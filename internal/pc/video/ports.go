package video

import (
	"fmt"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

const (
	portAttr       = 0x3C0
	portAttrRead   = 0x3C1
	portMisc       = 0x3C2
	portSeqIndex   = 0x3C4
	portSeq        = 0x3C5
	portDACMask    = 0x3C6
	portDACRead    = 0x3C7
	portDACWrite   = 0x3C8
	portDAC        = 0x3C9
	portMiscRead   = 0x3CC
	portGCIndex    = 0x3CE
	portGC         = 0x3CF
	portCRTCIndex  = 0x3D4
	portCRTC       = 0x3D5
	portCGAControl = 0x3D8
	portCGAColours = 0x3D9
	portStatus     = 0x3DA
)

// colourPort returns a port's number in the colour modes. The monochrome ones
// have ports 3Dxh at 3Bxh.
func (c *Card) colourPort(port uint16) uint16 {
	const colour, mono = 0x3D0, 0x3B0
	if group := port &^ 0x0F; c.misc&miscColour == 0 && (group == colour || group == mono) {
		return port ^ colour ^ mono
	}
	return port
}

// StatusPort returns the port that tells where the beam is.
func (c *Card) StatusPort() uint16 {
	if c.kind == CGA {
		return portStatus
	}
	return c.colourPort(portStatus)
}

func (c *Card) inVGA(now time.Duration, port uint16) (v byte, ok bool) {
	const colourMonitor, interrupted = 0x10, 0x80
	switch c.colourPort(port) {
	case portStatus:
		c.attrWantsData = false
		v = c.beam.status(c.beam.spotAt(now))
	case portAttr:
		v = c.attrIndex
	case portAttrRead:
		v = c.load("attribute", c.attr[:], c.attrIndex&attrIndexMask)
	case portMisc:
		if v = colourMonitor; now >= c.InterruptTime() {
			v |= interrupted
		}
	case portMiscRead:
		v = c.misc
	case portSeqIndex:
		v = c.seqIndex
	case portSeq:
		v = c.load("sequencer", c.seq[:], c.seqIndex)
	case portGCIndex:
		v = c.gcIndex
	case portGC:
		v = c.load("graphics", c.gc[:], c.gcIndex)
	case portCRTCIndex:
		v = c.crtcIndex
	case portCRTC:
		v = c.load("CRTC", c.crtc[:], c.crtcIndex)
	case portDACMask:
		v = c.dac.mask
	case portDACRead:
		if c.dac.reading {
			v = 3
		}
	case portDACWrite:
		v = c.dac.writeIndex
	case portDAC:
		v = c.dac.read()
	default:
		return 0xFF, false
	}
	return v, true
}

// InterruptTime returns from when bit 7 of port 3C2h shows a retrace interrupt,
// or clock.Never. As on most cards, it is wired to no IRQ.
func (c *Card) InterruptTime() time.Duration {
	if c.crtc[crtcRetraceEnd]&crtcArmed == 0 {
		return clock.Never
	}
	return c.beam.timeOf(spot{frame: c.interruptIn, line: c.beam.shownLines})
}

func (c *Card) outVGA(now time.Duration, port uint16, v byte) (ok bool) {
	switch port = c.colourPort(port); port {
	case portSeqIndex:
		c.seqIndex = v
	case portGCIndex:
		c.gcIndex = v
	case portCRTCIndex:
		c.crtcIndex = v
	case portDACRead:
		c.dac.readIndex, c.dac.writeIndex, c.dac.part, c.dac.reading = v, v+1, 0, true
	case portDACWrite:
		c.dac.writeIndex, c.dac.part, c.dac.reading = v, 0, false
	case portDAC:
		c.WriteDAC(now, v)
	case portSeq:
		c.writeSequencer(now, v)
	case portGC:
		c.writeGraphics(now, v)
	case portCRTC:
		c.change(now)
		c.writeCRTC(now, v)
		c.decode(now)
	case portMisc, portAttr, portDACMask, portCGAControl, portCGAColours:
		c.change(now)
		c.writeShown(port, v)
		c.inksValid = false
		c.decode(now)
	default:
		return false
	}
	return true
}

// WriteDAC is Out for a VGA's port 3C9h, which a palette takes 768 writes to.
func (c *Card) WriteDAC(now time.Duration, v byte) {
	c.change(now)
	c.dac.write(v)
	c.inksValid = false
}

// writeShown writes one of the lone ports that bear on the picture.
func (c *Card) writeShown(port uint16, v byte) {
	switch port {
	case portMisc:
		c.misc = v
		c.disobey(v&miscOtherClock != 0, "VGA port 3C2h (a third dot clock)")
		c.mapMemory()
	case portDACMask:
		c.dac.mask = v
	case portAttr:
		if c.attrWantsData {
			c.save("attribute", c.attr[:], c.attrIndex&attrIndexMask, v)
		} else {
			c.attrIndex = v & (attrShow | attrIndexMask)
		}
		c.attrWantsData = !c.attrWantsData
	case portCGAControl:
		c.setCGAControl(v)
	case portCGAColours:
		c.cgaColours = v
		c.applyCGAColours(c.mode)
	}
}

// writeSequencer and writeGraphics leave the painter alone when they can, for
// planar code writes to them as often as to memory.
func (c *Card) writeSequencer(now time.Duration, v byte) {
	shows := c.seqIndex == seqClocking || c.seqIndex == seqFonts
	if shows {
		c.change(now)
	}
	c.save("sequencer", c.seq[:], c.seqIndex, v)
	c.settle(now, shows)
	c.disobey(c.seq[seqClocking]&seqSlowLoad != 0, "VGA sequencer register 01h (chained shift registers)")
}

func (c *Card) writeGraphics(now time.Duration, v byte) {
	shows := c.gcIndex == gcMisc || c.gcIndex == gcMode && (v^c.gc[gcMode])&(gcShiftPairs|gcShiftBytes) != 0
	if shows {
		c.change(now)
	}
	c.save("graphics", c.gc[:], c.gcIndex, v)
	c.settle(now, shows)
}

func (c *Card) settle(now time.Duration, shows bool) {
	c.mapMemory()
	if shows {
		c.inksValid = false
		c.decode(now)
	}
}

func (c *Card) writeCRTC(now time.Duration, v byte) {
	const splitBit = 0x10 // the one bit of the first eight registers that is never protected
	i := c.crtcIndex
	switch {
	case i <= crtcOverflow && c.crtc[crtcRetraceEnd]&crtcProtected != 0:
		if c.writeLocked(i, v); i != crtcOverflow || c.cgaLines {
			return
		}
		v = c.crtc[i]&^splitBit | v&splitBit
	case i&^1 == crtcStart:
		c.holdStart(c.beam.spotAt(now), c.beam.retraceStart)
	case i == crtcRetraceEnd:
		if c.crtc[i]&crtcArmed == 0 {
			c.interruptIn = c.beam.spotAt(now).next(c.beam.shownLines).frame
		}
		c.disobey(v&(crtcArmed|crtcNoIRQ) == crtcArmed, "VGA CRTC register 11h (the retrace is wired to no IRQ)")
	case i == crtcUnderline:
		c.disobey(v&crtcCountBy4 != 0, "VGA CRTC register 14h (count by 4)")
	case i == crtcMode:
		c.disobey(v&(crtcCountBy2|crtcHalfRate) != 0, "VGA CRTC register 17h (count by 2)")
	}
	c.save("CRTC", c.crtc[:], i, v)
}

// holdStart comes before a write to the start address, which the controller
// takes in only at one line of each frame, for the next.
func (r *registers) holdStart(s spot, line int) {
	r.oldStart, r.startFrom = r.startOf(s.next(line).frame), s.next(line).frame+1
}

func (c *Card) disobey(on bool, what string) {
	if on {
		c.ignore(what)
	}
}

// load gives 0 for a register that a plain VGA lacks. Programs take anything else for a Super VGA's.
func (c *Card) load(unit string, file []byte, index byte) byte {
	if int(index) >= len(file) {
		c.ignoreRegister(unit, index)
		return 0
	}
	return file[index]
}

func (c *Card) save(unit string, file []byte, index, v byte) {
	if int(index) >= len(file) {
		c.ignoreRegister(unit, index)
		return
	}
	file[index] = v
}

func (c *Card) ignoreRegister(unit string, index byte) {
	c.ignore(fmt.Sprintf("VGA %s register %02Xh", unit, index))
}
