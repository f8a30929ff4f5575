package skyguard

import (
	"image"
	"slices"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

const (
	unit       = arcade.Unit
	ground     = 180
	fullShield = 5

	helicopterPoints, trooperPoints, jetPoints, bombPoints = 50, 20, 90, 30
)

var (
	sky    = image.Rect(0, 0, runtime.Width, ground)
	pivot  = image.Pt(runtime.Width/2, 166) // of the gun
	bunker = image.Rect(pivot.X-18, pivot.Y-6, pivot.X+18, ground)
)

// A body is anything that moves. Its centre and its speed a beat are in units.
type body struct{ at, speed image.Point }

func (b *body) move() { b.at = b.at.Add(b.speed) }

func (b *body) pixel() image.Point { return b.at.Div(unit) }

// within reports whether p is no further from the body than reach, each way.
func (b *body) within(p, reach image.Point) bool {
	d := p.Sub(b.pixel())
	return arcade.Abs(d.X) <= reach.X && arcade.Abs(d.Y) <= reach.Y
}

type blast struct {
	at  image.Point
	age int // beats
}

const blastStage = 10 // beats for each picture

type wave struct {
	*arcade.Match
	beat int
	gun
	raid
	troopers []trooper
	blasts   []blast
	sparks   arcade.Sparks
}

func newWave(m *arcade.Match) arcade.Level {
	m.Lives = min(m.Lives+1, fullShield) // a little is repaired between waves
	return &wave{Match: m, raid: raid{helicopters: 4 + 2*m.Level, jets: m.Level - 1}}
}

func (w *wave) Update(c arcade.Controls) (cleared bool) {
	w.beat++
	targets := len(w.aircraft) + len(w.bombs) + len(w.troopers)
	w.PC.Spend(30 + (4+len(w.shells))*targets + 6*len(w.shells))
	w.updateGun(c)
	w.updateRaid()
	w.troopers = keep(w.troopers, w.updateTrooper)
	w.blasts = keep(w.blasts, func(b *blast) bool { b.age++; return b.age < blastStage*len(art().blast) })
	w.sparks.Update(w.Match, sky)
	return w.helicopters+w.jets+len(w.aircraft)+len(w.bombs)+len(w.troopers)+len(w.blasts) == 0
}

// keep updates each of things, and drops those for which update says no.
func keep[T any](things []T, update func(*T) bool) []T {
	for i := len(things) - 1; i >= 0; i-- {
		if !update(&things[i]) {
			things = slices.Delete(things, i, i+1)
		}
	}
	return things
}

func (w *wave) explode(at image.Point, sparks int) {
	w.blasts = append(w.blasts, blast{at: at})
	w.sparks.Burst(w.Match, at, arcade.Orange, sparks)
	w.Sound(blastSound)
}

func (w *wave) damage(at image.Point) {
	w.explode(at, 5)
	w.Sound(damageSound)
	w.Lives = max(w.Lives-1, 0)
}
