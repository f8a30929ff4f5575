package play

import (
	"fmt"
	"time"

	"github.com/retro/retro/internal/gui/overlay"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

func (s *Scene) Draw(c *ui.Canvas) {
	loop := s.view.Loop()
	still := !loop.Running() || s.ending.note != ""
	if still {
		s.volume.player.Pause()
	}
	// Figures that changed in every frame could not be read, and would have each drawn.
	if still || loop.Now() >= s.nextStatus {
		s.status, s.nextStatus = s.machine().Status(), loop.Now()+loop.Speed().Emulated(40*time.Millisecond)
	}
	s.title.show(&s.stage, titleFacts{s.status.Divisor, s.status.Settings, s.status.Game.Paced, loop.Paused(), s.ending.note != "", s.travel.phase})

	// Panels take their room from the picture, and hide none of it.
	room := c.Bounds()
	if s.panels.figures {
		room.X, room.W = overlay.FiguresWidth, room.W-overlay.FiguresWidth
	}
	below := func(height float64) ui.Rect {
		room.H -= height
		return ui.Rect{X: room.X, Y: room.Bottom(), W: room.W, H: height}
	}
	if s.ending.note != "" || s.session.Replaying() && !s.options.Resume {
		s.travel.drawBar(c, below(barHeight))
	}
	if s.tour != nil {
		s.tour.draw(c, below(s.tour.height(room.W)))
		room = s.tour.drawFigures(c, room, &s.status, s.marker)
	}
	if events := s.tracing.follow(); s.panels.timeline {
		s.tracing.draw(c, below(overlay.TimelineHeight), events)
	}
	// A game has its player and its prompts at the bottom; DOS starts to print at the top.
	s.view.PlaceToasts(ui.Place{Room: room, Top: !s.options.Program.Console})
	screen := room.Monitor()
	s.input.screen = screen
	c.SetBackground(ui.Color{A: 255})
	if s.tour != nil && s.tour.lesson().counter {
		drawCounter(c, room, new(s.machine().Status()))
	} else {
		s.drawPicture(c, screen)
	}
	if s.panels.figures {
		var frames *board.Frames // a Go game counts its own
		if s.options.Program.X86 {
			frames = s.machine().Board().Frames()
		}
		s.figures.Draw(c, &s.status, s.options.Program.Traits, frames)
	}
	if s.session.Captures().Filming() && s.ending.note == "" {
		c.Badge(room.Bottom()-ui.Margin-ui.BadgeHeight, []byte("GIF"), ui.Bad)
	}
	if s.travel.phase != playing {
		s.travel.draw(c, screen)
	} else if err := s.machine().Err(); err != nil {
		c.Banner(room, s.view.Reword(err.Error()))
	} else if starved := s.status.Starvation(); starved != "" {
		c.Banner(room, starved)
	}
}

func (s *Scene) drawPicture(c *ui.Canvas, screen ui.Rect) {
	picture, serial := s.travel.picture()
	c.Picture(screen, picture, serial)
	if s.tour != nil { // the bottom of the letter's screen names keys that a phone has not got
		c.Fill(ui.Rect{X: screen.X, Y: screen.Y + screen.H*0.72, W: screen.W, H: screen.H * 0.2}, ui.Color{A: 255})
	}
	if guide := s.options.Program.Guide; guide != nil && s.ending.note == "" && s.travel.phase == playing {
		s.marker.keepUp(serial, s.view.Loop().Running())
		s.marker.draw(c, screen, guide)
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

func (shown *titleFacts) show(s *stage, facts titleFacts) {
	if facts == *shown {
		return
	}
	*shown = facts
	title := fmt.Sprintf("%s - %s - %s", s.options.Program.Name, rate(facts.divisor), facts.settings.Model.Name)
	if limit := facts.settings.FrameRate; limit > 0 && s.options.Program.X86 {
		title += fmt.Sprintf(", %g fps", limit.PerSecond())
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

func rate(d clock.Divisor) string {
	if d == 0 {
		return "no tick"
	}
	return fmt.Sprintf("%s (divisor %d)", overlay.Hertz(new(ui.Words), d).Take(), d)
}
