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
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/video"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/recording"
)

// A Session is a run in progress. One goroutine at a time may use it, and the
// callbacks of its Options come on that one.
type Session struct {
	options Options
	machine *run.Machine
	end     time.Duration
	watch   time.Duration

	replay     *recording.Player
	divergence error // of a replay that is over
	framing    framing
	outputs
	kept
	seeking

	failures []error
	closed   bool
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
	s := &Session{options: o, end: o.end(), watch: clock.Never}
	if o.Replay != nil {
		o.Settings, s.replay = o.Replay.Settings, o.Replay.Play()
	}
	if err := o.Settings.Check(); err != nil {
		return nil, err
	}
	o.Settings.Start = o.Settings.Start.UTC()
	s.options.Settings = o.Settings
	s.firstScores, s.firstData = s.loadKept()
	if err := s.openOutputs(s.header(o.Settings, s.firstScores, s.firstData)); err != nil {
		return nil, err
	}
	if s.replay != nil || s.recorder != nil {
		s.options.Program.WrapDisk = s.wrapDisk
	}
	s.machine = s.powerOn()
	s.machine.Observe = s.observe
	s.resumeCaptures()
	s.startHistory()
	if s.replay != nil {
		s.skipTo(o.From)
	} else {
		s.machine.Schedule(o.Keys)
	}
	s.introduce()
	s.attend()
	return s, nil
}

func (s *Session) powerOn() *run.Machine {
	m, _ := run.New(s.options.Settings, s.options.Program) // New has checked the settings
	if g := m.Game(); g != nil {
		g.Scores.Table, g.Saved.Data = s.firstScores, s.firstData
	}
	if s.options.PowerOn != nil {
		s.options.PowerOn(m)
	}
	return m
}

func (s *Session) wrapDisk(host drive.Host) drive.Host {
	if s.replay != nil {
		host = s.replay.Disk(host)
	}
	if s.recorder != nil {
		host = s.recorder.Disk(host)
	}
	return host
}

// introduce says what the user should know before the run.
func (s *Session) introduce() {
	if r := s.options.Replay; r != nil {
		if mismatch := s.replay.Mismatch(s.options.Program); mismatch != "" {
			s.notify("%s may play differently: %s", r.Path, mismatch)
		}
		if r.Cut {
			s.notify("%s was cut short: it plays up to the cut, at %s", r.Path, clock.Span(r.Length))
		}
	}
	if o := s.options; o.Replay == nil && o.Program.NeedsVGA && o.Settings.Model.Video != video.VGA {
		s.notify("Go games need the VGA, so %s runs on that, and not on the config's CGA", o.Program.Name)
	}
	for _, out := range s.options.list() {
		if out.misnamed() {
			s.notify("%s writes %s, whatever the name %q says: end it in %s", out.flag, out.kind, out.path, out.extension)
		}
	}
	keys := s.options.Keys
	if i := slices.IndexFunc(keys, keyscript.Acts); i >= 0 && keys[i].At < s.options.From {
		s.notify("--keys counts from power-on, and the recording has the input up to %s: the keys before that are left out", clock.Span(s.options.From))
	}
	if i := slices.IndexFunc(keys, func(k keyscript.Step) bool { return keyscript.Acts(k) && k.At >= s.end }); i >= 0 {
		s.notify("the run ends at %s, too soon for %s at %s: give a longer --for", clock.Span(s.end), keyscript.Describe(keys[i]), clock.Span(keys[i].At))
	}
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
func (s *Session) Replaying() bool { return s.replay != nil }

// Watch is Machine.Watch for a caller that shows pictures. Watch(0) paints them all.
func (s *Session) Watch(t time.Duration) { s.watch = t }

// Apply gives the machine an input or a live change now, and records it. In a
// replay, input is dropped and a live change gives ErrReplaying.
func (s *Session) Apply(e machine.Event) error {
	if s.replay == nil {
		s.StopSeeking()
		if e.Kind == machine.SetMachine { // a resumed run keeps the devices and the ROM that it began with
			e.Model.Release1 = s.options.Settings.Model.Release1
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
	if t = min(t, s.end); s.rerun != nil {
		s.StopSeeking()
	}
	for s.Now() < t && !s.machine.Done() {
		s.attendFrames()
		stop := min(t, s.Now()+longestStep, s.framing.keeper.Next(), s.nextScheduled(), s.nextOutput(), s.nextMoment)
		if s.replay != nil {
			stop = min(stop, s.replay.Next())
		}
		watch := min(s.watch, s.nextPicture(t))
		if s.skipping {
			stop, watch = min(stop, s.to), s.to
		}
		s.machine.Watch(min(watch, s.nextMoment))
		s.machine.RunUntil(stop)
		s.attend()
	}
}

// attend does all that is due at the time reached.
func (s *Session) attend() {
	if s.replay != nil {
		before := s.replay.Err()
		if s.replay.Step(s.machine); before == nil {
			s.alert(s.replay.Err())
		}
	}
	if s.skipping && (s.Now() >= s.to || s.machine.Done()) {
		s.finishSkip()
	}
	s.feedOutputs()
	s.attendKept()
	s.keepMoment()
}

// Run runs as fast as the host can until Done, ctx is done or an output fails.
// If progress is not nil, it is called many times a second.
func (s *Session) Run(ctx context.Context, progress func(now time.Duration)) {
	for pace := newPace(50 * time.Millisecond); !s.Done() && ctx.Err() == nil && len(s.failures) == 0; pace.adjust() {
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
		s.closed = true
		s.StopSeeking()
		s.closeOutputs() // first, since a game's deferred calls are no part of the run
		s.machine.Close()
		s.finishKept()
	}
	return errors.Join(append([]error{s.machine.Err(), s.diverged()}, s.failures...)...)
}

// Err returns the first of the errors that Close would, as it is.
func (s *Session) Err() error {
	if err := cmp.Or(s.machine.Err(), s.diverged()); err != nil || len(s.failures) == 0 {
		return err
	}
	return s.failures[0]
}

func (s *Session) diverged() error {
	if s.replay == nil {
		return s.divergence
	}
	return s.replay.Err()
}

func (s *Session) notify(format string, values ...any) {
	if s.options.Notify != nil {
		s.options.Notify(fmt.Sprintf(format, values...))
	}
}

func (s *Session) alert(err error) {
	if err != nil && s.options.Alert != nil && !s.closed {
		s.options.Alert(err)
	}
}

// fail keeps an output's error, if there is one, for Close.
func (s *Session) fail(err error) {
	if err != nil {
		s.failures = append(s.failures, err)
		s.alert(err)
	}
}
