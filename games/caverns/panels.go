package caverns

import (
	"image"
	"strconv"
	"time"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

const middle = runtime.Width / 2

// write is Text with a shadow.
func write(pc *runtime.PC, at image.Point, text string, c runtime.Color) {
	pc.Text(at.Add(image.Pt(1, 1)), text, ink)
	pc.Text(at, text, c)
}

// edged is write with ink all round, so that it can be read over spikes and lava.
func edged(pc *runtime.PC, at image.Point, text string, c runtime.Color) {
	for _, by := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		pc.Text(at.Add(by), text, ink)
	}
	write(pc, at, text, c)
}

func centred(pc *runtime.PC, y int, text string, c runtime.Color) {
	write(pc, image.Pt(middle-runtime.TextSize(text).X/2, y), text, c)
}

// card draws an empty panel across the middle of the screen.
func card(pc *runtime.PC, width, top, bottom int) {
	r := image.Rect(middle-width/2, top, middle+width/2, bottom)
	pc.Fill(r, ink)
	pc.Rect(r.Inset(1), gold.Shade(2))
	for _, corner := range [...]image.Point{r.Min, {r.Max.X - 4, r.Min.Y}, {r.Min.X, r.Max.Y - 4}, r.Max.Sub(image.Pt(4, 4))} {
		pc.Fill(image.Rect(1, 1, 3, 3).Add(corner), gold.Shade(5))
	}
}

// drawRecord shows gems out of a total at one point, and a time that ends at another.
// The digits are put together on the stack, so that a frame allocates nothing.
func drawRecord(pc *runtime.PC, from image.Point, to int, r record, gems int) {
	var room [24]byte
	text := strconv.AppendInt(append(strconv.AppendInt(room[:0], int64(r.Gems), 10), '/'), int64(gems), 10)
	colour := white
	if r.Gems == gems {
		colour = gold.Shade(5)
	}
	pc.Draw(from.Sub(image.Pt(2, 5)), pictures().gem[0])
	edged(pc, from.Add(image.Pt(15, 0)), string(text), colour)
	seconds := r.Beats / second
	text = append(strconv.AppendInt(room[:0], int64(seconds/60), 10), ':', '0'+byte(seconds%60/10), '0'+byte(seconds%10))
	edged(pc, image.Pt(to-8*len(text), from.Y), string(text), white)
}

// drawPanels draws all that stands in front of the cave.
func (v *visit) drawPanels(age int) {
	pc := v.pc
	if v.outcome == escaped && v.route == nil {
		v.drawTally(age)
		return
	}
	drawRecord(pc, image.Pt(7, 7), runtime.Width-7, v.result, v.gems)
	switch {
	case v.paused:
		card(pc, 152, 70, 116)
		centred(pc, 80, "PAUSED", gold.Shade(5))
		centred(pc, 98, "P play  Esc leave", steel.Shade(5))
	case v.result.Beats < bannerTime:
		slide := min(0, bannerTime-v.result.Beats-25) * 2
		card(pc, runtime.TextSize(v.cave.name).X+24, 26+slide, 48+slide)
		centred(pc, 33+slide, v.cave.name, gold.Shade(5))
	case v.route != nil && blink(age):
		centred(pc, 7, "DEMO  Press Space", gold.Shade(5))
	}
}

func (v *visit) drawTally(age int) {
	pc, top := v.pc, min(5*v.since-90, 24)
	card(pc, 184, top, top+84)
	centred(pc, top+10, v.cave.name, gold.Shade(5))
	drawRecord(pc, image.Pt(middle-60, top+29), middle+60, v.result, v.gems)
	switch {
	case v.improved:
		centred(pc, top+46, "Your best yet!", ice.Shade(5))
	case v.falls == 0:
		centred(pc, top+46, "Not a scratch!", ice.Shade(5))
	}
	if v.since >= tallyTime && blink(age) {
		centred(pc, top+66, "Press Space", steel.Shade(5))
	}
}

func blink(age int) bool { return arcade.Blink(beat * time.Duration(age)) }
