package guest

import (
	"image/color"
	"slices"

	"github.com/retro/retro/internal/pc/video"
)

const (
	portDACIndex = 0x3C8
	portDACData  = 0x3C9
)

// dac is the game's palette at full brightness, which a fade must not lose.
type dac struct {
	levels  [256][3]byte // six bits each
	percent int
	rotated span // the entries that wait for the back buffer to be shown
}

func (d *dac) reset() {
	d.percent = 100
	for i, c := range video.DefaultPalette() {
		d.levels[i] = sixBits(color.RGBAModel.Convert(c).(color.RGBA))
	}
}

func sixBits(c color.RGBA) [3]byte { return [3]byte{c.R >> 2, c.G >> 2, c.B >> 2} }

// SetPalette sets the colours from first on. Any past the last entry are dropped.
func (g *Guest) SetPalette(first byte, colours []color.RGBA) {
	levels := g.canvas.dac.levels[first:]
	n := min(len(colours), len(levels))
	for i, c := range colours[:n] {
		levels[i] = sixBits(c)
	}
	g.loadDAC(first, n)
}

// RotatePalette moves each colour from first to last up by steps, and round.
func (g *Guest) RotatePalette(first, last byte, steps int) {
	from, to := int(min(first, last)), int(max(first, last))+1
	ring := g.canvas.dac.levels[from:to]
	steps = (steps%len(ring) + len(ring)) % len(ring)
	g.Spend(callCost + 2*len(ring))
	slices.Reverse(ring)
	slices.Reverse(ring[:steps])
	slices.Reverse(ring[steps:])
	if g.canvas.dac.rotated.cover(from, to); !g.canvas.buffered {
		g.loadRotated()
	}
}

func (g *Guest) loadRotated() {
	entries := g.canvas.dac.rotated
	g.canvas.dac.rotated = span{}
	g.loadDAC(byte(entries.from), entries.to-entries.from)
}

// Fade shows the whole palette at a percentage of its brightness.
func (g *Guest) Fade(percent int) {
	g.canvas.dac.percent = min(max(percent, 0), 100)
	g.loadDAC(0, len(g.canvas.dac.levels))
}

// loadDAC gives each entry its own index write with interrupts off, so that a
// handler which also sets colours cannot shift the rest.
func (g *Guest) loadDAC(first byte, n int) {
	d := &g.canvas.dac
	for i := range n {
		entry := first + byte(i)
		was := g.board.SetInterrupts(false)
		g.Out(portDACIndex, entry)
		for _, level := range d.levels[entry] {
			g.Out(portDACData, byte(int(level)*d.percent/100))
		}
		g.board.SetInterrupts(was)
	}
}
