package maze

import (
	"cmp"
	"image"
	"math"

	"github.com/retro/retro/games/internal/arcade"
)

// Autopilot heads for the nearest food or frightened cat, by a way that keeps clear of the others.
func (l *level) Autopilot() arcade.Controls {
	m := &l.mouse
	if !m.centred() || m.saved+arcade.PerFrame(mousePace) < arcade.Unit || l.mourned > 0 {
		return arcade.Controls{}
	}
	near := func(cell image.Point, reach int, prey bool) bool {
		for i := range l.cats {
			c := &l.cats[i]
			if c.mood == prowling && (l.frightened(c) && l.scare > arcade.Second) == prey && squared(c.cell().Sub(cell)) <= reach {
				return true
			}
		}
		return false
	}
	way := l.chart(
		func(cell image.Point) bool { return l.at(cell) == crumb || l.at(cell) == cheese || near(cell, 0, true) },
		func(cell image.Point) bool { return l.at(cell) == basket || near(cell, 5, false) },
	)
	l.PC.Spend(chartCost / 2)
	return arcade.Controls{Move: cmp.Or(way.downhill(m.cell()), l.safestWay())}
}

// safestWay leads furthest from the nearest cat.
func (l *level) safestWay() (best image.Point) {
	most := -1
	for _, way := range arcade.Ways {
		nearest := math.MaxInt
		for _, c := range l.cats {
			nearest = min(nearest, squared(c.at.Sub(centreOf(beside(l.mouse.cell(), way)))))
		}
		if l.open(l.mouse.cell(), way) && nearest > most {
			best, most = way, nearest
		}
	}
	return best
}
