// Package raster draws moving colour bars without touching video memory. The
// background is all colour 0, and a timer interrupt changes what colour 0 is
// while the beam is on its way down the screen.
package raster

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// The beam takes 76 timer pulses over each row of pixels, so this is an interrupt every other row.
const divisor = 152

// Past this divisor a bar gets less than one interrupt, and the screen would only flash.
const coarsest = 12 * divisor

// Config returns the machine that the demonstration asks for.
func Config() runtime.Config {
	return runtime.Config{Divisor: divisor, Pacing: "retrace", Revision: "1", Rewindable: true}
}

// The VGA scans 449 lines of 800 dots at 25.175 MHz. Each row of pixels is two
// lines, and the retrace begins 37 lines before the first.
const (
	frameLines, linesBeforeTop = 449, 37
	frameTime                  = frameLines * 800 * time.Second / 25_175_000
)

// Play is the demonstration.
func Play(pc *runtime.PC) error {
	drawCaptions(pc)
	// An XT could not keep up with the interrupts, and gets bars half as fine.
	began := pc.Now()
	if pc.Spend(1000); pc.Now()-began > 3*time.Millisecond && pc.Divisor() == divisor {
		if err := pc.SetDivisor(2 * divisor); err != nil {
			return err
		}
	}

	var rows [runtime.Height]color.RGBA
	wanted, notice := true, ""
	pc.WaitRetrace()
	retrace := pc.Now()
	defer pc.OnTick(func() {
		// A DOS demo counted interrupts since the retrace. Reading the time does the same at any divisor.
		line := int((pc.Now()-retrace)%frameTime*frameLines/frameTime) - linesBeforeTop
		if row := (line + 2) / 2; row > 0 && row < len(rows)-2 {
			setBackground(pc, rows[row])
		}
	})()

	var played time.Duration
	for step := range pc.Frames() {
		if pc.KeyPressed(runtime.KeyEsc) {
			break
		}
		wanted = wanted != pc.KeyPressed(runtime.KeySpace)
		if why := tooSlow(pc.Divisor()); why != notice {
			notice = why
			drawNotice(pc, notice)
		}
		played += step
		if rows = [runtime.Height]color.RGBA{}; wanted && notice == "" {
			layBars(&rows, played)
		}
		pc.Spend(600)
	}
	return nil
}

// setBackground waits for the end of a line, so that the change does not show part way along one.
func setBackground(pc *runtime.PC, c color.RGBA) {
	for pc.In(0x3DA)&1 == 1 {
	}
	for pc.In(0x3DA)&1 == 0 {
	}
	pc.Out(0x3C8, 0)
	pc.Out(0x3C9, c.R>>2)
	pc.Out(0x3C9, c.G>>2)
	pc.Out(0x3C9, c.B>>2)
}

var bars = [...]color.RGBA{
	{R: 240, G: 40, B: 56}, {R: 252, G: 140, B: 24}, {R: 240, G: 220, B: 40},
	{R: 48, G: 208, B: 72}, {R: 40, G: 140, B: 252}, {R: 168, G: 72, B: 244},
}

// layBars sets the colour of each row. The bars go round a drum, so the far ones are laid first, and dimmer.
func layBars(rows *[runtime.Height]color.RGBA, played time.Duration) {
	const turnTime, radius, reach, centre = 4 * time.Second, 12, 50, 106
	var angles [len(bars)]int
	order := [...]int{0, 1, 2, 3, 4, 5}
	for i := range angles {
		angles[i] = int(played%turnTime*turn/turnTime) + i*turn/10
	}
	slices.SortStableFunc(order[:], func(a, b int) int { return sine(angles[a]+turn/4) - sine(angles[b]+turn/4) })
	for _, i := range order {
		middle, light := centre+reach*sine(angles[i])/one, 75+25*sine(angles[i]+turn/4)/one
		for dy := 1 - radius; dy < radius; dy++ {
			c := arcade.Blend(color.RGBA{}, bars[i], light*(radius*radius-dy*dy), 100*radius*radius)
			rows[middle+dy] = arcade.Blend(c, color.RGBA{R: 255, G: 255, B: 255}, max(4-arcade.Abs(dy+2), 0)*light, 700)
		}
	}
}

const turn, one = 1024, 1024

// sine is close to the real thing: each half of a turn is a parabola.
func sine(angle int) int {
	a := angle % (turn / 2)
	height := a * (turn/2 - a) * 16 * one / (turn * turn)
	if angle%turn >= turn/2 {
		return -height
	}
	return height
}

// tooSlow explains a divisor that cannot make bars, such as one left in the config file for the games.
func tooSlow(d int) string {
	if d <= coarsest {
		return ""
	}
	return fmt.Sprintf("Divisor %d is too slow for bars.\nSpeed the tick up with F4,\nor run with --divisor %d.", d, divisor)
}

func drawNotice(pc *runtime.PC, notice string) {
	const top, pitch = 86, 14
	pc.Fill(image.Rect(0, top, runtime.Width, top+3*pitch), 0)
	for i, line := range strings.Split(notice, "\n") {
		centred(pc, top+pitch*i, line, arcade.Yellow.Shade(5))
	}
}

func centred(pc *runtime.PC, y int, line string, c runtime.Color) {
	pc.Text(image.Pt(runtime.Width/2-4*len(line), y), line, c)
}

func drawCaptions(pc *runtime.PC) {
	arcade.SetHues(pc)
	pc.BackBuffer(true)
	logo := arcade.Logo(pc, "RASTER", arcade.Steel)
	pc.BackBuffer(false)
	pc.Draw(image.Pt((runtime.Width-logo.Bounds().Dx())/2, 7), logo)
	for i, line := range [...]string{"The background is all colour 0. A timer", "interrupt changes it as the beam moves.", "Space: bars on or off    Esc: quit"} {
		centred(pc, 170+10*i, line, arcade.Steel.Shade(6-i/2*2))
	}
}
