package video

import "time"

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

// In reads a port. For one that is not the card's it returns FFh and false.
func (c *Card) In(now time.Duration, port uint16) (v byte, ok bool) {
	switch port {
	case portStatus:
		c.attrWantsData = false
		v = stepAt(now).status()
	case portAttr:
		v = c.attrIndex
	case portAttrRead:
		v = load(c.attr[:], c.attrIndex&attrIndexMask)
	case portMisc:
		v = 0x10 // a colour monitor is attached
	case portMiscRead:
		v = c.misc
	case portSeqIndex:
		v = c.seqIndex
	case portSeq:
		v = load(c.seq[:], c.seqIndex)
	case portGCIndex:
		v = c.gcIndex
	case portGC:
		v = load(c.gc[:], c.gcIndex)
	case portCRTCIndex:
		v = c.crtcIndex
	case portCRTC:
		v = load(c.crtc[:], c.crtcIndex)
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

// Out writes a port, and reports whether it is the card's.
func (c *Card) Out(now time.Duration, port uint16, v byte) (ok bool) {
	switch port {
	case portMisc:
		c.misc = v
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
	case portCRTC:
		c.change(now)
		c.writeCRTC(now, v)
	case portAttr, portSeq, portGC, portDACMask, portDAC, portCGAControl, portCGAColours:
		c.change(now)
		c.inksValid = false
		c.writeShown(port, v)
	default:
		return false
	}
	return true
}

// writeShown writes one of the ports that can change the colours on the screen.
func (c *Card) writeShown(port uint16, v byte) {
	switch port {
	case portDAC:
		c.dac.write(v)
	case portDACMask:
		c.dac.mask = v
	case portAttr:
		if c.attrWantsData {
			store(c.attr[:], c.attrIndex&attrIndexMask, v)
		} else {
			c.attrIndex = v & (attrShow | attrIndexMask)
		}
		c.attrWantsData = !c.attrWantsData
	case portSeq:
		store(c.seq[:], c.seqIndex, v)
		c.lack(c.mode == Mode13h && c.seq[seqMemory]&seqChained == 0, "unchained 256-colour mode (mode X)")
		c.mapMemory()
	case portGC:
		store(c.gc[:], c.gcIndex, v)
		c.mapMemory()
	case portCGAControl:
		c.setCGAControl(v)
	case portCGAColours:
		c.cgaColours = v
		c.applyCGAColours(c.mode)
	}
}

func (c *Card) writeCRTC(now time.Duration, v byte) {
	const splitBit = 0x10 // the one bit of the first eight registers that is never protected
	i := c.crtcIndex
	switch {
	case i <= crtcOverflow && c.crtc[crtcProtect]&crtcProtected != 0:
		// Only a program that takes us for a CGA sets its number of rows. We
		// follow it, so that the 160x100 mode made of flat text cells works.
		c.cgaLines = c.cgaLines || i == crtcCGARows && v <= 100
		if i != crtcOverflow || c.cgaLines {
			return
		}
		v = c.crtc[i]&^splitBit | v&splitBit
	case i == crtcStart || i == crtcStart+1:
		s := stepAt(now)
		c.oldStart, c.startFrom = c.startOf(s), s.next(retraceStart)
	case i == crtcWidth || i == crtcHeight:
		c.lack(v != c.crtc[i], "a screen size set through the CRT controller")
	}
	store(c.crtc[:], i, v)
}

// lack notes a feature that we cannot show, if it is on and is the first.
func (c *Card) lack(on bool, feature string) {
	if on && c.unsupported == "" {
		c.unsupported = feature
	}
}

func load(file []byte, index byte) byte {
	if int(index) < len(file) {
		return file[index]
	}
	return 0xFF
}

func store(file []byte, index, v byte) {
	if int(index) < len(file) {
		file[index] = v
	}
}
