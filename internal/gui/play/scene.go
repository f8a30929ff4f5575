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
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/session"
)

// A Scene is a window.Scene that plays one session.
type Scene struct {
	desktop  *Desktop
	options  session.Options
	defaults config.Config

	stage   *window.Stage
	session *session.Session
	machine *machine.Machine
	player  *audio.Player

	input    input
	divisors []clock.Divisor // what the keys step through
	farewell string          // why the last screen is still showing
	leaveAt  time.Duration

	status     machine.Status
	nextStatus time.Duration
	titled     titleFacts
	screen     ui.Rect
	figures    overlay.Figures
	words      ui.Words
}

// Machine returns the machine, or nil if the scene never started. It can still be read after Close.
func (s *Scene) Machine() *machine.Machine { return s.machine }

func (s *Scene) dos() bool { return s.options.Program.DOS }

// Start implements window.Scene.
func (s *Scene) Start(stage *window.Stage) (err error) {
	s.stage = stage
	s.bindKeys()
	s.greet()

	o := s.options
	o.Alert = stage.Alert
	o.Sound = func(samples []int16) {
		if stage.Loop().Running() { // a single step is too short to hear
			s.player.Write(samples)
		}
	}
	o.Notify = func(message string) {
		stage.Toast(message)
		s.desktop.say(message)
	}
	if s.session, err = session.New(o); err != nil {
		return err
	}
	s.machine, s.leaveAt = s.session.Machine(), s.session.End()
	if s.session.Replaying() && s.leaveAt != o.For {
		s.leaveAt = clock.Never // finish sets it
	}
	stage.Loop().StopAt(s.leaveAt)
	if s.player, err = s.desktop.OpenSound(); err != nil && !s.desktop.toldOfSilence {
		s.desktop.toldOfSilence = true
		s.desktop.say(err.Error())
	}
	if s.leaveAt == 0 {
		stage.Leave()
	}
	return nil
}

// RunUntil implements window.Scene.
func (s *Scene) RunUntil(t time.Duration) time.Duration {
	loop := s.stage.Loop()
	if t >= s.leaveAt {
		s.stage.Leave()
	}
	if s.farewell != "" {
		return s.leaveAt
	}
	if t >= s.input.nextMove {
		s.sendPointer()
	}
	board := s.machine.Board()
	loop.ExpectTicks(board.NextTick(), board.Divisor().Period())
	s.player.SetSpeed(loop.Speed().Factor())
	s.player.SetVolume(s.desktop.sound.Volume)
	s.player.SetMuted(s.desktop.sound.Mute)
	s.session.Watch(t)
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
	s.stage.Loop().ExpectTicks(clock.Never, 0)
	s.stage.Toast("") // it would cover the farewell
	switch status := s.machine.Status(); {
	case s.machine.Err() != nil:
		s.farewell = "The program has stopped"
		s.stage.Loop().SetSpeed(0) // and measure afresh: the wait for a stuck game is not the host's fault
		if !s.stage.First() {
			s.stage.Leave() // the menu shows why
		}
	case s.session.Replaying():
		s.farewell, s.leaveAt = "End of the recording", min(s.leaveAt, now+2*time.Second)
		s.stage.Loop().SetSpeed(0)
	case status.DOS.Exited && status.DOS.ExitCode != 0:
		s.farewell = fmt.Sprintf("The program has ended with code %d", status.DOS.ExitCode)
	case s.dos():
		s.farewell = "The program has ended"
	default:
		s.stage.Leave()
	}
}

// Close implements window.Scene.
func (s *Scene) Close() error {
	err := errors.Join(s.session.Close(), s.writeTimingLog())
	if failed := s.player.Err(); failed != nil {
		s.desktop.say(failed.Error())
	}
	s.player.Close()
	return err
}
