// Package check finds the classic timing bugs of a DOS program, by what the program does.
//
// It has two stages. First the program runs from power-on on each machine, and the board's account
// raises suspicions at little cost (trial.go). Then each suspicion is looked into once, on the slowest
// machine that raised it: its moment is run again an instruction at a time (steps.go), or a copy is
// run with one thing changed. Only what that confirms is a finding.
//
// The host's work is bounded in instructions, so no result depends on the host.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/symbols"
)

const (
	// DefaultLength is how long after the last key a program plays, before it is asked to quit.
	DefaultLength = 25 * time.Second
	// MaxLength bounds that, keys included.
	MaxLength = 10 * time.Minute
	// FastMHz is the clock of the very fast machine, which is otherwise the last of the others.
	FastMHz = 1000
)

type Options struct {
	Keys   keyscript.Script
	Length time.Duration // from power-on until it is asked to quit, or 0 for the default
	// Models are the machines to try. Nil means Models().
	Models  []board.Model
	Ignore  []Rule
	Symbols *symbols.Table // may be nil
	// Progress, if set, is given parts of the work as they are done, from any goroutine. They add up to Total.
	Progress func(time.Duration)
}

// Models returns our machines and the very fast one, slowest first.
func Models() []board.Model {
	models := board.Models()
	fast, _ := models[len(models)-1].WithMHz(FastMHz) // which is in range
	return append(models, fast)
}

// lastKey returns when the last of some keys is pressed.
func lastKey(script keyscript.Script) (at time.Duration) {
	for _, step := range script {
		if keyscript.Acts(step) {
			at = step.At
		}
	}
	return at
}

// Check refuses a run that is too long, or that ends before its keys.
func (o Options) Check() error {
	switch last := lastKey(o.Keys); {
	case o.Length > MaxLength || last > MaxLength-DefaultLength:
		return fmt.Errorf("a check may play for up to %.0f minutes, keys included: shorten --for or --keys", MaxLength.Minutes())
	case o.Length != 0 && o.Length <= last:
		return errors.New("--for ends before the last key is pressed: lengthen it, or leave it out")
	}
	return nil
}

// Total is what Progress adds up to.
const Total = time.Minute

type inquiry struct {
	Options
	given      Options         // before any key was pressed unasked
	ctx        context.Context //nolint:containedctx // it lasts for one call
	program    run.Program
	from, end  time.Duration // the last key, and when to ask it to quit
	marks      board.FrameMarks
	trials     []*trial // slowest first
	lead       *trial   // the one whose instructions are followed
	missesTime bool     // it waits for the BIOS's count to equal a value, which fails at midnight too
	report     Report
}

// Run checks a program. It fails if no machine can run it.
func Run(ctx context.Context, program run.Program, options Options) (*Report, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	q := &inquiry{Options: options, ctx: ctx, program: program, report: Report{Program: program.Name, Findings: []Finding{}, Unchecked: []string{}}}
	q.given = options
	q.Symbols = cmp.Or(q.Symbols, new(symbols.Table))
	if q.Progress == nil {
		q.Progress = func(time.Duration) {}
	}
	if q.Models == nil {
		q.Models = Models()
	}
	q.Models = slices.SortedStableFunc(slices.Values(q.Models), func(a, b board.Model) int { return cmp.Compare(b.Instruction, a.Instruction) })
	if err := q.runTrials(); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	q.lookInto()
	q.describeTrials()
	if len(q.report.Findings) == 0 && !slices.ContainsFunc(q.trials, func(t *trial) bool { return t.fit() && t.m.Err() == nil }) {
		return nil, cmp.Or(ctx.Err(), q.lead.m.Err(), errors.New(q.lead.ending()))
	}
	return &q.report, ctx.Err()
}

func (q *inquiry) settings(model board.Model) run.Settings {
	s := run.Defaults()
	s.Model = model
	return s
}

// powerOn starts the program on a copy, whose files stay in memory.
func (q *inquiry) powerOn(settings run.Settings) (*run.Machine, error) {
	m, err := run.New(settings, q.program)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if s := m.Snapshot(nil); s != nil {
		return s.Restore(), nil
	}
	return nil, cmp.Or(m.Err(), errors.New("it ends before it has run an instruction"))
}

// runTrials runs the program on all the machines, side by side.
func (q *inquiry) runTrials() error {
	lead, err := q.scout()
	if err != nil {
		return err
	}
	q.end = cmp.Or(q.Length, q.from+DefaultLength)
	for _, model := range q.Models {
		t, err := q.newTrial(q.settings(model))
		if err != nil {
			return err
		}
		if model == lead {
			q.lead, t.reads = t, newReads(t)
		}
		q.trials = append(q.trials, t)
	}
	var all sync.WaitGroup
	for _, t := range q.trials {
		all.Go(t.run)
	}
	all.Wait()
	q.Symbols = q.Symbols.In(q.lead.m)
	return nil
}

// scout chooses the machine to lead, gets past any wait for a first key, and finds the program's frame.
// The one nearest a 386 is tried first: it runs nearly everything, and is quick to emulate.
func (q *inquiry) scout() (lead board.Model, err error) {
	const leadInstruction = 100_000 // picoseconds: between a 386's and a 486's
	order := slices.Clone(q.Models)
	slower := slices.IndexFunc(order, func(m board.Model) bool { return m.Instruction < leadInstruction })
	if slower < 0 {
		slower = len(order)
	}
	slices.Reverse(order[:slower])
	q.from = lastKey(q.Keys)
	for _, model := range order {
		m, err := q.powerOn(q.settings(model))
		if err != nil {
			return model, err
		}
		m.Schedule(q.Keys)
		q.play(m, q.from, leadInEffort)
		if !m.Done() {
			q.findFrame(m)
		}
		if m.Err() == nil {
			return model, nil
		}
	}
	return order[0], nil
}

// findFrame leaves the machine a little further on. With no keys given, it presses one for a program that only waits.
func (q *inquiry) findFrame(m *run.Machine) {
	const tries, patience = 4, 2 * time.Second
	nudges := []keys.Key{keys.Space, keys.Enter}
	if len(q.Keys) > 0 {
		nudges = nil
	}
	for range tries {
		from := m.Snapshot(nil)
		q.marks = frames.Search{Length: 2 * patience, Effort: 2_000_000}.Find(q.ctx, from).Marks
		q.play(m, m.Now()+patience, shortEffort)
		at := (m.Now() + time.Second/10).Round(time.Second / 10)
		if q.marks[0] != 0 || m.Done() || q.Length != 0 && at >= q.Length {
			return
		}
		if s := FindStall(m); s == nil {
			continue
		} else if !s.ForInput || len(nudges) == 0 {
			return
		}
		m.Schedule(keyscript.Tapped(nudges[0], at))
		q.Keys, q.from = slices.Concat(q.Keys, keyscript.Tapped(nudges[0], at)), at
		nudges = nudges[1:]
		q.play(m, at, shortEffort)
		if m.Done() {
			return
		}
	}
}

// An effort is the host's work, in ordinary instructions. It does some hundred million a second.
type effort int64

const (
	million effort = 1_000_000

	shortEffort   = 30 * million
	playEffort    = 60 * million  // of a machine's play, once the program has shown some frames
	leadInEffort  = 300 * million // up to the last key
	startUpEffort = 700 * million // up to those frames: the very fast machine takes most of this to time its loop for a second
)

func effortOf(m *run.Machine) effort {
	const byBusCycles = 8 // times the work
	if b := m.Board(); !b.Model().AT {
		return byBusCycles * effort(b.Effort())
	}
	return effort(m.Board().Effort())
}

// slice is the time that a machine runs between looks at it.
const slice = 20 * time.Millisecond

// play runs a machine to a time, or until an effort is spent.
func (q *inquiry) play(m *run.Machine, end time.Duration, most effort) {
	for began := effortOf(m); !m.Done() && m.Now() < end && effortOf(m)-began < most && q.ctx.Err() == nil; {
		m.RunUntil(min(end, m.Now()+slice))
	}
}

// A suspicion is something that a trial has seen. Those of one rule and cause are one bug.
type suspicion struct {
	rule    Rule
	cause   uint32          // such as the address of a handler
	confirm func() *Finding // nil if it comes to nothing
}

// lookInto turns suspicions into findings. A run that has gone wrong is not held against the program a second time.
func (q *inquiry) lookInto() {
	type bug struct {
		rule  Rule
		cause uint32
	}
	found := map[bug]bool{}
	confirm := func(t *trial, s suspicion) {
		if q.ctx.Err() != nil {
			return
		}
		if !found[bug{s.rule, s.cause}] {
			f := s.confirm()
			if f == nil {
				return
			}
			found[bug{s.rule, s.cause}] = true
			s.rule = f.Rule
			q.add(*f)
		}
		t.broke = append(t.broke, s.rule)
	}
	for _, t := range append(slices.Clip(q.trials), q.lead.quitEarly()) {
		if t != nil && t.fit() {
			for _, s := range t.suspicions {
				confirm(t, s)
			}
		}
	}
	q.Progress(Total / 10)
	for _, t := range q.trials {
		for _, s := range q.speedSuspicions(t) {
			confirm(t, s)
		}
	}
	if q.lead.fit() && !q.lead.abandoned && !q.missesTime {
		q.crossMidnight()
	}
	q.Progress(Total / 10)
}

// add reports a finding, unless its cause has been reported. A torn count has to be mended wherever it is read.
func (q *inquiry) add(f Finding) {
	findings := q.report.Findings
	i := slices.IndexFunc(findings, func(other Finding) bool { return other.Rule == f.Rule && other.cause == f.cause })
	switch {
	case slices.Contains(q.Ignore, f.Rule):
	case i < 0:
		q.report.Findings = append(findings, f)
	case f.Rule == TornRead && f.Address != findings[i].Address && !slices.Contains(findings[i].AlsoAt, f.Address):
		findings[i].AlsoAt, findings[i].alsoPlaces = append(findings[i].AlsoAt, f.Address), append(findings[i].alsoPlaces, f.place)
	}
}
