package maze

import (
	"image"
	"strings"
	"sync"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

const (
	// In a cat's face, the letters a to d are the four quarters of each eye.
	catArt = `
		#..........#
		##........##
		#p#......#p#
		#pp##ss##pp#
		#####ss#####
		#eab####abe#
		#ecd####cde#
		############
		w-###pp###-w
		.w##-##-##w.
		..###--###..
		...------...`

	// The mouse is seen from above, running to the right.
	mouseBody = `
		............
		.......pp...
		...###pppp..
		..##ww#pp#..
		.##wwww##k#.
		T#wwww#####p
		T##ww######p
		.########k#.
		..#####pp#..
		...---pppp..
		.......pp...
		............`

	cheeseArt = ".....yy. ...yyyyy .yyyyyyy YYYYYYYY YYoYYYoY YYYYoYYY YoYYYYYY"
)

// The gallery's sprites are indexed by the way that they face, in the order of arcade.Ways.
type gallery struct {
	cats   [cats][4]*runtime.Sprite
	scared [2]*runtime.Sprite
	eyes   [4]*runtime.Sprite
	mouse  [4][2]*runtime.Sprite
	cheese *runtime.Sprite
	walls  [len(layouts)]func() *runtime.Sprite
}

var art = sync.OnceValue(func() *gallery {
	g := &gallery{cheese: runtime.SpriteFromArt(cheeseArt, map[rune]runtime.Color{
		'y': arcade.Yellow.Shade(6), 'Y': arcade.Yellow.Shade(4), 'o': arcade.Orange.Shade(3),
	})}
	for way := range arcade.Ways {
		for kind, c := range characters {
			g.cats[kind][way] = catSprite(c.hue, 4, way)
		}
		g.eyes[way] = runtime.SpriteFromArt(catArt, eyeInks(way))
		g.mouse[way] = [...]*runtime.Sprite{mouseSprite(way, 0), mouseSprite(way, 1)}
	}
	g.scared = [...]*runtime.Sprite{catSprite(arcade.Blue, 3, 0), catSprite(arcade.Blue, 6, 0)}
	for i, hue := range [...]arcade.Hue{arcade.Violet, arcade.Blue, arcade.Pink} {
		g.walls[i] = sync.OnceValue(func() *runtime.Sprite { return wallArt(newPantry(layouts[i]), hue) })
	}
	return g
})

func eyeInks(way int) map[rune]runtime.Color {
	inks := map[rune]runtime.Color{}
	for _, part := range "abcde" {
		inks[part] = arcade.White
	}
	for _, pupil := range [...]string{"ab", "ac", "cd", "bd"}[way] {
		inks[pupil] = arcade.Black
	}
	return inks
}

func catSprite(hue arcade.Hue, shade, way int) *runtime.Sprite {
	inks := eyeInks(way)
	inks['#'], inks['s'], inks['-'] = hue.Shade(shade), hue.Shade(shade-1), hue.Shade(shade-1)
	inks['p'], inks['w'] = arcade.Pink.Shade(6), arcade.Steel.Shade(7)
	return runtime.SpriteFromArt(catArt, inks)
}

// mouseSprite turns the mouse to face a way, with its tail swung to one side.
func mouseSprite(way, swing int) *runtime.Sprite {
	const last = 11
	inks := map[byte]runtime.Color{
		'#': arcade.Steel.Shade(6), 'w': arcade.Steel.Shade(7), '-': arcade.Steel.Shade(5),
		'p': arcade.Pink.Shade(5), 'T': arcade.Pink.Shade(5), 'k': arcade.Black,
	}
	body := strings.Fields(mouseBody)
	return arcade.Picture(last+1, last+1, func(p image.Point) runtime.Color {
		p = [...]image.Point{{last - p.Y, p.X}, {last - p.X, p.Y}, {p.Y, p.X}, p}[way]
		if tip := [...]int{p.Y, last - p.Y}[swing]; p.X == 0 && tip >= 2 && tip <= 4 || p.X == 1 && tip == 1 {
			return inks['T']
		}
		if c, solid := inks[body[p.Y][p.X]]; solid {
			return c
		}
		return arcade.Clear
	})
}

// wallArt is the whole screen. Walls stand back from the corridors' cells, so that runners wider than a cell fit.
func wallArt(p pantry, hue arcade.Hue) *runtime.Sprite {
	flap := image.Rect(-7, -1, 7, 1).Add(centreOf(doorstep.Add(image.Pt(0, 1))))
	return arcade.Picture(runtime.Width, runtime.Height, func(at image.Point) runtime.Color {
		if at.X >= width+4 {
			return arcade.Steel.Shade(0)
		}
		switch d := p.clearance(at); {
		case at.In(flap):
			return arcade.Brown.Shade(5)
		case d <= 10 || at.X >= width:
			return arcade.Black
		case d <= 20:
			return hue.Shade(4)
		case d <= 32:
			return hue.Shade(2)
		}
		return hue.Shade(1)
	})
}

// clearance is the squared distance from a pixel to the nearest cell that is not wall.
func (p *pantry) clearance(at image.Point) int {
	least, home := 2*tileSize*tileSize, at.Div(tileSize)
	for y := max(home.Y-1, 0); y <= min(home.Y+1, rows-1); y++ {
		for x := max(home.X-1, 0); x <= min(home.X+1, columns-1); x++ {
			if corner := image.Pt(x, y).Mul(tileSize); p[y][x] != wall {
				dx := max(corner.X-at.X, at.X-corner.X-tileSize+1, 0)
				dy := max(corner.Y-at.Y, at.Y-corner.Y-tileSize+1, 0)
				least = min(least, squared(image.Pt(dx, dy)))
			}
		}
	}
	return least
}
