package caverns

import (
	"image"
	"math/bits"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// A visit is one go at a cave. A fall ends the scene, and the next starts at the last lantern.
type visit struct {
	*game
	*level
	cave   *cave
	number int
	route  []buttons // if the game is playing itself

	hero     hero
	camera   camera
	dust     dust
	restart  image.Point
	result   record
	falls    int
	improved bool

	outcome   events // died or escaped
	since     int    // beats since the outcome
	landedAt  int
	bouncedAt int
	paused    bool
	wish      wish
}

const (
	beatCost   = 500 // instructions
	dyingTime  = 40
	tallyTime  = second
	bannerTime = 5 * second / 2
)

func (g *game) newVisit(number int, demo bool) *visit {
	v := &visit{game: g, cave: caves[number], number: number, level: newLevel(caves[number])}
	if v.restart = v.entry; demo {
		v.route = v.cave.route()
	}
	v.animate(0)
	return v
}

// toTheEnd plays until the door, and reports whether the player got there.
func (v *visit) toTheEnd() bool {
	v.pc.PlaySong(v.cave.song)
	defer v.pc.Music()
	for {
		v.hero, v.outcome, v.since, v.landedAt, v.bouncedAt, v.dust = newHero(v.restart), 0, 0, -second, -second, dust{}
		v.camera.cutTo(v.restart)
		if v.run(v, v.cave); v.outcome != died || v.wish != nothing {
			return v.outcome == escaped && v.route == nil
		}
	}
}

func (v *visit) update(in input) bool {
	v.pc.Spend(beatCost)
	switch {
	case in.pressed&back != 0:
		v.wish, v.outcome = leave, v.outcome&died
		return false
	case v.route != nil && in.pressed&start != 0:
		v.wish = begin
		return false
	case v.outcome != 0:
		return v.linger(in)
	case v.route != nil:
		if v.hero.beat == len(v.route) {
			return false
		}
		in.held = v.route[v.hero.beat]
	case in.pressed&pause != 0:
		v.paused = !v.paused
		v.pc.PauseMusic(v.paused)
	}
	if !v.paused {
		v.result.Beats++
		squashed := v.hero.squashed
		happened := v.hero.step(v.level, in.held)
		v.gather()
		v.react(happened, v.hero.squashed^squashed)
		v.camera.follow(&v.hero)
		v.dust.update()
	}
	return true
}

// linger lets a fall be seen, or the tally be read.
func (v *visit) linger(in input) bool {
	v.since++
	v.dust.update()
	if v.outcome == died || v.route != nil {
		return v.since < dyingTime
	}
	return v.since < tallyTime || in.pressed&start == 0
}

// gather takes gems and lights lanterns.
func (v *visit) gather() {
	for cell, char := range v.Cells(boxAt(v.hero.at)) {
		if char == gem {
			v.Set(cell.Min, air)
			v.dust.burst(cell.Min.Add(image.Pt(tile/2, tile/2)), 8, ice)
			v.pc.PlayOn(runtime.Bell(), gemSounds[v.result.Gems%len(gemSounds)]...)
			v.result.Gems++
		}
	}
	// A lantern cannot be jumped over.
	for cell, char := range v.Cells(image.Rect(-4, -tile, 4, 4*tile).Add(v.hero.at)) {
		if char == wall {
			break
		}
		if char == lantern && v.restart != foot(cell) {
			v.restart = foot(cell)
			v.dust.burst(v.restart.Add(flameAt), 12, gold)
			v.pc.MixSample(bell())
		}
	}
}

func (v *visit) react(happened events, squashed uint64) {
	h := &v.hero
	if happened&(jumped|landed) != 0 {
		v.dust.puff(h.at)
	}
	if happened&landed != 0 {
		v.landedAt = h.beat
	}
	switch {
	case happened&died != 0:
		v.outcome = died
		v.falls++
		v.dust.burst(h.at.Sub(image.Pt(0, 8)), 16, gold)
		v.pc.MixSample(rockfall())
	case happened&escaped != 0:
		v.outcome = escaped
		v.pc.Music()
		v.pc.PlayOn(runtime.Brass(), fanfare...)
		if v.improved = v.route == nil && v.records.enter(v.number, v.result); v.improved {
			v.records.save(v.pc)
		}
	case happened&stomped != 0:
		v.dust.burst(v.creatures[bits.TrailingZeros64(squashed)].at(h.beat).Sub(image.Pt(0, 5)), 14, red)
		v.pc.PlayOn(runtime.Organ(), stompSound...)
	case happened&bounced != 0:
		v.bouncedAt = h.beat
		v.pc.PlayOn(runtime.Organ(), springSound...)
	case happened&jumped != 0:
		v.pc.PlayOn(runtime.Organ(), jumpSound...)
	case happened&crumbled != 0:
		v.pc.PlayOn(runtime.Snare(), crackSound...)
	}
}

// A camera looks ahead of the hero, and does not bob with each jump.
type camera struct {
	x, lead int
	ground  int // the height that it makes for
	y       int // in units
}

func (c *camera) cutTo(p image.Point) { *c = camera{x: p.X, ground: p.Y, y: p.Y * unit} }

func (c *camera) follow(h *hero) {
	const slack, lookAhead, jumpRoom = 6, 32, 4 * tile
	before := c.x
	c.x = min(max(c.x, h.at.X-slack), h.at.X+slack)
	if h.beat%2 == 0 {
		c.lead = min(max(c.lead+arcade.Sign(c.x-before), -lookAhead), lookAhead)
	}
	if c.ground = min(max(c.ground, h.at.Y), h.at.Y+jumpRoom); h.airborne == 0 {
		c.ground = h.at.Y
	}
	c.y += (c.ground*unit - c.y) / 10
}

// corner returns the top left of the view, within bounds.
func (c *camera) corner(bounds image.Rectangle) image.Point {
	const horizon = 120
	most := bounds.Max.Sub(runtime.Screen().Max)
	return image.Pt(min(max(c.x+c.lead-runtime.Width/2, 0), most.X), min(max(c.y/unit-horizon, 0), most.Y))
}
