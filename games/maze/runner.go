package maze

import (
	"image"

	"github.com/retro/retro/games/internal/arcade"
)

// A runner moves along the middle of the corridors, a whole pixel at a time.
type runner struct {
	at, way image.Point // its centre in pixels, and one of arcade.Ways
	saved   int         // units of movement that do not yet make a pixel
}

const width = columns * tileSize

var left = arcade.Ways[1]

func (r *runner) cell() image.Point { return r.at.Div(tileSize) }

// centred reports whether the runner is in the middle of a cell, the only place where it can turn.
func (r *runner) centred() bool { return r.at == centreOf(r.cell()) }

// due reports whether this beat brings a pixel of movement, at a pace in tenths of a pixel a design frame.
func (r *runner) due(pace int) bool {
	r.saved += arcade.PerFrame(pace)
	due := r.saved >= arcade.Unit
	r.saved %= arcade.Unit
	return due
}

func (r *runner) step() { r.at = image.Pt((r.at.X+r.way.X+width)%width, r.at.Y+r.way.Y) }

func (r *runner) back() image.Point { return r.way.Mul(-1) }

func squared(d image.Point) int { return d.X*d.X + d.Y*d.Y }
