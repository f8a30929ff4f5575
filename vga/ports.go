package vga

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

// In reads a port. For one that is not the adapter's it returns FFh and false.
func (a *Adapter) In(now time.Duration, port uint16) (v byte, ok bool) {
	switch port {
	case portStatus:
		a.attrWantsData = false
		v = stepAt(now).status()
	case portAttr:
		v = a.attrIndex
	case portAttrRead:
		v = load(a.attr[:], a.attrIndex&attrIndexMask)
	case portMisc:
		v = 0x10 // a colour monitor is attached
	case portMiscRead:
		v = a.misc
	case portSeqIndex:
		v = a.seqIndex
	case portSeq:
		v = load(a.seq[:], a.seqIndex)
	case portGCIndex:
		v = a.gcIndex
	case portGC:
		v = load(a.gc[:], a.gcIndex)
	case portCRTCIndex:
		v = a.crtcIndex
	case portCRTC:
		v = load(a.crtc[:], a.crtcIndex)
	case portDACMask:
		v = a.dac.mask
	case portDACRead:
		if a.dac.reading {
			v = 3
		}
	case portDACWrite:
		v = a.dac.writeIndex
	case portDAC:
		v = a.dac.read()
	default:
		return 0xFF, false
	}
	return v, true
}

// Out writes a port, and reports whether it is the adapter's.
func (a *Adapter) Out(now time.Duration, port uint16, v byte) (ok bool) {
	switch port {
	case portMisc:
		a.misc = v
	case portSeqIndex:
		a.seqIndex = v
	case portGCIndex:
		a.gcIndex = v
	case portCRTCIndex:
		a.crtcIndex = v
	case portDACRead:
		a.dac.readIndex, a.dac.writeIndex, a.dac.part, a.dac.reading = v, v+1, 0, true
	case portDACWrite:
		a.dac.writeIndex, a.dac.part, a.dac.reading = v, 0, false
	case portCRTC:
		a.change(now)
		a.writeCRTC(now, v)
	case portAttr, portSeq, portGC, portDACMask, portDAC, portCGAControl, portCGAColours:
		a.change(now)
		a.inksValid = false
		a.writeShown(port, v)
	default:
		return false
	}
	return true
}

// writeShown writes one of the ports that can change the colours on the screen.
func (a *Adapter) writeShown(port uint16, v byte) {
	switch port {
	case portDAC:
		a.dac.write(v)
	case portDACMask:
		a.dac.mask = v
	case portAttr:
		if a.attrWantsData {
			store(a.attr[:], a.attrIndex&attrIndexMask, v)
		} else {
			a.attrIndex = v & (attrShow | attrIndexMask)
		}
		a.attrWantsData = !a.attrWantsData
	case portSeq:
		store(a.seq[:], a.seqIndex, v)
		a.lack(a.mode == Mode13h && a.seq[seqMemory]&seqChained == 0, "unchained 256-colour mode (mode X)")
		a.mapMemory()
	case portGC:
		store(a.gc[:], a.gcIndex, v)
		a.mapMemory()
	case portCGAControl:
		a.setCGAControl(v)
	case portCGAColours:
		a.cgaColours = v
		a.applyCGAColours(a.mode)
	}
}

func (a *Adapter) writeCRTC(now time.Duration, v byte) {
	const splitBit = 0x10 // the one bit of the first eight registers that is never protected
	i := a.crtcIndex
	switch {
	case i <= crtcOverflow && a.crtc[crtcProtect]&crtcProtected != 0:
		// Only a program that takes us for a CGA sets its number of rows. We
		// follow it, so that the 160x100 mode made of flat text cells works.
		a.cgaLines = a.cgaLines || i == crtcCGARows && v <= 100
		if i != crtcOverflow || a.cgaLines {
			return
		}
		v = a.crtc[i]&^splitBit | v&splitBit
	case i == crtcStart || i == crtcStart+1:
		s := stepAt(now)
		a.oldStart, a.startFrom = a.startOf(s), s.next(retraceStart)
	case i == crtcWidth || i == crtcHeight:
		a.lack(v != a.crtc[i], "a screen size set through the CRT controller")
	}
	store(a.crtc[:], i, v)
}

// lack notes a feature that we cannot show, if it is on and is the first.
func (a *Adapter) lack(on bool, feature string) {
	if on && a.unsupported == "" {
		a.unsupported = feature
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
