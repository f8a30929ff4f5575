// Package vga emulates a VGA card by its registers: four planes of memory and the
// logic before them, the colour DAC, and a beam whose timing comes from the dot
// clock and the CRT controller's totals. Most modes scan the screen 70.086 times
// a second, and those of 480 lines 59.94 times.
//
// An [Adapter] has no clock of its own. Calls carry the time since power-on,
// which must never go back, and the beam's place is a function of that time
// alone. The picture is what the beam scanned: a change to memory or a register
// shows from the next 16 dots on, so drawing in mid-frame tears as it really
// did. Frames are painted only once [Adapter.Watch] has asked for them, and
// watching changes nothing that a program can see.
//
// [Adapter.SetMode] loads the registers as a BIOS would. From there a program
// can make mode X, or any other screen, through the ports:
//
//	3C0h, 3C1h  palette registers, blink, the ninth dot, panning
//	3C2h, 3CCh  the dot clock; whether the retrace interrupt is waiting
//	3C4h, 3C5h  the planes to write, chaining, fonts, screen off
//	3C6h..3C9h  the DAC and its mask
//	3CEh, 3CFh  read and write modes, set/reset, masks
//	3D4h, 3D5h  timing, start address, row length and height, cursor, split screen
//	3D8h, 3D9h  the CGA's mode and colour registers, which a real VGA ignores
//	3DAh        retrace and blanking
//
// The border is not shown, and text is in a font of this project's own.
// [Adapter.Unsupported] tells when a program uses one of the few register bits
// that are not obeyed.
package vga

import (
	"image"
	"image/color"
	"time"

	"github.com/retro/retro/internal/pc/video"
)

// A Mode is a video mode, by its BIOS number.
type Mode byte

// The modes that have names here. An Adapter also has 07h, monochrome text, and
// the planar modes 0Dh to 12h. All fill a 4:3 screen, whatever the size of their picture.
const (
	Mode00h Mode = 0x00 // the same as Mode01h
	Mode01h Mode = 0x01 // 40x25 text; the picture is 360x400
	Mode02h Mode = 0x02 // the same as Mode03h
	Mode03h Mode = 0x03 // 80x25 text; the picture is 720x400
	Mode04h Mode = 0x04 // CGA graphics, 320x200 in 4 colours
	Mode05h Mode = 0x05 // the same as Mode04h
	Mode06h Mode = 0x06 // CGA graphics, 640x200 in 2 colours
	Mode13h Mode = 0x13 // 320x200 in 256 colours
)

// An Adapter is one VGA card and its monitor. Make one with [New]. It must not
// be copied, or used by two goroutines at once.
type Adapter struct{ card video.Card }

// New returns an adapter in text mode 3, with a blank screen that nobody watches.
func New() *Adapter { return &Adapter{card: *video.New(video.VGA)} }

// DefaultPalette returns the 256 colours that mode 13h starts with, each a
// [color.RGBA]. The DAC's six-bit levels are the top six bits of each channel.
//
// Entries 0 to 15 are the CGA's colours and 16 to 31 are greys. From 32 come
// nine rings of 24 hues (blue, red, green and back to blue): bright, dim and
// dark, each at three saturations. The last eight are black.
func DefaultPalette() color.Palette { return video.DefaultPalette() }

// Mode returns the mode that was set last.
func (a *Adapter) Mode() Mode { return Mode(a.card.Mode()) }

// SetMode loads the registers, palette and font for a mode, and clears its
// memory unless keepMemory is set. The beam keeps its line. For a mode that
// the adapter lacks it changes nothing and returns false.
func (a *Adapter) SetMode(now time.Duration, m Mode, keepMemory bool) bool {
	return a.card.SetMode(now, video.Mode(m), keepMemory)
}

// Read returns the byte at a linear address, and in a planar mode loads the
// latches. Where the mode maps no memory it gives FFh.
func (a *Adapter) Read(addr uint32) byte { return a.card.Read(addr) }

// Write stores a byte at a linear address: from B8000h in modes 00h to 06h,
// B0000h in 07h, and A0000h in the others. Where the mode maps no memory it is ignored.
func (a *Adapter) Write(now time.Duration, addr uint32, v byte) { a.card.Write(now, addr, v) }

// WriteBytes is like a Write of each byte of p in turn, all at one moment.
func (a *Adapter) WriteBytes(now time.Duration, addr uint32, p []byte) {
	a.card.WriteBytes(now, addr, p)
}

// In reads a port. For one that is not the adapter's it returns FFh and false.
func (a *Adapter) In(now time.Duration, port uint16) (v byte, ok bool) { return a.card.In(now, port) }

// Out writes a port, and reports whether it is the adapter's.
func (a *Adapter) Out(now time.Duration, port uint16, v byte) (ok bool) {
	return a.card.Out(now, port, v)
}

// NextRetrace returns when the next vertical retrace pulse starts, after now.
// That is the largest Duration while the registers put it beyond the frame's end.
func (a *Adapter) NextRetrace(now time.Duration) time.Duration { return a.card.NextRetrace(now) }

// NextStatusChange returns the first time after now at which one of the bits in
// mask changes in port 3DAh, so that a loop which polls it can be skipped. Only
// bit 0 (blanking) and bit 3 (retrace) ever do; for a mask with neither, the
// result is the largest Duration.
func (a *Adapter) NextStatusChange(now time.Duration, mask byte) time.Duration {
	return a.card.NextStatusChange(now, mask)
}

// Watch promises that the next call of [Adapter.Picture] will be for time at or
// later. Frames that end too early to be shown then are not painted, and cost
// nothing; all later ones are. Call it before the time leading up to at is run,
// and with the largest Duration to stop painting, which is how an adapter starts.
func (a *Adapter) Watch(at time.Duration) { a.card.Watch(at) }

// Picture returns the last frame that the beam has completed. If that frame was
// not watched, it shows video memory as it is now instead.
//
// The image belongs to the adapter, and holds until the next call that takes a
// time. Its size depends on the registers; stretch it to 4:3. The serial number
// changes only when the picture does, and is never 0.
func (a *Adapter) Picture(now time.Duration) (img *image.RGBA, serial uint64) {
	return a.card.Picture(now)
}

// Sum returns the SHA-256 of the mode's video memory followed by the DAC's 768
// six-bit values. The memory is 64,000 bytes in mode 13h, 16 KiB in the CGA
// graphics modes and 32 KiB in text modes. In planar and unchained modes it is
// all 256 KiB, as the four planes' bytes at each offset in turn.
func (a *Adapter) Sum() [32]byte { return a.card.Sum() }

// Unsupported names the first mode or register that a program asked for and that
// the adapter does not obey, such as "VGA CRTC register 17h (count by 2)". It is
// empty if there has been none.
func (a *Adapter) Unsupported() string {
	if ignored := a.card.Ignored(); len(ignored) > 0 {
		return ignored[0]
	}
	return ""
}
