package vga_test

import (
	"image/color"
	"slices"
	"testing"
	"time"

	"github.com/retro/retro/vga"
)

const (
	fullBlock = 0xDB
	rightHalf = 0xDE
	darkShade = 0xB2
)

func cell(c color.RGBA) []color.RGBA { return slices.Repeat([]color.RGBA{c}, 9) }

func TestTextCells(t *testing.T) {
	for m, columns := range map[vga.Mode]int{vga.Mode01h: 40, vga.Mode03h: 80} {
		b := newBench(t, m)
		check(t, "a blank cell", [2]byte{b.Read(0xBFFFE), b.Read(0xBFFFF)}, [2]byte{' ', 7})
		b.write(0xB8000+uint32(25*columns-1)*2, rightHalf, 0x1E)
		b.wantRow("the last cell", (columns-1)*9-1, 399, black, blue, blue, blue, blue, yellow, yellow, yellow, yellow, yellow)
		b.wantRow("the row above", columns*9-1, 383, black)
	}
}

func TestTextHasTheSixteenColours(t *testing.T) {
	b := newBench(t, vga.Mode03h)
	for i, want := range vga.DefaultPalette()[:16] {
		b.write(0xB8000, fullBlock, byte(i))
		b.wantRow("ink", 0, 0, want.(color.RGBA))
	}
	b.setAttribute(15, 0x3D)
	b.wantRow("by a palette register", 0, 0, magenta)
	b.out(0x3C0, 0x0F)
	check(t, "read back", b.in(0x3C1), 0x3D)
	b.wantRow("blank until bit 5 of the index is set", 0, 0, black)
}

func TestNinthDot(t *testing.T) {
	b := newBench(t, vga.Mode03h)
	b.write(0xB8000, darkShade, 0x1F, fullBlock, 0x1F)
	b.wantRow("only C0h to DFh repeat the eighth", 7, 0, white, blue)
	b.wantRow("a block", 9, 0, cell(white)...)
	b.setAttribute(0x10, 0x08)
	b.wantRow("switched off", 16, 0, white, blue)
}

func TestBlinking(t *testing.T) {
	for _, watch := range []time.Duration{0, never} {
		b := newBench(t, vga.Mode03h)
		b.Watch(watch)
		b.write(0xB8002, fullBlock, 0x9E, ' ', 0x9E)
		for frame := range int64(40) {
			b.now = beam(frame, 400, 0)
			b.wantRow("the cursor, every 16 frames", 0, 13, []color.RGBA{grey, black}[frame/8%2])
			b.wantRow("text, every 32", 17, 0, []color.RGBA{yellow, blue}[frame/16%2], blue)
		}
		b.setAttribute(0x10, 0x04)
		b.now = beam(48, 400, 0)
		b.wantRow("bright paper instead", 17, 0, yellow, rgb(0x5555FF))
	}
}

func TestCursor(t *testing.T) {
	b := newBench(t, vga.Mode03h)
	b.write(0xB8000+2*(0x800+81), ' ', 0x1E)
	b.set(0x3D4, 0x0A, 4, 6, 0x08, 0x00, 0x08, 81) // lines 4 to 6, on page 1
	for y, want := range map[int]color.RGBA{3: blue, 4: yellow, 6: yellow, 7: blue} {
		b.wantRow("shape", 9, 16+y, cell(want)...)
	}
	for _, first := range []byte{0x24, 7} {
		b.set(0x3D4, 0x0A, first)
		b.wantRow("hidden", 9, 16+6, blue)
	}
}

func TestFontInPlane2(t *testing.T) {
	b := newBench(t, vga.Mode03h)
	b.write(0xB8000, 'A', 0x0F)
	b.set(0x3C4, 2, 4)
	b.set(0x3CE, 6, 4)
	b.write(0xA0000+32*'A', 0xA0)
	b.set(0x3C4, 2, 3)
	b.set(0x3CE, 6, 0x0E)
	check(t, "the text", b.Read(0xB8000), 'A')
	b.wantRow("the new glyph", 0, 0, white, black, white, black)
}

func TestCGAColours(t *testing.T) {
	b := newBench(t, vga.Mode04h)
	b.write(0xB8000+0x2000+99*80+79, 0b00_01_10_11)
	b.wantRow("at first", 316, 199, black, rgb(0x55FFFF), magenta, white)
	b.wantRow("the other bank", 319, 198, black)
	b.out(0x3D9, 0x01)
	b.wantRow("palette 0", 316, 199, blue, rgb(0x00AA00), red, brown)
	b.out(0x3D9, 0x1D)
	b.wantRow("bright palette 0", 316, 199, magenta, rgb(0x55FF55), rgb(0xFF5555), yellow)
	b.out(0x3D9, 0x20)
	b.out(0x3D8, 0x0E)
	b.wantRow("without colour burst", 316, 199, black, rgb(0x00AAAA), red, grey)
	b.out(0x3D8, 0x06)
	b.wantRow("video off", 319, 199, black)
	b.out(0x3D8, 0x1E)
	b.out(0x3D9, 0x0E)
	check(t, "mode", b.Mode(), vga.Mode06h)
	b.wantRow("two colours", 634, 199, black, yellow, yellow, black, yellow, yellow)
}

func TestCGAStartAddressIsInWords(t *testing.T) {
	for _, m := range []vga.Mode{vga.Mode04h, vga.Mode06h} {
		b := newBench(t, m)
		b.write(0xB8000+2*80, 0xFF)
		b.set(0x3D4, 0x0D, 40)
		b.wantRow("two rows up", 0, 2, white)
	}
}

func TestCGA160x100(t *testing.T) {
	b := newBench(t, vga.Mode03h)
	b.out(0x3D8, 0x01)
	b.set(0x3D4, 4, 127, 6, 100, 112, 2, 1)
	b.out(0x3D8, 0x09)
	b.write(0xB8000+99*160, rightHalf, 0xF4)
	b.wantRow("the last row", 3, 396, white, red)
	b.wantRow("the one before", 3, 395, black, black)
	check(t, "unsupported", b.Unsupported(), "")
}

func TestCGATextKeepsTheWholeFont(t *testing.T) {
	b := newBench(t, vga.Mode03h)
	b.write(0xB8000+160, 0xC4, 0x0F) // a line across, on the glyph's eighth row
	b.set(0x3D4, 4, 31, 6, 25, 28, 2, 7, 6, 7)
	b.wantRow("the line", 0, 16+7, white)
	b.wantRow("above the cursor", 0, 11, black)
	b.wantRow("the cursor on lines 6 and 7 of 8", 0, 12, grey)
}

func TestMode13hAddressing(t *testing.T) {
	b := newBench(t, vga.Mode13h)
	b.write(0xA0000, 1, 4)
	b.set(0x3D4, 0x0C, 0x3F, 0xFF)
	b.wantRow("wrapped at 64 KiB", 4, 0, blue, red)
	b.setAttribute(0x13, 6)
	b.wantRow("panned", 1, 0, blue, red)
	b.setAttribute(0x13, 0)
	b.set(0x3D4, 0x18, 99)
	b.set(0x3D4, 0x07, 0x0F)
	b.set(0x3D4, 0x09, 0x01)
	b.wantRow("split after line 99", 0, 50, blue, red)
	b.set(0x3C4, 1, 0x21)
	b.wantRow("screen off", 0, 50, black)
}
