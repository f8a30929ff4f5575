package play

import (
	"fmt"
	"strconv"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/realtime"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/config/action"
	"github.com/retro/retro/internal/run/session"
)

// A tour is a scene's place in the lessons.
type tour struct {
	*stage
	input *input
	step  int

	buttons     []tourButton // as they were last drawn
	speedometer speedometer
	stalledTill time.Duration // 0 unless the tour is holding Space down
}

type tourButton struct {
	ui.Rect
	action action.Action
}

// Tour returns a step of the guided tour, from 0. It plays a program that has a Guide. The words are
// about the step's own machine, so only what a link has given is laid over that, and not the user's settings.
func (d *Desktop) Tour(program run.Program, step int, linked config.Layers) *Scene {
	s, l := d.Scene(session.Options{Program: program}), &lessons[step]
	own, _ := l.config.Over(program) // a test plays every step
	s.defaults = config.Defaults(own.Defaults)
	s.options.Settings = linked.Over(s.defaults).Machine
	s.tour, s.panels = &tour{stage: &s.stage, input: &s.input, step: step}, &panels{timeline: l.timeline}
	return s
}

func (t *tour) lesson() *lesson { return &lessons[t.step] }

func (t *tour) start() {
	t.view.Bind(window.Binding{Action: action.NextLesson, Do: func() { t.turnPage(+1) }})
	if t.step > 0 {
		t.view.Bind(window.Binding{Action: action.PreviousLesson, Do: func() { t.turnPage(-1) }})
	}
	if t.step == Lessons-1 {
		t.view.Bind(window.Binding{Action: action.Stall, Key: "s", Do: t.stall})
	}
	if t.lesson().counter {
		t.view.SetOwnSpeed(realtime.Slowest)
	}
}

// turnPage goes to another step, or from the last to the menu.
func (t *tour) turnPage(by int) {
	if to := t.step + by; to < Lessons {
		t.view.Push(t.desktop.Tour(t.options.Program, to, config.Layers{}))
	}
	t.view.Leave()
}

// stall holds Space for a second, which stops the letter's drawing.
func (t *tour) stall() {
	t.stalledTill = t.session.Now() + time.Second
	t.input.setKey(keys.Space, true)
}

// attend comes before each run of the machine.
func (t *tour) attend() {
	if t != nil && t.stalledTill > 0 && t.session.Now() >= t.stalledTill {
		t.stalledTill = 0
		t.input.setKey(keys.Space, false)
	}
}

// click reports whether an event was a click on one of the tour's buttons.
func (t *tour) click(e host.Event) bool {
	if t == nil || e.Kind != host.MouseDown {
		return false
	}
	for _, b := range t.buttons {
		if b.Contains(e.X, e.Y) {
			t.view.Do(b.action)
			return true
		}
	}
	return false
}

// describe gives a page the step, with the flags that make it as it stands.
func (t *tour) describe(c *host.Controls, flags []string) {
	l := t.lesson()
	c.Command = append([]string{"--lesson=" + strconv.Itoa(t.step+1)}, flags...)
	c.Caption = fmt.Sprintf("%s (%d of %d)\n%s\nTry: %s", l.title, t.step+1, Lessons, l.watch, l.try)
	for _, a := range l.buttons {
		c.Shortcuts = append(c.Shortcuts, a.Info().Name)
	}
}

const (
	tourPad, tourIndent = 14, 58
	tourRow             = 36 // of buttons
)

var tourText, tourButtonText = ui.Body.Sized(14.5), ui.Heading.Sized(14).Aligned(ui.Centre)

func (t *tour) height(width float64) float64 {
	l, width := t.lesson(), width-2*tourPad-tourIndent
	return 2*tourPad + 2*tourRow + tourText.Height(l.watch, width) + tourText.Height(l.try, width) + 4
}

// draw draws the step's words and buttons.
func (t *tour) draw(c *ui.Canvas, r ui.Rect) {
	c.Fill(r, ui.Raised)
	r, l := r.Inset(tourPad), t.lesson()
	x := r.X + c.Text(r.X, r.Y+12, ui.Body.In(ui.Muted), fmt.Sprintf("%d of %d", t.step+1, Lessons)) + 12
	c.Text(x, r.Y+11, ui.Title.Sized(19), l.title)

	t.buttons = t.buttons[:0]
	onward := "Next"
	if t.step == Lessons-1 {
		onward = "Finish"
	}
	next := t.drawButton(c, r.Right(), r.Y-2, ui.Right, onward, action.NextLesson, ui.Accent)
	if t.step > 0 {
		t.drawButton(c, next.X-8, r.Y-2, ui.Right, "Back", action.PreviousLesson, ui.Muted)
	}

	y := r.Y + tourRow - 2
	for _, part := range [...][2]string{{"Watch", l.watch}, {"Try", l.try}} {
		c.Text(r.X, y+10, ui.Heading.Sized(14).In(ui.Accent), part[0])
		y += c.Paragraph(ui.Rect{X: r.X + tourIndent, Y: y, W: r.W - tourIndent}, tourText, part[1]) + 4
	}
	x = r.X + tourIndent
	for _, a := range l.buttons {
		x = t.drawButton(c, x, y+4, ui.Left, a.Info().Label, a, ui.Info).Right() + 8
	}
}

// drawButton draws one that starts or ends at x, with its key.
func (t *tour) drawButton(c *ui.Canvas, x, y float64, side ui.Align, label string, a action.Action, fill ui.Color) ui.Rect {
	if key := t.view.KeyLabel(a); key != "" {
		label += " (" + key + ")"
	}
	b := ui.Rect{X: x, Y: y, W: tourButtonText.Width(label) + 28, H: 28}
	if side == ui.Right {
		b.X -= b.W
	}
	c.Round(b, 14, fill)
	c.Text(b.X+b.W/2, b.Y+14, tourButtonText.In(ui.Background), label)
	t.buttons = append(t.buttons, tourButton{b, a})
	return b
}

// drawFigures draws the step's gauges at the left of the room, and returns what is left for the game.
func (t *tour) drawFigures(c *ui.Canvas, room ui.Rect, s *run.Status, m *marker) ui.Rect {
	if gauges := t.lesson().gauges; gauges != nil && !t.panels.figures {
		drawGauges(c, ui.Rect{X: room.X, Y: room.Y, W: gaugesWidth, H: room.H}, gauges, s, t.speedometer.read(m))
		room.X, room.W = room.X+gaugesWidth, room.W-gaugesWidth
	}
	return room
}
