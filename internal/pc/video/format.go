package video

// A layout is a way of reading a cell of memory as pixels.
type layout int

const (
	layoutText   layout = iota // a character and its attribute
	layoutPairs                // eight pixels of two bits
	layoutBits                 // sixteen of one bit, on a CGA
	layoutPlanar               // eight, with a bit in each plane
	layoutBytes                // four of a byte each
)

// mostPixels is the longest line, and a character more for panning.
const mostPixels = 257 * 16

// A format is how the beam reads memory.
type format struct {
	layout layout
	width  int // pixels in a character

	pitch      uint16 // what the address counter gains from row to row
	rowHeight  int
	doubleScan bool   // each line is scanned twice
	shift      uint   // an offset in memory is the counter shifted this far,
	wrap       uint16 // with only these bits kept,
	banks      uint16 // and with these taken from the line's number in its row

	firstLine int    // of the top row
	skip      uint16 // characters panned
	pan       int    // pixels panned
	split     int    // after this line the counter starts again from 0
	splitPans bool

	blankChar              int // the beam is off from here to the line's end
	blankStart, blankLines int
	blink                  bool

	fonts        [2]int // by bit 3 of the attribute
	tallFont     bool   // a glyph has a row for each scan of a line
	lineGraphics bool
	underline    int
	cursor       uint16
	cursorLines  uint32 // a bit for each line of a row
}

const noLine = -1

// halved reports whether lines come in equal pairs, so that a picture needs only the first of each.
func (f *format) halved() bool {
	return !f.tallFont && (f.doubleScan || f.layout != layoutText && f.banks == 0 && f.rowHeight%2 == 0)
}

// A counter is the CRT controller's place in memory at the start of a line. It
// adds up as the beam goes down, so a new pitch bears only on the rows below.
type counter struct {
	line    int // of the frame
	address uint16
	rowLine int
	again   bool // this is a line's second scan
	split   bool
}

func (f *format) top(start uint16) counter {
	return counter{address: start + f.skip, rowLine: f.firstLine}
}

// advance moves a counter down to a line.
func (f *format) advance(k *counter, line int) {
	for ; k.line < line; k.line++ {
		switch {
		case k.line == f.split:
			*k = counter{line: k.line, split: true}
		case f.doubleScan && !k.again:
			k.again = true
		case k.rowLine == f.rowHeight-1:
			k.address, k.rowLine, k.again = k.address+f.pitch, 0, false
		default:
			k.rowLine, k.again = (k.rowLine+1)&crtcLineMask, false
		}
	}
}

// offset returns where in memory a line's character x lies.
func (f *format) offset(k *counter, x int) uint16 {
	return (k.address+uint16(x))<<f.shift&f.wrap&^f.banks | uint16(k.rowLine)<<13&f.banks
}

// linesFrom returns the bits from first to last, or none if first is the greater.
func linesFrom(first, last byte) uint32 { return uint32(uint64(2)<<last-1) &^ (1<<first - 1) }

// lineNumber returns a ten-bit value: a register, a bit of the overflow register, and one of another.
func (r *registers) lineNumber(low, bit8, high, bit9 int) int {
	return int(r.crtc[low]) | int(r.crtc[crtcOverflow]>>bit8&1)<<8 | int(r.crtc[high]>>bit9&1)<<9
}

// span returns how many lines pass from start until their low bits equal end's.
func span(start int, end, mask byte) int { return int((end-byte(start)-1)&mask) + 1 }

func (r *registers) dots() int { return 9 - int(r.seq[seqClocking]&seqEightDots) }

func (r *registers) vgaRaster() raster {
	dot, step := tick(9), 2
	if r.misc&miscFastClock != 0 {
		dot = 8
	}
	if r.seq[seqClocking]&seqHalfClock != 0 {
		dot, step = 2*dot, 1
	}
	retrace := r.lineNumber(crtcRetraceStart, 2, crtcOverflow, 7)
	return raster{
		char: dot * tick(r.dots()), stepChars: step,
		chars: int(r.crtc[crtcChars]) + 5, shownChars: int(r.crtc[crtcShownChars]) + 1,
		lines: r.lineNumber(crtcLines, 0, crtcOverflow, 5) + 2, shownLines: r.lineNumber(crtcShownLines, 1, crtcOverflow, 6) + 1,
		retraceStart: retrace, retraceLines: span(retrace, r.crtc[crtcRetraceEnd], 0x0F),
	}
}

func (c *Card) vgaFormat() format {
	blank := c.lineNumber(crtcBlankStart, 3, crtcRowHeight, 5)
	f := format{
		layout: layoutPlanar, width: 8,
		pitch:      2 * uint16(c.crtc[crtcPitch]),
		rowHeight:  int(c.crtc[crtcRowHeight]&crtcLineMask) + 1,
		doubleScan: c.crtc[crtcRowHeight]&crtcDoubleScan != 0,
		wrap:       0xFFFF,
		banks:      uint16(^c.crtc[crtcMode]&crtcNoBanks) << 13,
		firstLine:  int(c.crtc[crtcPreset] & crtcLineMask),
		skip:       uint16(c.crtc[crtcPreset] >> 5 & 3),
		pan:        int(c.attr[attrPan] & 7),
		split:      c.lineNumber(crtcSplit, 4, crtcRowHeight, 6),
		splitPans:  c.attr[attrMode]&attrSplitPan == 0,
		blankChar:  int(c.crtc[crtcBlankChar]) + 1,
		blankStart: blank + 1, blankLines: span(blank, c.crtc[crtcBlankEnd], 0xFF),
		blink: c.attr[attrMode]&attrBlink != 0,
	}
	switch {
	case c.crtc[crtcUnderline]&crtcDoubleWords != 0:
		f.shift = 2
	case c.crtc[crtcMode]&crtcBytes == 0:
		f.shift = 1
	}
	switch {
	case c.gc[gcMisc]&gcGraphics == 0 && c.attr[attrMode]&attrGraphics == 0:
		c.vgaText(&f)
	case c.gc[gcMode]&gcShiftBytes != 0:
		f.layout, f.width, f.pan, f.blink = layoutBytes, 4, f.pan/2, false
	case c.gc[gcMode]&gcShiftPairs != 0:
		f.layout = layoutPairs
	}
	c.poseAsCGA(&f)
	return f
}

func (r *registers) vgaText(f *format) {
	f.layout, f.width = layoutText, r.dots()
	if f.width == 9 && r.attr[attrPan]&8 == 0 {
		f.pan++ // with nine dots it is 8 that means none
	}
	fonts := r.seq[seqFonts]
	f.fonts = [2]int{fontOffset(fonts&3, fonts>>4&1), fontOffset(fonts>>2&3, fonts>>5&1)}
	f.lineGraphics = r.attr[attrMode]&attrLineGraphics != 0
	f.underline = int(r.crtc[crtcUnderline] & crtcLineMask)
	f.cursor = r.crtcWord(crtcCursor)
	if start := r.crtc[crtcCursorStart]; start&crtcCursorOff == 0 {
		f.cursorLines = linesFrom(start&crtcLineMask, r.crtc[crtcCursorEnd]&crtcLineMask)
	}
}

// fontOffset finds one of the eight fonts. The VGA's lie in the gaps between the EGA's four.
func fontOffset(ega, vga byte) int { return (2*int(ega) + int(vga)) * fontSize }
