package caverns

import (
	"image"
	"sync"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// A wish is how the player left a screen.
type wish int

const (
	nothing wish = iota
	begin
	watch
	leave
)

const titleTime = 10 * second

// The title lets the player choose a cave, and takes on its colours.
type title struct {
	*game
	shown, chosen int
	gems          int
	idle          int
	wish          wish
}

func (t *title) update(in input) bool {
	t.idle++
	switch way := in.pressed.way(); {
	case in.pressed&back != 0:
		t.wish = leave
	case in.pressed&start != 0:
		t.wish = begin
	case way != 0:
		t.chosen, t.idle = (t.chosen+way+len(caves))%len(caves), 0
	case t.idle > titleTime:
		t.wish = watch
	default:
		return true
	}
	return false
}

func (t *title) draw(age int) image.Point {
	pc := t.pc
	focus := t.drawTunnel(caves[t.shown], age)
	pc.Draw(image.Pt(middle-logo().Bounds().Dx()/2, 18), logo())
	card(pc, 168, 80, 116)
	nudge := age / 18 % 2
	write(pc, image.Pt(middle-75-nudge, 87), "◄", steel.Shade(5))
	write(pc, image.Pt(middle+67+nudge, 87), "►", steel.Shade(5))
	centred(pc, 87, caves[t.shown].name, gold.Shade(5))
	if best := t.records[t.shown]; best.Beats > 0 {
		drawRecord(pc, image.Pt(middle-52, 101), middle+52, best, t.gems)
	} else {
		centred(pc, 101, "unexplored", steel.Shade(4))
	}
	if blink(age) {
		centred(pc, 124, "Press Space", white)
	}
	centred(pc, 188, "←→ run  Space jump  P pause  Esc quit", steel.Shade(5))
	return focus
}

// tunnels are an endless floor, in plants and in crystals.
var tunnels = sync.OnceValue(func() map[bool]*runtime.TileMap {
	return map[bool]*runtime.TileMap{false: newScenery(&cave{}, readMap("title")), true: newScenery(&cave{crystals: true}, readMap("title"))}
})

// drawTunnel shows the hero running through a cave, and returns where.
func (g *game) drawTunnel(c *cave, age int) image.Point {
	pc, floor, feet := g.pc, tunnels()[c.crystals], image.Pt(64, 10*tile)
	backdrop, _ := c.look()
	backdrop.draw(pc, image.Pt(age, 64), image.Point{})
	for _, x := range [...]int{0, floor.Bounds().Dx()} {
		pc.DrawMap(image.Pt(x-age%floor.Bounds().Dx(), 0), floor)
	}
	a := pictures()
	stand(pc, feet, a.running[age/6%len(a.running)].facing(1))
	stand(pc, feet.Add(image.Pt(wave(age, 280, 10)-38, wave(age, 70, 7)-20)), a.bat[age/5%len(a.bat)])
	g.lamp.shine(pc, feet.Add(image.Pt(5, -13)), widestGlow)
	return feet.Sub(image.Pt(0, 8))
}

// logo is the game's name in lumps of gold, with dripstones hanging from it.
var logo = sync.OnceValue(func() *runtime.Sprite {
	const scale, margin, height = 5, 3, 7 * 5
	letters := runtime.SpriteFromText("CAVERNS", white).Scale(scale, scale)
	// Blurring the letters rounds their corners and fills their steps.
	rounded := arcade.Picture(letters.Bounds().Dx()+margin, height+2*margin, func(p image.Point) runtime.Color {
		covered := 0
		for i := range 49 {
			if _, solid := letters.At(p.Add(image.Pt(i%7-3-margin, i/7-3-margin))); solid {
				covered++
			}
		}
		if covered < 17+arcade.Noise(p.Div(3), 6) {
			return arcade.Clear
		}
		return white
	})
	solid := func(p image.Point) bool {
		if p.Y >= height+margin {
			drip := image.Pt(p.X/5, 3)
			reach := arcade.Noise(drip, 15) * (3 - arcade.Abs(p.X%5-2)) / 3
			_, rooted := rounded.At(image.Pt(p.X/5*5+2, height+margin-1))
			return rooted && p.Y < height+margin+reach
		}
		_, solid := rounded.At(p)
		return solid
	}
	return outline(arcade.Picture(rounded.Bounds().Dx()+2, height+24, func(p image.Point) runtime.Color {
		relief, _ := stone(image.Pt(p.X%patternSize, p.Y))
		shade := 6 - (p.Y+arcade.Dither(p)/2)/14
		switch {
		case !solid(p) && (solid(p.Sub(image.Pt(1, 1))) || solid(p.Sub(image.Pt(1, 2)))):
			return red.Shade(1)
		case !solid(p):
			return arcade.Clear
		case !solid(p.Sub(image.Pt(0, 1))):
			return gold.Shade(7)
		case relief == 0, !solid(p.Add(image.Pt(1, 1))):
			shade--
		}
		return gold.Shade(shade)
	}))
})

// The ending lists the best for every cave.
type ending struct {
	*game
	gems [len(caves)]int
	age  int
}

func (e *ending) update(in input) bool {
	if e.age++; e.age == 1 {
		e.pc.MixSample(bell())
		for i, c := range caves {
			e.gems[i] = newLevel(c).gems
		}
	}
	return e.age < second || in.pressed&(start|back) == 0
}

var daylight = sync.OnceValue(func() *runtime.Sprite {
	return outline(runtime.SpriteFromText("DAYLIGHT!", gold.Shade(5)).Scale(3, 3))
})

func (e *ending) draw(age int) image.Point {
	pc := e.pc
	focus := e.drawTunnel(caves[0], age)
	pc.Draw(image.Pt(middle+6-daylight().Bounds().Dx()/2, 22+wave(age, 90, 3)), daylight())
	card(pc, 256, 56, 126)
	for i, c := range caves {
		write(pc, image.Pt(middle-116, 66+14*i), c.name, gold.Shade(5))
		if best := e.records[i]; best.Beats > 0 {
			drawRecord(pc, image.Pt(middle+8, 66+14*i), middle+116, best, e.gems[i])
		} else {
			write(pc, image.Pt(middle+8, 66+14*i), "unexplored", steel.Shade(4))
		}
	}
	if age > second && blink(age) {
		centred(pc, 188, "Press Space", white)
	}
	return focus
}
