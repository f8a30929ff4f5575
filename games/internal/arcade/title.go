package arcade

import (
	"image"
	"sync"
	"time"

	"github.com/retro/retro/runtime"
)

const (
	titleTime = 10 * time.Second
	middle    = runtime.Width / 2
)

// NightSky is the backdrop of the screens round a game.
var NightSky = sync.OnceValue(func() *runtime.Sprite {
	return Picture(runtime.Width, runtime.Height, func(p image.Point) runtime.Color {
		switch glow := (p.Y*32/runtime.Height + Dither(p)) / 16; {
		case p.Y < 96 && Noise(p, 420) == 0:
			return Steel.Shade(2 + Noise(p.Mul(3), 3))
		case glow == 0:
			return Black
		default:
			return Blue.Shade(glow - 1)
		}
	})
})

// Logo makes large, shaded lettering from the runtime's own. It uses a corner of the back buffer.
func Logo(pc *runtime.PC, text string, hue Hue) *runtime.Sprite {
	const scale, shadow = 4, 2
	small := image.Rect(0, 0, 8*len(text), 8)
	pc.Fill(small, Black)
	pc.Text(image.Point{}, text, White)
	inked := map[image.Point]bool{}
	for i := range area(small) {
		p := image.Pt(i/8, i%8)
		inked[p] = pc.At(p) == White
	}
	solid := func(x, y int) bool { return x >= 0 && y >= 0 && inked[image.Pt(x/scale, y/scale)] }
	return Picture(scale*small.Dx(), scale*8, func(p image.Point) runtime.Color {
		switch {
		case solid(p.X, p.Y) && !solid(p.X, p.Y-1):
			return hue.Shade(7)
		case solid(p.X, p.Y):
			return hue.Shade(7 - (p.Y*16/7+Dither(p))/16)
		case solid(p.X-shadow, p.Y-shadow) || solid(p.X-1, p.Y-1):
			return hue.Shade(2)
		}
		return Clear
	})
}

// Card lists a framed panel with a heading.
func (s *Stage) Card(r image.Rectangle, heading string, hue Hue) {
	s.Box(r, hue.Shade(2))
	s.Box(image.Rect(r.Min.X+1, r.Min.Y+12, r.Max.X-1, r.Max.Y-1), Steel.Shade(0))
	s.Caption(image.Pt((r.Min.X+r.Max.X)/2, r.Min.Y+2), heading, hue.Shade(7))
}

func (c *cabinet) nightSky(image.Rectangle) { c.pc.Draw(image.Point{}, NightSky()) }

// title shows the keys and the best scores until the player chooses, or it is time for the demo.
func (c *cabinet) title() wish {
	c.pc.Music(c.Theme...)
	defer c.pc.Music()
	var age time.Duration
	table := c.pc.Scores()
	for _, age = range c.scene(c.nightSky, func() { c.castTitle(table, age) }) {
		if wish := c.readWish(); wish != nothing || age > titleTime {
			return wish
		}
	}
	return nothing
}

func (c *cabinet) castTitle(table []runtime.Score, age time.Duration) {
	const top, rows = 104, 5
	s := c.stage
	s.Centred(image.Pt(middle+1, 28), c.logo)
	s.Caption(image.Pt(middle, 50), c.Tagline, Steel.Shade(6))
	c.Parade(s, image.Pt(middle, 81), age)

	s.Card(image.Rect(12, top, 180, top+70), "KEYS", c.Hue)
	for i, key := range c.keys {
		s.Text(image.Pt(19, top+17+10*i), key[0], White)
		s.Text(image.Pt(83, top+17+10*i), key[1], Steel.Shade(5))
	}
	s.Card(image.Rect(188, top, 308, top+70), "BEST", c.Hue)
	for i := range rows {
		y := top + 17 + 10*i
		s.Number(image.Pt(203, y), i+1, Steel.Shade(4))
		if i >= len(table) {
			s.Text(image.Pt(213, y), "...", Steel.Shade(3))
			continue
		}
		s.Text(image.Pt(213, y), table[i].Name[:min(len(table[i].Name), initials)], Yellow.Shade(5))
		s.Number(image.Pt(302, y), max(table[i].Points, 0), White)
	}
	if Blink(age) {
		s.Caption(image.Pt(middle, 184), "Press Space to play", White)
	}
}
