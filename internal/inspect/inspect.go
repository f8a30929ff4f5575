// Package inspect finds out how a DOS program keeps time, by experiment.
//
// It measures the program's speed by how fast the screen changes, and runs it
// again with one thing made faster: the CPU, or the timer's crystal. What the
// speed follows is what paces the program, whatever else it may read or hook.
// If it follows neither, what the program waits on tells the rest.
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

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
)

// The emulated time that each trial lasts: by default this long after the last key, and never longer than MaxLength.
const (
	DefaultLength = 8 * time.Second
	MaxLength     = 10 * time.Minute
)

// Options say how to play the program.
type Options struct {
	Keys   keyscript.Script
	Length time.Duration // 0 for the default
	// Models are the machines to try, slowest first, with the default one among them. Nil means ours.
	Models []board.Model
	// Progress, if set, is given each stretch of emulated time done, from any goroutine.
	Progress func(time.Duration)
}

// Check refuses a run that is too long, or that ends before its keys.
func (o Options) Check() error {
	switch p := o.plan(run.Program{}); {
	case p.length > MaxLength || p.length < 0:
		return fmt.Errorf("an inspection may last up to %.0f minutes, keys included: shorten --for or --keys", MaxLength.Minutes())
	case p.from[early] >= p.length:
		return errors.New("--for ends before the last key is pressed: lengthen it, or leave it out")
	}
	return nil
}

func (o Options) plan(program run.Program) plan {
	var lastPress time.Duration
	for _, step := range o.Keys {
		if keyscript.Acts(step) {
			lastPress = step.At
		}
	}
	p := plan{program: program, keys: o.Keys, length: cmp.Or(o.Length, lastPress+DefaultLength), asked: o.Length > 0, progress: o.Progress}
	if p.models = o.Models; p.models == nil {
		p.models = board.Models()
	}
	if p.progress == nil {
		p.progress = func(time.Duration) {}
	}
	return p.watchingFrom(lastPress)
}

func (p plan) watchingFrom(t time.Duration) plan {
	p.from = [phases]time.Duration{t, t + (p.length-t)/8}
	return p
}

// An inquiry is an inspection in progress.
type inquiry struct {
	plan
	machines []*trial // slowest first
	base     *trial   // the one of those that the experiments vary
	metric
	newest bool // the program needs a later CPU than the usual machine has

	fasterCPU, fasterTimer, slowerBIOS, swapped *trial
}

// timerBoost is how much faster the crystal runs in its experiment.
const (
	timerBoostHalves = 3
	timerBoost       = timerBoostHalves / 2.0
)

// Run inspects a program. It fails if no machine can run it.
func Run(ctx context.Context, program run.Program, options Options) (*Report, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	q := &inquiry{plan: options.plan(program)}
	q.tryMachines(ctx)
	if q.needs() > run.Defaults().Model.CPU {
		q.newest = true
		q.tryMachines(ctx)
	}
	if usual := q.usual(); q.from[early] > 0 && usual.exited() && usual.status.Now < q.from[early]+time.Second/2 {
		q.plan = q.watchingFrom(0) // the last key was the one that quits
		q.tryMachines(ctx)
	}
	if err := q.chooseBase(); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	q.experiment(ctx)
	return q.report(), ctx.Err()
}

func (q *inquiry) runAll(ctx context.Context, trials ...*trial) {
	var all sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, t := range trials {
		cores <- struct{}{}
		all.Go(func() {
			t.run(ctx, q.plan)
			<-cores
		})
	}
	all.Wait()
}

// usualAndSlower returns the machines up to the one that retro uses by default, or all if that is too old.
func (q *inquiry) usualAndSlower() []*trial {
	if q.newest {
		return q.machines
	}
	return q.machines[:1+slices.IndexFunc(q.machines, func(t *trial) bool { return t.model.Name == run.Defaults().Model.Name })]
}

func (q *inquiry) usual() *trial { return q.machines[len(q.usualAndSlower())-1] }

func (q *inquiry) tryMachines(ctx context.Context) {
	q.machines = nil
	for _, model := range q.models {
		q.machines = append(q.machines, &trial{model: model, quit: true})
	}
	q.usual().whole = q.asked
	q.runAll(ctx, q.usualAndSlower()...)
}

// newer returns the oldest CPU that the program can run on, and an instruction that shows it.
// Only a machine that lacks an instruction counts, since a program may ask which CPU it is on.
func (q *inquiry) newer() (needs x86.Model, at Address) {
	var seenByXT, ranOnAT *Address
	for _, t := range q.machines {
		if tooNew, ok := errors.AsType[board.TooNewError](t.err); ok && tooNew.Needs > needs {
			needs, at = tooNew.Needs, Address(tooNew.At)
		}
		if t.model.AT {
			ranOnAT = cmp.Or(ranOnAT, t.newer)
		} else {
			seenByXT = t.newer
		}
	}
	// An XT runs on through what it lacks, and a wild one meets anything, so an AT must agree.
	if needs < x86.I80286 && seenByXT != nil && ranOnAT != nil {
		return x86.I80286, *ranOnAT
	}
	return needs, at
}

func (q *inquiry) needs() x86.Model {
	needs, _ := q.newer()
	return needs
}

func overflows(t *trial) bool {
	_, ok := errors.AsType[dos.OverflowError](t.err)
	return ok
}

func errNeeds(cpu x86.Model) error { return fmt.Errorf("cannot run it: it needs a %s", cpu.Title()) }

// unfit says why a machine cannot be said to run the program, or returns "".
func (q *inquiry) unfit(t *trial) string {
	switch {
	case t.model.CPU < q.needs():
		return errNeeds(q.needs()).Error()
	case overflows(t):
		return "stops with a divide overflow"
	case t.err != nil:
		return "stops: " + t.err.Error()
	}
	return ""
}

// chooseBase picks the fastest machine, up to the usual one, on which the program stays busy long enough to be timed.
func (q *inquiry) chooseBase() error {
	usual := q.usual()
	if usual.err != nil && !overflows(usual) {
		return usual.err // what the XT made of an instruction that it lacks means nothing
	}
	fit := slices.DeleteFunc(slices.Clone(q.usualAndSlower()), func(t *trial) bool { return q.unfit(t) != "" })
	if len(fit) == 0 {
		return usual.err
	}
	q.chooseMetric(fit)
	return nil
}

func (q *inquiry) experiment(ctx context.Context) {
	model := q.base.model
	q.fasterCPU = &trial{model: model.Doubled()}
	q.fasterTimer = &trial{model: model, crystal: clock.Rate{Pulses: clock.PIT.Pulses * timerBoostHalves, Per: clock.PIT.Per * 2}}
	trials := slices.Concat([]*trial{q.fasterCPU, q.fasterTimer}, q.machines[len(q.usualAndSlower()):], q.lengthenSlowRuns())

	// A program that speeds the timer up, and keeps the BIOS's tick right, may follow either.
	if s := &q.base.status; q.base.usual != clock.DefaultDivisor && s.BIOSError().Abs() < s.Now/10 {
		q.slowerBIOS = &trial{model: model, halveBIOS: true}
		trials = append(trials, q.slowerBIOS)
	}
	q.runAll(ctx, trials...)

	// A delay loop that was measured against the timer follows the timer too, until the CPU changes under it.
	if s, ok := q.shares(); ok && s.timer > 0.5 && q.active && q.phase == late {
		q.swapped = &trial{model: model, swap: model.Doubled()}
		q.runAll(ctx, q.swapped)
	}
}

// lengthenSlowRuns is for a program that can be timed only by its end. It replaces the
// trials that were too slow to get there with longer ones, and returns those.
func (q *inquiry) lengthenSlowRuns() (longer []*trial) {
	if q.active || q.asked || !q.base.exited() {
		return nil
	}
	for i, t := range q.usualAndSlower() {
		if q.unfit(t) == "" && !t.exited() {
			slowness := time.Duration(t.model.Instruction / q.base.model.Instruction)
			q.machines[i] = &trial{model: t.model, length: min(q.length+2*slowness*q.base.status.Now, MaxLength)}
			longer = append(longer, q.machines[i])
		}
	}
	return longer
}
