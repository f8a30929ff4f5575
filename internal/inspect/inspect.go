// Package inspect finds out how a DOS program keeps time, by experiment.
//
//   - Speed is how soon the same things happen in a copy with one thing changed (take.go).
//   - What the speed follows is what paces the program, whatever else it reads or hooks (pacer.go).
//   - Play is a loop that moves things and heeds the player. It is judged in several stretches,
//     and the verdict is sure if they agree (scene.go).
//   - A machine's row comes from its own run from power-on (machines.go).
//
// The host's work is bounded in instructions, as Board.Effort counts them, so no result depends on the host.
package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
)

// The emulated time that a program is watched for: by default this long after the last key, and never longer than MaxLength.
const (
	DefaultLength = 8 * time.Second
	MaxLength     = 10 * time.Minute
)

// Options say how to play the program.
type Options struct {
	Keys keyscript.Script
	// From, if set, is the moment to judge from, in place of the last key. Keys are then those that led to it.
	From *run.Snapshot
	// Length counts from power-on, or from From. It is 0 for the default.
	Length time.Duration
	// Settings are those to judge with, if there is no From. Zero means the defaults.
	Settings run.Settings
	// DivisorFrom names the file or the flag that gave the divisor, if one did.
	DivisorFrom string
	// Models are the machines to try, slowest first. Nil means ours.
	Models []board.Model
	// Shown names those that the report has rows for. Nil means all.
	Shown []string
	// Background keeps to one core, and leaves the others to a game that is being played.
	Background bool
	// Progress, if set, is given parts of the work as they are done, from any goroutine. They add up to Total.
	Progress func(time.Duration)
}

// stretch returns the times between which the program is judged.
func (o Options) stretch() (from, end time.Duration) {
	if o.From != nil {
		return o.From.Now(), o.From.Now() + cmp.Or(o.Length, DefaultLength)
	}
	for _, step := range o.Keys {
		if keyscript.Acts(step) {
			from = step.At
		}
	}
	return from, cmp.Or(o.Length, from+DefaultLength)
}

// Check refuses a run that is too long, or that ends before its keys.
func (o Options) Check() error {
	switch from, end := o.stretch(); {
	case end < 0 || o.Length > MaxLength || o.From == nil && end > MaxLength:
		return fmt.Errorf("an inspection may last up to %.0f minutes, keys included: shorten --for or --keys", MaxLength.Minutes())
	case from >= end:
		return errors.New("--for ends before the last key is pressed: lengthen it, or leave it out")
	}
	return nil
}

// Total returns what the progress of Run adds up to: the emulated time on each machine.
func (o Options) Total() time.Duration {
	_, end := o.stretch()
	return end * time.Duration(len(o.machines()))
}

// usual returns the settings to judge with.
func (o Options) usual() run.Settings {
	s := cmp.Or(o.Settings, run.Defaults())
	if o.From != nil {
		s = o.From.Settings()
	}
	s.FrameRate = 0
	return s
}

// machines returns the settings to start with, slowest first. The usual machine takes the place of its namesake.
func (o Options) machines() (all []run.Settings) {
	usual, models := o.usual(), o.Models
	if models == nil {
		models = board.Models()
	}
	for _, model := range models {
		s := usual
		if model.Name != usual.Model.Name {
			s.Model = model
			if o.From != nil {
				s.Model = model.WithCardsOf(usual.Model)
			}
			all = append(all, s)
		}
	}
	all = append(all, usual)
	slices.SortStableFunc(all, func(a, b run.Settings) int { return cmp.Compare(b.Model.Instruction, a.Model.Instruction) })
	return all
}

// An inquiry is an inspection in progress.
type inquiry struct {
	Options
	ctx       context.Context //nolint:containedctx // it lasts for one call
	program   run.Program
	from, end time.Duration // the stretch that is judged
	whole     bool          // every machine runs to the end, however hard that is on the host

	ignored map[board.Place]bool // the places on the screen that new takes leave out

	boots  []*boot // one for each machine
	lead   *boot   // the one that is judged: the usual one, unless the program fails there
	nudged string  // says so, if a key was pressed unasked
	verdict
}

// Run inspects a program. It fails if no machine can run it.
func Run(ctx context.Context, program run.Program, options Options) (*Report, error) {
	q, err := newInquiry(ctx, program, options)
	if err != nil {
		return nil, err
	}
	if err := q.tryMachines(options.machines()); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return q.report(), ctx.Err()
}

func newInquiry(ctx context.Context, program run.Program, options Options) (*inquiry, error) {
	q := &inquiry{Options: options, ctx: ctx, program: program}
	q.from, q.end = options.stretch()
	q.program.WrapDisk = func(host drive.Host) drive.Host { return unwritten{host} }
	if q.Progress == nil {
		q.Progress = func(time.Duration) {}
	}
	return q, options.Check()
}

// unwritten is the player's disk, which the runs of an inspection may read and must not change.
type unwritten struct{ drive.Host }

func (unwritten) Save(string, []byte) error  { return nil }
func (unwritten) MakeDirectory(string) error { return nil }

// each does a job for each of some things, side by side.
func each[T any](q *inquiry, things []T, job func(T)) {
	var all sync.WaitGroup
	for _, thing := range things {
		if q.Background || runtime.GOMAXPROCS(0) == 1 {
			job(thing)
		} else {
			all.Go(func() { job(thing) })
		}
	}
	all.Wait()
}

// An effort is the host's work, in ordinary instructions. It does some hundred million a second.
type effort int64

const million effort = 1_000_000

// effortOf returns the effort that has gone into a machine.
func effortOf(m *run.Machine) effort { return effort(m.Board().Effort()) }

// play runs a machine to a time in short slices, for as long as more says so of the effort spent.
func (q *inquiry) play(m *run.Machine, end time.Duration, more func(spent effort) bool) {
	const shortest, longest, instructions = 200 * time.Microsecond, 20 * time.Millisecond, 200_000
	busiest, began := min((instructions*m.Board().Model().Instruction).Duration(), longest), effortOf(m)
	for !m.Done() && m.Now() < end && q.ctx.Err() == nil && more(effortOf(m)-began) {
		m.RunUntil(min(end, m.Now()+min(max(m.Now()/8, shortest), busiest)))
	}
}

// upTo is the more for play that only bounds the effort.
func upTo(most effort) func(effort) bool { return func(spent effort) bool { return spent < most } }

func within(ratio, factor float64) bool { return ratio <= factor && ratio >= 1/factor }

func last[T any](list []T) (v T) {
	if len(list) > 0 {
		return list[len(list)-1]
	}
	return v
}
