// Package overlay draws the panels that show a machine at work. None of it touches emulated memory.
package overlay

import (
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/rtc"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/pit8253"
)

// FiguresWidth is the width of the panel that Figures draws.
const FiguresWidth = 300

const (
	figuresPad = 16
	figuresRow = 21
)

// Figures is the panel that shows a machine's timer, clocks and frames at work.
// The zero value is ready.
type Figures struct {
	load  load
	found guest.Status // a DOS program's frames, as a Go game would have counted them

	// These hold while it draws.
	canvas *ui.Canvas
	area   ui.Rect // what is left of the panel
	words  ui.Words
}

// Draw draws the panel down the left edge of the canvas. A DOS program's frames are those found.
func (f *Figures) Draw(c *ui.Canvas, s *run.Status, program run.Traits, found *board.Frames) {
	panel := ui.Rect{W: FiguresWidth, H: c.Bounds().H}
	c.Fill(panel, ui.Surface)
	c.Fill(ui.Rect{X: panel.W - 1, W: 1, H: panel.H}, ui.Border)
	f.canvas, f.area = c, panel.Inset(figuresPad)
	f.load.note(s)

	f.rate(s)
	f.heading("Counters")
	for counter, job := range [...]string{"IRQ 0", "refresh", "speaker"} {
		f.counter(s.Timer, counter, job)
	}
	f.clocks(s, program)
	if s.Game.Counted() {
		f.frames(&s.Game, s.Now)
	} else if found != nil {
		f.foundFrames(found, s)
	}
	f.budget(s, program)
}

// next takes a strip from the top of what is left.
func (f *Figures) next(height float64) ui.Rect {
	strip := f.area
	strip.H, f.area.Y = height, f.area.Y+height
	return strip
}

func (f *Figures) heading(title string) {
	r := f.next(32)
	width := f.canvas.Text(r.X, r.Y+21, ui.Heading.Sized(13).In(ui.Accent), title) + 8
	f.canvas.Fill(ui.Rect{X: r.X + width, Y: r.Y + 21, W: r.W - width, H: 1}, ui.Border)
}

func (f *Figures) row(label string, value *ui.Words, col ui.Color) {
	r := f.next(figuresRow)
	f.canvas.Text(r.X, r.Y+r.H/2, ui.Small.Sized(13.5), label)
	f.canvas.Bytes(r.Right(), r.Y+r.H/2, ui.Figure.Sized(13.5).In(col).Aligned(ui.Right), value.Take())
}

// warn gives the colour of a figure that may be bad news.
func warn(bad bool) ui.Color {
	if bad {
		return ui.Bad
	}
	return ui.Ink
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (f *Figures) rate(s *run.Status) {
	w, r := &f.words, f.next(36)
	if s.Divisor == 0 {
		f.canvas.Text(r.X, r.Y+14, ui.Title.In(ui.Bad), "No tick")
		f.row("Divisor", w.Add("not set"), ui.Bad)
	} else {
		f.canvas.Bytes(r.X, r.Y+14, ui.Title, Hertz(w, s.Divisor).Take())
		w.Fixed(milliseconds(s.Divisor.Period()), 3).Add(" ms")
		f.canvas.Bytes(r.Right(), r.Y+18, ui.Figure.In(ui.Muted).Aligned(ui.Right), w.Take())
		f.row("Divisor", w.Int(int64(s.Divisor)), ui.Ink)
	}
	w.Add(s.Settings.Model.Name).Add(", ").Fixed(s.Settings.Model.Hz.MHz(), -1).Add(" MHz, ")
	if s.Timer.Model() == pit8253.Intel8253 {
		w.Add("8253")
	} else {
		w.Add("8254")
	}
	f.row("Machine", w, ui.Ink)
	if s.Game.Paced {
		f.row("Pacing", w.Add(string(s.Settings.Pacing.Method)), ui.Ink)
		if in := s.Settings.Pacing.ClockInUse(); in != "" {
			f.row("Pacing clock", w.Add(string(in)), ui.Ink)
		}
	}
}

// Hertz adds a divisor's rate, such as "18.21 Hz", to a line.
func Hertz(w *ui.Words, d clock.Divisor) *ui.Words {
	if hz := d.Hz(); hz >= 10_000 {
		return w.Fixed(hz/1000, 1).Add(" kHz")
	}
	return w.Fixed(d.Hz(), 2).Add(" Hz")
}

func (f *Figures) clocks(s *run.Status, program run.Traits) {
	w := &f.words
	f.heading("Clocks")
	if program.Framed {
		f.row("Game clock", w.Int(s.Game.Clock), ui.Ink)
	}
	f.row("Ticks lost", w.Int(s.Lost).Add(" of ").Int(s.Ticks), warn(s.Lost > 0))
	f.row("Time since power-on", timeOfDay(w, s.Now), ui.Ink)
	f.row("BIOS clock", timeOfDay(w, s.BIOSTicks.TimeOfDay()), ui.Ink)
	// The BIOS counts whole ticks, so even a right clock is up to one behind.
	wrong := s.BIOSError().Abs() > 2*clock.DefaultDivisor.Period()
	switch {
	case !wrong:
		w.Add("within a tick")
	case s.BIOSError() > 0:
		w.Fixed(s.BIOSError().Seconds(), 2).Add(" s fast")
	default:
		w.Fixed(-s.BIOSError().Seconds(), 2).Add(" s slow")
	}
	f.row("BIOS clock error", w, warn(wrong))
	if s.HasRTC {
		f.batteryClock(s.RTC)
	}
}

func (f *Figures) batteryClock(chip rtc.Chip) {
	w, n := &f.words, int64(chip.TimeOfDay()/time.Second)
	if period := chip.Period(); chip.Read(rtc.B)&rtc.Periodic != 0 && period != 0 {
		w.Int(int64(rtc.Second / period)).Add(" Hz, ")
	}
	f.row("Battery clock", w.Int(n/3600).Add(":").Two(n/60%60).Add(":").Two(n%60), ui.Ink)
}

func timeOfDay(w *ui.Words, t time.Duration) *ui.Words {
	n := t.Milliseconds() / 10
	return w.Int(n / 360_000).Add(":").Two(n / 6000 % 60).Add(":").Two(n / 100 % 60).Add(".").Two(n)
}
