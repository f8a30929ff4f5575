package session

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
	"github.com/retro/retro/internal/run/keyscript"
)

// seeking is a session's past, and its way to another time. A replay gets there by
// skipping: it plays, and no capture sees that. Any other run has a second machine
// run again, and is as it was until that one has arrived.
type seeking struct {
	history    *history.History // nil if the run cannot go back
	noHistory  error            // why not
	nextMoment time.Duration
	held       history.Controls

	skipping bool
	rerun    *history.Rerun
	from, to time.Duration
}

// startHistory comes before the first event.
func (s *Session) startHistory() {
	switch o := s.options; {
	case !o.Rewind:
		s.noHistory = errors.New("this run cannot be rewound")
	case !o.Program.X86 && !o.Program.Rewindable:
		s.noHistory = fmt.Errorf("%s cannot be rewound: its Config does not say that it is Rewindable", o.Program.Name)
	case s.recorder != nil && s.recorder.CanReturn() != nil:
		s.noHistory = s.recorder.CanReturn()
	case s.replay == nil || o.Resume:
		s.history = history.New(s.machine)
	case s.recorder != nil:
		s.noHistory = errors.New("a replay that is being recorded cannot go back")
	default:
		s.history = history.OfReplay(s.machine, s.replay.Position())
	}
	s.planMoment()
}

// observe is told of each event that the machine takes.
func (s *Session) observe(e machine.Event) {
	s.recordEvent(e)
	s.held.Take(e)
	if s.history != nil && !s.history.Event(s.Now(), e) {
		s.history, s.noHistory = nil, errors.New("this run has had too much input to be rewound any more")
		s.planMoment()
	}
}

// planMoment spaces Moments ever wider, the further they are from where a skip will end.
func (s *Session) planMoment() {
	if s.nextMoment = clock.Never; s.history == nil {
		return
	}
	last, gap := max(s.history.Latest(), s.Now()), history.MomentEvery
	if s.skipping {
		gap = max(gap, (s.to-last)/12)
	}
	s.nextMoment = (last + gap).Truncate(history.MomentEvery)
}

func (s *Session) keepMoment() {
	if s.Now() >= s.nextMoment && !s.machine.Done() {
		s.history.Keep(s.machine, s.held, s.recorder.Position(), s.replay.Position())
		s.planMoment()
	}
}

// Past returns the run's history, or why it cannot go back.
func (s *Session) Past() (*history.History, error) {
	switch {
	case s.machine.Stuck():
		return nil, errors.New("a game that is stuck cannot be rewound")
	case s.history == nil:
		return nil, s.noHistory
	}
	return s.history, nil
}

// Seek sets out for another time, in place of any that it was making for. A replay can go
// anywhere, and any other run back to the Moment that its history has for t.
// Call Travel until Seeking is over. Machine may then be another one.
func (s *Session) Seek(t time.Duration) error {
	if s.StopSeeking(); s.replay != nil && s.options.Resume {
		return errors.New("the run has yet to take over from its recording")
	}
	t = min(max(t, 0), s.end)
	if s.replay != nil && t >= s.Now() {
		s.skipTo(t)
		s.attend()
		return nil
	}
	past, err := s.Past()
	switch {
	case err != nil:
		return err
	case s.replay != nil:
		s.skipBack(t)
	case past.Moment(t) != nil:
		s.rerun = past.Rerun(past.Moment(t), s.restore)
		s.from, s.to = s.rerun.From.At, s.rerun.To.At
	}
	return nil
}

// Seeking reports whether the session is on its way to another time, and how much of the way is behind it.
func (s *Session) Seeking() (done, of time.Duration, seeking bool) {
	if s.rerun != nil {
		return s.rerun.Now() - s.from, s.to - s.from, true
	}
	return s.Now() - s.from, s.to - s.from, s.skipping
}

// Travel goes on seeking for about so much of the host's time. If it fails, the run is as it was before Seek.
func (s *Session) Travel(patience time.Duration) (err error) {
	pace := newPace(patience / 2)
	for began := time.Now(); s.skipping || s.rerun != nil; pace.adjust() {
		if s.skipping {
			s.RunUntil(min(s.Now()+pace.slice, s.to))
		} else if s.rerun.Advance(pace.slice) {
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
	if s.rerun != nil {
		s.rerun.Close()
		s.rerun = nil
	}
	if s.skipping && !s.options.Resume {
		s.finishSkip()
	}
}

// restore returns a machine at a checkpoint, which changes nothing outside itself.
func (s *Session) restore(c *history.Checkpoint) *run.Machine {
	if c.Snapshot == nil {
		return s.powerOn()
	}
	m := c.Snapshot.Retrace()
	m.Schedule(nil) // those that it was given are in the history
	return m
}

// adopt puts a machine from restore in the place of the session's.
func (s *Session) adopt(m *run.Machine) {
	old := s.machine
	s.machine, m.Observe, old.Observe = m, s.observe, nil
	if m.Program().X86 {
		m.GoLive()
	}
	old.Close()
}

func (s *Session) finishRerun() error {
	r := s.rerun
	defer s.StopSeeking()
	if !r.Matches() {
		return fmt.Errorf("cannot rewind: %s played differently when it was run again, so it depends on something outside the emulated PC", s.options.Program.Name)
	}
	if s.recorder != nil {
		if err := s.recorder.Return(r.To.Recorded); err != nil {
			return err
		}
	}
	s.rerun, s.held = nil, r.To.Controls
	s.rewindKept(r.Game())
	s.pauseCaptures()
	s.adopt(r.Machine)
	s.resumeCaptures()
	s.planCheck()
	s.history.Cut(s.Now())
	s.planMoment()
	s.machine.Schedule(s.keysFrom(s.Now() + 1))
	return nil
}

// skipBack takes a replay to the checkpoint before t, and starts to skip from there.
func (s *Session) skipBack(t time.Duration) {
	s.skipTo(t)
	c := s.history.Before(t)
	s.adopt(s.restore(c))
	s.replay.Return(c.Replayed)
	s.history.Cut(t)
	s.from = c.At
	s.planMoment()
	s.attend()
}

func (s *Session) skipTo(t time.Duration) {
	s.pauseCaptures()
	s.skipping, s.from, s.to = true, s.Now(), t
	s.replay.SkimUntil(t)
	s.planMoment()
}

func (s *Session) finishSkip() {
	s.skipping = false
	s.replay.SkimUntil(0)
	s.resumeCaptures()
	s.planMoment()
	if s.options.Resume {
		s.takeOver()
	}
}

// takeOver ends the replay and lets the run go on, with keys of its own.
func (s *Session) takeOver() {
	s.divergence, s.replay = s.replay.Err(), nil
	s.resumeKept()
	for _, k := range s.options.Keys {
		if k.Kind == machine.PlugPad && k.At < s.Now() {
			_ = s.machine.Apply(machine.Event{Kind: k.Kind, Down: k.Down}) // it is a good one
		}
	}
	s.machine.Schedule(s.keysFrom(s.Now()))
}

// keysFrom returns the key script from a time on.
func (s *Session) keysFrom(t time.Duration) keyscript.Script {
	keys := s.options.Keys
	if i := slices.IndexFunc(keys, func(k keyscript.Step) bool { return k.At >= max(t, s.options.From) }); i >= 0 {
		return keys[i:]
	}
	return nil
}

// Hold brings the machine's keys, buttons and stick into line with the player's, after
// a jump. What the key script is about to release, it leaves to that.
func (s *Session) Hold(want *history.Controls) {
	if s.replay != nil {
		return
	}
	script := s.keysFrom(s.Now() + 1)
	for _, e := range s.held.To(want) {
		next := slices.IndexFunc(script, func(k keyscript.Step) bool { return k.Key == e.Key && k.Button == e.Button })
		if releases := !e.Down && (e.Kind == machine.SetKey || e.Kind == machine.SetButton); !releases || next < 0 || script[next].Down {
			_ = s.machine.Apply(e) // the player's machine took the like
		}
	}
}
