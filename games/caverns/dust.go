package caverns

import (
	"image"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// dust is the sparks and puffs in the air. The oldest make way for new ones.
type dust struct {
	motes [48]mote
	next  int
}

type mote struct {
	at, speed image.Point // in units
	life      int
	hue       arcade.Hue
}

func (d *dust) add(at, speed image.Point, life int, hue arcade.Hue) {
	d.motes[d.next], d.next = mote{at.Mul(unit), speed, life, hue}, (d.next+1)%len(d.motes)
}

// burst throws sparks all round a point.
func (d *dust) burst(at image.Point, sparks int, hue arcade.Hue) {
	for i := range sparks {
		force := 220 + arcade.Noise(at.Add(image.Pt(i, 0)), 180)
		d.add(at, image.Pt(wave(4*i, 4*sparks, force), wave(4*i+sparks, 4*sparks, force)-120), 22+i%3*5, hue)
	}
}

// puff kicks dust up on both sides of the feet.
func (d *dust) puff(feet image.Point) {
	for _, x := range [...]int{-170, -90, 90, 170} {
		d.add(feet.Add(image.Pt(x/40, -2)), image.Pt(x, arcade.Abs(x)/2-190), 14, steel)
	}
}

func (d *dust) update() {
	for i := range d.motes {
		if m := &d.motes[i]; m.life > 0 {
			m.at, m.speed.Y, m.life = m.at.Add(m.speed), m.speed.Y+14, m.life-1
		}
	}
}

func (d *dust) draw(pc *runtime.PC) {
	for _, m := range d.motes {
		if size := min(1+m.life/8, 2); m.life > 0 {
			pc.Fill(image.Rect(0, 0, size, size).Add(m.at.Div(unit)), m.hue.Shade(3+m.life/5))
		}
	}
}
