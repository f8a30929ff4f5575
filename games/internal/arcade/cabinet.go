// Package arcade is what the sample games share: the title screen, attract mode,
// pause and high scores, and a way to draw within an XT's budget. Like the games,
// it uses only the runtime's public API.
package arcade

import (
	"image"
	"iter"
	"slices"
	"time"

	"github.com/retro/retro/runtime"
)

// A Cabinet is a game with all that surrounds it.
type Cabinet struct {
	Title   string
	Tagline string
	Hue     Hue
	Keys    [][2]string // each with what it does
	Theme   []runtime.Note
	Round   string // what the game calls a level
	Lives   int
	Centre  image.Point // of the playfield, where banners go

	// Parade lists the picture under the title, in a strip 30 pixels high round a centre.
	Parade func(s *Stage, centre image.Point, age time.Duration)
	// NewLevel sets up the match's current level.
	NewLevel func(*Match) Level
}

type cabinet struct {
	*Cabinet
	pc    *runtime.PC
	stage *Stage
	logo  *runtime.Sprite
	keys  [][2]string
}

// Run is the whole game, until the player quits from the title screen.
func (c *Cabinet) Run(pc *runtime.PC) error {
	cab := &cabinet{Cabinet: c, pc: pc, stage: NewStage(pc)}
	cab.keys = slices.Concat(c.Keys, [][2]string{{"P", "pause"}, {"Esc", "quit"}})
	SetHues(pc)
	cab.logo = Logo(pc, c.Title, c.Hue)
	for {
		wish := cab.title()
		if wish == leave {
			return nil
		}
		if wish == nothing {
			wish = cab.attract()
		}
		if wish == begin {
			cab.play()
		}
	}
}

// A wish is how the player left a screen.
type wish int

const (
	nothing wish = iota
	begin
	leave
)

func (c *cabinet) readWish() wish {
	switch start := startPressed(c.pc); {
	case backPressed(c.pc):
		return leave
	case start:
		return begin
	}
	return nothing
}

// scene draws a new screen in the dark, then yields each frame's step and the
// scene's age, fading in as it goes. cast lists the scene after each frame.
// The first drawing takes an XT ten ticks, so it is done before the frames start.
func (c *cabinet) scene(backdrop func(image.Rectangle), cast func()) iter.Seq2[time.Duration, time.Duration] {
	const fadeIn = 4 * runtime.DefaultTick
	return func(yield func(step, age time.Duration) bool) {
		c.pc.Fade(0)
		c.stage.Open(backdrop)
		cast()
		c.stage.Present()
		age, light := time.Duration(0), 0
		for step := range c.pc.Frames() {
			c.pc.Spend(frameCost)
			age += step
			if now := int(min(age, fadeIn) * 10 / fadeIn); now != light {
				light = now
				c.pc.Fade(10 * light)
			}
			if !yield(step, age) {
				return
			}
			cast()
			c.stage.Present()
		}
	}
}

// frameCost is the instructions in a frame's housekeeping.
const frameCost = 300

// Blink is on for two thirds of each second.
func Blink(age time.Duration) bool { return age%time.Second < 2*time.Second/3 }
