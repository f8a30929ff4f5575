// Package frames finds the frame of an x86 program, which declares none.
//
// It traces a copy of the machine, and scores each instruction by what happens from one run of it
// to the next (score.go). The answer is one instruction of the main loop, which the board can count
// at full speed, or rest the CPU after.
package frames

import (
	"context"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

// A Frame is what Find found.
type Frame struct {
	At    board.Address    // the instruction to count
	Marks board.FrameMarks // the same, and one for each twin of its loop; zero if there is no frame
	Since time.Duration    // when it was first seen to run
	// Moment is the machine at or before then, or else as the search left it. It is nil if the program has ended.
	Moment *run.Snapshot

	Redraws   bool // each lap draws over the lap before, as work that happens once does not
	InHandler bool // the program's own loop draws nothing, and this is where the handler that does is entered

	Draws bool // the program was drawing when the search ended, frame or no frame

	score         float64
	laps          int
	erases, ended bool              // its laps draw over older things, or wait; it had stopped by the end of the search
	inStep        []board.FrameMark // those that would do as well as the first mark
	ran           map[board.FrameMark]bool
}

// Found reports whether there is a frame.
func (f *Frame) Found() bool { return f.Marks[0] != 0 }

// Passing reports whether the loop only draws a screen, and was soon over.
func (f *Frame) Passing() bool { return f.Found() && f.ended && !f.erases && !f.InHandler }

// EndsAt reports whether some marks count this frame, once a lap.
func (f *Frame) EndsAt(marks board.FrameMarks) bool {
	running := slices.DeleteFunc(marks[:], func(m board.FrameMark) bool { return !f.ran[m] })
	twins := slices.Index(append(f.Marks[1:len(f.Marks):len(f.Marks)], 0), 0)
	return len(running) == 1+twins && slices.ContainsFunc(running, func(m board.FrameMark) bool { return slices.Contains(f.inStep, m) })
}

// Runs reports whether the loop of some marks was running here too.
func (f *Frame) Runs(marks board.FrameMarks) bool { return f.ran[marks[0]] }

// Beside returns the frame's marks, with those of some others that did not run here. Their loops may take turns with it.
func (f *Frame) Beside(others board.FrameMarks) (marks board.FrameMarks) {
	idle := slices.DeleteFunc(others[:], func(m board.FrameMark) bool { return f.ran[m] })
	copy(marks[:], slices.DeleteFunc(slices.Concat(f.Marks[:], idle), func(m board.FrameMark) bool { return m == 0 }))
	return marks
}

// Effort is the host's work, in instructions traced. A million take about a twentieth of a second.
type Effort int64

// untraced is how many instructions run at full speed for the effort of tracing one.
const untraced = 10

// A Search bounds the work of finding a frame.
type Search struct {
	Length time.Duration // of emulated time to look ahead
	Effort Effort
}

// Find looks for the frame in what a machine is about to do. It traces ever longer stretches,
// each afresh so that start-up is forgotten, until one leaves no doubt. The result depends only on the snapshot.
func (s Search) Find(ctx context.Context, from *run.Snapshot) (found Frame) {
	const firstLength, longestLength, firstEffort = time.Second / 4, 4 * time.Second, 200_000
	m := from.Restore()
	_ = m.Apply(machine.Event{Kind: machine.SetFrameRate}) // no limit is a good one
	m.Board().SetFrameMarks(board.FrameMarks{})
	end, places := m.Now()+s.Length, make([]place, 4*board.Places)
	for length, effort := firstLength, Effort(firstEffort); s.Effort > 0 && m.Now() < end && !m.Done() && ctx.Err() == nil; length *= 2 {
		from = m.Snapshot(from)
		t := startTrace(m.Board(), places)
		spent := runFor(m, min(length, end-m.Now()), effort, t.effort)
		t.stop()
		s.Effort -= spent

		now, certain := t.frame()
		if found.Redraws && found.laps > plentyLaps && !now.Runs(found.Marks) {
			return found // its scene is over
		}
		certain = certain || found.Redraws && now.Redraws && now.laps > plentyLaps && now.Runs(found.Marks) // two stretches agree
		if now.score > found.score {
			found, found.Moment = now, from
		}
		found.Draws, found.ended = len(t.writes) > 0, t.index[uint32(found.Marks[0])] == 0
		if found.Draws && !found.Found() && length < longestLength { // it may draw seldom
			end = max(end, m.Now()+2*length)
		}
		switch {
		case certain:
			return found
		case spent < effort:
		case len(t.writes) == 0 && len(t.waits) == 0: // it may be working out its tables
			s.Effort -= runFor(m, length, effort, func() Effort { return 0 })
		default: // its frames may be long
			effort *= 2
		}
	}
	if !found.Found() {
		found.Moment = m.Snapshot(from)
	}
	return found
}

// runFor runs a machine until a length of time or an effort is spent, and returns the effort.
func runFor(m *run.Machine, length time.Duration, effort Effort, traced func() Effort) (spent Effort) {
	const slice = 40_000 // instructions
	b, end := m.Board(), m.Now()+length
	began := b.Effort()
	for spent < effort && m.Now() < end && !m.Done() {
		m.RunUntil(min(end, m.Now()+max((slice*b.Model().Instruction).Duration(), time.Millisecond)))
		spent = traced() + Effort(b.Effort()-began)/untraced
	}
	return spent
}
