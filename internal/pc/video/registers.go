package video

// CRT controller registers, behind ports 3D4h and 3D5h. From 09h to 0Fh a CGA's are the same.
const (
	crtcChars        = 0x00 // in a whole line, less 5
	crtcShownChars   = 0x01 // less 1
	crtcBlankChar    = 0x02
	crtcLines        = 0x06 // in a whole frame, less 2
	crtcOverflow     = 0x07 // bits 8 and 9 of the line numbers
	crtcPreset       = 0x08 // the first row's first line, and panning by characters
	crtcRowHeight    = 0x09
	crtcCursorStart  = 0x0A
	crtcCursorEnd    = 0x0B
	crtcStart        = 0x0C // high byte, then low
	crtcCursor       = 0x0E // high byte, then low
	crtcRetraceStart = 0x10
	crtcRetraceEnd   = 0x11
	crtcShownLines   = 0x12 // less 1
	crtcPitch        = 0x13
	crtcUnderline    = 0x14
	crtcBlankStart   = 0x15
	crtcBlankEnd     = 0x16
	crtcMode         = 0x17
	crtcSplit        = 0x18

	crtcLineMask    = 0x1F
	crtcDoubleScan  = 0x80 // in crtcRowHeight
	crtcCursorOff   = 0x20 // in crtcCursorStart
	crtcArmed       = 0x10 // in crtcRetraceEnd, like the next two: the retrace interrupt may be set
	crtcNoIRQ       = 0x20
	crtcProtected   = 0x80 // registers 0 to 7 ignore writes
	crtcCountBy4    = 0x20 // in crtcUnderline, like the next
	crtcDoubleWords = 0x40
	crtcNoBanks     = 0x03 // in crtcMode, like the next three: clear, a row's lines lie 8 or 16 KiB apart
	crtcHalfRate    = 0x04
	crtcCountBy2    = 0x08
	crtcBytes       = 0x40
)

// Attribute controller registers, behind ports 3C0h and 3C1h. The first 16 are the palette.
const (
	attrMode   = 0x10
	attrBorder = 0x11
	attrPlanes = 0x12
	attrPan    = 0x13
	attrPage   = 0x14

	attrGraphics     = 0x01 // in attrMode, like the next six
	attrMono         = 0x02
	attrLineGraphics = 0x04
	attrBlink        = 0x08
	attrSplitPan     = 0x20
	attrBytes        = 0x40
	attrSmallPages   = 0x80
	attrIndexMask    = 0x1F
	attrShow         = 0x20 // in the index: clear, the screen shows only the border's colour
)

// Sequencer registers, behind ports 3C4h and 3C5h.
const (
	seqClocking = 1
	seqPlanes   = 2
	seqFonts    = 3
	seqMemory   = 4

	seqEightDots  = 0x01 // in seqClocking, like the next three
	seqSlowLoad   = 0x14
	seqHalfClock  = 0x08
	seqScreenOff  = 0x20
	seqSequential = 0x04 // in seqMemory, like the next: clear, even addresses go to even planes
	seqChained    = 0x08
)

// Graphics controller registers, behind ports 3CEh and 3CFh.
const (
	gcSetReset       = 0
	gcEnableSetReset = 1
	gcColour         = 2
	gcFunction       = 3
	gcReadPlane      = 4
	gcMode           = 5
	gcMisc           = 6
	gcCare           = 7
	gcBitMask        = 8

	gcOperation    = 0x18 // in gcFunction, above the rotation
	gcWriteMode    = 0x03 // in gcMode, like the next four
	gcCompare      = 0x08
	gcOddEven      = 0x10
	gcShiftPairs   = 0x20
	gcShiftBytes   = 0x40
	gcGraphics     = 0x01 // in gcMisc, like the rest
	gcChainOddEven = 0x02
	gcMapMask      = 0x0C
	gcMapA0000     = 0x04
	gcMapB0000     = 0x08
	gcMapB8000     = 0x0C
)

// The bits of the miscellaneous output register, port 3C2h.
const (
	miscColour     = 0x01 // clear, ports 3Dxh move to 3Bxh
	miscMemory     = 0x02
	miscFastClock  = 0x04
	miscOtherClock = 0x08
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

	oldStart    uint16 // the start address of frames before startFrom
	startFrom   frame
	interruptIn frame // the end of its picture sets the retrace interrupt, if that is armed

	cgaControl, cgaColours byte // ports 3D8h and 3D9h
	cgaLines               bool // a program takes the VGA for a CGA, and counts 200 lines
}

// crtcWord returns a value held in two registers, high byte first.
func (r *registers) crtcWord(index int) uint16 {
	return uint16(r.crtc[index])<<8 | uint16(r.crtc[index+1])
}

// startOf returns the start address of a frame.
func (r *registers) startOf(f frame) uint16 {
	if f < r.startFrom {
		return r.oldStart
	}
	return r.crtcWord(crtcStart)
}
