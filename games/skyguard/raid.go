package skyguard

import (
	"image"
	"slices"

	"github.com/retro/retro/games/internal/arcade"
)

// A raid is the enemy's aircraft: those still to come, and those in the air.
type raid struct {
	helicopters, jets int
	nextIn            int // beats
	aircraft          []aircraft
	bombs             []body
}

type aircraft struct {
	body
	jet    bool
	lane   int
	load   int // parachutists or bombs aboard
	dropAt int // the x of the next drop
}

// Three aircraft and five parachutists at once are what an XT can draw.
const (
	lanes, mostTroopers = 3, 5
	offstage            = 16
)

func (w *wave) updateRaid() {
	if w.nextIn--; w.nextIn <= 0 && w.helicopters+w.jets > 0 {
		w.launch()
	}
	w.aircraft = keep(w.aircraft, w.fly)
	w.bombs = keep(w.bombs, func(b *body) bool {
		if b.move(); b.pixel().Y >= bunker.Min.Y {
			w.damage(b.pixel())
			return false
		}
		return true
	})
}

func (w *wave) launch() {
	a := aircraft{lane: w.Between(0, lanes-1), load: w.Between(1, min(2+w.Level/2, 4))}
	if slices.ContainsFunc(w.aircraft, func(other aircraft) bool { return other.lane == a.lane }) {
		return
	}
	pace := min(16+2*w.Level, 40) + w.Between(0, 5)
	if a.jet = w.Between(1, w.helicopters+w.jets) <= w.jets; a.jet {
		w.jets, a.load, pace = w.jets-1, 1, pace+22
	} else {
		w.helicopters--
	}
	way := 2*w.Between(0, 1) - 1
	a.at = image.Pt(pivot.X-way*(pivot.X+offstage), 18+14*a.lane).Mul(unit)
	a.speed.X = way * arcade.PerFrame(pace)
	a.dropAt = a.pixel().X + way*w.Between(30, 90)
	w.aircraft = append(w.aircraft, a)
	w.nextIn = max(30-2*w.Level, 10) * arcade.Second / 10
}

func (w *wave) fly(a *aircraft) bool {
	a.move()
	x, way := a.pixel().X, arcade.Sign(a.speed.X)
	overField := x > 10 && x < sky.Max.X-10 && arcade.Abs(x-pivot.X) > 30 // nobody jumps onto the bunker
	switch {
	case a.load == 0 || (x-a.dropAt)*way < 0 || !overField:
	case a.jet:
		fall := max(30-w.Level, 18) * arcade.Second / 10
		w.bombs = append(w.bombs, body{a.at, image.Pt(pivot.X, bunker.Min.Y).Mul(unit).Sub(a.at).Div(fall)})
		w.Sound(bombSound)
		a.load--
	case len(w.troopers) < mostTroopers:
		w.troopers = append(w.troopers, trooper{body: body{at: a.at.Add(image.Pt(0, 8*unit))}, opensAt: w.Between(62, 84)})
		a.load, a.dropAt = a.load-1, x+way*w.Between(30, 90)
	}
	return x >= -offstage && x <= sky.Max.X+offstage
}

// shootRaid reports whether a shell at p hits an aircraft or a bomb.
func (w *wave) shootRaid(p image.Point) bool {
	if i := slices.IndexFunc(w.bombs, func(b body) bool { return b.within(p, image.Pt(6, 6)) }); i >= 0 {
		w.Award(bombPoints)
		w.explode(w.bombs[i].pixel(), 0)
		w.bombs = slices.Delete(w.bombs, i, i+1)
		return true
	}
	i := slices.IndexFunc(w.aircraft, func(a aircraft) bool { return a.within(p, image.Pt(12, 5)) })
	if i < 0 {
		return false
	}
	if w.aircraft[i].jet {
		w.Award(jetPoints)
	} else {
		w.Award(helicopterPoints)
	}
	w.explode(w.aircraft[i].pixel(), 5)
	w.aircraft = slices.Delete(w.aircraft, i, i+1)
	return true
}
