// Package session is one run from start to finish: a machine with its key
// script or replay, its captures, its recording and its scores. The window and
// the headless runner drive it alike:
//
//	s, err := session.New(options) // an output that cannot be written fails here
//	s.Run(ctx, nil)                // or RunUntil and Apply, until Done
//	err = s.Close()                // finishes every file, however the run ended
//	summary := s.Machine().Summary()
package session

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/store"
)

// A Session is a run in progress. It runs the machine to each time at which one of its parts has
// work, and lets them do it. One goroutine at a time may use it, and the callbacks of its Options come on that one.
type Session struct {
	options Options
	machine *run.Machine
	end     time.Duration
	watch   time.Duration
	closed  bool

	playback playback
	recorder recorder
	rewinder rewinder
	limiter  limiter
	captures *Captures
	kept     *store.Run
	report   *reporter
}

// longestStep bounds the sound that is held, and how long Run is deaf.
const longestStep = 4 * time.Second

// ErrReplaying refuses a live change that would take a replay off its course.
var ErrReplaying = errors.New("a replay keeps its recorded settings")

// New loads the program and opens the outputs. If it fails, no file has been touched.
func New(o Options) (*Session, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	s := &Session{end: o.end(), watch: clock.Never, report: &reporter{notice: o.Notify, alarm: o.Alert, mended: o.Mended}}
	if o.Replay != nil {
		o.Settings, s.playback.player = o.Replay.Settings, o.Replay.Play()
	}
	if err := o.Settings.Check(); err != nil {
		return nil, err
	}
	o.Settings.Start = o.Settings.Start.UTC()
	s.kept = o.beginSaves(s.report)
	s.options = o
	s.recorder = recorder{files: o.Files, end: s.end, report: s.report}
	opened, err := s.open()
	if err != nil {
		return nil, err
	}
	writer := s.recorder.writer
	if o.Replay != nil || writer != nil {
		s.options.Program.WrapDisk = func(host drive.Host) drive.Host { return s.recorder.disk(s.playback.disk(host)) }
	}
	s.machine = s.powerOn()
	s.machine.Observe = s.observe
	s.captures = startCaptures(o, s.machine, s.report, opened[0], opened[1], opened[2])
	s.rewinder = newRewinder(o, s.machine, s.playback.player, writer)
	if o.Replay != nil {
		s.skipTo(o.From)
	} else {
		s.machine.Schedule(o.Keys)
	}
	o.introduce(s.playback.player, s.report)
	s.attend()
	return s, nil
}

// open starts the screenshot, the GIF and the WAV, each nil if it is not asked for, and then the recording.
func (s *Session) open() (opened [3]files.Output, err error) {
	for i, out := range s.options.list()[:len(opened)] {
		if out.path != "" && err == nil {
			opened[i], err = out.create(s.options.Files)
		}
	}
	if err == nil {
		err = s.recorder.start(s.options, s.kept)
	}
	for _, file := range opened {
		if err != nil && file != nil {
			file.Abort()
		}
	}
	return opened, err
}

func (s *Session) powerOn() *run.Machine {
	m, _ := run.New(s.options.Settings, s.options.Program) // New has checked the settings
	if g := m.Game(); g != nil {
		g.Scores.Table, g.Saved.Data = s.kept.Scores, s.kept.Data
	}
	if s.options.PowerOn != nil {
		s.options.PowerOn(m)
	}
	return m
}

// observe is told of each event that the machine takes.
func (s *Session) observe(e machine.Event) {
	s.limiter.hear(e, s.Now())
	s.recorder.event(s.machine, e)
	s.rewinder.event(s.Now(), e)
}

// Machine returns the machine, to look at. Run it, watch it and give it events through the session.
// After a Seek it may be another.
func (s *Session) Machine() *run.Machine { return s.machine }

// Now returns the emulated time reached.
func (s *Session) Now() time.Duration { return s.machine.Now() }

// End returns the time at which the limit or the replay ends the run, or clock.Never.
func (s *Session) End() time.Duration { return s.end }

// Done reports whether the program has ended or its time is up.
func (s *Session) Done() bool { return s.machine.Done() || s.Now() >= s.end }

// Replaying reports whether input comes from a recording.
func (s *Session) Replaying() bool { return s.playback.player != nil }

// Watch is Machine.Watch for a caller that shows pictures. Watch(0) paints them all.
func (s *Session) Watch(t time.Duration) { s.watch = t }

// Unsaved reports whether the program has written something that would not be there next time, were the process to end now.
func (s *Session) Unsaved() bool { return s.kept.Unsaved() }

// Captures takes screenshots and GIFs on demand.
func (s *Session) Captures() *Captures { return s.captures }

// CountFrames has a DOS program's frames found and counted, or not, when no frame rate calls for that.
func (s *Session) CountFrames(on bool) { s.limiter.count = on }

// KeysSoFar returns the keystrokes that have led to the present, or the first few thousand.
func (s *Session) KeysSoFar() keyscript.Script { return s.rewinder.history.Keys() }

// Log returns the run's history, to look at, even if it cannot go back.
func (s *Session) Log() *history.History { return s.rewinder.history }

// Apply gives the machine an input or a live change now, and records it. In a
// replay, input is dropped and a live change gives ErrReplaying.
func (s *Session) Apply(e machine.Event) error {
	if !s.Replaying() {
		s.StopSeeking()
		if e.Down {
			s.kept.Look(s.machine)
		}
		return s.machine.Apply(e)
	}
	if history.IsInput(e) {
		return nil
	}
	return ErrReplaying
}

// RunUntil runs to emulated time t, or until Done.
func (s *Session) RunUntil(t time.Duration) {
	s.rewinder.giveUp()
	for s.Now() < t && !s.Done() {
		t := min(t, s.end) // which a replay's overtime moves
		frame := s.limiter.plan(s.machine, s.Replaying(), s.report)
		capture, picture := s.captures.next(t)
		picture = min(picture, s.watch)
		if s.playback.skipping {
			picture = s.playback.to
		}
		s.machine.Watch(min(picture, s.rewinder.next))
		s.machine.RunUntil(min(t, s.Now()+longestStep, frame, capture, s.recorder.next(), s.rewinder.next, s.playback.next(), s.kept.Next(s.Now()), s.options.nextChange()))
		s.attend()
	}
}

// attend does all that is due at the time reached.
func (s *Session) attend() {
	if s.playback.attend(s.machine, s.report) {
		s.finishSkip()
	}
	if s.Now() >= s.options.nextChange() {
		s.report.fail(s.machine.Apply(s.options.Changes[0].Event))
		s.options.Changes = s.options.Changes[1:]
	}
	s.end = max(s.options.end(), min(s.playback.player.Overtime(), cmp.Or(s.options.For, clock.Never)))
	s.captures.attend(s.end)
	s.recorder.attend(s.machine)
	s.kept.Attend(s.machine)
	s.rewinder.attend(s.machine, s.recorder.writer.Position(), s.playback.player.Position(), s.playback.to)
}

// Run runs as fast as the host can until Done, ctx is done or an output fails.
// If progress is not nil, it is called many times a second.
func (s *Session) Run(ctx context.Context, progress func(now time.Duration)) {
	for pace := newPace(50 * time.Millisecond); !s.Done() && ctx.Err() == nil && len(s.report.failures) == 0; pace.adjust() {
		s.RunUntil(s.Now() + pace.slice)
		if progress != nil {
			progress(s.Now())
		}
	}
}

// Close finishes every file and stops the program. It returns all that went
// wrong, a line each: the program's own error, a divergence, failed outputs.
// The machine's Summary can still be read.
func (s *Session) Close() error {
	if !s.closed {
		s.closed, s.report.alarm = true, nil
		cutShort := s.playback.skipping || s.options.Interrupted != nil && s.options.Interrupted()
		s.StopSeeking()
		s.recorder.close(s.machine, !cutShort && s.Err() == nil && s.machine.Status().DOS.ExitCode == 0) // first, since a game's deferred calls are no part of the run
		s.captures.close()
		s.machine.Close()
		s.report.fail(s.kept.Close(s.machine))
	}
	return errors.Join(append([]error{s.machine.Err(), s.playback.divergence}, s.report.failures...)...)
}

// Err returns the first of the errors that Close would, as it is.
func (s *Session) Err() error {
	if err := cmp.Or(s.machine.Err(), s.playback.divergence); err != nil || len(s.report.failures) == 0 {
		return err
	}
	return s.report.failures[0]
}
