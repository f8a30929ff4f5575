package arcade

import (
	"image"
	"slices"
)

// Sparks are the bits that fly off something broken.
type Sparks struct{ sparks []spark }

type spark struct {
	at, speed image.Point // in Units
	hue       Hue
	life      int // beats left
}

// mostSparks keeps them within an XT's budget.
const mostSparks = 10

// Burst throws up to n sparks from a pixel.
func (s *Sparks) Burst(m *Match, at image.Point, hue Hue, n int) {
	for range min(n, mostSparks-len(s.sparks)) {
		speed := image.Pt(PerFrame(m.Between(-25, 25)), PerFrame(m.Between(-25, 10)))
		s.sparks = append(s.sparks, spark{at.Mul(Unit), speed, hue, m.Between(Second/3, 2*Second/3)})
	}
}

// Update moves them on by a beat, and puts out those that leave the bounds.
func (s *Sparks) Update(m *Match, bounds image.Rectangle) {
	m.PC.Spend(6 * len(s.sparks))
	for i := range s.sparks {
		p := &s.sparks[i]
		p.at, p.speed.Y, p.life = p.at.Add(p.speed), p.speed.Y+2, p.life-1
	}
	s.sparks = slices.DeleteFunc(s.sparks, func(p spark) bool { return p.life <= 0 || !p.at.Div(Unit).In(bounds) })
}

// Cast lists them.
func (s *Sparks) Cast(stage *Stage) {
	for _, p := range s.sparks {
		stage.Box(image.Rect(0, 0, 2, 2).Add(p.at.Div(Unit)), p.hue.Shade(3+p.life/16))
	}
}
