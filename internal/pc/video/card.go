// Package video is the PC's video card and its monitor. Package vga is its
// public face, and describes how it keeps time.
package video

import (
	"crypto/sha256"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// Where video memory appears in the PC's address space.
const (
	graphicsBase = 0xA0000
	cgaBase      = 0xB8000
)

// A Card is one VGA card and its monitor. Make one with [New]. It must not
// be copied, or used by two goroutines at once.
type Card struct {
	state
	memory []byte // graphics, cga and glyphs, end to end
	window []byte // the memory that the CPU can reach

	graphics *[0x10000]byte // mode 13h
	cga      *[0x8000]byte  // text and CGA graphics
	glyphs   *[0x2000]byte  // plane 2: glyphStride bytes a character
}

// state is all of a card but its memory. Only the painter's images hold pointers.
type state struct {
	base    uint32        // the address of window[0]
	due     time.Duration // a change before this needs no painting first
	changed bool          // something that shows has changed since the painter looked

	mode Mode
	registers
	dac         dac
	unsupported string
	painter
}

func withMemory(s state) *Card {
	m := make([]byte, 0x1A000)
	return &Card{state: s, memory: m, graphics: (*[0x10000]byte)(m), cga: (*[0x8000]byte)(m[0x10000:]), glyphs: (*[0x2000]byte)(m[0x18000:])}
}

// New returns a card in text mode 3, with a blank screen that nobody watches.
func New() *Card {
	c := withMemory(state{})
	c.Watch(clock.Never)
	c.SetMode(0, Mode03h, false)
	return c
}

// Read returns the byte at a linear address. Where the mode maps no memory it gives FFh.
func (c *Card) Read(addr uint32) byte {
	if i := uint(addr - c.base); i < uint(len(c.window)) {
		return c.window[i]
	}
	return 0xFF
}

// Write stores a byte at a linear address: from A0000h in mode 13h, and from
// B8000h in the others. A write where the mode maps no memory is ignored.
func (c *Card) Write(now time.Duration, addr uint32, v byte) {
	if i := uint(addr - c.base); i < uint(len(c.window)) {
		c.change(now)
		c.window[i] = v
	}
}

// WriteBytes is like a Write of each byte of p in turn, all at one moment.
func (c *Card) WriteBytes(now time.Duration, addr uint32, p []byte) {
	i := int64(addr) - int64(c.base)
	if i >= int64(len(c.window)) || i+int64(len(p)) <= 0 {
		return
	}
	c.change(now)
	copy(c.window[max(i, 0):], p[max(-i, 0):])
}

// A Window is memory in which a store is the same as a Write, before Until and
// before the next call of any method but Read.
type Window struct {
	Bytes []byte
	Base  uint32 // the address of Bytes[0]
	Until time.Duration
}

// Window lets the CPU store into video memory with no call for each byte.
func (c *Card) Window(now time.Duration) Window {
	c.change(now)
	return Window{Bytes: c.window, Base: c.base, Until: c.due}
}

// change must come before any change that shows on the screen.
func (c *Card) change(now time.Duration) {
	if now >= c.due {
		c.catchUp(now)
	}
	c.changed = true
}

// Sum returns the SHA-256 of the mode's video memory followed by the DAC's 768
// six-bit values. The memory is 64,000 bytes in mode 13h, 16 KiB in the CGA
// graphics modes and 32 KiB in text modes.
func (c *Card) Sum() [32]byte {
	h := sha256.New()
	switch c.mode.layout() {
	case layoutBytes:
		h.Write(c.graphics[:320*200])
	case layoutCGA:
		h.Write(c.cga[:2*cgaBank])
	case layoutText:
		h.Write(c.cga[:])
	}
	h.Write(c.dac.levels[:])
	var sum [32]byte
	h.Sum(sum[:0])
	return sum
}

// Unsupported names the first thing that a program switched on through the
// ports and that the card cannot show, such as "unchained 256-colour mode
// (mode X)". It is empty if there has been none.
func (c *Card) Unsupported() string { return c.unsupported }
