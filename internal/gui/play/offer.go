package play

import (
	"fmt"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/run/config/action"
)

const offerHeight = 78

// An offerChoice is one of the offer's buttons.
type offerChoice struct {
	action action.Action
	label  string
	do     func()
}

func (s *Scene) offerChoices() [3]offerChoice {
	return [...]offerChoice{
		{action.RightSpeed, "Restart", func() { s.accept(false) }},
		{action.Remember, "Restart and remember", func() { s.accept(true) }},
		{0, "No", s.speed.stopWatching},
	}
}

func (s *Scene) drawOffer(c *ui.Canvas, r ui.Rect) {
	const pad, height = 12, 30
	c.Fill(r, ui.Raised)
	c.Fill(ui.Rect{X: r.X, Y: r.Y, W: r.W, H: 2}, ui.Accent)
	offer := s.speed.offer
	c.Text(r.X+16, r.Y+21, ui.Body, fmt.Sprintf("This runs about %.0f times too fast. It should be right on %s.", offer.Racing, describeMachine(offer.Model)))
	x := r.X + 16
	for i, choice := range s.offerChoices() {
		key, style := s.view.KeyLabel(choice.action), ui.Body
		button := ui.Rect{X: x, Y: r.Y + 40, W: style.Width(choice.label) + 2*pad, H: height}
		if choice.action != 0 && key != "" {
			button.W += ui.Small.Width(key) + pad/2
		}
		c.Round(button, 6, ui.Surface)
		c.Outline(button, 6, 1, [...]ui.Color{ui.Accent, ui.Border, ui.Border}[i])
		_, y := button.Centre()
		if width := c.Text(x+pad, y, style, choice.label); choice.action != 0 {
			c.Text(x+pad+width+pad/2, y+1, ui.Small, key)
		}
		s.speed.buttons[i], x = button, button.Right()+8
	}
}

func (s *Scene) clickOffer(e host.Event) bool {
	if s.speed.offer == nil || e.Kind != host.MouseDown {
		return false
	}
	for i, choice := range s.offerChoices() {
		if s.speed.buttons[i].Contains(e.X, e.Y) {
			choice.do()
			return true
		}
	}
	return false
}
