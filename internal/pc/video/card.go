// Package video is the PC's video card, a VGA or a CGA, and its monitor.
// Package vga is its public face, and describes how it keeps time.
//
// Either card's registers come down to a raster, which is the beam's path, and a
// format, which says how memory is read along it. The painter knows only those.
package video

import (
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A Kind is a model of card.
type Kind string

// The cards. The VGA is the usual one, so it is the zero value.
const (
	VGA Kind = ""
	CGA Kind = "cga"
)

func (k Kind) String() string {
	if k == VGA {
		return "vga"
	}
	return string(k)
}

// ParseKind returns the card that a user has named.
func ParseKind(name string) (Kind, error) {
	for _, k := range []Kind{VGA, CGA} {
		if name == k.String() {
			return k, nil
		}
	}
	return VGA, fmt.Errorf("unknown video card %q: use vga or cga", name)
}

// A Card is a video card and its monitor. Copy it with Snapshot. It must not be
// used by two goroutines at once.
type Card struct {
	state
	memory *memory
	window []byte // flat memory, if the CPU reaches it as plain bytes

	span, row [4 * mostPixels]byte // the painter's scratch

	summed []byte // what Sum last digested
	sum    [32]byte
}

// state is all of a card but its memory. Only the painter's images point at anything that changes.
type state struct {
	base    uint32        // the address of window[0]
	due     time.Duration // a change before this needs no painting first
	changed bool          // something that shows has changed since the painter looked

	kind Kind
	mode Mode
	registers
	dac dac
	bus
	beam   beam
	format format
	painter

	hastened bool // see HastenRetrace

	ignored []string
}

// New returns a card in text mode 3, with a blank screen that nobody watches.
func New(kind Kind) *Card {
	c := &Card{state: state{kind: kind}, memory: new(memory)}
	c.beam.clock, c.frame, c.watchAt = vgaClock, -1, clock.Never
	if c.kind == CGA {
		c.beam.clock = cgaClock
	}
	c.SetMode(0, Mode03h, false)
	return c
}

// In reads a port. For one that is not the card's it returns FFh and false.
func (c *Card) In(now time.Duration, port uint16) (v byte, ok bool) {
	if c.kind == CGA {
		return c.inCGA(now, port)
	}
	return c.inVGA(now, port)
}

// Out writes a port, and reports whether it is the card's.
func (c *Card) Out(now time.Duration, port uint16, v byte) (ok bool) {
	if c.kind == CGA {
		return c.outCGA(now, port, v)
	}
	return c.outVGA(now, port, v)
}

// change must come before any change that shows on the screen.
func (c *Card) change(now time.Duration) {
	if now >= c.due {
		c.catchUp(now)
	}
	c.changed = true
}

// decode must follow a change to the registers that shape the picture.
func (c *Card) decode(now time.Duration) {
	var r raster
	if c.kind == CGA {
		r, c.format = c.cgaRaster(), c.cgaFormat()
	} else {
		r, c.format = c.vgaRaster(), c.vgaFormat()
	}
	if c.hastened {
		r = r.shortened()
	}
	if r = r.possible(); r != c.beam.raster {
		c.beam.setRaster(now, r)
		c.watchAgain(now)
	}
}

// mostIgnored bounds the list, since a program may sweep every register.
const mostIgnored = 8

func (c *Card) ignore(what string) {
	if len(c.ignored) < mostIgnored && !slices.Contains(c.ignored, what) {
		c.ignored = append(slices.Clip(c.ignored), what) // snapshots hold the old list
	}
}

// Ignored lists the first things that a program asked of the card in vain.
func (c *Card) Ignored() []string { return slices.Clip(c.ignored) }
