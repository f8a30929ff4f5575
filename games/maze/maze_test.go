package maze

import (
	"image"
	"testing"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/games/internal/arcadetest"
)

func TestCabinet(t *testing.T) { arcadetest.Run(t, cabinet) }

func TestMazesAreConnectedWithNoDeadEnds(t *testing.T) {
	for i, layout := range layouts {
		p := newPantry(layout)
		reach := p.chartTo(mouseHole)
		for cell, kind := range p.cells {
			if kind == wall || kind == basket {
				continue
			}
			exits := 0
			for _, way := range arcade.Ways {
				if p.open(cell, way) {
					exits++
				}
			}
			if kind == 0 || exits < 2 || reach.at(cell) == 0 {
				t.Errorf("maze %d: %v has %d exits, and is %d from the start", i, cell, exits, reach.at(cell))
			}
		}
	}
}

func TestCatsDifferInCharacter(t *testing.T) {
	arcadetest.WithMatch(t, 1, func(m *arcade.Match) {
		l := newLevel(m).(*level)
		l.mouse = runner{at: centreOf(image.Pt(13, 23)), way: left}
		far := &cat{runner: runner{at: centreOf(image.Pt(27, 1))}}
		for kind, want := range []image.Point{{13, 23}, {10, 23}, {1, 21}} { // the mouse, its next junction, its nearest cheese
			if got, _ := characters[kind].aim(l, far); got != want {
				t.Errorf("the cat that %s makes for %v, want %v", characters[kind].habit, got, want)
			}
		}
		_, ambling := pounce(l, far)
		target, rushing := pounce(l, &cat{runner: runner{at: centreOf(image.Pt(27, 23))}})
		if ambling >= 0 || l.pace(&cat{mood: prowling, haste: rushing}) <= mousePace || target != l.mouse.cell() {
			t.Errorf("the pouncer's haste is %d, and %d towards %v with the mouse in sight", ambling, rushing, target)
		}
	})
}

func TestATurnMayBeAskedForEarlyOrALittleLate(t *testing.T) {
	up, corner := arcade.Ways[0], centreOf(image.Pt(10, 23))
	for ahead, turns := range map[int]bool{20: true, 0: true, -3: true, -6: false} {
		arcadetest.WithMatch(t, 1, func(m *arcade.Match) {
			l := newLevel(m).(*level)
			l.mouse = runner{at: corner.Add(image.Pt(ahead, 0)), way: left}
			l.moveMouse(up)
			for range arcade.Second / 2 {
				l.moveMouse(image.Point{})
			}
			if got := l.mouse.at.X == corner.X && l.mouse.at.Y < corner.Y; got != turns {
				t.Errorf("asked %d pixels before the corner, the mouse ends at %v", ahead, l.mouse.at)
			}
		})
	}
}
