// Package trace records a case pulse by pulse, for a diagram or a waveform file.
package trace

import (
	"fmt"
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
	Counters []int // those that the case touches; never empty
	Steps    []Step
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
	Trace
	limits  Limits
	watched []int // the counters whose edges end a fold
	folding bool
	at      pit8253.Clocks
}

// Record traces a case. It gives up as soon as the trace passes a limit.
func Record(c script.Case, limits Limits) (*Trace, error) {
	var total pit8253.Clocks
	for _, command := range c.Commands {
		pulses := command.Pulses + pit8253.Clocks(len(command.Levels))
		if pulses > limits.Pulses-total {
			return nil, fmt.Errorf("%s:%d: %s can span at most %d pulses: use a smaller clock count",
				c.File, command.Line, limits.What, limits.Pulses)
		}
		total += pulses
	}
	counters := touched(c)
	watched := slices.Clone(counters)
	for {
		r := recorder{Trace: Trace{Name: c.Name, Counters: counters}, limits: limits, watched: watched, folding: total > limits.Unfolded}
		err := r.run(c)
		if err == nil {
			return &r.Trace, nil
		}
		if !limits.FoldBusy || len(watched) == 1 {
			return nil, err
		}
		slices.SortStableFunc(watched, func(a, b int) int { return r.edges(a) - r.edges(b) })
		watched = watched[:len(watched)-1]
	}
}

func (r *recorder) run(c script.Case) error {
	r.add(Start, new(pit8253.Chip), nil)
	for o := range workbench.Run(c) {
		if r.record(o); r.full() {
			return fmt.Errorf("%s:%d: %s can hold at most %d pulses and commands, not counting idle stretches: %s",
				c.File, o.Command.Line, r.limits.What, r.limits.Steps, r.limits.Advice)
		}
	}
	return nil
}

func (r *recorder) edges(counter int) (n int) {
	for i, step := range r.Steps[1:] {
		if step.Counters[counter].Out != r.Steps[i].Counters[counter].Out {
			n++
		}
	}
	return n
}

func (r *recorder) full() bool { return len(r.Steps)-1 > r.limits.Steps }

func (r *recorder) record(o *workbench.Outcome) {
	switch chip := o.Before; o.Command.Op {
	case script.Chip:
		r.Model = o.Command.Model
	case script.Clock:
		r.clock(&chip, o.Command.Pulses)
	case script.Wave:
		r.pulses(&chip, pit8253.Clocks(o.FailedAt))
		if o.Failure != "" {
			r.event(Check, &chip, o)
		}
		r.pulses(&chip, pit8253.Clocks(len(o.Command.Levels)-o.FailedAt))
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
	e := &Event{Port: o.Command.Port, Value: o.Command.Value, Command: o.Shown(), Words: o.Explain()}
	if kind == Read {
		e.Value = o.Found
	}
	if o.Failure != "" {
		e.Command, e.Words, e.Failed = fmt.Sprintf("line %d", o.Command.Line), o.Failure, true
	}
	r.add(kind, chip, e)
}

// clock gives n pulses, and folds each long wait for an edge.
func (r *recorder) clock(chip *pit8253.Chip, n pit8253.Clocks) {
	for n > 0 && !r.full() {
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
	r.advance(Fold, chip, n)
	r.Steps[len(r.Steps)-1].Busy = busy
}

func (r *recorder) pulses(chip *pit8253.Chip, n pit8253.Clocks) {
	for ; n > 0 && !r.full(); n-- {
		r.advance(Pulse, chip, 1)
	}
}

func (r *recorder) advance(kind Kind, chip *pit8253.Chip, n pit8253.Clocks) {
	chip.Advance(n)
	r.at += n
	r.add(kind, chip, nil)
}

func (r *recorder) add(kind Kind, chip *pit8253.Chip, e *Event) {
	step := Step{Kind: kind, At: r.at, Event: e}
	for n := range step.Counters {
		step.Counters[n] = chip.State(n)
	}
	r.Steps = append(r.Steps, step)
}

// touched lists the counters that a case names, or counter 0 if it names none.
func touched(c script.Case) []int {
	var named [script.Counters + 1]bool // the last stands for the command port and read-back
	for _, command := range c.Commands {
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
