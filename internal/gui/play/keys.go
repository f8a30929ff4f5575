package play

import (
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/config/action"
	"strings"
)

func (s *Scene) bindKeys() {
	bind := func(a action.Action, do func()) { s.view.Bind(window.Binding{Action: a, Do: do}) }
	pair := func(up, down action.Action, step func(by int)) {
		bind(up, func() { step(+1) })
		bind(down, func() { step(-1) })
	}
	if s.options.Program.Bare {
		s.view.Bare()
		return
	}
	s.view.NeedCtrl(s.options.Program.AllKeys && (s.options.Replay == nil || s.options.Resume))
	s.view.BindTimeKeys()
	if s.options.Program.X86 || s.options.Program.Rewindable {
		s.view.Bind(window.Binding{Action: action.Rewind, Do: s.travel.startRewind, LetGo: s.travel.endRewind})
	}
	bind(action.StepTick, s.advance)
	bind(action.ShowTimer, func() { s.panels.figures = !s.panels.figures })
	bind(action.ShowTimeline, func() { s.panels.timeline = !s.panels.timeline })
	for a, by := range map[action.Action]int{action.NextEvent: +1, action.PreviousEvent: -1} {
		s.view.Bind(window.Binding{Action: a, When: func() bool { return s.panels.timeline }, Do: func() { s.tracing.step(by) }})
	}
	if s.tour != nil {
		s.tour.start()
	}
	if s.options.Program.Locked {
		s.view.NoConfig()
	} else {
		pair(action.SlowerTick, action.FasterTick, s.dials.stepDivisor)
		pair(action.NextMachine, action.PreviousMachine, s.dials.stepMachine)
		pair(action.FasterCPU, action.SlowerCPU, s.dials.stepCPU)
	}
	if s.options.Program.X86 && !s.options.Program.Locked {
		pair(action.MoreFrames, action.FewerFrames, s.dials.stepFrameRate)
		s.speed.bind()
	}
	if s.options.Program.Framed {
		s.view.ShareMouse()
	}
	if s.options.Program.Framed && !s.options.Program.Locked {
		pair(action.NextPacing, action.PreviousPacing, s.dials.stepPacing)
	}
	pair(action.Louder, action.Quieter, s.volume.step)
	bind(action.Mute, s.volume.toggleMute)
	bind(action.Screenshot, camera{&s.stage}.screenshot)
	bind(action.GIF, camera{&s.stage}.toggleGIF)
	bind(action.Leave, s.view.Leave)
}

// greet names the first keys to try. For a DOS program that is the bar's, as the desktop may take the others.
func (s *Scene) greet() {
	help, timer, bar := s.view.KeyLabel(action.Help), s.view.KeyLabel(action.ShowTimer), s.view.KeyLabel(action.Bar)
	switch news := s.speed.greet(); {
	case s.options.Program.Chosen != "":
		s.view.Toast(strings.TrimSpace("Starting " + s.options.Program.Chosen + `. To pick another, see "other programs" in the menu. ` + news))
	case news != "":
		s.view.Toast(news)
	case s.tour != nil: // it names them itself
	case !s.options.Program.AllKeys && help != "" && timer != "":
		s.view.Toast(help + " lists the keys, and " + timer + " shows the timer")
	case bar != "" && !s.view.InPage():
		s.view.Toast("For the controls, move the mouse or press " + bar)
	}
}

// advance pauses at the next tick. With the timer stopped, it goes on for as long as a standard one.
func (s *Scene) advance() {
	if s.ending.note == "" && s.travel.phase == playing {
		loop := s.view.Loop()
		to := min(s.machine().Status().NextTick, loop.Now()+clock.DefaultDivisor.Period())
		if s.panels.timeline {
			to = s.tracing.runThrough(to)
		}
		loop.StepTo(to)
	}
}
