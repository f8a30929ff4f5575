package skyguard

import (
	"image"
	"image/color"
	"sync"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// The dusk has its own palette entries, from the top of the sky down.
const (
	skyShades = 48
	barTop    = 189
)

func setSky(pc *runtime.PC) {
	stops := [...]color.RGBA{{R: 8, G: 8, B: 40}, {R: 28, G: 24, B: 84}, {R: 76, G: 40, B: 112}, {R: 168, G: 68, B: 108}, {R: 252, G: 152, B: 80}}
	const each = skyShades / (len(stops) - 1)
	for i := range skyShades {
		pc.SetPalette(arcade.Spare+runtime.Color(i), arcade.Blend(stops[i/each], stops[i/each+1], i%each, each))
	}
}

// ridge is the height of a line of hills: random peaks, joined by straight slopes.
func ridge(x, spacing, height int) int {
	peak := func(n int) int { return arcade.Noise(image.Pt(n, spacing), height) }
	return (peak(x/spacing)*(spacing-x%spacing) + peak(x/spacing+1)*(x%spacing)) / spacing
}

var landscape = sync.OnceValue(func() *runtime.Sprite {
	return arcade.Picture(runtime.Width, runtime.Height, func(p image.Point) runtime.Color {
		sun := p.Sub(image.Pt(252, 146))
		switch {
		case p.Y >= barTop:
			return arcade.Black
		case p.Y >= ground+2+arcade.Noise(image.Pt(p.X, 0), 2):
			return arcade.Brown.Shade(2 - arcade.Noise(p, 9)/7)
		case p.Y >= ground:
			return arcade.Green.Shade(3 - (p.Y - ground))
		case p.Y >= ground-5-ridge(p.X, 23, 14):
			return arcade.Violet.Shade(1)
		case p.Y >= ground-16-ridge(p.X, 37, 28)-ridge(p.X, 7, 5):
			return arcade.Violet.Shade(2)
		case 25*sun.X*sun.X+36*sun.Y*sun.Y < 25*22*22:
			return arcade.Yellow.Shade(6 - (sun.Y+20+arcade.Dither(p)/2)/18)
		case p.Y < 80 && arcade.Noise(p, 300+10*p.Y) == 0:
			return arcade.Steel.Shade(3 + arcade.Noise(p.Mul(5), 3))
		}
		return arcade.Spare + runtime.Color(min((p.Y*skyShades*16/160+arcade.Dither(p))/16, skyShades-1))
	})
})

func (w *wave) Backdrop(area image.Rectangle) {
	w.PC.Draw(image.Point{}, landscape())
	if area.Overlaps(bunker) {
		w.PC.Draw(bunker.Min, art().bunker)
	}
}

func (w *wave) Cast() {
	s, g := w.Stage, art()
	w.castBar()
	s.Sprite(pivot.Add(barrelBox(heading(w.notch)).Min), g.barrel[w.notch+notches])
	for _, t := range w.troopers {
		switch t.state {
		case drifting:
			s.Sprite(t.pixel().Sub(image.Pt(6, 13)), g.parachutist)
		case marching:
			s.Centred(t.pixel(), g.marcher[facing(t.body)][t.pixel().X/2%2])
		default:
			s.Centred(t.pixel(), g.spread)
		}
	}
	for _, a := range w.aircraft {
		if a.jet {
			s.Centred(a.pixel(), g.jet[facing(a.body)])
		} else {
			s.Centred(a.pixel(), g.helicopter[facing(a.body)][w.beat/arcade.BeatsPerFrame%2])
		}
	}
	for _, b := range w.bombs {
		s.Centred(b.pixel(), g.bomb)
	}
	for _, shell := range w.shells {
		s.Box(image.Rect(-1, -1, 1, 1).Add(shell.pixel()), arcade.Yellow.Shade(7))
	}
	for _, b := range w.blasts {
		s.Centred(b.at, g.blast[b.age/blastStage])
	}
	w.sparks.Cast(s)
}

func facing(b body) int { return max(arcade.Sign(b.speed.X), 0) }

// castBar lists the score, the bunker's shield and the best score along the bottom.
func (w *wave) castBar() {
	const y = barTop + 2
	s, label := w.Stage, arcade.Teal.Shade(5)
	s.Text(image.Pt(4, y), "SCORE", label)
	s.Number(image.Pt(92, y), w.Score, arcade.White)
	s.Text(image.Pt(112, y), "SHIELD", label)
	for i := range fullShield {
		colour := arcade.Steel.Shade(1)
		if i < w.Lives {
			colour = [...]arcade.Hue{arcade.Red, arcade.Yellow, arcade.Green}[min(w.Lives-1, 2)].Shade(4)
		}
		s.Box(image.Rect(0, 0, 7, 7).Add(image.Pt(165+9*i, y)), colour)
	}
	s.Text(image.Pt(236, y), "BEST", label)
	s.Number(image.Pt(316, y), w.Best, arcade.White)
}
