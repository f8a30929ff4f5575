package vga_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/retro/retro/vga"
)

const (
	lineDots  = 800
	frameDots = 449 * lineDots
	never     = time.Duration(1<<63 - 1)
)

var (
	black   = rgb(0x000000)
	blue    = rgb(0x0000AA)
	red     = rgb(0xAA0000)
	brown   = rgb(0xAA5500)
	grey    = rgb(0xAAAAAA)
	yellow  = rgb(0xFFFF55)
	white   = rgb(0xFFFFFF)
	magenta = rgb(0xFF55FF)
)

func rgb(v uint32) color.RGBA { return color.RGBA{byte(v >> 16), byte(v >> 8), byte(v), 0xFF} }

// beam returns when the beam reaches a dot, at 25.175 MHz.
func beam(frame, line, dot int64) time.Duration {
	return time.Duration(((frame*frameDots+line*lineDots+dot)*40_000 + 1006) / 1007)
}

// A bench is an adapter and the time.
type bench struct {
	*vga.Adapter
	t   *testing.T
	now time.Duration
}

func newBench(t *testing.T, m vga.Mode) *bench {
	b := &bench{Adapter: vga.New(), t: t}
	b.SetMode(0, m, false)
	return b
}

func (b *bench) out(port uint16, values ...byte) {
	for _, v := range values {
		if !b.Out(b.now, port, v) {
			b.t.Fatalf("port %X is not answered", port)
		}
	}
}

func (b *bench) in(port uint16) byte {
	v, _ := b.In(b.now, port)
	return v
}

// set writes registers from index on, behind an index port and its data port.
func (b *bench) set(port uint16, index byte, values ...byte) {
	for i, v := range values {
		b.out(port, index+byte(i))
		b.out(port+1, v)
	}
}

func (b *bench) setAttribute(index, v byte) {
	b.in(0x3DA)
	b.out(0x3C0, index|0x20, v)
}

func (b *bench) write(addr uint32, p ...byte) { b.WriteBytes(b.now, addr, p) }

// wantRow checks pixels from x rightwards.
func (b *bench) wantRow(what string, x, y int, want ...color.RGBA) {
	b.t.Helper()
	img, _ := b.Picture(b.now)
	for i, c := range want {
		check(b.t, fmt.Sprintf("%s: pixel %d,%d", what, x+i, y), img.RGBAAt(x+i, y), c)
	}
}

func check[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// measuredPalette is the DAC as it reads back from other VGAs in mode 13h.
func measuredPalette(t *testing.T) []byte {
	text, err := os.ReadFile("testdata/palette.txt")
	if err != nil {
		t.Fatal(err)
	}
	levels := make([]byte, 768)
	r := bytes.NewReader(text)
	for i := range levels {
		if _, err := fmt.Fscan(r, &levels[i]); err != nil {
			t.Fatal(err)
		}
	}
	return levels
}

func TestDefaultPalette(t *testing.T) {
	b, palette := newBench(t, vga.Mode13h), vga.DefaultPalette()
	b.out(0x3C7, 0)
	for i, want := range measuredPalette(t) {
		check(t, fmt.Sprint("DAC level ", i), b.in(0x3C9), want)
		c := palette[i/3].(color.RGBA)
		check(t, fmt.Sprint("palette level ", i), []byte{c.R, c.G, c.B}[i%3], want<<2|want>>4)
	}
}

func TestDAC(t *testing.T) {
	b := newBench(t, vga.Mode13h)
	b.write(0xA0000, 0xFF, 0x00, 0x14)
	b.out(0x3C8, 0xFF)
	b.out(0x3C9, 0xFF, 21)
	b.wantRow("a colour waits for its blue", 0, 0, black)
	b.out(0x3C9, 63, 42, 21, 0)
	b.wantRow("six bits count, and the index wraps", 0, 0, magenta, brown)
	check(t, "write index", b.in(0x3C8), 1)
	check(t, "state after a write", b.in(0x3C7), 0)
	b.out(0x3C7, 0xFF)
	check(t, "state after a read", b.in(0x3C7), 3)
	check(t, "read back", [4]byte{b.in(0x3C9), b.in(0x3C9), b.in(0x3C9), b.in(0x3C9)}, [4]byte{63, 21, 63, 42})
	b.out(0x3C6, 0x0F)
	b.wantRow("masked", 0, 0, white, brown, red)
	check(t, "mask", b.in(0x3C6), 0x0F)
}

func TestMemoryWindow(t *testing.T) {
	for m, window := range map[vga.Mode][2]uint32{vga.Mode13h: {0xA0000, 0xB0000}, vga.Mode03h: {0xB8000, 0xC0000}, vga.Mode04h: {0xB8000, 0xC0000}} {
		b := newBench(t, m)
		first, end := window[0], window[1]
		b.write(first-1, 1, 2)
		b.write(end-1, 3, 4)
		b.write(first-2, 5, 5)
		b.write(end, 5)
		b.Write(0, end, 5)
		check(t, "edges", [4]byte{b.Read(first - 1), b.Read(first), b.Read(end - 1), b.Read(end)}, [4]byte{0xFF, 2, 3, 0xFF})
	}
}

func TestSetMode(t *testing.T) {
	b := newBench(t, vga.Mode13h)
	b.write(0xA0000, 4)
	b.out(0x3C6, 0)
	check(t, "a Tandy's mode accepted", b.SetMode(0, 0x09, false), false)
	check(t, "mode", b.Mode(), vga.Mode13h)
	b.SetMode(0, vga.Mode13h, true)
	b.wantRow("memory kept and DAC reloaded", 0, 0, red)
	b.SetMode(0, vga.Mode13h, false)
	b.wantRow("cleared", 0, 0, black)
	for m, want := range map[vga.Mode]string{
		0: "(360,400)", 1: "(360,400)", 2: "(720,400)", 3: "(720,400)", 4: "(320,200)", 5: "(320,200)", 6: "(640,200)",
		7: "(720,400)", 0x0D: "(320,200)", 0x0E: "(640,200)", 0x0F: "(640,350)", 0x10: "(640,350)", 0x11: "(640,480)", 0x12: "(640,480)",
	} {
		b.SetMode(0, m, false)
		img, _ := b.Picture(0)
		check(t, fmt.Sprint("size of mode ", m), img.Rect.Size().String(), want)
	}
}

func TestSum(t *testing.T) {
	b, memory := newBench(t, vga.Mode13h), make([]byte, 64000)
	memory[63999] = 9
	b.write(0xA0000+63999, 9, 7)
	check(t, "sum", b.Sum(), sha256.Sum256(append(memory, measuredPalette(t)...)))
}

func TestUnsupported(t *testing.T) {
	b := newBench(t, vga.Mode03h)
	b.set(0x3C4, 4, 0x06) // the way to the font
	b.SetMode(0, vga.Mode13h, false)
	b.set(0x3C4, 4, 0x0E)
	b.set(0x3D4, 0x12, 0x8F)
	b.set(0x3C4, 4, 0x06)
	b.set(0x3D4, 0x12, 0xDF)
	check(t, "mode X", b.Unsupported(), "")
	b.set(0x3D4, 0x17, 0xEB)
	b.set(0x3D4, 0x38, 0x48)
	check(t, "names the first", strings.Contains(b.Unsupported(), "register 17h"), true)

	_, answered := b.In(0, 0x3BA)
	check(t, "a monochrome card's port is answered", answered || b.Out(0, 0x3B4, 0), false)
}
