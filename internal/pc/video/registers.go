package video

// CRT controller registers, behind ports 3D4h and 3D5h.
const (
	crtcWidth       = 0x01
	crtcCGARows     = 0x06 // on a CGA; a VGA has its vertical total here
	crtcOverflow    = 0x07
	crtcRowHeight   = 0x09
	crtcCursorStart = 0x0A
	crtcCursorEnd   = 0x0B
	crtcStart       = 0x0C // high byte, then low
	crtcCursor      = 0x0E // high byte, then low
	crtcProtect     = 0x11
	crtcHeight      = 0x12
	crtcPitch       = 0x13
	crtcSplit       = 0x18

	crtcLineMask   = 0x1F
	crtcCursorOff  = 0x20 // in crtcCursorStart
	crtcDoubleScan = 0x80 // in crtcRowHeight
	crtcProtected  = 0x80 // in crtcProtect: registers 0 to 7 ignore writes
)

// Attribute controller registers, behind ports 3C0h and 3C1h. The first 16 are the palette.
const (
	attrMode   = 0x10
	attrBorder = 0x11
	attrPlanes = 0x12
	attrPan    = 0x13
	attrPage   = 0x14

	attrLineGraphics = 0x04 // in attrMode, like the next three
	attrBlink        = 0x08
	attrSplitPan     = 0x20
	attrSmallPages   = 0x80
	attrIndexMask    = 0x1F
	attrShow         = 0x20 // in the index: clear, the screen shows only the border's colour
)

// Sequencer registers, behind ports 3C4h and 3C5h.
const (
	seqClocking = 1
	seqPlanes   = 2
	seqMemory   = 4

	seqScreenOff = 0x20 // in seqClocking
	seqChained   = 0x08 // in seqMemory
	fontPlane    = 0x04 // in seqPlanes
)

// Graphics controller registers, behind ports 3CEh and 3CFh.
const (
	gcMisc = 6

	gcGraphics = 0x01
	gcMapMask  = 0x0C
	gcMapB8000 = 0x0C
)

// registers holds all that a mode set loads, but for the DAC.
type registers struct {
	crtc [0x19]byte
	attr [0x15]byte
	seq  [5]byte
	gc   [9]byte
	misc byte

	crtcIndex, attrIndex, seqIndex, gcIndex byte
	attrWantsData                           bool // 3C0h takes an index and a value in turn

	// A new start address waits for the next retrace.
	oldStart  int
	startFrom step

	cgaControl, cgaColours byte // ports 3D8h and 3D9h
	cgaLines               bool // the program counts 200 lines, so each is scanned twice
}

// registersFor returns the standard values for a mode.
func registersFor(m Mode) registers {
	r := registers{
		crtc: [...]byte{
			0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80, 0xBF, 0x1F, 0x00, 0x41, 0x00, 0x00, 0, 0, 0, 0,
			0x9C, 0x8E, 0x8F, 0x28, 0x00, 0x96, 0xB9, 0xA3, 0xFF,
		},
		seq:        [...]byte{0x03, 0x01, 0x03, 0x00, 0x02},
		gc:         [...]byte{0, 0, 0, 0, 0, 0x10, 0x0E, 0x00, 0xFF},
		misc:       0x63,
		attrIndex:  attrShow,
		cgaControl: cgaVideoOn,
		cgaColours: cgaBright | cgaCyan,
	}
	r.attr[attrPlanes] = 0x0F
	switch m.layout() {
	case layoutText:
		r.loadText()
	case layoutCGA:
		r.loadCGA(m)
	case layoutBytes:
		r.loadBytes()
	}
	if m <= Mode01h || m == Mode04h || m == Mode05h { // the dot clock is halved
		copy(r.crtc[:], []byte{0x2D, 0x27, 0x28, 0x90, 0x2B, 0x80})
		r.crtc[crtcPitch] = 0x14
		r.seq[seqClocking] |= 0x08
	}
	return r
}

func (r *registers) loadText() {
	r.misc, r.seq[seqClocking] = 0x67, 0
	r.crtc[0x04], r.crtc[0x05], r.crtc[0x14] = 0x55, 0x81, 0x1F
	r.crtc[crtcRowHeight], r.crtc[crtcCursorStart], r.crtc[crtcCursorEnd] = 0x4F, 13, 14
	r.attr[attrMode], r.attr[attrPan] = attrBlink|attrLineGraphics, 8
	for i := range byte(16) {
		r.attr[i] = egaBits(i)
	}
}

func (r *registers) loadCGA(m Mode) {
	r.crtc[crtcRowHeight], r.crtc[0x17] = 0xC1, 0xA2
	r.gc[5], r.gc[gcMisc] = 0x30, gcMapB8000|0x03
	r.attr[attrMode], r.attr[attrPlanes] = 0x01, 0x03
	if m == Mode06h {
		r.crtc[0x17], r.seq[seqPlanes], r.seq[seqMemory] = 0xC2, 0x01, 0x06
		r.gc[5], r.gc[gcMisc] = 0, gcMapB8000|gcGraphics
		r.attr[attrPlanes] = 0x01
		r.cgaColours |= 0x0F
	}
	r.applyCGAColours(m)
}

func (r *registers) loadBytes() {
	r.crtc[0x14] = 0x40
	r.seq[seqPlanes], r.seq[seqMemory] = 0x0F, seqChained|0x06
	r.gc[5], r.gc[gcMisc], r.gc[7] = 0x40, 0x04|gcGraphics, 0x0F
	r.attr[attrMode] = 0x41
	for i := range byte(16) {
		r.attr[i] = i
	}
}

// crtcWord returns a value held in two registers, high byte first.
func (r *registers) crtcWord(index int) int { return int(r.crtc[index])<<8 | int(r.crtc[index+1]) }

// startOf returns the start address of the frame that begins at s.
func (r *registers) startOf(s step) int {
	if s < r.startFrom {
		return r.oldStart
	}
	return r.crtcWord(crtcStart)
}

// splitLine returns the last line before the address restarts from 0.
func (r *registers) splitLine() int {
	return int(r.crtc[crtcSplit]) | int(r.crtc[crtcOverflow]&0x10)<<4 | int(r.crtc[crtcRowHeight]&0x40)<<3
}
