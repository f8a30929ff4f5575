package play

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config/action"
	"github.com/retro/retro/internal/run/session"
)

// A lesson is one step of the tour. In its texts, {name} stands for an action's key.
type lesson struct {
	title, watch, try string
	config            run.GameConfig
	panels            panels
}

var lessons = [...]lesson{{
	title:  "Why games ran too fast",
	watch:  "This game waits between frames by counting to a number that was tuned on an XT. On this XT the letter is roughly as fast as the box, which keeps true time.",
	try:    "Press {next_machine} for a faster PC, and again. The count is the same, and is over sooner.",
	config: run.GameConfig{Machine: "xt", Pacing: "delay-loop"},
}, {
	title:  "The tick",
	watch:  "Every PC's timer ticks 18.2 times a second, whatever its CPU. This game waits for each tick, draws a frame, and the beam shows it.",
	try:    "Press {next_machine}: the frames get shorter, and the speed holds. Press the {next_event} key to follow a tick event by event, and {pause} to go on.",
	config: run.GameConfig{Machine: "xt", Pacing: "tick"},
	panels: panels{timeline: true},
}, {
	title:  "Changing the divisor",
	watch:  "A tick comes every 65,536 pulses of the timer. With a divisor of 19,886 there are 60 a second: smoother, but the same game runs 3.3 times too fast.",
	try:    "Press {slower_tick} and {faster_tick} to change the divisor, and read the game speed on the left.",
	config: run.GameConfig{Pacing: "tick", Divisor: 19886},
	panels: panels{figures: true},
}, {
	title:  "What that does to the time of day",
	watch:  "The BIOS counts ticks, and takes each for 55 ms. This game passes it all 60 a second, so the BIOS clock on the left gains 2.3 s in every second.",
	try:    "Press {slower_tick} three times, to 18.2 Hz. The error stops growing, but stays. A careful game passes on only 18.2 a second.",
	config: run.GameConfig{Pacing: "elapsed", Divisor: 19886, BIOSClock: "fast"},
	panels: panels{figures: true},
}, {
	title:  "What to do today",
	watch:  "This game reads a fine clock, makes as many equal updates as the time calls for, and draws between them. Neither the CPU nor the divisor sets its speed.",
	try:    "Change both, with {next_machine} and {faster_tick}. Tap Space: it catches up, by a quarter of a second at most. Then race every method, in the menu's experiments.",
	config: run.GameConfig{Pacing: "fixed-step"},
}}

// A tour is a scene's place in the lessons.
type tour struct {
	program    run.Program
	step       int
	back, next ui.Rect
}

// Lessons is how many steps the guided tour has.
const Lessons = len(lessons)

// Tour returns a step of the guided tour, from 0. It plays a program that has a Guide, and
// leaves the user's settings for the machine aside, since the words are about the lesson's.
func (d *Desktop) Tour(program run.Program, step int) *Scene {
	s, l := d.Scene(session.Options{Program: program}), lessons[step]
	own, _ := l.config.Over(program) // a test plays every step
	s.options.Settings = own.Defaults
	s.tour, s.panels = &tour{program: program, step: step}, &l.panels
	return s
}

// turnPage goes to another step, or from the last to the menu.
func (s *Scene) turnPage(by int) {
	to := s.tour.step + by
	if to < 0 {
		return
	}
	if to < len(lessons) {
		s.view.Push(s.desktop.Tour(s.tour.program, to))
	}
	s.view.Leave()
}

// clickTour reports whether an event was a click on one of the tour's buttons.
func (s *Scene) clickTour(e host.Event) bool {
	if s.tour == nil || e.Kind != host.MouseDown {
		return false
	}
	for by, button := range map[int]ui.Rect{-1: s.tour.back, +1: s.tour.next} {
		if button.Contains(e.X, e.Y) {
			s.turnPage(by)
			return true
		}
	}
	return false
}

const tourHeight = 146

func (t *tour) draw(c *ui.Canvas, r ui.Rect, view *window.View) {
	c.Fill(r, ui.Raised)
	r = r.Inset(14)
	l := &lessons[t.step]
	x := r.X + c.Text(r.X, r.Y+12, ui.Body.In(ui.Muted), fmt.Sprintf("%d of %d", t.step+1, len(lessons))) + 12
	c.Text(x, r.Y+11, ui.Title.Sized(19), l.title)

	x = r.Right()
	button := func(label string, a action.Action, fill, ink ui.Color) ui.Rect {
		if key := view.KeyLabel(a); key != "" {
			label += " (" + key + ")"
		}
		style := ui.Heading.Sized(14).In(ink).Aligned(ui.Centre)
		b := ui.Rect{Y: r.Y - 2, W: style.Width(label) + 28, H: 28}
		b.X, x = x-b.W, x-b.W-8
		c.Round(b, 14, fill)
		c.Text(b.X+b.W/2, b.Y+14, style, label)
		return b
	}
	t.next = button(map[bool]string{false: "Next", true: "Finish"}[t.step+1 == len(lessons)], action.NextLesson, ui.Accent, ui.Background)
	if t.step > 0 {
		t.back = button("Back", action.PreviousLesson, ui.Border, ui.Ink)
	}

	y := r.Y + 34
	for _, part := range [...][2]string{{"Watch", l.watch}, {"Try", withKeys(l.try, view)}} {
		c.Text(r.X, y+10, ui.Heading.Sized(14).In(ui.Accent), part[0])
		y += c.Paragraph(ui.Rect{X: r.X + 58, Y: y, W: r.W - 58}, ui.Body.Sized(14.5), part[1]) + 4
	}
}

// withKeys puts in each action's key, or where it is on the bar if it has none.
func withKeys(text string, view *window.View) string {
	for a := range action.All {
		if name := "{" + a.Info().Name + "}"; strings.Contains(text, name) {
			text = strings.ReplaceAll(text, name, cmp.Or(view.KeyLabel(a), `"`+a.Info().Label+`" on the bar`))
		}
	}
	return text
}
