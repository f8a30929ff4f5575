package runtime

import (
	"errors"
	"image"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/handle"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
)

// A Machine runs a game with no window, as fast as the host can go.
// One goroutine at a time may use it, and any number of machines may run at once.
type Machine struct{ machineState }

type machineState = handle.Of[*session.Pending]

func (m *Machine) pending() *session.Pending { return handle.Value(m.machineState) }
func (m *Machine) session() *session.Session { return m.pending().Session() }
func (m *Machine) machine() *run.Machine     { return m.session().Machine() }

// guest returns the runtime under the game. Under a DOS program it is an empty one.
func (m *Machine) guest() *guest.Guest {
	if g, ok := m.machine().Process().(*guest.Guest); ok {
		return g
	}
	return new(guest.Guest)
}

// NewMachine powers a PC on with a game loaded. Call [Machine.Close] when done with it.
func NewMachine(config Config, game func(*PC) error) (*Machine, error) {
	if game == nil {
		return nil, errors.New("NewMachine needs a game")
	}
	program, err := run.Game(run.Untitled, run.GameConfig(config), guest.Bind(game))
	if err != nil {
		return nil, err
	}
	m := new(Machine)
	*handle.Slot(m) = session.Pend(program)
	return m, nil
}

// Run lets d of emulated time pass, or less if the game ends. It returns the error
// that the game ended with, or one that describes its panic. How a run is cut into calls changes nothing.
func (m *Machine) Run(d time.Duration) error {
	s := m.session()
	until := s.Now() + min(max(d, 0), clock.Never/2)
	s.Watch(min(until, s.End()))
	s.RunUntil(until)
	return s.Err()
}

// Done reports whether the game, or the recording being replayed, has ended.
func (m *Machine) Done() bool { return m.session().Done() }

// Close stops the game if it is still running. Its deferred calls run.
func (m *Machine) Close() { _ = m.session().Close() } // Run reports its errors

// Press holds a key or button down.
func (m *Machine) Press(k Key) { m.input(guest.KeyEvent(keys.Key(k), true)) }

// Release lets a key or button go.
func (m *Machine) Release(k Key) { m.input(guest.KeyEvent(keys.Key(k), false)) }

// MoveMouse puts the pointer on a pixel.
func (m *Machine) MoveMouse(p image.Point) {
	m.input(machine.Event{Kind: machine.MoveMouse, X: p.X, Y: p.Y})
}

// MoveStick pushes the gamepad's stick, from -100 to 100 each way.
func (m *Machine) MoveStick(p image.Point) {
	m.input(machine.Event{Kind: machine.MoveStick, X: p.X, Y: p.Y})
}

// input drops the one error possible: a key that no keyboard has does nothing.
func (m *Machine) input(e machine.Event) { _ = m.session().Apply(e) }

// SetDivisor changes the tick rate as a user would, leaving the game's design frame as it is.
func (m *Machine) SetDivisor(divisor int) error {
	d, err := clock.NewDivisor(int64(divisor))
	if err != nil {
		return err
	}
	return m.session().Apply(machine.Event{Kind: machine.SetDivisor, Divisor: d})
}

// Picture returns the last frame that the beam scanned, tears and all, to be
// shown at 4:3. The next call to Run may overwrite it.
func (m *Machine) Picture() *image.RGBA {
	picture, _ := m.machine().Picture()
	return picture
}

// At returns a pixel of video memory as it is now. It is 0 off the edge.
func (m *Machine) At(p image.Point) Color {
	return Color(guest.ScreenPixel(m.machine().Board().VGA, p))
}

// Scores returns the scores that the game has entered, best first.
func (m *Machine) Scores() []Score { return scoresOf(m.guest()) }

// Stats is what has been counted in a run. Fields may be added.
type Stats struct {
	Time           time.Duration // since power-on
	Ticks          int           // periods that the timer has ended
	TicksLost      int           // of those, the ones that never reached the CPU
	GameClock      int
	BIOSClockError time.Duration // how far the time of day is ahead
	Frames         int
	LateFrames     int     // those whose work outlasted the pacing method's period
	Speed          float64 // game time over true time
}

// Stats returns the figures so far, or as they were when the game ended.
func (m *Machine) Stats() Stats {
	s := m.machine().Status()
	return Stats{
		Time: m.machine().Now(), Ticks: int(s.Ticks), TicksLost: int(s.Lost), GameClock: int(s.Game.Clock),
		BIOSClockError: s.BIOSError(), Frames: int(s.Game.Frames), LateFrames: int(s.Game.Late), Speed: s.Game.Speed(),
	}
}
