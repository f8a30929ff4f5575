package bios

import "github.com/retro/retro/internal/pc/opcode"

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

	vgaGreys       = 0x02 // in bdaVGAFlags, like the rest: colours are loaded as greys
	vgaKeepPalette = 0x08
	vgaLines400    = 0x10
	vgaLines200    = 0x80
)

const (
	portAttribute     = 0x3C0
	portAttributeRead = 0x3C1
	portMisc          = 0x3C2
	portSequencer     = 0x3C4
	portDACMask       = 0x3C6
	portDACRead       = 0x3C7
	portDACWrite      = 0x3C8
	portDAC           = 0x3C9
	portGraphics      = 0x3CE
	portCGAColours    = 0x3D9
)

const (
	videoPages  = 8
	modeMono    = 0x07
	mode256     = 0x13
	cgaCursor   = 0x0607 // lines 6 and 7 of 8
	vgaSwitches = 0x09
)

// Vector 1Dh points at the 6845's registers for 40 columns, 80 columns, graphics and the
// monochrome card. Games that set the CGA up themselves load them from there.
const vectorTimings, cgaTimingsOffset = 0x1D, 0xF0A4

var cgaTimings = []byte{
	0x38, 0x28, 0x2D, 0x0A, 0x1F, 0x06, 0x19, 0x1C, 0x02, 0x07, 0x06, 0x07, 0, 0, 0, 0,
	0x71, 0x50, 0x5A, 0x0A, 0x1F, 0x06, 0x19, 0x1C, 0x02, 0x07, 0x06, 0x07, 0, 0, 0, 0,
	0x38, 0x28, 0x2D, 0x0A, 0x7F, 0x06, 0x64, 0x70, 0x02, 0x01, 0x06, 0x07, 0, 0, 0, 0,
	0x61, 0x50, 0x52, 0x0F, 0x19, 0x06, 0x19, 0x19, 0x02, 0x0D, 0x0B, 0x0C, 0, 0, 0, 0,
}

// addVideo puts the fonts in the ROM, and assembles INT 10h. The bell and
// long strings take many calls of a leaf, so that interrupts are served meanwhile.
func (a *romImage) addVideo() {
	a.addFonts()
	copy(a.bytes[abilitiesOffset:], abilities)
	copy(a.bytes[cgaTimingsOffset:], cgaTimings)
	a.vectors[vectorTimings] = cgaTimingsOffset
	a.begin(0x10)
	a.emit(opcode.STI)
	a.leaf((*BIOS).videoService)
	a.emit(opcode.JC, 1, opcode.IRET, opcode.PushCX, opcode.PushDX, opcode.PushBP)
	a.leaf((*BIOS).continueWriting)
	a.emit(opcode.JC, back(3), opcode.PopBP, opcode.PopDX, opcode.PopCX, opcode.IRET)
}

func (b *BIOS) startVideo() {
	if !b.config.CGA {
		b.m.Write(bdaSwitches, vgaSwitches)
		b.m.Write(bdaVGAFlags, 0x01|vgaLines400)
	}
	b.setVideoMode(3)
}

// videoService is INT 10h.
func (b *BIOS) videoService(r *Registers) {
	retry(r, false)
	if !b.textFunction(r) && !b.adapterFunction(r) && (b.config.CGA || !b.vgaFunction(r)) {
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
		b.screen(page).setPixel(int(r.CX), int(r.DX), al)
	case 0x0D:
		r.AX = pair(function, b.screen(page).pixel(int(r.CX), int(r.DX)))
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
	default:
		return false
	}
	return true
}

// vgaFunction serves the calls that the EGA and VGA added.
func (b *BIOS) vgaFunction(r *Registers) (known bool) {
	switch high(r.AX) {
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
	case 0x1B:
		return b.reportState(r)
	case 0x1C:
		return b.saveOrRestore(r)
	default:
		return false
	}
	return true
}

// optionFunction is function 12h, which BL subdivides.
func (b *BIOS) optionFunction(r *Registers) (known bool) {
	const screenOff = 0x20
	al := byte(r.AX)
	switch option := byte(r.BX); {
	case option == 0x10:
		r.BX, r.CX = pair(withBits(0, 1, b.video.mono), 3), vgaSwitches // 256 KiB
		return true
	case option == 0x20: // Print Screen has no routine to replace
		return true
	case option == 0x32 && al == 0: // the card is always enabled
	case option == 0x34:
		b.m.Write(bdaVideoFlags, withBits(b.m.Read(bdaVideoFlags), videoExactCursor, al != 0))
	case option == 0x36:
		b.setIndexed(portSequencer, 1, withBits(b.indexed(portSequencer, 1), screenOff, al != 0))
	case !b.setModeOption(option, al):
		return false
	}
	r.AX = 0x1212
	return true
}

// crtcPort returns the CRT controller's index port. The status port is 6 further on.
func (b *BIOS) crtcPort() uint16 {
	if b.video.mono {
		return 0x3B4
	}
	return 0x3D4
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
