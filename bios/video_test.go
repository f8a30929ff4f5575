package bios_test

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/font"
	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/vga"
)

// A display is a whole 486 on which a test calls INT 10h.
type display struct {
	*board.Board
	t *testing.T
}

// A stop is the panic that takes a test out of a board that has stopped.
type stop struct{ err error }

var errOutOfTime = errors.New("out of time")

func (display) Pause()         { panic(stop{errOutOfTime}) }
func (display) Stop(err error) { panic(stop{err}) }

// stopOf runs f and returns why the board stopped, if it did.
func stopOf(f func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case stop:
			err = r.err
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

const scratch = 0x1000 // the segment in ES

func newDisplay(t *testing.T, mode uint16) display {
	return newDisplayOf(t, video.VGA, mode)
}

func newDisplayOf(t *testing.T, card video.Kind, mode uint16) display {
	m := board.Models()[3]
	m.Video = card
	d := display{board.New(board.Config{Model: m, Chip: m.Chip(), Divisor: clock.DefaultDivisor}, display{}), t}
	d.SetLimit(time.Minute)
	d.call(mode, 0, 0, 0)
	return d
}

func (d display) call(ax, bx, cx, dx uint16) bios.Registers {
	r := d.Registers()
	r.AX, r.BX, r.CX, r.DX, r.ES, r.BP = ax, bx, cx, dx, scratch, 0
	d.SetRegisters(r)
	d.Interrupt(0x10)
	return d.Registers()
}

func (d display) print(text string, colour uint16) {
	for _, char := range []byte(text) {
		d.call(0x0E00|uint16(char), colour, 0, 0)
	}
}

func (d display) moveTo(row, column uint16) { d.call(0x0200, 0, 0, row<<8|column) }

func (d display) cursor(page uint16) uint16 { return d.call(0x0300, page<<8, 0, 0).DX }

func (d display) crtcPair(index byte) (v uint16) {
	for i := range byte(2) {
		d.Out(0x3D4, index+i)
		v = v<<8 | uint16(d.In(0x3D5))
	}
	return v
}

func (d display) wantMemory(what string, addr uint32, want string) {
	d.t.Helper()
	got := make([]byte, len(want))
	for i := range got {
		got[i] = d.Firmware().Read(addr + uint32(i))
	}
	if string(got) != want {
		d.t.Errorf("%s: %05X holds %q, want %q", what, addr, got, want)
	}
}

func (d display) want(what string, got, want uint16) {
	d.t.Helper()
	if got != want {
		d.t.Errorf("%s: got %04X, want %04X", what, got, want)
	}
}

func (d display) wantPixel(what string, x, y int, colour int) {
	d.t.Helper()
	img, _ := d.VGA.Picture(d.Now())
	if got, want := img.At(x, y), vga.DefaultPalette()[colour]; got != want {
		d.t.Errorf("%s: pixel %d,%d is %v, want %v", what, x, y, got, want)
	}
}

func TestVideoModeSet(t *testing.T) {
	for mode, want := range map[uint16]string{
		1: "\x01\x28\x00\x00\x08", 3: "\x03\x50\x00\x00\x10", 4: "\x04\x28\x00\x00\x40", 6: "\x06\x50\x00\x00\x40",
	} {
		d := newDisplay(t, 3)
		d.call(0x0502, 0, 0, 0)
		d.moveTo(3, 4)
		d.call(mode, 0, 0, 0)
		d.wantMemory("mode, columns and page size", 0x449, want)
		d.wantMemory("page and cursors", 0x44E, strings.Repeat("\x00", 18)+"\x07\x06\x00\xD4\x03")
		d.want("function 0Fh", d.call(0x0F00, 0, 0, 0).AX, uint16(want[1])<<8|mode)
	}
	d := newDisplay(t, 0x13)
	d.call(0x0C09, 0, 0, 0)
	d.call(0x0093, 0, 0, 0)
	d.wantMemory("kept", 0xA0000, "\x09")
	d.want("function 0Fh after keeping", d.call(0x0F00, 0, 0, 0).AX, 0x2893)
}

func TestVideoRefusals(t *testing.T) {
	d := newDisplay(t, 3)
	d.want("AX after an unknown function", d.call(0xB812, 0, 0, 0).AX, 0xB812)
	if got := d.Ignored(); !slices.Equal(got, []string{"INT 10h function B8h"}) {
		t.Errorf("ignored %q", got)
	}
	d.call(0x0009, 0, 0, 0)
	d.want("the mode after asking for a Tandy's", d.call(0x0F00, 0, 0, 0).AX, 0x5003)
	if got := d.Ignored()[1:]; !slices.Equal(got, []string{"video mode 09h (PCjr and Tandy)"}) {
		t.Errorf("ignored %q", got)
	}
}

func TestVideoSaysItIsAVGA(t *testing.T) {
	d := newDisplay(t, 3)
	r := d.call(0x1A00, 0, 0, 0)
	d.want("1Ah, AL", r.AX&0xFF, 0x1A)
	d.want("1Ah, BX", r.BX, 8)
	d.want("12h, BX", d.call(0x1200, 0xFF10, 0, 0).BX, 3)
	r = d.call(0x1130, 0x0600, 0, 0)
	d.want("glyph height", r.CX, 16)
	d.want("last row", r.DX, 24)
	tall, small := font.Tall('g'), font.Small('g')
	d.wantMemory("the 8x16 font", uint32(r.ES)<<4+uint32(r.BP)+16*'g', string(tall[:]))
	d.wantMemory("the CGA's font", 0xFFA6E+8*'g', string(small[:]))
}

func TestCursorAndPages(t *testing.T) {
	d := newDisplay(t, 3)
	d.moveTo(2, 5)
	d.call(0x0200, 0x0100, 0, 0x0101)
	d.call(0x0978, 0x011E, 2, 0)
	d.want("the cursor stays with the page shown", d.crtcPair(0x0E), 165)
	d.call(0x0501, 0, 0, 0)
	d.want("start address", d.crtcPair(0x0C), 0x800)
	d.want("cursor address", d.crtcPair(0x0E), 0x800+81)
	d.want("page", d.call(0x0F00, 0, 0, 0).BX, 0x0100)
	d.call(0x0A79, 0x0144, 1, 0)
	d.wantMemory("0Ah keeps the attribute", 0xB9000+162, "y\x1Ex\x1E \x07")
	d.want("read back", d.call(0x0800, 0x0100, 0, 0).AX, 0x1E79)
	for asked, want := range map[uint16]uint16{0x0607: 0x0D0E, 0x0007: 0x000F, 0x0407: 0x080F, 0x2000: 0x2000, 0x0001: 0x0001} {
		d.call(0x0100, 0, asked, 0)
		d.want("shape in the adapter", d.crtcPair(0x0A), want)
		d.want("shape read back", d.call(0x0300, 0, 0, 0).CX, asked)
	}
}

func TestTeletype(t *testing.T) {
	d := newDisplay(t, 1)
	d.print("\babc\bd\r\nx\ny", 0x4F)
	d.wantMemory("first row", 0xB8000, "a\x07b\x07d\x07")
	d.wantMemory("a bare line feed", 0xB8000+160, " \x07y\x07")
	d.moveTo(24, 0)
	d.call(0x0920, 0x1E, 40, 0)
	d.moveTo(24, 39)
	d.print("12", 0)
	d.wantMemory("scrolled", 0xB8000, "x\x07")
	d.wantMemory("wrapped", 0xB8000+24*80-2, "1\x1E2\x1E \x1E")
	d.want("cursor", d.cursor(0), 0x1801)
}

type edgeCounter struct {
	mixer.Mixer
	edges int
}

func (e *edgeCounter) Move(time.Duration, bool) { e.edges++ }

func TestBellRingsWhileTicksGoOn(t *testing.T) {
	d, speaker := newDisplay(t, 3), &edgeCounter{}
	d.Listen(speaker)
	d.print("\a", 0)
	d.want("speaker bits", uint16(d.In(0x61)&3), 0)
	d.want("ticks in half a second", uint16(d.BIOSTicks()), 9)
	d.want("cursor", d.cursor(0), 0)
	if speaker.edges < 894 || speaker.edges > 900 {
		t.Errorf("%d edges in half a second of 896 Hz", speaker.edges)
	}
}

func TestWriteString(t *testing.T) {
	d := newDisplay(t, 3)
	d.Load(scratch<<4, []byte("a\x1E\r\nb\x2F"))
	r := d.call(0x1303, 0, 4, 0x0105)
	d.wantMemory("first", 0xB8000+170, "a\x1E")
	d.wantMemory("second", 0xB8000+320, "b\x2F")
	d.want("CX kept", r.CX, 4)
	d.want("DX kept", r.DX, 0x0105)
	d.want("BP kept", r.BP, 0)
	d.call(0x1300, 0x47, 2, 0)
	d.wantMemory("one attribute", 0xB8000, "a\x47\x1E\x47")
	d.want("only the first call moves the cursor", d.cursor(0), 0x0201)
}

func TestScrollWindow(t *testing.T) {
	for ax, want := range map[uint16][3]string{
		0x0601: {"aef", "dhi", "g  "}, 0x0701: {"a  ", "dbc", "gef"},
		0x0600: {"a  ", "d  ", "g  "}, 0x0709: {"a  ", "d  ", "g  "},
	} {
		for _, mode := range []uint16{3, 4, 6, 7, 0x0D, 0x0E, 0x0F, 0x10, 0x11, 0x12, 0x13} {
			d := newDisplay(t, mode)
			d.print("abc\r\ndef\r\nghi\r\njkl", 1)
			d.call(ax, 0, 0x0001, 0x02FF)
			for row, text := range append(want[:], "jkl") {
				for column, char := range text {
					d.moveTo(uint16(row), uint16(column))
					got := max(d.call(0x0800, 0, 0, 0).AX&0xFF, ' ')
					d.want(fmt.Sprintf("mode %X, AX %04X, cell %d,%d", mode, ax, row, column), got, uint16(char))
				}
			}
		}
	}
}

func TestPixels(t *testing.T) {
	for mode, tt := range map[uint16]struct {
		addr       uint32
		set, xored string
		read       uint16
	}{
		4:    {0xBA000 + 80 + 1, "\x30", "\x20", 2},
		6:    {0xBA000 + 80, "\x04", "\x00", 0},
		0x13: {0xA0000 + 3*320 + 5, "\x03", "\x81", 0x81},
	} {
		d := newDisplay(t, mode)
		d.call(0x0C03, 0, 5, 3)
		d.wantMemory("set", tt.addr, tt.set)
		d.call(0x0C81, 0, 5, 3)
		d.wantMemory("with bit 7", tt.addr, tt.xored)
		d.want("read", d.call(0x0D00, 0, 5, 3).AX&0xFF, tt.read)
	}
}

func TestCharactersInGraphicsModes(t *testing.T) {
	d := newDisplay(t, 4)
	d.Load(scratch<<4+8, []byte{0xC1, 0x0F})
	d.call(0x1120, 0, 0, 0) // our own upper half
	d.moveTo(1, 1)
	d.call(0x0981, 2, 2, 0)
	d.wantMemory("even line", 0xB8000+4*80+2, "\xA0\x02\xA0\x02\x00")
	d.wantMemory("odd line", 0xBA000+4*80+2, "\x00\xAA\x00\xAA")
	d.want("read back", d.call(0x0800, 0, 0, 0).AX&0xFF, 0x81)
	d.call(0x0981, 0x83, 1, 0)
	d.wantMemory("XOR", 0xB8000+4*80+2, "\x50\x01\xA0\x02")

	d = newDisplay(t, 0x13)
	d.print("\xDB\xDE", 0x8E)
	d.wantMemory("256 colours", 0xA0000+7*320+7, "\x8E\x00\x00\x00\x00\x8E\x8E\x8E\x8E\x00")
}

func TestCGAPalette(t *testing.T) {
	d := newDisplay(t, 4)
	d.call(0x0C02, 0, 1, 0)
	d.wantPixel("light magenta at first", 1, 0, 13)
	d.call(0x0B00, 0x0100, 0, 0)
	d.wantPixel("light red in palette 0", 1, 0, 12)
	d.call(0x0B00, 0x0009, 0, 0)
	d.wantPixel("dim without bit 4", 1, 0, 4)
	d.wantPixel("background", 0, 0, 9)
	d.wantMemory("the data area", 0x466, "\x09")
}

func TestPaletteRegisters(t *testing.T) {
	d := newDisplay(t, 3)
	d.call(0x0920, 0x90, 1, 0)
	d.wantPixel("blinking", 0, 0, 1)
	d.call(0x1003, 0, 0, 0)
	d.wantPixel("bright paper", 0, 0, 9)
	d.call(0x1000, 0x1409, 0, 0)
	d.wantPixel("brown", 0, 0, 6)
	d.want("read back", d.call(0x1007, 0x0009, 0, 0).BX, 0x1409)
	d.call(0x1009, 0, 0, 0)
	d.wantMemory("all", scratch<<4, "\x00\x01\x02\x03\x04\x05\x14\x07\x38\x14\x3A\x3B\x3C\x3D\x3E\x3F\x00")
	d.Load(scratch<<4+9, []byte{0x3E})
	d.call(0x1002, 0, 0, 0)
	d.wantPixel("all loaded", 0, 0, 14)
	d.call(0x1013, 0x0201, 0, 0)
	d.want("colour page", d.call(0x101A, 0, 0, 0).BX, 0x0200)
	d.wantPixel("an empty page", 0, 0, 0)
}

func TestDACFunctions(t *testing.T) {
	d := newDisplay(t, 0x13)
	d.Load(scratch<<4, []byte{1, 2, 3, 60, 0, 0})
	d.call(0x1012, 1, 2, 0)
	d.call(0x1010, 0, 0x203F, 0x1000)
	if img, _ := d.VGA.Picture(d.Now()); img.At(0, 0) != (color.RGBA{0x41, 0x82, 0xFF, 0xFF}) {
		t.Errorf("colour 0 shows as %v", img.At(0, 0))
	}
	r := d.call(0x1015, 1, 0, 0)
	d.want("red", r.DX, 0x0100)
	d.want("green and blue", r.CX, 0x0203)
	d.call(0x101B, 2, 1, 0)
	d.call(0x1017, 0, 3, 0)
	d.wantMemory("read back, the last as 30% grey", scratch<<4, "\x10\x20\x3F\x01\x02\x03\x12\x12\x12")
}

func TestFiftyRowsAndOwnGlyphs(t *testing.T) {
	d := newDisplay(t, 3)
	d.call(0x1112, 0, 0, 0)
	d.wantMemory("rows and height", 0x484, "\x31\x08")
	d.Load(scratch<<4, []byte{0x40})
	d.call(0x1100, 0x0800, 1, 'Z')
	d.print(strings.Repeat("\n", 60)+"Z", 0)
	d.wantPixel("the glyph's dot", 1, 49*8, 7)
	d.wantPixel("beside it", 2, 49*8, 0)
}

// FuzzVideoService makes any calls with anything in the data area.
func FuzzVideoService(f *testing.F) {
	f.Add([]byte("\x00\x13\x00\x00\x00\x00\x00\x00\x09\xDB\x00\x8F\xFF\xFF\x00\x00"), []byte{})
	f.Add([]byte("\x06\x01\x07\x00\x00\x00\xFF\xFF\x13\x03\x00\x00\xFF\xFF\xFF\xFF"), []byte("\x04\x00\x00\xFF\xFF"))
	f.Add([]byte("\x11\x10\x01\x00\xFF\xFF\x00\xF0\x08\x00\x00\x00\x00\x00\x00\x00"), []byte("\x03\xFF"))
	f.Fuzz(func(t *testing.T, calls, dataArea []byte) {
		d := newDisplay(t, 3)
		d.SetLimit(200 * time.Millisecond)
		d.Load(0x449, dataArea[:min(len(dataArea), 0x41)])
		before := d.Registers().SP
		err := stopOf(func() {
			for c := calls; len(c) >= 8; c = c[8:] {
				word := func(i int) uint16 { return uint16(c[i])<<8 | uint16(c[i+1]) }
				d.want("SP", d.call(word(0), word(2), word(4), word(6)).SP, before)
			}
		})
		if err != nil && !errors.Is(err, errOutOfTime) {
			t.Error(err)
		}
	})
}

func TestGraphicsModesIgnoreThePageOfACharacter(t *testing.T) {
	for _, mode := range []uint16{0x04, 0x06, 0x12, 0x13} {
		d := newDisplay(t, mode)
		d.moveTo(3, 5)
		d.call(0x0941, 0x0301, 1, 0)
		d.want("read on page 0", d.call(0x0800, 0, 0, 0).AX&0xFF, 'A')
		d.want("read on page 7", d.call(0x0800, 0x0700, 0, 0).AX&0xFF, 'A')
	}
}
