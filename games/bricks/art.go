package bricks

import (
	"image"
	"sync"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

var brickHues = map[brick]arcade.Hue{
	'r': arcade.Red, 'o': arcade.Orange, 'y': arcade.Yellow, 'g': arcade.Green, 't': arcade.Teal, 'b': arcade.Blue,
	'v': arcade.Violet, 'p': arcade.Pink, steel: arcade.Steel, cracked: arcade.Steel, gold: arcade.Brown,
}

var shadowOffset = image.Pt(3, 3)

type gallery struct {
	floors   [4]func() *runtime.Sprite
	bricks   map[brick]*runtime.Sprite
	bats     map[int]*runtime.Sprite
	capsules [len(powers)]*runtime.Sprite
	ball     *runtime.Sprite
	life     *runtime.Sprite
}

var art = sync.OnceValue(func() *gallery {
	g := &gallery{
		bricks: map[brick]*runtime.Sprite{},
		bats:   map[int]*runtime.Sprite{narrowBat: batArt(narrowBat), wideBat: batArt(wideBat)},
		life:   batArt(16),
		ball: runtime.SpriteFromArt(".oWWo. oWWWWo WWWWWo WWWWoo oWWoox .ooox.",
			map[rune]runtime.Color{'W': arcade.White, 'o': arcade.Steel.Shade(6), 'x': arcade.Steel.Shade(4)}),
	}
	for i, hue := range [...]arcade.Hue{arcade.Blue, arcade.Teal, arcade.Violet, arcade.Green} {
		g.floors[i] = sync.OnceValue(func() *runtime.Sprite { return floorArt(hue) })
	}
	for kind, hue := range brickHues {
		g.bricks[kind] = brickArt(kind, hue)
	}
	for i, p := range powers {
		g.capsules[i] = pill(capsuleSize, func(at image.Point) runtime.Color { return p.hue.Shade(int("54433333221"[at.Y] - '0')) })
	}
	return g
})

func brickArt(kind brick, hue arcade.Hue) *runtime.Sprite {
	last := brickSize.Sub(image.Pt(1, 1))
	return arcade.Picture(brickSize.X, brickSize.Y, func(p image.Point) runtime.Color {
		rivet := (p.X == 2 || p.X == last.X-3) && (p.Y == 2 || p.Y == last.Y-3)
		switch {
		case p.X == last.X || p.Y == last.Y:
			return hue.Shade(1)
		case kind == cracked && p.X == 7+int("23210123"[p.Y]-'0')+p.Y/3, kind != cracked && kind < 'a' && rivet:
			return hue.Shade(1)
		case p.X == last.X-1 || p.Y == last.Y-1:
			return hue.Shade(3)
		case p.X == 0 || p.Y == 0:
			return hue.Shade(6)
		case kind == gold && (p.X+p.Y)/3%2 == 0:
			return arcade.Yellow.Shade(4)
		case kind == gold:
			return hue.Shade(1)
		case p.Y <= 2:
			return hue.Shade(5)
		}
		return hue.Shade(4)
	})
}

// pill is a box with its corners rounded off.
func pill(size image.Point, colour func(image.Point) runtime.Color) *runtime.Sprite {
	return arcade.Picture(size.X, size.Y, func(p image.Point) runtime.Color {
		if min(p.X, size.X-1-p.X)+min(p.Y, size.Y-1-p.Y) < size.Y/4 {
			return arcade.Clear
		}
		return colour(p)
	})
}

func batArt(width int) *runtime.Sprite {
	return pill(image.Pt(width, batHeight), func(p image.Point) runtime.Color {
		shade, tip := int("576543"[p.Y]-'0'), min(width/4, 7)
		switch fromEnd := min(p.X, width-1-p.X); {
		case fromEnd < tip:
			return arcade.Orange.Shade(shade - 1)
		case fromEnd == tip:
			return arcade.Steel.Shade(2)
		}
		return arcade.Steel.Shade(shade)
	})
}

// floorArt is the whole screen: a quilted floor, the pipes round it, and the score panel.
func floorArt(hue arcade.Hue) *runtime.Sprite {
	pipes := image.Rect(0, 0, field.Max.X+8, runtime.Height)
	return arcade.Picture(runtime.Width, runtime.Height, func(p image.Point) runtime.Color {
		switch {
		case !p.In(pipes):
			return arcade.Steel.Shade(0)
		case !p.In(field):
			across, along := p.Y, p.X-108
			if side := min(p.X, pipes.Max.X-1-p.X); side < p.Y {
				across, along = side, p.Y
			}
			shade := int("24654321"[across] - '0')
			if joint := (along + 120) % 40; joint >= 18 && joint < 22 {
				return arcade.Orange.Shade(shade)
			}
			return arcade.Steel.Shade(shade)
		case (p.X+p.Y)%20 == 0 || (p.X-p.Y+204)%20 == 0:
			return hue.Shade(1)
		}
		return hue.Shade(0)
	})
}

func (l *level) Backdrop(area image.Rectangle) {
	l.PC.Draw(image.Point{}, art().floors[(l.Level-1)%len(art().floors)]())
	// Going down and to the right, each brick covers the shadows of those before it.
	cells := cellsUnder(area.Union(area.Sub(shadowOffset)))
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if b := l.wall.bricks[y][x]; b != gap {
				box := cellBox(image.Pt(x, y))
				l.PC.Fill(box.Add(shadowOffset).Intersect(field), arcade.Black)
				l.PC.Draw(box.Min, art().bricks[b])
			}
		}
	}
}

func (l *level) Cast() {
	l.Panel(arcade.Orange, art().life)
	l.Stage.Sprite(l.batBox().Min, art().bats[l.batWidth])
	l.sparks.Cast(l.Stage)
	for _, c := range l.capsules {
		castCapsule(l.Stage, c.at.Div(unit), c.power)
	}
	for _, b := range l.balls {
		l.Stage.Sprite(b.box().Min, art().ball)
	}
}

func castCapsule(s *arcade.Stage, centre image.Point, p power) {
	s.Centred(centre, art().capsules[p])
	s.Caption(centre.Add(image.Pt(1, -3)), powers[p].letter, arcade.White)
}
