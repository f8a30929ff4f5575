package overlay

import (
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/pit8253"
)

// counter shows one counter's setting, its output now, and that output's next periods.
func (f *Figures) counter(chip pit8253.Chip, counter int, job string) {
	c, w, r, state := f.canvas, &f.words, f.next(40), chip.State(counter)
	c.Bytes(r.X, r.Y+11, ui.Heading.Sized(13.5), w.Int(int64(counter)).Add("  ").Add(job).Take())
	switch w.Add("mode ").Int(int64(state.Mode)); {
	case state.Period == 0:
		w.Take()
		w.Add("not set")
	case !state.Gate && !state.Counting:
		w.Add(", gate low")
	default:
		w.Add(", ÷").Int(int64(state.Period))
	}
	c.Bytes(r.X, r.Y+28, ui.Small, w.Take())

	scope := ui.Rect{X: r.X + 144, Y: r.Y + 4, W: r.W - 144, H: r.H - 8}
	c.Round(scope, 4, ui.Background)
	lamp, trace := ui.Border, ui.Faint
	if state.Out {
		lamp = ui.Good
	}
	if state.Counting {
		trace = ui.Good
	}
	c.Dot(scope.X-12, r.Y+r.H/2, 5, lamp)
	wave(c, scope.Inset(6), chip, counter, trace)
}

// wave draws what OUT will do if left alone, from now at the left, by running a copy of the chip.
func wave(c *ui.Canvas, r ui.Rect, chip pit8253.Chip, counter int, col ui.Color) {
	const thickness = 1.5
	span := max(chip.State(counter).Period*5/2, 1)
	unit := (r.W - thickness) / float64(span)
	for at := pit8253.Clocks(0); at < span; {
		run, changes := chip.NextEdge(counter)
		if !changes || run >= span-at {
			run, changes = span-at, false
		}
		level := ui.Rect{X: r.X + float64(at)*unit, Y: r.Bottom() - thickness, W: float64(run)*unit + thickness, H: thickness}
		if chip.Out(counter) {
			level.Y = r.Y
		}
		c.Fill(level, col)
		if changes {
			c.Fill(ui.Rect{X: level.Right() - thickness, Y: r.Y, W: thickness, H: r.H}, col)
		}
		chip.Advance(run)
		at += max(run, 1)
	}
}
