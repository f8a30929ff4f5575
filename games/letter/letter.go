// Package letter is the smallest sample: a letter A crosses the screen at 200
// pixels a second. Holding Space stops the drawing, to show what each pacing
// method makes of the time that has gone by.
package letter

import (
	"image"
	"time"

	"github.com/retro/retro/runtime"
)

// Config returns the machine that the game asks for.
func Config() runtime.Config { return runtime.Config{Revision: "1", Rewindable: true} }

const (
	pixelTime = time.Second / 200
	top       = 90

	black, darkGrey, grey, yellow runtime.Color = 0, 8, 7, 14
)

var letterA = runtime.SpriteFromArt(`
	....###....
	....###....
	...#####...
	...##.##...
	..###.###..
	..##...##..
	..##...##..
	.###...###.
	.#########.
	.#########.
	###.....###
	##.......##
	##.......##`, map[rune]runtime.Color{'#': yellow})

// Play is the game.
func Play(pc *runtime.PC) error {
	drawScenery(pc)
	pc.BackBuffer(true)
	var played time.Duration
	x := 0
	for step := range pc.Frames() {
		played += step
		old := x
		// Under fixed-step, the picture is part of the way through the last update.
		shown := played - time.Duration((1-pc.Fraction())*float64(runtime.DefaultTick))
		x = int(shown / pixelTime % runtime.Width)
		move(pc, old, x)
		// The frame stalls here. A method that reads a clock makes the time up in its next step.
		for pc.KeyDown(runtime.KeySpace) {
			pc.Halt()
		}
		if pc.KeyDown(runtime.KeyEsc) {
			break
		}
	}
	return nil
}

// move redraws the letter in the back buffer and shows the two places that changed.
func move(pc *runtime.PC, from, to int) {
	places(from, func(box image.Rectangle) { pc.Fill(box, black) })
	places(to, func(box image.Rectangle) { pc.Draw(box.Min, letterA) })
	places(to, pc.Show)
	places(from, pc.Show)
}

// places visits the letter's box, and its twin at the left edge while it is wrapping.
func places(x int, visit func(image.Rectangle)) {
	box := letterA.Bounds().Add(image.Pt(x, top))
	visit(box)
	if box.Max.X > runtime.Width {
		visit(box.Sub(image.Pt(runtime.Width, 0)))
	}
}

func drawScenery(pc *runtime.PC) {
	centred := func(y int, s string, c runtime.Color) { pc.Text(image.Pt(runtime.Width/2-4*len(s), y), s, c) }
	centred(48, "200 pixels a second", grey)
	centred(152, "Hold Space to stop the drawing", grey)
	centred(168, "Esc quits", darkGrey)
	const ruler = top + 18
	pc.Fill(image.Rect(0, ruler, runtime.Width, ruler+1), darkGrey)
	for x := 0; x < runtime.Width; x += 20 { // a mark for each tenth of a second
		pc.Fill(image.Rect(x, ruler, x+1, ruler+4), darkGrey)
	}
}
