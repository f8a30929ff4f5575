// Package recording reads and writes the files that let a run be played again.
//
// A recording is lines of JSON: a Header, then Entries in order of time. Each
// line is written as it happens, so any prefix of a recording is one too.
package recording

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
)

const (
	// Version is the newest format that this build reads, and the one it writes.
	Version = 3
	// MaxSize is the most bytes in a recording.
	MaxSize = 256 << 20
	// MaxLength is the longest recorded run. Its hashes fill two thirds of MaxSize.
	MaxLength = 10 * 24 * time.Hour
	// CheckEvery is the emulated time between state hashes.
	CheckEvery = 250 * time.Millisecond

	formatName = "retro recording"
	maxLine    = 64 << 10
)

// A Header is everything that decides a run before it starts.
type Header struct {
	Program  Program       `json:"program"`
	Settings run.Settings  `json:"settings"`
	Scores   []guest.Score `json:"scores,omitempty"`
	Saved    []byte        `json:"saved,omitempty"` // the game's own data
}

// A Program says what was run.
type Program struct {
	Name     Name   `json:"name"`
	Revision string `json:"revision"` // a game's revision, or a DOS program's hash
	DOS      bool   `json:"dos,omitempty"`
	// Path is a DOS program's file, or its ZIP. Only the name is stored, since the
	// folders above it are the user's own business; Recording.Places finds it again.
	Path Name `json:"path,omitempty"`
	// Start and Main are paths on drive C: of what was started, which may be a batch file,
	// and of the program. Without them, drive C is the program's own folder.
	Start Name     `json:"start,omitempty"`
	Main  Name     `json:"main,omitempty"`
	Args  []string `json:"args,omitempty"`
}

func ProgramOf(p run.Program) Program {
	program := Program{Name: Name(p.Name), Revision: p.Revision, DOS: p.X86, Path: Name(p.Path), Args: p.Args}
	if p.Medium.Start != "" {
		program.Start, program.Main = Name(p.Medium.Start), Name(p.Medium.Program)
	}
	return program
}

// stamp starts the first line, in this and every later version.
type stamp struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type firstLine struct {
	stamp
	Release string `json:"release"` // of retro; absent before format 3
	Header
}

// An Entry is an event, a hash of the state at that time, or a note of what the disk held after it.
type Entry struct {
	At    time.Duration `json:"ns"`
	Event Event         `json:"event,omitzero"`
	Disk  *DiskNote     `json:"disk,omitempty"`
	Hash  Hash          `json:"hash,omitempty"`
	End   End           `json:"end,omitempty"` // only with the last hash
}

// An Event is a machine.Event, with each of a game's own settings as a kind and a field of that name.
type Event struct {
	machine.Event
	Pacing    pacing.Choice   `json:"pacing,omitzero"`
	BIOSClock guest.BIOSClock `json:"bios_clock,omitzero"`
	// What another copy has saved during the run.
	Saved *guest.Arrival `json:"saved,omitzero"`
	File  drive.Arrival  `json:"file,omitzero"`
}

func stored(e machine.Event) Event {
	switch own := e.Own.(type) {
	case pacing.Choice:
		return Event{Event: machine.Event{Kind: "pacing"}, Pacing: own}
	case guest.BIOSClock:
		return Event{Event: machine.Event{Kind: "bios_clock"}, BIOSClock: own}
	case *guest.Arrival:
		return Event{Event: machine.Event{Kind: "saved"}, Saved: own}
	case drive.Arrival:
		return Event{Event: machine.Event{Kind: "file"}, File: own}
	}
	return Event{Event: e}
}

func (e Event) live() machine.Event {
	switch e.Kind {
	case "pacing":
		return machine.Event{Kind: machine.SetOwn, Own: e.Pacing}
	case "bios_clock":
		return machine.Event{Kind: machine.SetOwn, Own: e.BIOSClock}
	case "saved":
		return machine.Event{Kind: machine.SetOwn, Own: cmp.Or(e.Saved, new(guest.Arrival))}
	case "file":
		return machine.Event{Kind: machine.SetOwn, Own: e.File}
	}
	return e.Event
}

// An End is how a run finished.
type End string

const (
	Stopped End = "stopped" // by the user or a limit
	Exited  End = "exited"  // by the program itself
)

// A Hash is 16 hex digits that stand for every state checked so far.
type Hash string

// Next returns the hash that follows h when the machine is found in a state.
// The first of a run follows the empty Hash.
func (h Hash) Next(state [sha256.Size]byte) Hash {
	sum := sha256.Sum256(append([]byte(h), state[:]...))
	return Hash(hex.EncodeToString(sum[:8]))
}
