// Package profile says where a run's CPU clocks go, frame by frame and routine by routine.
//
// A tracker follows the program, x86 code by its instructions (x86.go) and a Go game by its calls
// for work (game.go), and enters each step in a ledger (ledger.go). What is waiting, and where a
// frame ends, come from the board's account. Every clock is charged to exactly one routine.
package profile

import (
	"cmp"
	"context"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/run/symbols"
)

type Options struct {
	Symbols *symbols.Table // of a DOS program. It may be nil
	From    time.Duration  // what comes before is left out
	Model   board.Model    // that the run has changed to by then, if it changes
	Budget  time.Duration  // for a Go game's frames, in place of its pacing method's
	// Progress, if set, is given each stretch of emulated time as it is done.
	Progress func(time.Duration)
}

// A tracker follows one kind of program.
type tracker interface {
	// attend comes between two slices of the run.
	attend()
	// stop ends the calls in progress, and gives each frame its budget.
	stop()
}

// slice is how long the machine runs at a time. Where it pauses has a slight effect on when a
// waiting loop is noticed, so that must not be left to the host's speed.
const slice = 20 * time.Millisecond

// Run profiles a new session until it or ctx is done. It returns nil if the game got stuck.
func Run(ctx context.Context, s *session.Session, o Options) *Profile {
	m := s.Machine()
	l, names := newLedger(m.Board(), cmp.Or(o.Model, m.Board().Model()), o.From), cmp.Or(o.Symbols, &symbols.Table{})
	var t tracker
	if m.Program().X86 {
		s.CountFrames(true)
		t = trackX86(l, m, names)
	} else {
		t = trackGame(l, m, o.Budget)
	}
	for !s.Done() && s.Err() == nil && ctx.Err() == nil {
		s.RunUntil(s.Now() + slice)
		t.attend()
		if o.Progress != nil {
			o.Progress(slice)
		}
	}
	if m.Stuck() {
		return nil
	}
	t.stop()
	l.close()
	p := l.profile(m)
	p.symbols, p.ended = names.In(m), m.Done()
	if names.File != "" {
		p.Symbols = &names.File
	}
	return p
}

// Clocks counts the CPU's.
type Clocks int64

// A Kind is what a row stands for.
type Kind string

const (
	Code    Kind = "routine" // the program's own
	Handler Kind = "handler" // the program's, or the runtime's, for a hardware interrupt
	System  Kind = "system"  // the BIOS, DOS or the mouse driver
	Waiting Kind = "waiting"
)

// A Profile is the result, as --json prints it. A figure that cannot be had is null.
type Profile struct {
	Program string  `json:"program"`
	Machine string  `json:"machine"`
	MHz     float64 `json:"mhz"`
	Symbols *string `json:"symbols"` // the file that the names came from
	From    float64 `json:"from_seconds"`
	Seconds float64 `json:"seconds"`
	Clocks  Clocks  `json:"clocks"` // which the routines' own add up to

	Budget       *Clocks  `json:"budget_clocks"`
	Frames       int      `json:"frames"`
	LateFrames   *int     `json:"late_frames"`
	Typical      *Clocks  `json:"typical_frame_clocks"` // the median of the frames' work
	Worst        *Clocks  `json:"worst_frame_clocks"`
	WorstAt      *float64 `json:"worst_frame_seconds"`
	WorstSpent   []Part   `json:"worst_frame_routines"`
	WaitingShare float64  `json:"waiting_share"`

	LongestHandler *Stretch `json:"longest_handler"`
	InterruptsOff  *Stretch `json:"longest_interrupts_off"`

	Routines []*Routine `json:"routines"` // by their own clocks, and waiting last

	x86      bool
	ended    bool // the program did, before the run
	hz       float64
	rate     float64     // frames a second
	waitsFor board.Cause // most of all, or board.Causes
	frames   []frame     // and one more, where the last ends
	bars     []bar
	barWidth int // the frames that each bar stands for
	sites    []*site
	symbols  *symbols.Table
}

// A Routine is one row. Its clocks leave out waiting, and the handlers that interrupt it.
type Routine struct {
	Name      string `json:"name"`
	Kind      Kind   `json:"kind"`
	Calls     int64  `json:"calls"`
	Self      Clocks `json:"self_clocks"`
	Total     Clocks `json:"total_clocks"` // with the routines that it calls
	WorstCall Clocks `json:"worst_call_clocks"`
	// The shares are of the budget, in the mean frame.
	SelfShare  *float64 `json:"self_budget_share"`
	TotalShare *float64 `json:"total_budget_share"`

	file                    string // a Go function's
	label                   uint32 // the linear address of the label that x86 code starts under, or 0
	inFrames, totalInFrames Clocks
}

// A Part is a routine's own clocks in one frame.
type Part struct {
	Name   string `json:"name"`
	Clocks Clocks `json:"clocks"`

	routine *Routine
}

// A Stretch is a time in which the program could not be interrupted, or was.
type Stretch struct {
	Clocks Clocks  `json:"clocks"`
	At     float64 `json:"at_seconds"`
	Place  string  `json:"place"`
}
