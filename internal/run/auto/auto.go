// Package auto finds a DOS program's machine by following the game. A Watcher picks the moments
// that may be racing, an Advisor experiments on them, and the machine is changed from where the
// racing began. The window goes back to do that. A headless run knows its keys, and looks ahead.
// The watching goes on, and a later scene that the slower machine holds back gets the first one again.
package auto

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
	"github.com/retro/retro/internal/run/keyscript"
)

// An Advisor inspects a DOS program. The command supplies it, so that a Go game links no inspector.
type Advisor func(context.Context, Question) (Advice, error)

// A Question asks whether a part of a run races or, on a machine that is slower than Home, is held back.
type Question struct {
	Program    run.Program   `json:"-"`
	From       *run.Snapshot `json:"-"` // nil asks for a whole inspection, from power-on
	Begin, End time.Duration // of the part, which From comes before

	Home          board.Model      // the program's own machine
	Before, After history.Inputs   // From
	Keys          keyscript.Script // the whole run's
	DivisorFrom   string           // the flag or the file that set it, if one did

	// Progress, if set, asks for the whole inspection. It is given the share that is done, from any goroutine.
	Progress func(share float64) `json:"-"`
}

// Scene returns the machine at Begin, or nil if its program has ended by then, and the input that follows.
func (q Question) Scene() (*run.Snapshot, []machine.Input) {
	m, inputs := q.From.Restore(), q.After.Schedule()
	m.Schedule(inputs)
	for at, e := range q.After.All {
		if at <= q.Begin && !history.IsInput(e) {
			m.RunUntil(at)
			_ = m.Apply(e) // the first machine took it
		}
	}
	m.RunUntil(q.Begin)
	return m.Snapshot(q.From), slices.DeleteFunc(slices.Clone(inputs), func(in machine.Input) bool { return in.At <= q.Begin })
}

// Advice is the answer.
type Advice struct {
	Racing   float64       // how many times too fast the program is, or 0
	HeldBack bool          // it keeps its own time, and needs the question's Home for that
	Unfit    bool          // it does not get going on Home, and must start again on Model
	Sure     bool          // it may be changed unasked
	Model    board.Model   // the one to change to, with the video card of its day
	Since    time.Duration // when either began
	TooLate  bool          // to go back there, since the player may have saved or quit
	Still    bool          // it only waits for a key, which costs little to find
	Title    bool          // it is a title screen or a menu
	Warning  string        // a sentence on a divisor that hurries it on any machine

	Report, Why string // of the whole inspection: its text with no advice, and a clause on Model
}

// Change returns the event that takes a machine to the one advised. Its cards stay.
func (a Advice) Change(s run.Settings) machine.Event {
	return machine.Event{Kind: machine.SetMachine, Model: a.Model, Chip: s.Chip}
}

// TooFast puts Racing in words, to no more figures than it is good for.
func (a Advice) TooFast() string {
	unit := math.Pow(10, math.Floor(math.Log10(a.Racing)))
	return fmt.Sprintf("about %.0f times too fast", math.Round(a.Racing/unit)*unit)
}

// Title names a machine in a sentence.
func Title(m board.Model) string {
	return "the " + cmp.Or(map[string]string{"xt": "XT", "pentium": "Pentium"}[m.Name], m.Name)
}
