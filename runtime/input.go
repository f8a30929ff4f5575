package runtime

import (
	"image"

	"github.com/retro/retro/internal/pc/keys"
)

// KeyDown reports whether a key or button is held. A tap that came and went
// between two calls counts as held for one call.
func (pc *PC) KeyDown(k Key) bool { return pc.guest().KeyDown(keys.Key(k)) }

// KeyPressed reports each press of a key or button exactly once, however short or
// long it was. A press that a whole frame of [PC.Frames] does not ask about is forgotten.
// Outside Frames, the latest press waits until it is asked about.
func (pc *PC) KeyPressed(k Key) bool { return pc.guest().KeyPressed(keys.Key(k)) }

// Typed takes the next character from the BIOS's buffer: ASCII, with '\r' for Enter
// and '\b' for Backspace. Held keys repeat. The buffer keeps the first 15
// characters that nobody has taken, so empty it before asking for a name.
func (pc *PC) Typed() (char rune, ok bool) {
	c, ok := pc.guest().Typed()
	return rune(c), ok
}

// Mouse returns the pixel that the pointer is on.
func (pc *PC) Mouse() image.Point { return pc.guest().Mouse() }

// Stick returns the gamepad's left stick, from -100 to 100 each way. Right and
// down are positive. The pad's cross presses the cursor keys.
func (pc *PC) Stick() image.Point { return pc.guest().Stick() }
