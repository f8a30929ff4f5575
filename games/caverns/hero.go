package caverns

import (
	"image"

	"github.com/retro/retro/games/internal/arcade"
)

// Speeds are in 256ths of a pixel a beat, and accelerations in those each beat.
const (
	unit = 256

	topSpeed                  = 448
	groundGrip, groundBraking = 40, 64
	airGrip, airBraking       = 32, 22

	jumpSpeed   = 1165 // three and a half cells high
	springSpeed = 1750 // seven and a half
	fastestFall = 1280

	// A jump rises under light gravity for as long as the key is held, hangs, and comes down faster.
	rising, hanging, falling, cutShort = 48, 28, 66, 130
	hangBelow                          = 140
)

// The game forgives a player who is a few beats or pixels out.
const (
	lateJump  = 6 // beats after running off an edge
	earlyJump = 8 // beats before landing
	nudge     = 5 // pixels round a corner that a jump has clipped
)

// A slab shakes, falls, and grows back.
const (
	slabHolds   = 36
	slabReturns = 210
)

// A hero is the player, and all that the player has done to the level. It is a
// plain value, so a test can search for a way through by copying it.
type hero struct {
	beat            int
	at              image.Point // between the feet
	speed, fraction image.Point
	facing          int
	airborne        int // beats since the feet were on something
	wantsJump       int // beats for which a press still counts
	jumpHeld        bool
	sprung          bool
	lift            int // the one being ridden, from 1

	squashed uint64 // a bit for each creature
	trodden  [8]treading
}

// A treading is a slab that has been stood on.
type treading struct {
	cell image.Point
	beat int
}

// events is a set of what happened in a beat.
type events uint8

const (
	jumped events = 1 << iota
	landed
	bounced
	stomped
	crumbled
	died
	escaped
)

func newHero(at image.Point) hero { return hero{at: at, facing: 1, jumpHeld: true} }

func boxAt(feet image.Point) image.Rectangle { return image.Rect(-4, -15, 4, 0).Add(feet) }

// step plays one beat.
func (h *hero) step(l *level, held buttons) events {
	h.beat++
	if h.lift > 0 {
		lift := l.lifts[h.lift-1]
		h.slide(l, lift.at(h.beat).X-lift.at(h.beat-1).X)
		h.at.Y = lift.at(h.beat).Y
	}
	h.run(held.way())
	happened := h.jump(held&jump != 0)
	before := h.at
	happened |= h.move(l)
	return happened | h.touch(l) | h.meet(l, before)
}

func (h *hero) run(way int) {
	grip, braking := groundGrip, groundBraking
	if h.airborne > 0 {
		grip, braking = airGrip, airBraking
	}
	switch {
	case way == 0:
		grip = braking
	case way*h.speed.X < 0:
		grip += braking
	}
	h.speed.X += min(max(way*topSpeed-h.speed.X, -grip), grip)
	if way != 0 {
		h.facing = way
	}
}

func (h *hero) jump(held bool) events {
	if h.wantsJump = max(h.wantsJump-1, 0); held && !h.jumpHeld {
		h.wantsJump = earlyJump
	}
	h.jumpHeld = held
	if h.wantsJump > 0 && h.airborne <= lateJump {
		h.launch(jumpSpeed)
		return jumped
	}
	gravity := falling
	switch {
	case held && h.airborne > 0 && arcade.Abs(h.speed.Y) < hangBelow:
		gravity = hanging
	case h.speed.Y < 0 && (held || h.sprung):
		gravity = rising
	case h.speed.Y < 0:
		gravity = cutShort
	}
	h.speed.Y = min(h.speed.Y+gravity, fastestFall)
	return 0
}

func (h *hero) launch(speed int) {
	h.speed.Y, h.sprung = -speed, speed == springSpeed
	h.airborne, h.wantsJump, h.lift = lateJump+1, 0, 0
}

// move goes a pixel at a time, so that nothing is passed through.
func (h *hero) move(l *level) (happened events) {
	h.fraction = h.fraction.Add(h.speed)
	pixels := h.fraction.Div(unit)
	h.fraction = h.fraction.Sub(pixels.Mul(unit))
	if !h.slide(l, pixels.X) {
		h.speed.X, h.fraction.X = 0, 0
	}
	for ; pixels.Y < 0; pixels.Y++ {
		if !h.rise(l) {
			h.speed.Y, h.fraction.Y = 0, 0
			break
		}
	}
	from := h.at.Y
	for ; pixels.Y > 0 && !h.onFloor(l); pixels.Y-- {
		h.at.Y++
	}
	if h.speed.Y < 0 || !h.board(l, from) && !h.onFloor(l) {
		h.airborne++
		return 0
	}
	if h.airborne > lateJump {
		happened = landed
	}
	h.airborne, h.speed.Y, h.fraction.Y = 0, 0, 0
	return happened | h.tread(l)
}

func (l *level) blocks(feet image.Point) bool {
	for _, char := range l.Cells(boxAt(feet)) {
		if char == wall {
			return true
		}
	}
	return false
}

// slide moves sideways, and reports whether it got all the way. In the air, feet that just miss a ledge are lifted on to it.
func (h *hero) slide(l *level, pixels int) bool {
	for range arcade.Abs(pixels) {
		next := h.at.Add(image.Pt(arcade.Sign(pixels), 0))
		if short := next.Y % tile; short < nudge && h.speed.Y >= 0 && l.blocks(next) {
			next.Y -= short
		}
		if l.blocks(next) {
			return false
		}
		h.at = next
	}
	return true
}

// rise moves up a pixel, round the corner of a ceiling if need be.
func (h *hero) rise(l *level) bool {
	for aside := range nudge {
		for _, way := range [...]int{h.facing, -h.facing} {
			if next := h.at.Add(image.Pt(way*aside, -1)); !l.blocks(next) {
				h.at = next
				return true
			}
		}
	}
	return false
}

func (h *hero) soles() image.Rectangle { return image.Rect(-4, 0, 4, 1).Add(h.at) }

func (h *hero) onFloor(l *level) bool {
	if h.at.Y%tile != 0 {
		return false
	}
	for cell, char := range l.Cells(h.soles()) {
		if char == wall || char == plank || char == slab && h.wear(cell.Min) < slabHolds {
			return true
		}
	}
	return false
}

// board puts the feet on a lift that they have met on the way down from a height.
func (h *hero) board(l *level, from int) bool {
	for i, lift := range l.lifts {
		top := lift.at(h.beat)
		if arcade.Abs(top.X-h.at.X) < liftWidth/2+4 && from <= top.Y+nudge && h.at.Y >= top.Y {
			h.at.Y, h.lift = top.Y, i+1
			return true
		}
	}
	h.lift = 0
	return false
}

// wear returns the beats since a slab was first stood on, or -1 if it is whole.
func (h *hero) wear(cell image.Point) int {
	for _, t := range h.trodden {
		if t.cell == cell && h.beat-t.beat < slabReturns {
			return h.beat - t.beat
		}
	}
	return -1
}

func (h *hero) tread(l *level) (happened events) {
	for cell, char := range l.Cells(h.soles()) {
		if char == slab && h.wear(cell.Min) < 0 {
			copy(h.trodden[1:], h.trodden[:])
			h.trodden[0], happened = treading{cell.Min, h.beat}, crumbled
		}
	}
	return happened
}

// touch deals with the cells that the hero is in.
func (h *hero) touch(l *level) (happened events) {
	box := boxAt(h.at)
	for cell, char := range l.Cells(box) {
		low := box.Overlaps(image.Rect(-5, -7, 5, 0).Add(foot(cell)))
		switch {
		case char == spikes && low, char == pool && h.at.Y > cell.Min.Y+8:
			happened |= died
		case char == spring && low && h.speed.Y >= 0:
			h.launch(springSpeed)
			happened |= bounced
		case char == door && low && h.airborne == 0:
			happened |= escaped
		}
	}
	return happened
}

// meet deals with creatures. Coming down on one squashes it, unless it is spiky or leaps.
func (h *hero) meet(l *level, before image.Point) (happened events) {
	for i, c := range l.creatures {
		if h.squashed>>i&1 != 0 || arcade.Abs(c.from.X-h.at.X) > 8*tile {
			continue
		}
		hurts := body(c.at(h.beat))
		fromAbove := h.at.Y > before.Y && before.Y <= hurts.Min.Y+3 && (c.kind == beetle || c.kind == bat)
		if fromAbove && boxAt(h.at).Overlaps(hurts.Inset(-3)) {
			h.squashed |= 1 << i
			h.launch(jumpSpeed)
			happened |= stomped
		} else if boxAt(h.at).Overlaps(hurts) {
			happened |= died
		}
	}
	return happened
}
