// Package trace records a case pulse by pulse, for a diagram or a waveform file.
package trace

import (
	"fmt"
	"iter"
	"slices"

	"github.com/retro/retro/internal/workbench"
	"github.com/retro/retro/internal/workbench/script"
	"github.com/retro/retro/pit8253"
)

// A Kind says what a step is.
type Kind uint8

// The first three kinds mark time; the rest come between pulses.
const (
	Start Kind = iota // power-on
	Pulse
	Fold // many pulses in which no OUT moves, unless it is marked Busy
	Write
	Read
	Gate
	Check // an "out" or "wave" that failed
)

// A Step is something that happened, and the state that it left.
type Step struct {
	Kind     Kind
	At       pit8253.Clocks // pulses so far, this step's included
	Counters [script.Counters]pit8253.State
	Busy     [script.Counters]bool // in a fold, OUT moved
	Event    *Event                // nil for a step that marks time
}

// An Event is a command that came between two pulses.
type Event struct {
	Port    uint16
	Value   byte
	Command string
	Words   string
	Failed  bool
}

// A Trace is the whole of one case.
type Trace struct {
	Name     string
	Model    pit8253.Model
	Counters []int          // those that the case touches; never empty
	Steps    iter.Seq[Step] // each use runs the case again
}

// Limits bound a trace for one kind of output.
type Limits struct {
	What     string // the output, for messages
	Steps    int
	Pulses   pit8253.Clocks
	Unfolded pit8253.Clocks // a case of at most this many pulses is never folded
	Advice   string

	// FoldBusy lets a trace that is too long fold over the edges of its fastest
	// counters, such as a PC's memory refresh, to show those of the slowest.
	FoldBusy bool
}

// A stretch is folded if it is longer than foldAbove, but for a few pulses at each end.
const (
	foldAbove  = 16
	foldMargin = 3
)

type recorder struct {
	watched []int // the counters whose edges end a fold
	folding bool
	at      pit8253.Clocks
	yield   func(Step) bool
	done    bool // yield wants no more
	line    int  // of the command in hand
}

// Record traces a case. It gives up as soon as the trace passes a limit.
func Record(c script.Case, limits Limits) (*Trace, error) {
	t := &Trace{Name: c.Name, Counters: touched(c)}
	var total pit8253.Clocks
	for command := range c.Commands {
		pulses := command.Pulses + pit8253.Clocks(command.Levels.Len())
		if pulses > limits.Pulses-total {
			return nil, fmt.Errorf("%s:%d: %s can span at most %d pulses: use a smaller clock count",
				c.File, command.Line, limits.What, limits.Pulses)
		}
		if total += pulses; command.Op == script.Chip {
			t.Model = command.Model
		}
	}
	r := recorder{watched: slices.Clone(t.Counters), folding: total > limits.Unfolded}
	t.Steps = func(yield func(Step) bool) { r.run(c, yield) }
	for {
		edges, fits := survey(t.Steps, limits.Steps)
		if fits {
			return t, nil
		}
		if !limits.FoldBusy || len(r.watched) == 1 {
			return nil, fmt.Errorf("%s:%d: %s can hold at most %d pulses and commands, not counting idle stretches: %s",
				c.File, r.line, limits.What, limits.Steps, limits.Advice)
		}
		slices.SortStableFunc(r.watched, func(a, b int) int { return edges[a] - edges[b] })
		r.watched = r.watched[:len(r.watched)-1]
	}
}

// survey counts each counter's edges, and gives up past the most steps after power-on.
func survey(steps iter.Seq[Step], most int) (edges [script.Counters]int, fits bool) {
	var last Step
	for step := range steps {
		for n, state := range step.Counters {
			if state.Out != last.Counters[n].Out {
				edges[n]++
			}
		}
		if last, most = step, most-1; most < -1 {
			return edges, false
		}
	}
	return edges, true
}

func (r *recorder) run(c script.Case, yield func(Step) bool) {
	r.at, r.yield, r.done = 0, yield, false
	r.add(Step{Kind: Start}, new(pit8253.Chip))
	for o := range workbench.Run(c) {
		r.line = o.Command.Line
		if r.record(o); r.done {
			return
		}
	}
}

func (r *recorder) record(o *workbench.Outcome) {
	switch chip := o.Before; o.Command.Op {
	case script.Clock:
		r.clock(&chip, o.Command.Pulses)
	case script.Wave:
		r.pulses(&chip, pit8253.Clocks(o.FailedAt))
		if o.Failure != "" {
			r.event(Check, &chip, o)
		}
		r.pulses(&chip, pit8253.Clocks(o.Command.Levels.Len()-o.FailedAt))
	case script.Write:
		r.event(Write, &o.After, o)
	case script.Read:
		r.event(Read, &o.After, o)
	case script.Gate:
		r.event(Gate, &o.After, o)
	case script.Out:
		if o.Failure != "" {
			r.event(Check, &o.After, o)
		}
	}
}

func (r *recorder) event(kind Kind, chip *pit8253.Chip, o *workbench.Outcome) {
	e := &Event{Port: o.Command.Port, Value: o.Command.Value, Words: o.Explain()}
	if kind == Read {
		e.Value = o.Found
	}
	if o.Failure != "" {
		e.Command, e.Words, e.Failed = fmt.Sprintf("line %d", o.Command.Line), o.Failure, true
	} else {
		e.Command = o.Shown()
	}
	r.add(Step{Kind: kind, Event: e}, chip)
}

// clock gives n pulses, and folds each long wait for an edge.
func (r *recorder) clock(chip *pit8253.Chip, n pit8253.Clocks) {
	for n > 0 && !r.done {
		stretch := n
		for _, counter := range r.watched {
			if edge, ok := chip.NextEdge(counter); ok {
				stretch = min(stretch, edge)
			}
		}
		n -= stretch
		if r.folding && stretch > foldAbove {
			r.pulses(chip, foldMargin)
			r.fold(chip, stretch-2*foldMargin)
			stretch = foldMargin
		}
		r.pulses(chip, stretch)
	}
}

func (r *recorder) fold(chip *pit8253.Chip, n pit8253.Clocks) {
	var busy [script.Counters]bool
	for counter := range busy {
		edge, ok := chip.NextEdge(counter)
		busy[counter] = ok && edge <= n
	}
	r.advance(Step{Kind: Fold, Busy: busy}, chip, n)
}

func (r *recorder) pulses(chip *pit8253.Chip, n pit8253.Clocks) {
	for ; n > 0 && !r.done; n-- {
		r.advance(Step{Kind: Pulse}, chip, 1)
	}
}

func (r *recorder) advance(step Step, chip *pit8253.Chip, n pit8253.Clocks) {
	chip.Advance(n)
	r.at += n
	r.add(step, chip)
}

func (r *recorder) add(step Step, chip *pit8253.Chip) {
	step.At = r.at
	for n := range step.Counters {
		step.Counters[n] = chip.State(n)
	}
	r.done = r.done || !r.yield(step)
}

// touched lists the counters that a case names, or counter 0 if it names none.
func touched(c script.Case) []int {
	var named [script.Counters + 1]bool // the last stands for the command port and read-back
	for command := range c.Commands {
		switch {
		case command.Op == script.Write && command.Port == script.CommandPort:
			named[command.Value>>6] = true
		case command.Op != script.Chip && command.Op != script.Clock:
			named[command.Counter] = true
		}
	}
	var counters []int
	for n := range script.Counters {
		if named[n] {
			counters = append(counters, n)
		}
	}
	if counters == nil {
		return []int{0}
	}
	return counters
}
