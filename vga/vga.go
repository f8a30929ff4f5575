// Package vga emulates a VGA card closely enough to show how programs kept
// time by it: video memory, the colour DAC, and a beam that scans the screen
// 70.086 times a second.
//
// An [Adapter] has no clock of its own. Calls carry the time since power-on,
// which must never go back, and the beam's place is a function of that time
// alone. The picture is what the beam scanned: a change to memory or a register
// shows from the next 16 dots on, so drawing in mid-frame tears as it really
// did. Frames are painted only once [Adapter.Watch] has asked for them, and
// watching changes nothing that a program can see.
//
// The modes are text, CGA graphics and 13h. They are set by [Adapter.SetMode],
// as a BIOS would set them. Within a mode, these ports work:
//
//	3C0h, 3C1h  palette registers, blink, the ninth dot, panning in mode 13h
//	3C4h, 3C5h  screen off; access to the font in plane 2 (with 3CEh, 3CFh)
//	3C6h..3C9h  the DAC and its mask
//	3D4h, 3D5h  start address, row length, row height, cursor, split screen
//	3D8h, 3D9h  the CGA's mode and colour registers, which a real VGA ignores
//	3DAh        retrace and blanking
//
// Planar modes, other frame sizes, the border and the retrace interrupt are not
// emulated; [Adapter.Unsupported] tells when a program asks for the first two.
// Text is scanned at the graphics modes' rate, which is 0.001 Hz too slow, and
// in a font of this project's own.
package vga

import (
	"crypto/sha256"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/vram"
)

// Where video memory appears in the PC's address space.
const (
	graphicsBase = 0xA0000
	cgaBase      = 0xB8000
)

// An Adapter is one VGA card and its monitor. Make one with [New]. It must not
// be copied, or used by two goroutines at once.
type Adapter struct {
	window  []byte        // the memory that the CPU can reach
	base    uint32        // the address of window[0]
	due     time.Duration // a change before this needs no painting first
	changed bool          // something that shows has changed since the painter looked

	mode Mode
	registers
	dac         dac
	unsupported string
	painter

	graphics [0x10000]byte // mode 13h
	cga      [0x8000]byte  // text and CGA graphics
	glyphs   [0x2000]byte  // plane 2: glyphStride bytes a character
}

// New returns an adapter in text mode 3, with a blank screen that nobody watches.
func New() *Adapter {
	a := new(Adapter)
	a.Watch(clock.Never)
	a.SetMode(0, Mode03h, false)
	return a
}

// Read returns the byte at a linear address. Where the mode maps no memory it gives FFh.
func (a *Adapter) Read(addr uint32) byte {
	if i := uint(addr - a.base); i < uint(len(a.window)) {
		return a.window[i]
	}
	return 0xFF
}

// Write stores a byte at a linear address: from A0000h in mode 13h, and from
// B8000h in the others. A write where the mode maps no memory is ignored.
func (a *Adapter) Write(now time.Duration, addr uint32, v byte) {
	if i := uint(addr - a.base); i < uint(len(a.window)) {
		a.change(now)
		a.window[i] = v
	}
}

// WriteBytes is like a Write of each byte of p in turn, all at one moment.
func (a *Adapter) WriteBytes(now time.Duration, addr uint32, p []byte) {
	i := int64(addr) - int64(a.base)
	if i >= int64(len(a.window)) || i+int64(len(p)) <= 0 {
		return
	}
	a.change(now)
	copy(a.window[max(i, 0):], p[max(-i, 0):])
}

func init() {
	vram.Open = func(adapter vram.Adapter, now time.Duration) vram.Window {
		a := adapter.(*Adapter)
		a.change(now)
		return vram.Window{Bytes: a.window, Base: a.base, Until: a.due}
	}
}

// change must come before any change that shows on the screen.
func (a *Adapter) change(now time.Duration) {
	if now >= a.due {
		a.catchUp(now)
	}
	a.changed = true
}

// Sum returns the SHA-256 of the mode's video memory followed by the DAC's 768
// six-bit values. The memory is 64,000 bytes in mode 13h, 16 KiB in the CGA
// graphics modes and 32 KiB in text modes.
func (a *Adapter) Sum() [32]byte {
	h := sha256.New()
	switch a.mode.layout() {
	case layoutBytes:
		h.Write(a.graphics[:320*200])
	case layoutCGA:
		h.Write(a.cga[:2*cgaBank])
	case layoutText:
		h.Write(a.cga[:])
	}
	h.Write(a.dac.levels[:])
	var sum [32]byte
	h.Sum(sum[:0])
	return sum
}

// Unsupported names the first thing that a program switched on through the
// ports and that the adapter cannot show, such as "unchained 256-colour mode
// (mode X)". It is empty if there has been none.
func (a *Adapter) Unsupported() string { return a.unsupported }
