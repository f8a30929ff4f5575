// Package machine runs one program on one board, a slice of emulated time at a time:
// turns, events and snapshots. It does not know which kind of program that is.
//
// The state after RunUntil(t) depends only on t, and on which events were applied
// at which times. How the run was cut into slices does not matter; replay rests on that.
package machine

import (
	"cmp"
	"crypto/sha256"
	"image"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
)

// A Machine is a board with a program running on it. One goroutine at a time may use it.
type Machine struct {
	// Observe, if set, is told of each event that the machine takes.
	Observe func(Event)

	name     string // the program's
	settings Settings
	board    *board.Board
	process  Process
	schedule []Input
	turns

	reached     time.Duration // the last time that RunUntil was given
	final       *Status       // as the program ended, before it restored anything
	finalScreen [sha256.Size]byte
}

// New powers a machine on, with a program loaded and time at 0. Call Close when done.
func New(settings Settings, name string, load Loader) (*Machine, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	settings.Start = settings.Start.UTC()
	m := &Machine{settings: settings, name: name}
	m.board = board.New(board.Config{
		Model: settings.Model, Chip: settings.timerChip(), Divisor: settings.Divisor, Start: settings.Start,
	}, (*host)(m))
	m.board.SetFrameRate(settings.FrameRate)
	m.process = load(m)
	return m, nil
}

// Board returns the board. The host may use it only between calls to RunUntil.
func (m *Machine) Board() *board.Board { return m.board }

// Process returns the running program. The same goes for it.
func (m *Machine) Process() Process { return m.process }

// Settings returns the settings, with live changes applied.
func (m *Machine) Settings() Settings { return m.settings }

// An Input is an Event from the player, with its time, in little room. Its zero Kind is SetKey.
type Input struct {
	At     time.Duration
	Kind   Kind
	X, Y   int16
	Key    keys.Key
	Button Button
	Down   bool
}

// Schedule gives the machine inputs in order of time, in place of any still to come.
func (m *Machine) Schedule(inputs []Input) {
	m.schedule = inputs
	m.RunUntil(m.reached)
}

// NextScheduled returns the time of the next input, or clock.Never.
func (m *Machine) NextScheduled() time.Duration {
	if len(m.schedule) == 0 {
		return clock.Never
	}
	return m.schedule[0].At
}

// RunUntil runs to time t, or to the end of the program if that comes first.
// The board may pass t by the length of one instruction.
func (m *Machine) RunUntil(t time.Duration) {
	for ; len(m.schedule) > 0 && m.schedule[0].At <= t; m.schedule = m.schedule[1:] {
		in := m.schedule[0]
		m.advance(in.At)
		// A key that no keyboard has does nothing.
		_ = m.Apply(Event{Kind: cmp.Or(in.Kind, SetKey), Key: in.Key, Button: in.Button, Down: in.Down, X: int(in.X), Y: int(in.Y)})
	}
	m.advance(t)
}

func (m *Machine) advance(t time.Duration) {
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

// Stuck reports ErrStuck, after which the board and the process must not be looked at.
func (m *Machine) Stuck() bool { return m.stuck }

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
	case SetFrameRate:
		m.board.SetFrameRate(e.FrameRate)
	case SetFrameMark:
		m.board.SetFrameMarks(e.marks())
	case SetDivisor:
		m.board.SetTick(settings.Divisor, m.process.TickMode())
	}
	if m.process.Apply(e); m.Observe != nil {
		m.Observe(e)
	}
	return nil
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
