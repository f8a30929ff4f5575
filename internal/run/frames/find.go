// Package frames finds the frame of an x86 program, which declares none.
//
// It traces a copy of the machine, and asks of each instruction what happens from one run of
// it to the next. The main loop's laps each draw. Unlike those of a loop over sprites or pixels,
// they also wait, look for input, or draw over the lap before. The answer is one instruction
// of that loop, which the board can count at full speed, or rest the CPU after.
package frames

import (
	"context"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
)

// A Kind is what was found to count. The earlier is the better measure of a program's speed.
type Kind uint8

// The kinds.
const (
	MainLoop   Kind = iota + 1
	OuterLoop       // the outermost loop that draws, with no other sign of being a frame
	Handler         // an interrupt handler that does all the drawing
	Repainting      // a loop that draws the same picture again
	Pixels          // a loop over pixels or rows, where the frame is too long to be seen or has no instruction of its own
	Sound           // a loop that works the speaker
	Polling         // a loop that shows nothing, and looks for input once a lap
	None
)

// A Frame is what Find found.
type Frame struct {
	Kind Kind
	At   board.Address // the instruction to count
	Laps int           // that it was seen to make, from Moment on
	// Moment is the machine with that loop running, or else as the search left it. It is nil if the program has ended.
	Moment *run.Snapshot
	// Draws says that the picture was changing, and Polls that the program looked or waited for input.
	Draws, Polls bool

	ran   map[uint32]bool
	marks []board.FrameMark // those that would do as well
}

// Mark returns the instruction as the board knows it.
func (f *Frame) Mark() board.FrameMark { return board.FrameMark(f.At.Linear()) }

// EndsAt reports whether a mark is that of this frame, or as good.
func (f *Frame) EndsAt(mark board.FrameMark) bool { return slices.Contains(f.marks, mark) }

// Runs reports whether most of another frame's instructions were running here too, so that both are of one scene.
func (f *Frame) Runs(other *Frame) bool {
	ran := 0
	for _, mark := range other.marks {
		if f.ran[uint32(mark)] {
			ran++
		}
	}
	return 2*ran > len(other.marks)
}

// Effort is the host's work, in instructions traced. A million take about a twentieth of a second.
type Effort int64

// A Search bounds the work of finding a frame.
type Search struct {
	Services *Services
	Length   time.Duration // of emulated time to look ahead
	Effort   Effort
	Extra    int // how many times the effort may be doubled, for a program whose frames are too long for it
}

// untraced is how many instructions run at full speed for the effort of tracing one.
const untraced = 10

// Find looks for the frame in what a machine is about to do. It traces ever longer stretches,
// each afresh so that start-up is forgotten, until one leaves no doubt. The result depends only on the snapshot.
func (s Search) Find(ctx context.Context, from *run.Snapshot) Frame {
	const firstLength, firstEffort, plenty = time.Second / 4, 200_000, 12
	m := from.Restore()
	_ = m.Apply(machine.Event{Kind: machine.SetFrameRate}) // no limit is a good one
	m.Board().SetFrameMark(0)
	found, end, extra := Frame{Kind: None}, m.Now()+s.Length, s.Extra
	for length, effort := firstLength, Effort(firstEffort); s.Effort > 0 && m.Now() < end && !m.Done() && ctx.Err() == nil; length, effort = 2*length, 2*effort {
		from = m.Snapshot(from)
		t := newTrace(m.Board(), s.Services)
		spent := runFor(m, length, effort, func() Effort { return Effort(int(t.step) + t.draws/2) })
		s.Effort -= spent

		now := Frame{Moment: from, Draws: len(t.log[changes])+len(t.log[handlerChanges]) > 0, Polls: len(t.log[polls]) > 0, ran: map[uint32]bool{}}
		for i := range t.sites {
			if s := &t.sites[i]; s.visits > fewestLaps {
				now.ran[s.at.Linear()] = true
			}
		}
		sites, kind := t.choose()
		if now.Kind = kind; kind != None {
			now.At, now.Laps = restingPlace(sites).at, sites[0].visits
		}
		for _, c := range sites {
			now.marks = append(now.marks, board.FrameMark(c.at.Linear()))
		}
		if kind <= found.Kind || found.Kind == OuterLoop && now.Draws && !m.Done() {
			found = now // a loop that was outermost only in a shorter view is not
		}
		if kind == MainLoop && sites[0].visits > plenty {
			break
		}
		if s.Effort <= 0 && now.Draws && (found.Kind == None && t.glimpsed() || found.Kind == Pixels) && extra > 0 {
			s.Effort, extra = 1, extra-1 // its frames are long
		}
		if !now.Draws && spent >= effort { // it may be working out its tables
			m.Board().Observe(board.Observer{})
			m.Board().Watch(x86.Watch{})
			s.Effort -= runFor(m, length, effort, func() Effort { return 0 })
		}
	}
	if found.Kind == None {
		m.Board().Watch(x86.Watch{})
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
