package skyguard

import (
	"image"
	"slices"

	"github.com/retro/retro/games/internal/arcade"
)

// A trooper's body is the figure; the canopy hangs above it.
type trooper struct {
	body
	state   trooperState
	opensAt int // the y at which the canopy opens
}

type trooperState int

const (
	jumping trooperState = iota
	drifting
	tumbling // the canopy has been shot away
	marching
	flattened
)

const standing = ground - 4 // the y of a figure on the ground

func (w *wave) updateTrooper(t *trooper) bool {
	t.move()
	at := t.pixel()
	switch {
	case t.state == flattened:
		return false
	case t.state == jumping && at.Y >= t.opensAt:
		t.state, t.speed.Y = drifting, arcade.PerFrame(min(7+w.Level, 20))
	case t.state == tumbling && at.Y >= standing:
		w.crash(at)
		return false
	case t.state == jumping || t.state == tumbling:
		t.speed.Y = min(t.speed.Y+3, arcade.PerFrame(50))
	case t.state == drifting && at.Y >= standing:
		t.state, t.speed = marching, image.Pt(arcade.Sign(pivot.X-at.X)*arcade.PerFrame(6), 0)
		w.Sound(landedSound)
	case t.state == marching && at.In(bunker.Inset(-3)):
		w.damage(at)
		return false
	}
	return true
}

// crash is a trooper hitting the ground. The gun cannot reach those who have landed, but this can.
func (w *wave) crash(at image.Point) {
	w.sparks.Burst(w.Match, at, arcade.Brown, 4)
	w.Sound(hitSound)
	for i := range w.troopers {
		if t := &w.troopers[i]; t.state == marching && t.within(at, image.Pt(12, 9)) {
			t.state = flattened
			w.Award(5 * trooperPoints)
			w.explode(t.pixel(), 0)
		}
	}
}

// shootTrooper reports whether a shell at p hits a figure or a canopy.
func (w *wave) shootTrooper(p image.Point) bool {
	for i := range w.troopers {
		switch t := &w.troopers[i]; {
		case t.state > drifting:
		case t.within(p, image.Pt(4, 5)):
			w.Award(trooperPoints)
			w.Sound(hitSound)
			w.sparks.Burst(w.Match, t.pixel(), arcade.Yellow, 4)
			w.troopers = slices.Delete(w.troopers, i, i+1)
			return true
		case t.state == drifting && t.within(p.Add(image.Pt(0, 10)), image.Pt(7, 5)):
			w.Award(trooperPoints)
			w.Sound(fallSound)
			t.state = tumbling
			return true
		}
	}
	return false
}
