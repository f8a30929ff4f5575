package caverns

import (
	"image"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// flameAt is where a lantern's light is, from the foot of its post.
var flameAt = image.Pt(3, -17)

// stand draws a sprite by the middle of its underside. Its outline sinks into the floor.
func stand(pc *runtime.PC, feet image.Point, s *runtime.Sprite) {
	pc.Draw(feet.Sub(image.Pt(s.Bounds().Dx()/2, s.Bounds().Dy()-1)), s)
}

// animate gives the map's moving tiles their pictures for a beat.
func (l *level) animate(age int) {
	a := pictures()
	l.SetTile(gem, a.gem[age/7%len(a.gem)])
	l.SetTile(pool, a.surface[age/6%len(a.surface)])
	l.SetTile(depths, a.depths)
	l.SetTile(spikes, a.spikes)
}

func (v *visit) draw(age int) image.Point {
	pc, corner := v.pc, v.camera.corner(v.Bounds())
	if v.outcome == died && v.since < 12 {
		corner.X += (v.since/2%2*2 - 1) * arcade.Sign(corner.X) // the fall shakes the cave
	}
	near := runtime.Screen().Add(corner).Inset(-2 * tile)
	backdrop, scenery := v.cave.look()
	backdrop.draw(pc, corner, v.Bounds().Max.Sub(runtime.Screen().Max))
	pc.Camera(corner)
	pc.DrawMap(image.Point{}, scenery)
	v.drawFittings(near)
	v.drawCreatures()
	v.drawHero()
	v.animate(age)
	pc.DrawMap(image.Point{}, v.TileMap)
	v.dust.draw(pc)

	flicker := arcade.Noise(image.Pt(age/6, 0), 2)
	for _, light := range [...]image.Point{v.door.Sub(image.Pt(0, 12)), v.restart.Add(flameAt)} {
		if light.In(near) && light != v.entry.Add(flameAt) {
			v.lamp.shine(pc, light, 34+flicker)
		}
	}
	if v.outcome == 0 {
		v.lamp.shine(pc, v.hero.at.Add(image.Pt(5*v.hero.facing, -13)), widestGlow)
	}
	pc.Camera(image.Point{})
	v.drawPanels(age)
	return v.hero.at.Sub(corner).Sub(image.Pt(0, 8))
}

func (v *visit) drawFittings(near image.Rectangle) {
	pc, a, h := v.pc, pictures(), &v.hero
	for cell, char := range v.Cells(near) {
		switch p := foot(cell); {
		case char == door:
			stand(pc, p.Sub(image.Pt(0, 1)), a.door)
		case char == lantern && p == v.restart:
			stand(pc, p, a.litLantern)
		case char == lantern:
			stand(pc, p, a.lantern)
		case char == spring && h.beat-v.bouncedAt < 7 && arcade.Abs(h.at.X-p.X) < 2*tile:
			stand(pc, p, a.pressedSpring)
		case char == spring:
			stand(pc, p, a.spring)
		case char == slab:
			if shift, seen := slabShift(h.wear(cell.Min)); seen {
				pc.Draw(cell.Min.Add(shift).Sub(image.Pt(1, 1)), a.slab)
			}
		}
	}
	for _, lift := range v.lifts {
		pc.Draw(lift.at(h.beat).Sub(image.Pt(liftWidth/2, 1)), a.lift)
	}
}

// slabShift makes a slab shake, drop out of sight, and flicker back.
func slabShift(wear int) (shift image.Point, seen bool) {
	switch fallen := wear - slabHolds; {
	case wear < 0:
		return image.Point{}, true
	case fallen < 0:
		return image.Pt(wear/2%2*2-1, 0), true
	case wear < slabReturns-14:
		return image.Pt(0, fallen*fallen/8), fallen < 18
	}
	return image.Point{}, wear/2%2 == 0
}

func (v *visit) drawCreatures() {
	a, beat := pictures(), v.hero.beat
	for i, c := range v.creatures {
		if v.hero.squashed>>i&1 != 0 {
			continue
		}
		at := c.at(beat)
		heading, leaps := c.at(beat+2).Sub(at), a.fish
		if v.cave.molten {
			leaps = a.flame
		}
		switch c.kind {
		case beetle:
			stand(v.pc, at, a.beetle[beat/8%2].facing(heading.X))
		case urchin:
			stand(v.pc, at, a.urchin[beat/8%2].facing(heading.X))
		case bat:
			stand(v.pc, at, a.bat[beat/5%4])
		case leaper:
			stand(v.pc, at, leaps[max(arcade.Sign(heading.Y), 0)])
		}
	}
}

func (v *visit) drawHero() {
	a, h := pictures(), &v.hero
	pose := a.stand
	switch {
	case v.outcome == died:
		stand(v.pc, h.at.Add(image.Pt(0, v.since*(v.since-30)/8)), a.hurt)
		return
	case v.outcome == escaped:
	case h.airborne > 2 && h.speed.Y < 0:
		pose = a.leap
	case h.airborne > 2:
		pose = a.drop
	case h.beat-v.landedAt < 4:
		pose = a.crouch
	case h.speed.X != 0:
		pose = a.running[h.beat/5%len(a.running)]
	}
	stand(v.pc, h.at.Add(image.Pt(h.facing, 0)), pose.facing(h.facing))
}
