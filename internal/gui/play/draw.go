package play

import (
	"fmt"
	"time"

	"github.com/retro/retro/internal/gui/overlay"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

// Draw implements window.Scene.
func (s *Scene) Draw(c *ui.Canvas) {
	loop := s.view.Loop()
	still := !loop.Running() || s.endNote != ""
	if still {
		s.player.Pause()
	}
	// Figures that changed in every frame could not be read, and would have each drawn.
	if still || loop.Now() >= s.nextStatus {
		s.status, s.nextStatus = s.machine.Status(), loop.Now()+loop.Speed().Emulated(40*time.Millisecond)
	}
	s.retitle()

	// Panels take their room from the picture, and hide none of it.
	room := c.Bounds()
	if s.panels.figures {
		room.X, room.W = overlay.FiguresWidth, room.W-overlay.FiguresWidth
	}
	below := func(height float64) ui.Rect {
		room.H -= height
		return ui.Rect{X: room.X, Y: room.Bottom(), W: room.W, H: height}
	}
	if s.endNote != "" || s.session.Replaying() && !s.options.Resume {
		s.drawBar(c, below(barHeight))
	}
	if s.speed.offer != nil {
		s.drawOffer(c, below(offerHeight))
	}
	if s.tour != nil {
		s.tour.draw(c, below(tourHeight), s.view)
	}
	if events := s.followTimeline(); s.panels.timeline {
		s.drawTimeline(c, below(overlay.TimelineHeight), events)
	}
	// A game has its player and its prompts at the bottom; DOS starts to print at the top.
	s.view.PlaceToasts(ui.Place{Room: room, Top: !s.options.Program.Console})
	s.screen = room.Monitor()
	c.SetBackground(ui.Color{A: 255})
	picture, serial := s.picture()
	c.Picture(s.screen, picture, serial)
	if guide := s.options.Program.Guide; guide != nil && s.endNote == "" && s.travel.phase == playing {
		s.drawMarker(c, guide)
	}
	if s.panels.figures {
		s.figures.Draw(c, &s.status, s.options.Program.Traits, s.foundFrames())
	}
	if s.session.Filming() && s.endNote == "" {
		c.Badge(room.Bottom()-ui.Margin-ui.BadgeHeight, []byte("GIF"), ui.Bad)
	}
	if s.travel.phase != playing {
		s.drawTravel(c)
	} else if err := s.machine.Err(); err != nil {
		c.Banner(room, err.Error())
	} else if starved := s.status.Starvation(); starved != "" {
		c.Banner(room, starved)
	}
}

// titleFacts is all that the title is made from, so that it is not made afresh in each frame.
type titleFacts struct {
	divisor       clock.Divisor
	settings      run.Settings
	paced         bool
	paused, ended bool
	phase         phase
}

func (s *Scene) retitle() {
	facts := titleFacts{s.status.Divisor, s.status.Settings, s.status.Game.Paced, s.view.Loop().Paused(), s.endNote != "", s.travel.phase}
	if facts == s.titled {
		return
	}
	s.titled = facts
	title := fmt.Sprintf("%s - %s - %s", s.options.Program.Name, s.rate(facts.divisor), facts.settings.Model.Name)
	if rate := facts.settings.FrameRate; rate > 0 && s.options.Program.X86 {
		title += fmt.Sprintf(", %g fps", rate.PerSecond())
	}
	if facts.paced {
		title += ", " + string(facts.settings.Pacing.Method)
	}
	if s.options.Program.Bare {
		title = s.options.Program.Name
	}
	if facts.phase != playing {
		title += " - " + string(facts.phase)
	} else if facts.ended {
		title += " - ended"
	} else if facts.paused {
		title += " - paused"
	}
	s.view.SetTitle(title)
}

func (s *Scene) rate(d clock.Divisor) string {
	if d == 0 {
		return "no tick"
	}
	return fmt.Sprintf("%s (divisor %d)", overlay.Hertz(&s.words, d).Take(), d)
}
