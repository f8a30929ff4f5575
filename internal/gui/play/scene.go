// Package play is the window's scene for one game, DOS program or replay.
package play

import (
	"errors"
	"time"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/overlay"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/session"
)

// A stage is all that the parts of a Scene share. None of them changes it.
type stage struct {
	desktop *Desktop
	options session.Options
	panels  *panels
	view    *window.View
	session *session.Session
}

func (s *stage) machine() *run.Machine { return s.session.Machine() }

// A Scene is a window.Scene that plays one session. It hands the window's calls to its parts, and lays out what they draw.
type Scene struct {
	// Script is the options' Keys as they were typed, for a page's link.
	Script string

	stage
	defaults config.Config

	input   input
	dials   dials
	volume  volume
	ending  ending
	travel  travel
	tracing tracing
	speed   speed
	tour    *tour // nil outside the guided tour

	marker, newest *marker // of the session's machine, and of the last that was switched on
	status         run.Status
	nextStatus     time.Duration
	figures        overlay.Figures
	title          titleFacts
}

func newScene(on stage) *Scene {
	s := &Scene{stage: on}
	st := &s.stage
	s.input, s.volume, s.ending = input{stage: st}, volume{stage: st}, ending{stage: st}
	s.speed = speed{stage: st, input: &s.input, travel: &s.travel, own: on.options.Program.Defaults}
	s.dials = dials{stage: st, input: &s.input, ending: &s.ending, turned: s.speed.settle}
	s.travel = travel{stage: st, input: &s.input, ending: &s.ending, departed: func() { s.tracing.follow() }, arrived: s.startAfresh}
	s.tracing = tracing{stage: st, travel: &s.travel}
	return s
}

// Machine returns the machine of the last restart, or nil if the scene never started. It can still be read after Close.
func (s *Scene) Machine() *run.Machine {
	switch {
	case s.speed.successor != nil:
		return s.speed.successor.Machine()
	case s.session == nil:
		return nil
	}
	return s.machine()
}

func (s *Scene) Start(view *window.View) (err error) {
	s.view = view
	s.bindKeys()
	s.greet()

	o := s.options
	o.Alert, o.Mended = view.Alert, view.Dismiss
	o.Sound, o.Rewind = s.volume.write, !o.Program.Bare
	o.Notify = func(message string) {
		view.Toast(message)
		s.desktop.say(message)
	}
	o.PowerOn = func(m *run.Machine) {
		s.newest = newMarker(m)
		if s.tour != nil {
			s.newest.work = lessonWork
		}
	}
	if s.session, err = session.New(o); err != nil {
		return err
	}
	s.marker = s.newest
	s.ending.reset()
	s.speed.start()
	view.Loop().StopAt(s.ending.leaveAt)
	if o.From > 0 || o.Resume {
		s.travel.setOut(seeking)
		s.travel.cursor = o.From
	}
	s.volume.open()
	if s.ending.leaveAt == 0 {
		view.Leave()
	}
	return nil
}

// startAfresh forgets what was measured before a jump in time.
func (s *Scene) startAfresh() {
	if s.newest.machine == s.machine() {
		s.marker = s.newest
	}
	s.figures, s.nextStatus, s.marker.settled = overlay.Figures{}, 0, 0
	s.speed.keepChange()
}

// longestUnseen is how long a change to a still picture may wait to be drawn: a little over a BIOS tick.
const longestUnseen = 60 * time.Millisecond

func (s *Scene) RunUntil(t time.Duration) time.Duration {
	loop := s.view.Loop()
	if t >= s.ending.leaveAt {
		s.view.Leave()
	}
	if s.ending.note != "" {
		return s.ending.leaveAt
	}
	if t >= s.input.nextMove {
		s.input.sendPointer()
	}
	s.input.followDevices()
	s.tour.attend()
	board := s.machine().Board()
	loop.ExpectTicks(board.NextTick(), board.Divisor().Period())
	s.volume.follow()
	s.session.CountFrames(s.panels.figures)
	s.session.Watch(t)
	s.marker.followSettings(s.machine().Settings())
	s.session.RunUntil(t)
	s.speed.follower.attend()
	if s.session.Done() {
		if s.speed.follower.mayRevive() {
			return t + longestUnseen
		}
		s.ending.finish(t)
		return s.ending.leaveAt
	}
	if s.view.StillFor() > time.Second && s.volume.player.Resting() {
		// Each waking is dear in a page, and the loop wakes for a tick anyway.
		return max(board.VGA.NextRetrace(t), min(board.NextTick(), t+loop.Speed().Emulated(longestUnseen)))
	}
	// In slow motion the sound card cannot wait for the next video frame.
	const soundEvery = 15 * time.Millisecond
	return min(board.VGA.NextRetrace(t), t+loop.Speed().Emulated(soundEvery))
}

func (s *Scene) Input(e host.Event) {
	switch {
	case s.travel.steer(e):
	case s.ending.note != "" && s.travel.phase == playing:
		if dismisses(e) {
			s.view.Leave()
		}
	case s.tour.click(e):
	case e.Kind == host.KeyDown && e.Key == keys.Esc && s.session.Replaying():
		s.view.Leave()
	default:
		s.input.take(e)
		if e.Kind == host.FocusLost || e.Kind == host.Minimise {
			s.volume.player.Pause() // time may be about to stop
		}
	}
}

func (s *Scene) Close() error {
	defer s.volume.close()
	s.travel.phase = playing
	s.speed.settle()
	return errors.Join(s.session.Close(), writeTimingLog(&s.stage, s.volume.player))
}
