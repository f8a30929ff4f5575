package bios

import (
	"fmt"

	"github.com/retro/retro/internal/pc/opcode"
)

// The video part of the data area.
const (
	bdaVideoMode   = bda + 0x49
	bdaColumns     = bda + 0x4A
	bdaPageSize    = bda + 0x4C
	bdaPageStart   = bda + 0x4E
	bdaCursors     = bda + 0x50
	bdaCursorShape = bda + 0x60
	bdaPage        = bda + 0x62
	bdaCRTCPort    = bda + 0x63
	bdaCGAControl  = bda + 0x65
	bdaCGAColours  = bda + 0x66
	bdaLastRow     = bda + 0x84
	bdaGlyphHeight = bda + 0x85
	bdaVideoFlags  = bda + 0x87
	bdaSwitches    = bda + 0x88
	bdaVGAFlags    = bda + 0x89

	videoExactCursor = 0x01 // in bdaVideoFlags: cursor shapes are not scaled from the CGA's
	videoMemory256K  = 0x60
	videoKeptMemory  = 0x80
)

const (
	portAttribute     = 0x3C0
	portAttributeRead = 0x3C1
	portSequencer     = 0x3C4
	portDACMask       = 0x3C6
	portDACRead       = 0x3C7
	portDACWrite      = 0x3C8
	portDAC           = 0x3C9
	portGraphics      = 0x3CE
	portCRTC          = 0x3D4
	portCGAColours    = 0x3D9
	portVideoStatus   = 0x3DA
)

const (
	videoPages  = 8
	videoLines  = 400
	mode256     = 0x13
	cgaCursor   = 0x0607 // lines 6 and 7 of 8
	vgaSwitches = 0x09
)

// A videoMode is what the data area says of a mode.
type videoMode struct {
	columns, pageSize, glyphHeight uint16
	cgaControl, cgaColours         byte
}

var videoModes = map[byte]videoMode{
	0:       {40, 0x800, 16, 0x2C, 0x30},
	1:       {40, 0x800, 16, 0x28, 0x30},
	2:       {80, 0x1000, 16, 0x2D, 0x30},
	3:       {80, 0x1000, 16, 0x29, 0x30},
	4:       {40, 0x4000, 8, 0x2A, 0x30},
	5:       {40, 0x4000, 8, 0x2E, 0x30},
	6:       {80, 0x4000, 8, 0x1E, 0x3F},
	mode256: {40, 0xFA00, 8, 0x29, 0x30},
}

// addVideo puts the fonts in the ROM, and assembles INT 10h. The bell and
// long strings take many calls of a leaf, so that interrupts are served meanwhile.
func (a *romImage) addVideo() {
	a.addFonts()
	a.begin(0x10)
	a.emit(opcode.STI)
	a.leaf((*BIOS).videoService)
	a.emit(opcode.JC, 1, opcode.IRET, opcode.PushCX, opcode.PushDX, opcode.PushBP)
	a.leaf((*BIOS).continueWriting)
	a.emit(opcode.JC, back(3), opcode.PopBP, opcode.PopDX, opcode.PopCX, opcode.IRET)
}

func (b *BIOS) startVideo() {
	b.m.Write(bdaSwitches, vgaSwitches)
	b.m.Write(bdaVGAFlags, 0x11) // a VGA, with 400 lines in text modes
	b.setVideoMode(3)
}

// videoService is INT 10h.
func (b *BIOS) videoService(r *Registers) {
	retry(r, false)
	if !b.textFunction(r) && !b.adapterFunction(r) {
		b.m.Ignore(0x10, high(r.AX))
	}
}

// textFunction serves the calls that draw or move the cursor.
func (b *BIOS) textFunction(r *Registers) (known bool) {
	al, page := byte(r.AX), high(r.BX)
	switch function := high(r.AX); function {
	case 0x01:
		b.setCursorShape(r.CX)
	case 0x02:
		b.moveCursor(page, placeOf(r.DX))
	case 0x03:
		r.CX, r.DX = b.word(bdaCursorShape), b.cursor(page).word()
	case 0x05:
		b.showPage(al)
	case 0x06, 0x07:
		b.screen(b.m.Read(bdaPage)).scroll(placeOf(r.CX), placeOf(r.DX), int(al), function == 0x06, high(r.BX))
	case 0x08:
		r.AX = b.screen(page).read(b.writingPlace(page))
	case 0x09, 0x0A:
		b.screen(page).repeat(b.writingPlace(page), al, pen{byte(r.BX), function == 0x0A}, int(r.CX))
	case 0x0C:
		b.screen(0).setPixel(int(r.CX), int(r.DX), al)
	case 0x0D:
		r.AX = pair(function, b.screen(0).pixel(int(r.CX), int(r.DX)))
	case 0x0E:
		b.teletype(r)
	case 0x13:
		retry(r, true)
	default:
		return false
	}
	return true
}

// adapterFunction serves the calls that set up or describe the adapter.
func (b *BIOS) adapterFunction(r *Registers) (known bool) {
	switch high(r.AX) {
	case 0x00:
		b.setVideoMode(byte(r.AX))
	case 0x04:
		r.AX &= 0xFF // there is no light pen
	case 0x0B:
		b.setCGAColours(high(r.BX), byte(r.BX))
	case 0x0F:
		r.AX = pair(b.m.Read(bdaColumns), b.m.Read(bdaVideoMode)|b.m.Read(bdaVideoFlags)&videoKeptMemory)
		r.BX = pair(b.m.Read(bdaPage), byte(r.BX))
	case 0x10:
		return b.paletteFunction(r) || b.dacFunction(r)
	case 0x11:
		return b.fontFunction(r)
	case 0x12:
		return b.optionFunction(r)
	case 0x1A:
		if byte(r.AX) == 0 {
			r.BX = 0x0008 // a VGA with a colour monitor, and no second adapter
		}
		r.AX = 0x001A
	default:
		return false
	}
	return true
}

// optionFunction is function 12h, which BL subdivides.
func (b *BIOS) optionFunction(r *Registers) (known bool) {
	const lines400, screenOff = 2, 0x20
	al := byte(r.AX)
	switch option := byte(r.BX); {
	case option == 0x10:
		r.BX, r.CX = 0x0003, vgaSwitches // colour, 256 KiB
		return true
	case option == 0x30 && al == lines400:
	case option == 0x34:
		b.m.Write(bdaVideoFlags, withBits(b.m.Read(bdaVideoFlags), videoExactCursor, al != 0))
	case option == 0x36:
		b.setIndexed(portSequencer, 1, withBits(b.indexed(portSequencer, 1), screenOff, al != 0))
	default:
		return false
	}
	r.AX = 0x1212
	return true
}

// setVideoMode takes a mode's number, with bit 7 set to keep the screen's contents.
func (b *BIOS) setVideoMode(request byte) {
	number, keep := request&^videoKeptMemory, request&videoKeptMemory
	mode, ok := videoModes[number]
	if !ok || !b.m.SetVideoMode(number, keep != 0) {
		b.m.Fail(fmt.Errorf("video mode %02Xh%s is not supported: only modes 00h to 06h and 13h are", number, otherModes[number]))
		return
	}
	b.m.Write(bdaVideoMode, number)
	b.setWord(bdaColumns, mode.columns)
	b.setWord(bdaPageSize, mode.pageSize)
	b.setWord(bdaPageStart, 0)
	for page := range uint32(videoPages) {
		b.setWord(bdaCursors+2*page, 0)
	}
	b.setWord(bdaCursorShape, cgaCursor)
	b.m.Write(bdaPage, 0)
	b.setWord(bdaCRTCPort, portCRTC)
	b.m.Write(bdaCGAControl, mode.cgaControl)
	b.m.Write(bdaCGAColours, mode.cgaColours)
	b.m.Write(bdaLastRow, 24)
	b.setWord(bdaGlyphHeight, mode.glyphHeight)
	b.m.Write(bdaVideoFlags, b.m.Read(bdaVideoFlags)&videoExactCursor|videoMemory256K|keep)
	b.setFontVector(vectorFont, romSegment, romFont8.offset)
}

// otherModes describes the standard modes that we lack.
var otherModes = map[byte]string{
	0x07: " (monochrome text)",
	0x08: " (PCjr and Tandy, 160x200)",
	0x09: " (PCjr and Tandy, 320x200)",
	0x0A: " (PCjr and Tandy, 640x200)",
	0x0D: " (EGA, 320x200)",
	0x0E: " (EGA, 640x200)",
	0x0F: " (EGA, 640x350)",
	0x10: " (EGA, 640x350)",
	0x11: " (VGA, 640x480)",
	0x12: " (VGA, 640x480)",
}

// indexed reads a register behind an index port and the data port after it.
func (b *BIOS) indexed(port uint16, index byte) byte {
	b.m.Out(port, index)
	return b.m.In(port + 1)
}

func (b *BIOS) setIndexed(port uint16, index, v byte) {
	b.m.Out(port, index)
	b.m.Out(port+1, v)
}
