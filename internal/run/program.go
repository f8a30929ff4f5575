// Package run is where the two kinds of program meet. A Program is what to run, be it a
// Go game or a DOS program, and a Machine is one running, with its Status and Summary.
//
// The packages below it make the rest of one run: its config and key script, and the
// session that records it, captures it and keeps its scores.
package run

import (
	"cmp"
	"image"
	"io"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/machine"
)

// A Program is something to run. It holds no state, so many machines may run one at once.
type Program struct {
	Name, About string
	Revision    string   // a game's revision, or a hash of the program
	Path        string   // the file that it came from, if any
	Args        []string // its command line
	Defaults    Settings // what it runs with unless the user says otherwise
	Traits
	Guide *Guide // may be nil

	Medium  drive.Medium // what a DOS program came on
	Chosen  string       // says what was picked among the programs on that, if the user did not say
	Cycles  int          // the fixed speed in its dosbox.conf, in DOSBox's instructions a millisecond, or 0
	SaveDir string       // the user's own folder for its saves, if they have named one
	Saves   drive.Saves  // what it has saved, or nil. A session supplies its own
	// WrapDisk, if set, comes between the program and any files that it uses.
	WrapDisk func(drive.Host) drive.Host

	// FindStall, if set, says where the program is stuck. It is a field so that a Go game links no disassembler.
	FindStall func(*Machine) *Stall

	load func(*machine.Machine, guest.Choices, Program) machine.Process
}

// A Guide is a sprite that is meant to cross the screen at a steady speed, round and round,
// so that the window can mark where it should be.
type Guide struct {
	Name      string
	Box       image.Rectangle // at game time 0
	PixelTime time.Duration   // to move one pixel
}

// Traits are what the rest of retro needs to know of a program.
type Traits struct {
	Framed      bool // it has a game clock and frames, and follows the guest.Choices
	KeepsScores bool
	NeedsVGA    bool
	Console     bool // it prints, and ends with an exit code
	AllKeys     bool // it may use any key, the function keys too
	X86         bool // it is machine code, which can be inspected and copied
	Rewindable  bool // a Go game that can be run again from the start, and will play the same
	Locked      bool // its author has fixed the machine, divisor and pacing
	Bare        bool // its window has none of our keys, controls or hints
}

// An Executable is a dos.File, and a dosProcess what that loads. They are interfaces so that a Go game links no DOS.
type Executable interface {
	Identity() (name, path, hash string, args []string)
	Medium() drive.Medium
	Cycles() int
	Load(m *machine.Machine, saves drive.Saves, wrap func(drive.Host) drive.Host) machine.Process
}

type dosProcess interface {
	Console() (output []byte, exited bool, code byte)
	OutputCut() bool
	SetOutput(io.Writer)
	Journal() drive.Journal
	GoLive()
}

// DOS returns a .COM or .EXE file, or a boot disk, as a Program.
func DOS(file Executable) Program {
	p := Program{Defaults: Defaults(), Medium: file.Medium(), Cycles: file.Cycles(), Traits: Traits{Console: true, AllKeys: true, X86: true}}
	p.Name, p.Path, p.Revision, p.Args = file.Identity()
	p.load = func(m *machine.Machine, _ guest.Choices, p Program) machine.Process {
		return file.Load(m, p.Saves, p.WrapDisk)
	}
	return p
}

// Source returns what would start a DOS program again: the file, folder or ZIP, and what is started in either of the last two.
func (p Program) Source() (path, member string) {
	if p.Medium.Start != "" && p.Path != "" {
		return p.Medium.Place, p.Medium.Start
	}
	return p.Path, ""
}

// MaxLength is the longest limit that a run can be given.
const MaxLength = 365 * 24 * time.Hour

// Settings are every choice that shapes a run. Recordings store them as JSON.
type Settings struct {
	machine.Settings
	guest.Choices
}

// Defaults returns the settings of a run that asks for nothing.
func Defaults() Settings { return Settings{machine.Defaults(), guest.Defaults()} }

// Check reports the first setting that nothing can run with.
func (s Settings) Check() error { return cmp.Or(s.Settings.Check(), s.Choices.Check()) }

// WithTimeOfDay returns the settings with power-on moved within its day.
func (s Settings) WithTimeOfDay(t time.Duration) Settings {
	s.Start = s.Start.Add(t - s.TimeOfDay())
	return s
}

// Changes returns the events that take a running machine from one set of
// settings to another. The start time and the seed cannot change during a run.
func Changes(from, to Settings) (events []machine.Event) {
	if from.Model != to.Model || from.Chip != to.Chip {
		events = append(events, machine.Event{Kind: machine.SetMachine, Model: to.Model, Chip: to.Chip})
	}
	if from.BIOSClock != to.BIOSClock {
		events = append(events, machine.Event{Kind: machine.SetOwn, Own: to.BIOSClock})
	}
	if from.Pacing != to.Pacing {
		events = append(events, machine.Event{Kind: machine.SetOwn, Own: to.Pacing})
	}
	if from.FrameRate != to.FrameRate {
		events = append(events, machine.Event{Kind: machine.SetFrameRate, FrameRate: to.FrameRate})
	}
	if from.Divisor != to.Divisor {
		events = append(events, machine.Event{Kind: machine.SetDivisor, Divisor: to.Divisor})
	}
	return events
}
