package play

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/config/action"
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
		s.view.Bind(window.Binding{Action: action.Rewind, Do: s.startRewind, LetGo: s.endRewind})
	}
	bind(action.StepTick, s.advance)
	bind(action.ShowTimer, func() { s.panels.figures = !s.panels.figures })
	bind(action.ShowTimeline, func() { s.panels.timeline = !s.panels.timeline })
	for a, by := range map[action.Action]int{action.NextEvent: +1, action.PreviousEvent: -1} {
		s.view.Bind(window.Binding{Action: a, When: func() bool { return s.panels.timeline }, Do: func() { s.stepEvent(by) }})
	}
	if s.tour != nil {
		pair(action.NextLesson, action.PreviousLesson, s.turnPage)
	}
	if s.options.Program.Locked {
		s.view.NoConfig()
	} else {
		pair(action.SlowerTick, action.FasterTick, s.stepDivisor)
		pair(action.NextMachine, action.PreviousMachine, s.stepMachine)
		pair(action.FasterCPU, action.SlowerCPU, s.stepCPU)
	}
	if s.options.Program.X86 && !s.options.Program.Locked {
		s.bindSpeedKeys()
	}
	if s.options.Program.Framed {
		s.view.ShareMouse()
	}
	if s.options.Program.Framed && !s.options.Program.Locked {
		pair(action.NextPacing, action.PreviousPacing, s.stepPacing)
	}
	pair(action.Louder, action.Quieter, s.stepVolume)
	bind(action.Mute, s.toggleMute)
	bind(action.Screenshot, s.screenshot)
	bind(action.GIF, s.toggleGIF)
	bind(action.Leave, s.view.Leave)
}

// greet names the first keys to try. For a DOS program that is the bar's, as the desktop may take the others.
func (s *Scene) greet() {
	help, timer, bar := s.view.KeyLabel(action.Help), s.view.KeyLabel(action.ShowTimer), s.view.KeyLabel(action.Bar)
	switch {
	case s.speed.greeting != "":
		s.view.Toast(s.speed.greeting)
	case s.tour != nil: // it names them itself
	case !s.options.Program.AllKeys && help != "" && timer != "":
		s.view.Toast(help + " lists the keys, and " + timer + " shows the timer")
	case bar != "" && !s.view.InPage():
		s.view.Toast("For the controls, move the mouse or press " + bar)
	}
}

// presets are divisors for 18.2, 30, 36.4, 60, 70, 100, 140 and 291 Hz, then
// 1, 4, 8, 22 and 100 kHz, and the fastest of all.
var presets = [...]clock.Divisor{65536, 39773, 32768, 19886, 17045, 11932, 8523, 4096, 1193, 298, 149, 54, 12, 2}

// stepDivisor goes to the next preset, or to a divisor that was in force earlier.
func (s *Scene) stepDivisor(by int) {
	now := s.machine.Settings().Divisor
	if running := s.machine.Status().Divisor; running >= clock.MinDivisor {
		now = running // the program may have set its own
	}
	s.divisors = append(append(s.divisors, now), presets[:]...)
	slices.Sort(s.divisors)
	s.divisors = slices.Compact(s.divisors)
	next := s.divisors[min(max(slices.Index(s.divisors, now)+by, 0), len(s.divisors)-1)]
	if next == now {
		s.view.Toast(s.rate(now) + " is as far as the timer goes")
		return
	}
	s.change(machine.Event{Kind: machine.SetDivisor, Divisor: next})
}

// beside returns the neighbour, going round, of the item that is picked out.
func beside[T any](list []T, by int, current func(T) bool) T {
	return list[(slices.IndexFunc(list, current)+by+len(list))%len(list)]
}

func (s *Scene) stepMachine(by int) {
	now := s.machine.Settings()
	next := beside(s.desktop.layers.Models(), by, func(m board.Model) bool { return m.Name == now.Model.Name })
	s.change(machine.Event{Kind: machine.SetMachine, Model: next, Chip: now.Chip})
}

// stepCPU moves the CPU's clock by about a tenth. The steps are counted from the machine's own, so they lead back to it.
func (s *Scene) stepCPU(by int) {
	const ratio = 1.1
	now := s.machine.Settings()
	own, err := s.desktop.layers.Models().Find(now.Model.Name)
	if err != nil {
		own = now.Model // it has gone from the config
	}
	mhz := own.Hz.MHz()
	if steps := math.Round(math.Log(now.Model.Hz.MHz()/mhz)/math.Log(ratio)) + float64(by); steps != 0 {
		mhz, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", mhz*math.Pow(ratio, steps)), 64)
	}
	next, err := own.WithMHz(mhz)
	if err != nil {
		s.view.Toast(fmt.Sprintf("%g MHz is as far as the CPU goes", now.Model.Hz.MHz()))
		return
	}
	s.change(machine.Event{Kind: machine.SetMachine, Model: next, Chip: now.Chip})
}

func (s *Scene) stepPacing(by int) {
	if !s.machine.Status().Game.Paced {
		s.view.Toast("This game does its own pacing")
		return
	}
	choice := s.machine.Settings().Pacing
	choice.Method = pacing.MethodName(beside(pacing.MethodNames(), by, func(name string) bool { return name == string(choice.Method) }))
	s.change(machine.Event{Kind: machine.SetOwn, Own: choice})
}

// change makes a live change, and says what it was.
func (s *Scene) change(e machine.Event) {
	if s.endNote == "" && s.apply(e) {
		s.view.Toast(s.describe(e))
		s.speed.stopWatching()
	}
}

func (s *Scene) describe(e machine.Event) string {
	switch e.Kind {
	case machine.SetDivisor:
		return "Timer: " + s.rate(e.Divisor)
	case machine.SetFrameRate:
		if e.FrameRate == 0 {
			return "Frames: no limit"
		}
		return fmt.Sprintf("Frames: held to %g a second", e.FrameRate.PerSecond())
	case machine.SetMachine:
		return fmt.Sprintf("Machine: %s at %g MHz", e.Model.Name, e.Model.Hz.MHz())
	}
	method := e.Own.(pacing.Choice).Describe()
	return fmt.Sprintf("Pacing: %s (%s)", method.Name, method.About)
}

// advance pauses at the next tick. With the timer stopped, it goes on for as long as a standard one.
func (s *Scene) advance() {
	if s.endNote == "" && s.travel.phase == playing {
		loop := s.view.Loop()
		loop.StepTo(min(s.machine.Status().NextTick, loop.Now()+clock.DefaultDivisor.Period()))
	}
}

func (s *Scene) stepVolume(by int) {
	s.desktop.sound.Volume, s.desktop.sound.Mute = min(max(s.desktop.sound.Volume+10*by, 0), 100), false
	s.showSound()
}

func (s *Scene) toggleMute() {
	s.desktop.sound.Mute = !s.desktop.sound.Mute
	s.showSound()
}

func (s *Scene) showSound() {
	text := fmt.Sprintf("Volume %d%%", s.desktop.sound.Volume)
	if s.desktop.sound.Mute {
		text = "Muted"
	}
	if s.player == nil {
		text += " (there is no sound device)"
	}
	s.view.Toast(text)
}

func (s *Scene) screenshot() {
	s.session.SaveScreenshot(func(path string, err error) {
		s.view.Post(func() { s.saved(path, err) })
	})
}

func (s *Scene) toggleGIF() {
	if s.session.Filming() {
		s.saved(s.session.StopGIF())
	} else if path, err := s.session.StartGIF(); err != nil {
		s.view.Alert(err)
	} else {
		s.view.Toast(fmt.Sprintf("Making %s: %s finishes it", path, cmp.Or(s.view.KeyLabel(action.GIF), "the control bar")))
	}
}

func (s *Scene) saved(path string, err error) {
	if err != nil {
		s.view.Alert(err)
		return
	}
	s.view.Toast("Saved " + path)
	s.desktop.say("saved " + path)
}
