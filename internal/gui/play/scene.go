// Package play is the window's scene for one game, DOS program or replay.
package play

import (
	"errors"
	"fmt"
	"time"

	"github.com/retro/retro/internal/gui/host/audio"
	"github.com/retro/retro/internal/gui/overlay"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/session"
)

// A Scene is a window.Scene that plays one session.
type Scene struct {
	desktop  *Desktop
	options  session.Options
	defaults config.Config

	view    *window.View
	session *session.Session
	machine *run.Machine
	player  *audio.Player

	input    input
	divisors []clock.Divisor // what the keys step through
	endNote  string          // why the last screen is still showing
	leaveAt  time.Duration

	status     run.Status
	nextStatus time.Duration
	titled     titleFacts
	screen     ui.Rect
	panels     *panels
	figures    overlay.Figures
	tracing    tracing
	marker     *marker
	travel     travel
	tour       *tour // nil outside the guided tour
	speed      speed
	words      ui.Words
}

// Machine returns the machine of the last restart, or nil if the scene never started. It can still be read after Close.
func (s *Scene) Machine() *run.Machine {
	if next := s.speed.successor; next != nil {
		return next.Machine()
	}
	return s.machine
}

// Start implements window.Scene.
func (s *Scene) Start(view *window.View) (err error) {
	s.view = view
	s.bindKeys()
	s.greet()

	o := s.options
	o.Alert = view.Alert
	o.Sound = func(samples []int16) {
		if view.Loop().Running() { // a single step is too short to hear
			s.player.Write(samples)
		}
	}
	o.Notify = func(message string) {
		view.Toast(message)
		s.desktop.say(message)
	}
	o.Rewind, o.PowerOn = !o.Program.Bare, s.travel.fit
	if s.session, err = session.New(o); err != nil {
		return err
	}
	s.follow()
	view.Loop().StopAt(s.leaveAt)
	if o.From > 0 || o.Resume {
		s.setOut(seeking)
		s.travel.cursor = o.From
	}
	if s.player, err = s.desktop.host.OpenSound(); err != nil && !s.desktop.toldOfSilence {
		s.desktop.toldOfSilence = true
		s.desktop.say(err.Error())
	}
	if s.leaveAt == 0 {
		view.Leave()
	}
	return nil
}

// follow takes up the session's machine, which is about to run.
func (s *Scene) follow() {
	if m := s.session.Machine(); m != s.machine {
		s.machine, s.marker = m, s.travel.marker
	}
	s.endNote, s.leaveAt = "", s.session.End()
	if s.session.Replaying() && s.leaveAt != s.options.For {
		s.leaveAt = clock.Never // finish sets it
	}
}

// RunUntil implements window.Scene.
func (s *Scene) RunUntil(t time.Duration) time.Duration {
	loop := s.view.Loop()
	if t >= s.leaveAt {
		s.view.Leave()
	}
	if s.endNote != "" {
		return s.leaveAt
	}
	if t >= s.input.nextMove {
		s.sendPointer()
	}
	s.followDevices()
	board := s.machine.Board()
	loop.ExpectTicks(board.NextTick(), board.Divisor().Period())
	s.player.SetSpeed(loop.Speed().Factor())
	s.player.SetVolume(s.desktop.sound.Volume)
	s.player.SetMuted(s.desktop.sound.Mute)
	s.session.CountFrames(s.panels.figures)
	s.watchSpeed()
	s.session.Watch(t)
	s.marker.followSettings(s.machine.Settings())
	if s.session.RunUntil(t); s.session.Done() {
		s.finish(t)
		return s.leaveAt
	}
	// In slow motion the sound card cannot wait for the next video frame.
	const soundEvery = 15 * time.Millisecond
	return min(board.VGA.NextRetrace(t), t+loop.Speed().Emulated(soundEvery))
}

// finish leaves, unless there is something on the last screen to read.
func (s *Scene) finish(now time.Duration) {
	s.view.Loop().ExpectTicks(clock.Never, 0)
	s.view.SetOwnCursor(false)
	s.view.Toast("") // it would cover the note
	switch status := s.machine.Status(); {
	case s.machine.Err() != nil:
		s.endNote = "The program has stopped"
		s.view.Loop().SetSpeed(0) // and measure afresh: the wait for a stuck game is not the host's fault
		if !s.view.First() {
			s.view.Leave() // the menu shows why
		}
	case s.session.Replaying():
		s.endNote, s.leaveAt = "End of the recording", min(s.leaveAt, now+2*time.Second)
		s.view.Loop().SetSpeed(0)
	case status.DOS.Exited && status.DOS.ExitCode != 0:
		s.endNote = fmt.Sprintf("The program has ended with code %d", status.DOS.ExitCode)
	case s.options.Program.Console && !s.options.Program.Bare:
		s.endNote = "The program has ended"
	default:
		s.view.Leave()
	}
}

// Close implements window.Scene.
func (s *Scene) Close() error {
	s.travel.phase = playing
	s.speed.stopWatching()
	err := errors.Join(s.session.Close(), s.writeTimingLog())
	if failed := s.player.Err(); failed != nil {
		s.desktop.say(failed.Error())
	}
	s.player.Close()
	return err
}
