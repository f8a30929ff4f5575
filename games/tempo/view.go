package tempo

import (
	"image"
	"time"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

const middle, beatWidth = runtime.Width / 2, 9

var (
	names = [...]string{frameLoop: "Played by the frame loop", interrupt: "Played by the interrupt"}
	hues  = [...]arcade.Hue{frameLoop: arcade.Orange, interrupt: arcade.Green}
	gauge = image.Rect(56, 153, 56+mostLoad*2/3, 160)
)

// roll is where a player's copy of the tune is drawn.
func roll(p player) image.Rectangle {
	return image.Rect(0, 0, beats*beatWidth, 30).Add(image.Pt(16, 58+52*int(p)))
}

func along(t time.Duration) int { return int(t * beats * beatWidth / tuneLength) }

func (d *demo) open() {
	arcade.SetHues(d.pc)
	logo := arcade.Logo(d.pc, "TEMPO", arcade.Green)
	// What never changes is composed once, so that a frame has little to repaint.
	d.pc.Draw(image.Point{}, arcade.NightSky())
	d.pc.Draw(image.Pt(middle-logo.Bounds().Dx()/2, 7), logo)
	for p, name := range names {
		d.drawRoll(roll(player(p)), name, hues[p])
	}
	d.pc.Text(image.Pt(16, gauge.Min.Y), "Load", arcade.Steel.Shade(6))
	d.pc.Fill(gauge, arcade.Steel.Shade(0))
	d.pc.Fill(image.Rect(0, -2, 1, 9).Add(gauge.Min).Add(image.Pt(100*2/3, 0)), arcade.White)
	d.pc.Text(image.Pt(gauge.Min.X+100*2/3-31, gauge.Max.Y+3), "one tick", arcade.Steel.Shade(5))
	d.pc.Text(image.Pt(296, gauge.Min.Y), "%", arcade.White)
	for i, key := range [...][2]string{{"Space", "hear the other one"}, {"Up Down", "change the load"}} {
		d.pc.Text(image.Pt(52, 178+10*i), key[0], arcade.White)
		d.pc.Text(image.Pt(124, 178+10*i), key[1], arcade.Steel.Shade(6))
	}
	still := arcade.Picture(runtime.Width, runtime.Height, d.pc.At)
	d.stage.Open(func(image.Rectangle) { d.pc.Draw(image.Point{}, still) })
	d.show()
}

func (d *demo) drawRoll(r image.Rectangle, name string, hue arcade.Hue) {
	d.pc.Fill(image.Rect(r.Min.X-2, r.Min.Y-14, r.Max.X+2, r.Max.Y+2), hue.Shade(2))
	d.pc.Fill(r.Inset(-1), arcade.Black)
	d.pc.Text(r.Min.Add(image.Pt(2, -11)), name, hue.Shade(7))
	var t time.Duration
	for _, n := range tune {
		if y := r.Max.Y - 5 - (n.Hz-440)/15; n.Hz > 0 {
			d.pc.Fill(image.Rect(r.Min.X+along(t)+1, y, r.Min.X+along(t+n.Length), y+3), hue.Shade(4))
		}
		t += n.Length
	}
}

func (d *demo) show() {
	s := d.stage
	for p, t := range d.position {
		r := roll(player(p))
		x := r.Min.X + along(t%tuneLength)
		s.Box(image.Rect(x, r.Min.Y, x+1, r.Max.Y), arcade.White)
	}
	heard := roll(d.heard)
	s.Text(image.Pt(heard.Max.X-65, heard.Min.Y-11), "SOUNDING", arcade.Yellow.Shade(5))
	for load := 0; load < d.load; load += loadStep {
		hue := arcade.Green
		if load >= 100 {
			hue = arcade.Red
		}
		s.Box(image.Rect(load*2/3+1, 0, (load+loadStep)*2/3, gauge.Dy()).Add(gauge.Min), hue.Shade(4))
	}
	s.Number(image.Pt(296, gauge.Min.Y), d.load, arcade.White)
	s.Present()
}
