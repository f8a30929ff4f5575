package skyguard

import (
	"image"

	"github.com/retro/retro/games/internal/arcade"
)

const (
	// The gun stops in notches of 3 degrees, this many to each side of upright.
	notches    = 29
	barrel     = 14 // pixels
	shellSpeed = 90 // tenths of a pixel a design frame
	reloadTime = 4 * arcade.BeatsPerFrame
	mostShells = 5
)

// sines holds 256 times the sine of each notch, up to a right angle.
var sines = [...]int{
	0, 13, 27, 40, 53, 66, 79, 92, 104, 116, 128, 139, 150, 161, 171, 181,
	190, 199, 207, 215, 222, 228, 234, 239, 243, 247, 250, 253, 255, 256, 256,
}

// heading is the way that the gun points in a notch, one unit long.
func heading(notch int) image.Point {
	n := arcade.Abs(notch)
	return image.Pt(arcade.Sign(notch)*sines[n], -sines[len(sines)-1-n])
}

// notchFor finds the notch that points nearest to a pixel.
func notchFor(target image.Point) (best int) {
	d := target.Sub(pivot)
	towards := func(notch int) int { h := heading(notch); return h.X*d.X + h.Y*d.Y }
	across := func(notch int) int { h := heading(notch); return arcade.Abs(h.X*d.Y - h.Y*d.X) }
	for notch := -notches; notch <= notches; notch++ {
		if towards(notch) > 0 && (towards(best) <= 0 || across(notch) < across(best)) {
			best = notch
		}
	}
	return best
}

type gun struct {
	notch     int
	turning   int // beats for which it has been
	reloading int
	shells    []body
}

func (w *wave) updateGun(c arcade.Controls) {
	way := c.Move.X
	if c.Pointed {
		way = arcade.Sign(notchFor(c.Pointer) - w.notch)
	}
	// A tap turns it one notch. Held, it turns three a frame.
	if way == 0 {
		w.turning = 0
	} else if w.turning++; w.turning == 1 || w.turning > arcade.BeatsPerFrame && w.turning%3 == 0 {
		w.notch = min(max(w.notch+way, -notches), notches)
	}
	if w.reloading--; c.Fire && w.reloading <= 0 && len(w.shells) < mostShells {
		h := heading(w.notch)
		w.shells = append(w.shells, body{pivot.Mul(unit).Add(h.Mul(barrel)), h.Mul(arcade.PerFrame(shellSpeed)).Div(unit)})
		w.reloading = reloadTime
		if len(w.blasts) == 0 {
			w.Sound(shotSound)
		}
	}
	w.shells = keep(w.shells, func(s *body) bool {
		s.move()
		return s.pixel().In(sky) && !w.shootRaid(s.pixel()) && !w.shootTrooper(s.pixel())
	})
}

// Autopilot leads whatever is most pressing: a bomb, then the lowest parachutist, then an aircraft overhead.
func (w *wave) Autopilot() arcade.Controls {
	var target *body
	for i := range w.aircraft {
		if target == nil && arcade.Abs(w.aircraft[i].pixel().X-pivot.X) < 40 {
			target = &w.aircraft[i].body
		}
	}
	for i := range w.troopers {
		if t := &w.troopers[i]; t.state == drifting && t.pixel().Y < pivot.Y-8 && (target == nil || t.at.Y > target.at.Y) {
			target = &t.body
		}
	}
	if len(w.bombs) > 0 {
		target = &w.bombs[0]
	}
	if target == nil {
		return arcade.Controls{}
	}
	d := target.at.Sub(pivot.Mul(unit))
	far, near := max(arcade.Abs(d.X), arcade.Abs(d.Y)), min(arcade.Abs(d.X), arcade.Abs(d.Y))
	flight := max(far+near/3-barrel*unit, 0) / arcade.PerFrame(shellSpeed)
	ahead := target.at.Add(target.speed.Mul(flight)).Div(unit)
	return arcade.Controls{Pointer: ahead, Pointed: true, Fire: arcade.Abs(notchFor(ahead)-w.notch) <= 1}
}
