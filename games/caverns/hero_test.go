package caverns

import (
	"image"
	"testing"

	"github.com/retro/retro/runtime"
)

// ledge is a floor that ends after four cells, with an overhang four cells above its first.
func ledge() *level {
	return &level{TileMap: runtime.Must(runtime.TileMapFromArt(`
		#.......... ........... ........... ........... ........... ####....... ####....... ###########`,
		image.Pt(tile, tile), map[rune]*runtime.Sprite{wall: nil}))}
}

func standing(l *level, x int) hero {
	h := newHero(image.Pt(x, 5*tile))
	h.step(l, 0)
	return h
}

func TestAJumpIsAsHighAsItIsHeld(t *testing.T) {
	height := func(hold int) (highest int) {
		l := ledge()
		h := standing(l, 40)
		for beat := range second {
			h.step(l, jump*buttons(min(max(hold-beat, 0), 1)))
			highest = max(highest, 5*tile-h.at.Y)
		}
		return highest
	}
	if tap, half, whole := height(3), height(10), height(second); tap > 2*tile || half <= tap || whole <= half || whole/tile != 3 {
		t.Errorf("jumps of %d, %d and %d pixels: want a hop, and at most between three and four cells", tap, half, whole)
	}
}

func TestALateJumpCounts(t *testing.T) {
	for late, want := range map[int]events{lateJump: jumped, lateJump + 1: 0} {
		l := ledge()
		h := standing(l, 40)
		for h.airborne < late {
			h.step(l, right)
		}
		if got := h.step(l, jump); got != want {
			t.Errorf("%d beats past the edge: events %b, want %b", late, got, want)
		}
	}
}

func TestAnEarlyJumpCounts(t *testing.T) {
	l := ledge()
	h, happened := standing(l, 40), events(0)
	for h.step(l, jump); h.speed.Y < 0 || h.at.Y < 5*tile-8; {
		h.step(l, 0)
	}
	for range earlyJump {
		happened |= h.step(l, jump)
	}
	if happened != landed|jumped {
		t.Errorf("events %b, want a landing and a jump", happened)
	}
}

func TestAClippedCornerDoesNotStopAJump(t *testing.T) {
	l := ledge()
	h := standing(l, tile+2)
	for range 24 {
		h.step(l, jump)
	}
	if top := boxAt(h.at).Min; top.X != tile || top.Y >= tile {
		t.Errorf("the hero's head is at %v, want it beside the overhang", top)
	}
}

func TestNoRestartIsInDanger(t *testing.T) {
	for _, c := range caves {
		l := newLevel(c)
		for cell, char := range l.Cells(l.Bounds()) {
			for h := newHero(foot(cell)); (char == entry || char == lantern) && h.beat < 10*second; {
				if h.step(l, 0) != 0 || h.at != foot(cell) {
					t.Fatalf("%s: the hero cannot stand still at %v", c.name, cell.Min.Div(tile))
				}
			}
		}
	}
}
