// Package inspect finds out how a DOS program keeps time, by experiment.
//
// It boots the program on each machine, finds its frame, and takes a snapshot with the main
// loop running. Copies of that are timed on each machine, and with one thing made faster: the
// CPU, or a clock's crystal. What the frames follow is what paces the program, whatever else
// it may read or hook. If they follow none of those, what it waits on tells the rest.
package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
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
	// Models are the machines to try, slowest first, with the default one among them. Nil means ours.
	Models []board.Model
	// Background keeps to one core, and leaves the others to a game that is being played.
	Background bool
	// Progress, if set, is given each stretch of emulated time done from power-on, from any goroutine.
	Progress func(time.Duration)
}

// Check refuses a run that is too long, or that ends before its keys.
func (o Options) Check() error {
	switch p := o.plan(thorough); {
	case p.end-p.origin > MaxLength || p.end < 0:
		return fmt.Errorf("an inspection may last up to %.0f minutes, keys included: shorten --for or --keys", MaxLength.Minutes())
	case p.from >= p.end:
		return errors.New("--for ends before the last key is pressed: lengthen it, or leave it out")
	}
	return nil
}

// A plan is what all the runs of one inspection share.
type plan struct {
	Options
	depth
	program   run.Program
	origin    time.Duration // what Length counts from
	from, end time.Duration // the stretch that is judged
	whole     bool          // every boot lasts to the end, however hard that is on the host
}

func (o Options) plan(d depth) plan {
	p := plan{Options: o, depth: d}
	for _, step := range o.Keys {
		if keyscript.Acts(step) {
			p.from = step.At
		}
	}
	if o.From != nil {
		p.origin, p.from = o.From.Now(), o.From.Now()
	}
	if p.end = p.from + d.usualLength; o.Length != 0 {
		p.end = p.origin + o.Length
	}
	if p.Models == nil {
		p.Models = board.Models()
	}
	if p.Progress == nil {
		p.Progress = func(time.Duration) {}
	}
	return p
}

// A depth bounds the host's work. That is counted in instructions, as Board.Effort does, so that no result depends on the host.
type depth struct {
	usualLength     time.Duration
	plentyOfLaps    int
	slowLaps        int   // how many a slow machine is given longer to reach, so that heavy and light frames average out
	effortPerSecond int64 // is enough for a run that has shown plenty
	mostEffort      int64 // for one that has not
	mostLeadIn      int64 // up to the last key, on a machine that is only being compared
	searchEffort    frames.Effort
	choiceOnly      bool // what only a report needs is left out
}

var (
	thorough = depth{
		usualLength: DefaultLength, plentyOfLaps: 32, slowLaps: 256,
		effortPerSecond: 1_000_000, mostEffort: 48_000_000, mostLeadIn: 150_000_000, searchEffort: 3_000_000,
	}
	brief = depth{
		usualLength: 3 * time.Second, plentyOfLaps: 16, slowLaps: 24,
		effortPerSecond: 400_000, mostEffort: 16_000_000, mostLeadIn: 16_000_000, searchEffort: 1_000_000, choiceOnly: true,
	}
)

func (p *plan) length() time.Duration { return p.end - p.from }

func (p *plan) enoughEffort() int64 { return p.effortPerSecond * p.length().Milliseconds() / 1000 }

// An inquiry is an inspection in progress.
type inquiry struct {
	plan
	ctx context.Context //nolint:containedctx // it lasts for one call

	boots       []*boot // one for each machine
	usual, lead *boot   // the default machine, and the one whose run is forked
	frame       frames.Frame
	moment      *run.Snapshot // what is forked, or nil if there is nothing to time
	metric      metric

	timings    []*timing // one for each boot, or nil
	base       *timing   // the one of those that the experiments vary
	calibrated bool      // from power-on it adapts to the machine
	astray     []string  // the machines that the keys leave in another scene
}

// Run inspects a program. It fails if no machine can run it.
func Run(ctx context.Context, program run.Program, options Options) (*Report, error) {
	return inspect(ctx, program, options, thorough)
}

func inspect(ctx context.Context, program run.Program, options Options, d depth) (*Report, error) {
	q, err := newInquiry(ctx, program, options, d)
	if err != nil {
		return nil, err
	}
	if err := q.bootAll(q.machines()); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	q.findFrame()
	q.timeMachines()
	return q.report(), ctx.Err()
}

func newInquiry(ctx context.Context, program run.Program, options Options, d depth) (*inquiry, error) {
	q := &inquiry{plan: options.plan(d), ctx: ctx}
	q.program = program
	q.program.WrapDisk = func(host drive.Host) drive.Host { return unwritten{host} }
	return q, options.Check()
}

// unwritten is the player's disk, which the runs of an inspection may read and must not change.
type unwritten struct{ drive.Host }

func (unwritten) Save(string, []byte) error  { return nil }
func (unwritten) MakeDirectory(string) error { return nil }
func (unwritten) Remove(string) error        { return nil }

// machines returns the settings to boot with. A snapshot's own machine takes the place of its namesake.
func (q *inquiry) machines() (all []run.Settings) {
	given := run.Defaults()
	if q.From != nil {
		given = q.From.Settings()
		given.FrameRate = 0
	}
	placed := q.From == nil
	for _, model := range q.Models {
		if !placed && (model.Name == given.Model.Name || model.Instruction < given.Model.Instruction) {
			if all, placed = append(all, given), true; model.Name == given.Model.Name {
				continue
			}
		}
		s := given
		if s.Model = model; q.From != nil {
			s.Model.Video, s.Model.Release1 = given.Model.Video, given.Model.Release1
		}
		if model.Name != given.Model.Name || q.From == nil {
			all = append(all, s)
		}
	}
	if !placed {
		all = append(all, given)
	}
	return all
}

// A job is a boot or a timing.
type job interface {
	comparable
	run(*inquiry)
}

// runAll runs jobs side by side, and passes over those that are nil.
func runAll[J job](q *inquiry, jobs ...J) {
	var all sync.WaitGroup
	var none J
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	if q.Background {
		cores = make(chan struct{}, 1)
	}
	for _, j := range jobs {
		if j != none {
			cores <- struct{}{}
			all.Go(func() {
				j.run(q)
				<-cores
			})
		}
	}
	all.Wait()
}

// play runs a machine to a time in short slices, for as long as more says so.
func (q *inquiry) play(m *run.Machine, end time.Duration, more func() bool) {
	const shortest, longest, instructions = 200 * time.Microsecond, 20 * time.Millisecond, 200_000
	busiest := min((instructions * m.Board().Model().Instruction).Duration(), longest)
	for !m.Done() && m.Now() < end && q.ctx.Err() == nil && more() {
		m.RunUntil(min(end, m.Now()+min(max(m.Now()/8, shortest), busiest)))
	}
}
