package machine

import (
	"slices"

	"github.com/retro/retro/internal/pc/board"
)

// A Program is something that a machine can run: a Go game or a DOS program.
// It holds no state, so many machines may run one at once.
type Program struct {
	Name     string
	Revision string // a game's revision, or a hash of the program
	DOS      bool

	// Load readies the program on a machine at time 0.
	Load func(*Machine) Process
}

// A Process is a program loaded on one machine. It is Blocking or else Copyable.
type Process interface {
	// Apply is told of each event, after the machine has done its part.
	Apply(Event)
	// Describe fills in what only the program knows.
	Describe(*Status)
	// Restore puts back, free of charge, whatever the program took over. It follows an ordinary end.
	Restore()
}

// A Blocking process is a Go function, which runs on a goroutine of its own.
type Blocking interface {
	Process
	// Run is the program. Time passes only inside its calls on the board.
	Run(*board.Board) error
}

// A Copyable process is x86 code, which the board runs. It is the board's Resident.
type Copyable interface {
	Process
	board.Resident
	// Attach gives a copy its machine.
	Attach(*Machine)
}

// A Score is one line of a game's high-score table.
type Score struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
}

// TableSize is how many scores a table keeps.
const TableSize = 10

// Rank returns the table with a score in its place, best first. Of two equal scores the earlier stays ahead.
func Rank(table []Score, s Score) []Score {
	place := slices.IndexFunc(table, func(old Score) bool { return old.Points < s.Points })
	if place < 0 {
		place = len(table)
	}
	table = slices.Insert(slices.Clone(table), place, s)
	return table[:min(len(table), TableSize)]
}

// Scores returns the game's table as it stands.
func (m *Machine) Scores() []Score { return slices.Clone(m.scores) }

// AddScore is the game entering a score.
func (m *Machine) AddScore(s Score) {
	m.scores = Rank(m.scores, s)
	m.newScores = Rank(m.newScores, s)
}

// SetScores gives the game its saved table. Call it before the first RunUntil.
func (m *Machine) SetScores(table []Score) { m.scores = slices.Clone(table) }

// TakeScores returns the scores entered since it was last called, for saving.
func (m *Machine) TakeScores() []Score {
	if m.stuck {
		return nil
	}
	taken := m.newScores
	m.newScores = nil
	return taken
}
