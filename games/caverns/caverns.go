// Package caverns is a side-scrolling platformer at 70 Hz: run and jump through
// four caves, and bring out what gems you can.
//
// It redraws the whole screen in every frame. The rules move in fixed beats, so a
// machine that is too slow for that shows fewer frames of the same game.
package caverns

import (
	"image"
	"time"

	"github.com/retro/retro/runtime"
)

// The game ticks at the rate of the monitor, and plays one beat a tick.
const (
	divisor = 17025
	beat    = runtime.DefaultTick * divisor / 65536
	second  = 70 // beats
)

// Config returns the machine that the game asks for.
func Config() runtime.Config {
	return runtime.Config{Divisor: divisor, Pacing: runtime.PacingElapsed, Revision: "1", Rewindable: true}
}

// Play is the game.
func Play(pc *runtime.PC) error { return (&game{pc: pc}).play() }

type game struct {
	pc      *runtime.PC
	records records
	scene   scene
	lamp    lamp
}

func (g *game) play() error {
	g.records.load(g.pc)
	g.pc.BackBuffer(true)
	rockfall() // is read now, and not in mid-play
	g.pc.MixSample(bell())
	for chosen := g.records.next(); ; {
		var wish wish
		switch chosen, wish = g.choose(chosen); wish {
		case leave:
			return nil
		case watch:
			if demo := g.newVisit(chosen, true); !demo.toTheEnd() && demo.wish == begin {
				chosen = g.descend(chosen)
			}
		case begin:
			chosen = g.descend(chosen)
		}
	}
}

// choose shows the title until the player has done more than look through the caves.
func (g *game) choose(first int) (chosen int, _ wish) {
	g.pc.PlaySong(titleSong)
	defer g.pc.Music()
	for chosen = first; ; {
		t := &title{game: g, shown: chosen, chosen: chosen, gems: newLevel(caves[chosen]).gems}
		g.run(t, caves[chosen])
		if chosen = t.chosen; t.wish != nothing {
			return chosen, t.wish
		}
	}
}

// descend plays the caves from one on, and returns the one that the player stopped at.
func (g *game) descend(from int) int {
	for number := from; number < len(caves); number++ {
		if !g.newVisit(number, false).toTheEnd() {
			return number
		}
	}
	g.run(&ending{game: g}, caves[0])
	return 0
}

// A scene is one screen of the game.
type scene interface {
	// update plays a beat, and reports whether the scene goes on.
	update(in input) bool
	// draw paints the whole screen, and returns the point that the iris centres on.
	draw(age int) (focus image.Point)
}

const (
	irisTime  = 20  // beats
	frameCost = 400 // instructions
	// longestStep keeps a stall from being played out, unseen, when it ends.
	longestStep = 3 * time.Second
)

// run plays a scene in a cave's colours, between an iris that opens and one that
// shuts. So it starts and ends on a black screen, where the palette can be changed.
func (g *game) run(s scene, c *cave) {
	pc := g.pc
	g.scene = s
	defer g.records.save(pc) // a window that saved at the same moment has left ours out
	pc.SetPalette(0, c.palette()...)
	var in input
	// Starting halfway keeps a step that is a hair short or long from being no beat or two.
	owed, age, open, more := beat/2, 0, 0, true
	for step := range pc.Frames() {
		pc.Spend(frameCost)
		in.read(pc)
		before := age
		for owed += min(step, longestStep); owed >= beat; owed -= beat {
			age++
			if t, ok := s.(*title); ok && !more && t.wish == nothing {
				t.update(in) // a quick player presses again while the iris shuts on one cave
			}
			if more = more && s.update(in); more {
				open = min(open+1, irisTime)
			} else {
				open = max(open-1, 0)
			}
			in.pressed = 0
		}
		pc.RotatePalette(flow.Shade(0), flow.Shade(7), age/flowTime-before/flowTime)
		iris(pc, s.draw(age), open)
		pc.Present()
		if !more && open == 0 {
			return
		}
	}
}
