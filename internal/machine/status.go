package machine

import (
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/pit8253"
)

// Status is the machine's figures at one moment. Taking it allocates nothing.
type Status struct {
	Now      time.Duration
	Idle     time.Duration // of that, halted or asleep
	Settings Settings

	Timer        pit8253.Chip
	Divisor      clock.Divisor // the one in counter 0, whoever wrote it
	NextTick     time.Duration
	Ticks, Lost  int64
	BIOSTicks    bios.Ticks // the count at 40:6C
	BIOSAdvance  int64      // how far that has moved, across midnights
	Instructions int64
	Sound        uint64 // a digest of all that has been asked of the speaker

	Game GameStatus // zero for a DOS program
	DOS  DOSStatus  // zero for a Go game
}

// GameStatus is what the runtime counts about a Go game.
type GameStatus struct {
	Clock int64 // the variable that INT 8 adds one to

	Paced        bool          // it uses Frames, so the rest applies
	Period       time.Duration // what a frame's work may last; 0 if the method runs flat out
	Frames, Late int64
	Played, Span time.Duration // game time, and the true time that it took
	Recent       [RecentFrames]Frame

	// Interrupts is the time spent in handlers during Since, which began when
	// the divisor or machine last changed.
	Interrupts, Since time.Duration
}

// RecentFrames is how many frames a GameStatus keeps. Frame n, from 0, is at Recent[n%RecentFrames].
const RecentFrames = 128

// A Frame is one pass of a game's loop. Work is 0 until it is over.
type Frame struct{ Start, Work, Step time.Duration }

// Starved reports whether interrupts leave the game less than a third of the CPU.
func (g *GameStatus) Starved() bool { return g.Since > 0 && g.Interrupts > g.Since/3*2 }

// Speed returns game time over true time.
func (g *GameStatus) Speed() float64 {
	if g.Span == 0 {
		return 0
	}
	return float64(g.Played) / float64(g.Span)
}

// DOSStatus is what DOS knows about its program.
type DOSStatus struct {
	Output   []byte // what it has printed; not to be changed
	Exited   bool
	ExitCode byte
}

// BIOSError returns the time that the BIOS clock has advanced, less the true time.
func (s *Status) BIOSError() time.Duration {
	passed := clock.PIT.Time(max(s.BIOSAdvance, -s.BIOSAdvance) * int64(clock.DefaultDivisor))
	if s.BIOSAdvance < 0 {
		passed = -passed
	}
	return passed - s.Now
}

// Starvation explains a divisor that starves the game. It is empty if there is none.
func (s *Status) Starvation() string {
	if !s.Game.Starved() {
		return ""
	}
	return fmt.Sprintf("divisor %d starves the game: interrupt handlers take %.0f%% of the %s's time; use a larger divisor or a faster machine",
		s.Divisor, 100*float64(s.Game.Interrupts)/float64(s.Game.Since), s.Settings.Model.Name)
}

// Status returns the figures now or, once the program is over, as they were at its end.
func (m *Machine) Status() Status {
	switch {
	case m.stuck:
		return Status{Now: m.reached, Settings: m.settings, Divisor: m.settings.Divisor}
	case m.final != nil:
		return *m.final
	}
	return m.liveStatus()
}

func (m *Machine) liveStatus() Status {
	b, s := m.board, &m.scratch
	*s = Status{
		Now: b.Now(), Idle: b.IdleTime(), Settings: m.settings,
		Timer: b.Timer(), Divisor: b.Divisor(), NextTick: b.NextTick(),
		BIOSTicks: b.BIOSTicks(), BIOSAdvance: b.BIOSAdvance(), Instructions: b.CPU.Instructions,
		Sound: b.SoundDigest(),
	}
	s.Ticks, s.Lost = b.Ticks()
	m.process.Describe(s)
	return *s
}

func (m *Machine) screenSum() [sha256.Size]byte {
	if m.final != nil {
		return m.finalScreen
	}
	return m.board.VGA.Sum()
}

// Hash digests the screen, the sound, the clocks and the CPU, so that two runs can be compared as they go.
// Recordings store it: what goes in must not change.
func (m *Machine) Hash() [sha256.Size]byte {
	if m.stuck {
		return [sha256.Size]byte{}
	}
	s := m.Status()
	state := fmt.Appendf(nil, "%x %x %d %d %d %d %d %d", m.screenSum(), s.Sound,
		s.Ticks, s.Lost, s.BIOSTicks, s.Game.Clock, s.Game.Frames, len(s.DOS.Output))
	if _, x86 := m.process.(Copyable); x86 {
		state = m.board.AppendProgress(state)
	}
	return sha256.Sum256(state)
}
