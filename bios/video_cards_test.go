package bios_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/retro/retro/internal/pc/video"
)

func (d display) wantSize(what string, width, height int) {
	d.t.Helper()
	if img, _ := d.VGA.Picture(d.Now()); img.Rect.Max != image.Pt(width, height) {
		d.t.Errorf("%s: the picture is %v, want %dx%d", what, img.Rect.Max, width, height)
	}
}

func TestPlanarCharacters(t *testing.T) {
	for mode, height := range map[uint16]int{0x0D: 8, 0x0E: 8, 0x10: 14, 0x12: 16} {
		d := newDisplay(t, mode)
		d.call(0x0600, 0x0100, 0, 0xFFFF)
		d.moveTo(1, 1)
		d.call(0x09DE, 0x0E, 2, 0) // the right half of a cell
		d.call(0x09DE, 0x83, 1, 0)
		d.wantPixel("the cleared screen", 12, height-1, 1)
		d.wantPixel("a glyph's paper", 19, height, 0)
		d.wantPixel("its ink", 20, 2*height-1, 14)
		d.wantPixel("below it", 20, 2*height, 1)
		d.wantPixel("by XOR", 12, height, 13)
		d.call(0x0701, 0x0400, 0, 0xFFFF)
		d.wantPixel("scrolled in every plane", 20, 2*height, 14)
		d.wantPixel("the new row", 20, 0, 4)
		d.Firmware().Write(0xA0000, 0x80)
		d.wantPixel("a program's own write afterwards", 0, 0, 15)
		d.wantPixel("beside that", 1, 0, 0)
	}
}

func TestPlanarPages(t *testing.T) {
	d := newDisplay(t, 0x0D)
	d.call(0x0C05, 0x0300, 7, 0)
	d.call(0x09DB, 0x0302, 0, 0)
	d.wantPixel("page 0", 7, 0, 0)
	d.call(0x0503, 0, 0, 0)
	d.wantPixel("page 3", 7, 0, 5)
	d.call(0x0B00, 0x0009, 0, 0)
	d.wantPixel("function 0Bh's background", 0, 0, 9)
	d.print("\xDB", 2)
	d.wantPixel("the teletype follows the page", 7, 0, 2)
}

func TestMonochromeModes(t *testing.T) {
	d := newDisplay(t, 7)
	d.call(0x0920, 0x09, 1, 0)
	d.wantMemory("the cell", 0xB0000, " \x09")
	d.wantMemory("the controller's port", 0x463, "\xB4\x03")
	d.wantPixel("a bright underline", 8, 15, 15)
	d = newDisplay(t, 0x0F)
	for x, colour := range []uint16{0, 1, 5} {
		d.call(0x0C00|colour, 0, uint16(x), 0)
		d.wantPixel("mode 0Fh", x, 0, []int{0, 7, 15}[x])
	}
	if got := d.Ignored(); len(got) > 0 {
		t.Errorf("ignored %q", got)
	}
}

func TestTextInFewerLines(t *testing.T) {
	for al, tt := range []struct{ width, lines, rows int }{{640, 200, 25}, {640, 350, 43}, {720, 400, 50}} {
		d := newDisplay(t, 3)
		d.want("function 12h", d.call(0x1200|uint16(al), 0x30, 0, 0).AX&0xFF, 0x12)
		d.call(0x0003, 0, 0, 0)
		d.wantMemory("rows", 0x484, "\x18")
		d.call(0x1112, 0, 0, 0)
		d.wantSize("8x8 text", tt.width, tt.lines)
		d.print(strings.Repeat("\n", 60)+"\xDB", 0)
		d.want("the last row", d.cursor(0)>>8, uint16(tt.rows-1))
		d.wantPixel("shown", 0, 8*tt.rows-1, 7)
	}
}

func TestTwoFontsAtOnce(t *testing.T) {
	d := newDisplay(t, 3)
	d.Load(scratch<<4, []byte{0x80})
	d.call(0x1100, 0x0105, 1, ' ') // a dot for the space of block 5
	d.call(0x1103, 0x24, 0, 0)
	d.call(0x0920, 0x0F, 1, 0)
	d.wantPixel("attribute bit 3", 0, 0, 15)
	d.wantPixel("without it", 9, 0, 0)
}

func TestModeSetsThatKeepOrGreyThePalette(t *testing.T) {
	d := newDisplay(t, 0x13)
	d.call(0x1010, 4, 0x0203, 0x0100)
	d.call(0x1201, 0x31, 0, 0)
	d.call(0x0013, 0, 0, 0)
	d.want("kept", d.call(0x1015, 4, 0, 0).CX, 0x0203)
	d.call(0x1200, 0x31, 0, 0)
	d.call(0x1200, 0x33, 0, 0)
	d.call(0x0013, 0, 0, 0)
	d.want("30% of red's 42", d.call(0x1015, 4, 0, 0).CX, 0x0D0D)
}

func TestStateReport(t *testing.T) {
	for mode, want := range map[uint16]string{ // rows, height, monitors, colours, pages, lines
		0x03: "\x19\x10\x00\x08\x00\x10\x00\x08\x02", 0x10: "\x19\x0E\x00\x08\x00\x10\x00\x02\x01",
		0x12: "\x1E\x10\x00\x08\x00\x10\x00\x01\x03", 0x13: "\x19\x08\x00\x08\x00\x00\x01\x01\x00",
	} {
		d := newDisplay(t, mode)
		r := d.call(0x1B00, 0, 0, 0)
		d.wantMemory(fmt.Sprintf("mode %02Xh", mode), scratch<<4+uint32(r.DI)+0x22, want)
	}
}

func TestCGABIOSAdmitsToNoMore(t *testing.T) {
	d := newDisplayOf(t, video.CGA, 4)
	for _, ax := range []uint16{0x1000, 0x1130, 0x1200, 0x1A00, 0x1B00} {
		r := d.call(ax, 0x0010, 0, 0)
		d.want("AX", r.AX, ax)
		d.want("BX", r.BX, 0x0010)
	}
	d.wantMemory("the EGA's data", 0x484, "\x00\x00\x00\x00\x00\x00")
	d.call(0x0013, 0, 0, 0)
	d.want("the mode after asking for 13h", d.call(0x0F00, 0, 0, 0).AX, 0x2804)
	d.print(strings.Repeat("\n", 30)+"\xDB", 2)
	d.wantPixel("graphics text", 7, 199, 13)

	d = newDisplayOf(t, video.CGA, 3)
	d.print(strings.Repeat("\n", 30)+"\xDB", 0)
	d.wantSize("text", 640, 200)
	d.wantPixel("text", 7, 199, 7)
	d.want("the cursor's address", d.crtcPair(0x0E), 24*80+1)
}
