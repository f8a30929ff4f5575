package run

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/video"
)

// A Machine is a machine.Machine that knows its Program. One goroutine at a time may use it.
type Machine struct {
	*machine.Machine
	program Program
	choices guest.Choices // as at power-on

	// SavedIn is the folder of the files that a DOS program wrote, once its session is closed.
	SavedIn string
	// Found is what its session has counted of a DOS program's frames.
	Found FoundFrames
}

// FoundFrames are a DOS program's, while they are held to a rate or someone has asked for their figures.
type FoundFrames struct {
	Frames, Late int64
	Period       time.Duration // what a frame's work may last; 0 if no clock paces it
	Since        time.Duration // when that came to be so
}

// New powers a machine on, with the program loaded and time at 0. Call Close when done.
// A program that needs the VGA gets it, whatever the settings say.
func New(settings Settings, program Program) (*Machine, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	if program.NeedsVGA {
		settings.Model.Video = video.VGA
	}
	m, err := machine.New(settings.Settings, program.Name, func(m *machine.Machine) machine.Process {
		return program.load(m, settings.Choices, program)
	})
	return &Machine{Machine: m, program: program, choices: settings.Choices}, err
}

func (m *Machine) Program() Program { return m.program }

// Game returns the runtime under a Go game. It is nil for x86 code, and once the game is stuck.
func (m *Machine) Game() *guest.Guest {
	if g, ok := m.Process().(*guest.Guest); ok && !m.Stuck() {
		return g
	}
	return nil
}

// SetOutput names a writer for every byte that the program prints; Status keeps only the start.
func (m *Machine) SetOutput(w io.Writer) {
	if p, ok := m.Process().(dosProcess); ok {
		p.SetOutput(w)
	}
}

// Settings returns the settings, with live changes applied.
func (m *Machine) Settings() Settings {
	if g := m.Game(); g != nil {
		return Settings{m.Machine.Settings(), g.Choices()}
	}
	return Settings{m.Machine.Settings(), m.choices}
}

// Status is the figures of a machine and its program at one moment. Taking it allocates nothing.
type Status struct {
	machine.Status
	Settings Settings
	Account  board.Account // zero unless that is being kept
	Found    FoundFrames
	Game     guest.Status // zero for a DOS program
	DOS      struct {     // zero for a Go game
		Output   []byte // what it has printed; not to be changed
		Cut      bool   // there was more
		Exited   bool
		ExitCode byte
	}
}

// Status returns the figures now or, once the program is over, as they were at its end.
func (m *Machine) Status() Status {
	s := Status{Status: m.Machine.Status(), Settings: m.Settings(), Found: m.Found}
	if !m.Stuck() {
		s.Account = m.Board().Account()
	}
	if g := m.Game(); g != nil {
		s.Game = g.Status()
		s.Divisor = s.Game.Divisor
	} else if p, ok := m.Process().(dosProcess); ok {
		s.DOS.Output, s.DOS.Exited, s.DOS.ExitCode = p.Console()
		s.DOS.Cut = p.OutputCut()
	}
	return s
}

// Starvation explains a divisor that starves the game. It is empty if there is none.
func (s *Status) Starvation() string {
	if !s.Game.Starved() {
		return ""
	}
	return fmt.Sprintf("divisor %d starves the game: interrupt handlers take %.0f%% of the %s's time; use a larger divisor or a faster machine",
		s.Divisor, 100*float64(s.Game.Interrupts)/float64(s.Game.Since), s.Settings.Model.Name)
}

// Hash digests the screen, the sound, the clocks and the CPU, so that two runs can be compared as they go.
// Recordings store it: what goes in must not change.
func (m *Machine) Hash() [sha256.Size]byte {
	if m.Stuck() {
		return [sha256.Size]byte{}
	}
	s := m.Status()
	state := fmt.Appendf(nil, "%x %x %d %d %d %d %d %d", m.ScreenSum(), s.Sound,
		s.Ticks, s.Lost, s.BIOSTicks, s.Game.Clock, s.Game.Frames, len(s.DOS.Output))
	if m.program.X86 {
		state = m.Board().AppendProgress(state)
	}
	return sha256.Sum256(state)
}

// A Snapshot is a Machine as it was at one moment, with the keys that it had yet to be given.
type Snapshot struct {
	*machine.Snapshot
	program Program
	choices guest.Choices
}

// Snapshot is machine.Machine.Snapshot: it returns nil if the program has ended or is not X86.
func (m *Machine) Snapshot(previous *Snapshot) *Snapshot {
	if s := m.Machine.Snapshot(cmp.Or(previous, new(Snapshot)).Snapshot); s != nil {
		return &Snapshot{s, m.program, m.choices}
	}
	return nil
}

// Settings returns the settings as they were then.
func (s *Snapshot) Settings() Settings { return Settings{s.Snapshot.Settings(), s.choices} }

// Restore returns a new machine that goes on as the first would have. Its files stay in memory until GoLive.
func (s *Snapshot) Restore() *Machine {
	return &Machine{Machine: s.Snapshot.Restore(), program: s.program, choices: s.choices}
}

func (s *Snapshot) Size(later *Snapshot) int {
	return s.Snapshot.Size(cmp.Or(later, new(Snapshot)).Snapshot)
}

// Journal returns what x86 code has done to its disk.
func (m *Machine) Journal() drive.Journal { return m.Process().(dosProcess).Journal() }

// GoLive makes a restored machine the one whose files reach the host.
func (m *Machine) GoLive() { m.Process().(dosProcess).GoLive() }
