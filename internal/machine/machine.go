// Package machine runs one program on one board, a slice of emulated time at a time.
//
// The state after RunUntil(t) depends only on t, and on which events were applied
// at which times. How the run was cut into slices does not matter; replay rests on that.
package machine

import (
	"crypto/sha256"
	"image"
	"io"
	"time"

	"github.com/retro/retro/internal/pc/board"
)

// A Machine is a board with a program running on it. One goroutine at a time may use it.
type Machine struct {
	settings Settings
	program  Program
	board    *board.Board
	process  Process
	output   io.Writer
	turns

	reached           time.Duration // the last time that RunUntil was given
	final             *Status       // as the program ended, before it restored anything
	finalScreen       [sha256.Size]byte
	scratch           Status // for Describe, so that no Status is allocated
	scores, newScores []Score
}

// New powers a machine on, with the program loaded and time at 0. Call Close when done.
func New(settings Settings, program Program) (*Machine, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	settings.Start = settings.Start.UTC()
	m := &Machine{settings: settings, program: program}
	m.board = board.New(board.Config{
		Model: settings.Model, Chip: settings.timerChip(), Divisor: settings.Divisor, Start: settings.Start,
	}, (*host)(m))
	m.process = program.Load(m)
	return m, nil
}

// Board returns the board. The host may use it only between calls to RunUntil.
func (m *Machine) Board() *board.Board { return m.board }

// Program returns what the machine runs.
func (m *Machine) Program() Program { return m.program }

// SetOutput names a writer for every byte that a DOS program prints; Status keeps only the start.
func (m *Machine) SetOutput(w io.Writer) { m.output = w }

// Output returns that writer, or nil.
func (m *Machine) Output() io.Writer { return m.output }

// Settings returns the settings, with live changes applied.
func (m *Machine) Settings() Settings { return m.settings }

// RunUntil runs to time t, or to the end of the program if that comes first.
// The board may pass t by the length of one instruction.
func (m *Machine) RunUntil(t time.Duration) {
	if m.done || t <= m.reached {
		return
	}
	m.board.SetLimit(t)
	m.takeTurn()
	if m.reached = t; m.done && !m.stuck {
		m.reached = min(t, m.board.Now())
	}
}

// Now returns the time that the machine has been run to. An event applied now has this time.
func (m *Machine) Now() time.Duration { return m.reached }

// Done reports whether the program has ended, and Err why, if it failed.
func (m *Machine) Done() bool { return m.done }

// Err returns the error that ended the program, if any.
func (m *Machine) Err() error { return m.err }

// Apply gives the machine an input or a live change now. A bad event changes nothing.
func (m *Machine) Apply(e Event) error {
	settings, err := e.change(m.settings)
	if err != nil || m.done {
		return err
	}
	m.settings = settings
	switch e.Kind {
	case SetKey:
		m.board.SetKey(e.Key, e.Down)
	case FlipLock:
		m.board.FlipLock(e.Key)
	case SetMachine:
		m.board.SetModel(settings.Model, settings.timerChip())
	case SetDivisor:
		m.board.SetTick(settings.Divisor, m.TickMode())
	}
	m.process.Apply(e)
	return nil
}

// TickMode returns the mode that counter 0 is to run in.
func (m *Machine) TickMode() board.TickMode {
	if !m.program.DOS && m.settings.Pacing.NeedsMode2() {
		return board.RateGenerator
	}
	return board.SquareWave
}

// Watch says that the next picture to be asked for is the one at time t.
// Frames before that one are not painted.
func (m *Machine) Watch(t time.Duration) {
	if !m.stuck {
		m.board.VGA.Watch(t)
	}
}

// Picture returns the last frame that the beam completed, in a buffer that is
// reused, and a number that changes when the picture does.
func (m *Machine) Picture() (*image.RGBA, uint64) {
	if m.stuck {
		return blank, 0
	}
	now := m.board.Now()
	if m.done {
		now += 30 * time.Millisecond // the beam goes on, and shows what the program wrote last
	}
	return m.board.VGA.Picture(now)
}

var blank = image.NewRGBA(image.Rect(0, 0, 320, 200))
