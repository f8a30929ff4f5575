package session

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
	"github.com/retro/retro/internal/run/keyscript"
)

// Past returns the run's history, or why it cannot go back.
func (s *Session) Past() (*history.History, error) {
	switch {
	case s.machine.Stuck():
		return nil, errors.New("a game that is stuck cannot be rewound")
	case s.rewinder.refusal != nil:
		return nil, s.rewinder.refusal
	}
	return s.rewinder.history, nil
}

// Seek sets out for another time, in place of any that it was making for. A replay can go
// anywhere, and any other run back to the Moment that its history has for t.
// Call Travel until Seeking is over. Machine may then be another one.
func (s *Session) Seek(t time.Duration) error {
	if s.StopSeeking(); s.Replaying() && s.options.Resume {
		return errors.New("the run has yet to take over from its recording")
	}
	t = min(max(t, 0), s.end)
	switch past, err := s.Past(); {
	case s.Replaying() && t >= s.Now():
		s.skipTo(t)
		s.attend()
	case err != nil:
		return err
	case s.Replaying():
		c := past.Before(t)
		s.adopt(s.restore(c))
		s.playback.player.Return(c.Replayed)
		past.Cut(t)
		s.skipTo(t)
		s.attend()
	case past.Moment(t) != nil:
		s.rewinder.rerun = past.Rerun(past.Moment(t), s.restore)
	}
	return nil
}

// Redo is Seek for taking back what the player could not follow. It goes to t itself, and not to a Moment before.
// The first keystroke after t is given again soon, since it may be the one that left a title screen.
func (s *Session) Redo(t time.Duration) error {
	err := s.Seek(t)
	if s.rewinder.rerun != nil {
		s.rewinder.redoTo = max(t, 1)
	}
	return err
}

// Seeking reports whether the session is on its way to another time, and how much of the way is behind it.
func (s *Session) Seeking() (done, of time.Duration, seeking bool) {
	if r := s.rewinder.rerun; r != nil {
		return r.Now() - r.From.At, r.To.At - r.From.At, true
	}
	return s.Now() - s.playback.from, s.playback.to - s.playback.from, s.playback.skipping
}

// Travel goes on seeking for about so much of the host's time. If it fails, the run is as it was before Seek.
func (s *Session) Travel(patience time.Duration) (err error) {
	pace := newPace(patience / 2)
	for began := time.Now(); s.playback.skipping || s.rewinder.rerun != nil; pace.adjust() {
		if s.playback.skipping {
			s.RunUntil(min(s.Now()+pace.slice, s.playback.to))
		} else if s.rewinder.rerun.Advance(pace.slice) {
			err = s.finishRerun()
		}
		if time.Since(began) >= patience {
			break
		}
	}
	return err
}

// StopSeeking leaves a replay where it has got to, and any other run as it was. One that is to be resumed goes on.
func (s *Session) StopSeeking() {
	s.rewinder.giveUp()
	if s.playback.skipping && !s.options.Resume {
		s.finishSkip()
	}
}

// restore returns a machine at a checkpoint, which changes nothing outside itself.
func (s *Session) restore(c *history.Checkpoint) *run.Machine {
	if c.Snapshot == nil {
		return s.powerOn()
	}
	m := c.Snapshot.Restore()
	m.Schedule(nil) // those that it was given are in the history
	return m
}

// adopt puts a machine from restore in the place of the session's, and pauses the captures.
func (s *Session) adopt(m *run.Machine) {
	old := s.machine
	s.captures.pause(m)
	s.machine, m.Observe, old.Observe = m, s.observe, nil
	if m.Program().X86 {
		m.GoLive()
	}
	old.Close()
}

func (s *Session) finishRerun() error {
	r := s.rewinder.rerun
	defer s.rewinder.giveUp()
	if !r.Matches() {
		return fmt.Errorf("cannot rewind: %s played differently when it was run again, so it depends on something outside the emulated PC", s.options.Program.Name)
	}
	if err := s.recorder.rewind(r.To.Recorded, r.Now()); err != nil {
		return err
	}
	s.rewinder.rerun = nil
	s.kept.Leave(s.machine, r.Machine)
	s.adopt(r.Machine)
	undone := s.rewinder.history.After(r.To)
	s.rewinder.history.Cut(s.Now())
	s.rewinder.plan(s.Now(), 0)
	s.kept.Rewound(s.machine)
	var again keyscript.Script
	if t := s.rewinder.redoTo; t > 0 {
		again = s.redo(undone, t)
	}
	s.captures.resume()
	if len(s.options.Keys) > 0 {
		again = s.options.keysFrom(s.Now() + 1)
	}
	s.machine.Schedule(again)
	return nil
}

// redo gives the input that was undone up to a time, and returns the next keystroke.
func (s *Session) redo(undone history.Inputs, t time.Duration) keyscript.Script {
	const pause = time.Second / 4 // for a slower machine to come round to its keyboard
	var again keyscript.Script
	for at, e := range undone.All {
		if at <= t {
			s.RunUntil(at)
			_ = s.machine.Apply(e) // it took it before
		} else if e.Kind == machine.SetKey && e.Down && !e.Key.IsModifier() && e.Key != keys.Esc {
			again = keyscript.Script{{At: t + pause, Key: e.Key, Down: true}, {At: t + pause + keyscript.Tap, Key: e.Key}}
			break
		}
	}
	s.RunUntil(t)
	return again
}

func (s *Session) skipTo(t time.Duration) {
	s.captures.pause(s.machine)
	s.playback.skip(s.Now(), t)
	s.rewinder.plan(s.Now(), t)
}

// finishSkip lets a run that is to be resumed take over, with keys of its own.
func (s *Session) finishSkip() {
	s.playback.endSkip()
	s.captures.resume()
	s.rewinder.plan(s.Now(), 0)
	if !s.options.Resume {
		return
	}
	s.playback.player.TakeOver()
	s.playback.player = nil
	s.kept.TakeOver(s.machine)
	for _, k := range s.options.Keys {
		if k.Kind == machine.PlugPad && k.At < s.Now() {
			_ = s.machine.Apply(machine.Event{Kind: k.Kind, Down: k.Down}) // it is a good one
		}
	}
	s.machine.Schedule(s.options.keysFrom(s.Now()))
}

// Hold brings the machine's keys, buttons and stick into line with the player's, after
// a jump. What the key script is about to release, it leaves to that.
func (s *Session) Hold(want *history.Controls) {
	if s.Replaying() {
		return
	}
	script := s.options.keysFrom(s.Now() + 1)
	for _, e := range s.rewinder.history.Held.To(want) {
		next := slices.IndexFunc(script, func(k keyscript.Step) bool { return k.Key == e.Key && k.Button == e.Button })
		if releases := !e.Down && (e.Kind == machine.SetKey || e.Kind == machine.SetButton); !releases || next < 0 || script[next].Down {
			_ = s.machine.Apply(e) // the player's machine took the like
		}
	}
}
