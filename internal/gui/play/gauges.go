package play

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

// A gauge is one of the few figures that a lesson is about. They are drawn large enough to read on a phone.
type gauge func(s *run.Status, speed float64) (label, value string, ink ui.Color)

func machineGauge(s *run.Status, _ float64) (string, string, ui.Color) {
	return "Machine", strings.Replace(s.Settings.Model.Name, "xt", "XT", 1), ui.Ink
}

func divisorGauge(s *run.Status, _ float64) (string, string, ui.Color) {
	return "Divisor", typed.Grouped(s.Divisor), ui.Ink
}

func rateGauge(s *run.Status, _ float64) (string, string, ui.Color) {
	return "Ticks a second", fmt.Sprintf("%.1f", s.Settings.Divisor.Hz()), ui.Ink
}

func speedGauge(_ *run.Status, speed float64) (string, string, ui.Color) {
	if speed == 0 {
		return "Game speed", "…", ui.Muted
	}
	return "Game speed", fmt.Sprintf("%.2f×", speed), goodIf(math.Abs(speed-1) <= 0.02)
}

func trueTimeGauge(s *run.Status, _ float64) (string, string, ui.Color) {
	return "True time", fmt.Sprintf("%.1f s", s.Now.Seconds()), ui.Ink
}

func biosTimeGauge(s *run.Status, _ float64) (string, string, ui.Color) {
	return "The BIOS's time", fmt.Sprintf("%.1f s", (s.Now + s.BIOSError()).Seconds()), goodIf(s.BIOSError().Abs() < 2*clock.DefaultDivisor.Period())
}

func goodIf(good bool) ui.Color {
	if good {
		return ui.Good
	}
	return ui.Bad
}

const gaugesWidth = 270

var gaugeLabel = ui.Body.Sized(26).In(ui.Muted).Aligned(ui.Centre)

func drawGauges(c *ui.Canvas, r ui.Rect, gauges []gauge, s *run.Status, speed float64) {
	const pitch = 130
	c.Fill(r, ui.Surface)
	x, y := r.Centre()
	y -= pitch * float64(len(gauges)-1) / 2
	for i, g := range gauges {
		label, value, ink := g(s, speed)
		c.Text(x, y+pitch*float64(i)-26, gaugeLabel, label)
		c.Text(x, y+pitch*float64(i)+20, ui.Title.Sized(44).In(ink).Aligned(ui.Centre), value)
	}
}

// A speedometer times a game over its last half second of frames.
type speedometer struct {
	speed        float64 // 0 until it is known
	from, played time.Duration
}

func (s *speedometer) read(m *marker) float64 {
	switch span := m.latest - s.from; {
	case m.settled <= 2 || s.from < m.lined || span < 0:
		*s = speedometer{0, m.latest, m.played}
	case span >= time.Second/2:
		*s = speedometer{float64(m.played-s.played) / float64(span), m.latest, m.played}
	}
	return s.speed
}

// drawCounter draws the pulses going in, the count running down, and the ticks coming out.
func drawCounter(c *ui.Canvas, room ui.Rect, s *run.Status) {
	c.Fill(room, ui.Background)
	r := room.Centred(900, 400)
	middle, _ := r.Centre()
	divisor := int64(s.Settings.Divisor)
	left := min(max(clock.PIT.Count(s.NextTick)-clock.PIT.Count(s.Now), 0), divisor)
	share := float64(left) / float64(divisor)
	big := ui.Title.Sized(36).Aligned(ui.Centre)

	chip := ui.Rect{X: middle - 200, Y: r.Y, W: 400, H: 280}
	_, wire := chip.Centre()
	c.Round(chip, 16, ui.Raised)
	c.Text(middle, chip.Y+40, big.In(ui.Accent), "The 8253 timer")
	c.Text(middle, wire-16, ui.Figure.Sized(72).Aligned(ui.Centre), typed.Grouped(left))
	c.Text(middle, wire+44, gaugeLabel, "pulses to go, of "+typed.Grouped(divisor))
	bar := ui.Rect{X: chip.X + 30, Y: chip.Bottom() - 60, W: chip.W - 60, H: 28}
	c.Fill(bar, ui.Background)
	c.Fill(ui.Rect{X: bar.X, Y: bar.Y, W: bar.W * share, H: bar.H}, ui.Accent)

	in, out := (r.X+chip.X)/2, (chip.Right()+r.Right())/2
	c.Text(in, wire-70, big.In(ui.Info), "Pulses in")
	const spacing = 20 // the dots only suggest the pulses, which no eye could follow
	for x := r.X + math.Mod(s.Now.Seconds()*2000, spacing); x < chip.X-4; x += spacing {
		c.Dot(x, wire, 4, ui.Info)
	}
	c.Text(in, wire+62, gaugeLabel, "1,193,182")
	c.Text(in, wire+94, gaugeLabel, "a second")

	c.Text(out, wire-70, big.In(ui.Good), "Ticks out")
	c.Fill(ui.Rect{X: chip.Right(), Y: wire - 1, W: r.Right() - chip.Right(), H: 2}, ui.Border)
	if gone := 2 * (1 - share); gone < 1 && s.Ticks > 0 {
		c.Dot(chip.Right()+16+gone*(r.Right()-chip.Right()-32), wire, 16, ui.Good)
	}
	c.Text(out, wire+62, gaugeLabel, typed.Grouped(s.Ticks))
	c.Text(out, wire+94, gaugeLabel, "so far")

	c.Text(middle, r.Bottom()-50, big, fmt.Sprintf("1,193,182 ÷ %s = %.1f ticks a second", typed.Grouped(divisor), s.Settings.Divisor.Hz()))
}
