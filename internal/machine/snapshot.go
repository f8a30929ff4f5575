package machine

import (
	"cmp"
	"time"

	"github.com/retro/retro/internal/pc/board"
)

// A Snapshot is a machine as it was at one moment. It lives in memory only: on
// disk, a recording is the saved state. Many goroutines may restore one at once.
type Snapshot struct {
	board    *board.Snapshot
	settings Settings
	name     string
	schedule []Input
	reached  time.Duration
}

// Snapshot copies the machine, sharing what has not changed with a previous snapshot,
// which may be nil. It returns nil if the program has ended or is Blocking.
func (m *Machine) Snapshot(previous *Snapshot) *Snapshot {
	if m.board.Resident == nil || m.done {
		return nil
	}
	if previous == nil {
		previous = new(Snapshot)
	}
	return &Snapshot{m.board.Snapshot(previous.board), m.settings, m.name, m.schedule, m.reached}
}

// Now returns when the snapshot was taken.
func (s *Snapshot) Now() time.Duration { return s.reached }

// Settings returns the machine's settings then.
func (s *Snapshot) Settings() Settings { return s.settings }

// Size returns about how many bytes it does not share with a later snapshot. For the last, that is nil.
func (s *Snapshot) Size(later *Snapshot) int { return s.board.Size(cmp.Or(later, new(Snapshot)).board) }

// Restore returns a new machine that goes on as the first would have. To run it as
// another model of PC, apply a SetMachine event.
func (s *Snapshot) Restore() *Machine {
	m := &Machine{board: s.board.Restore(), settings: s.settings, name: s.name, schedule: s.schedule, reached: s.reached}
	m.process = m.board.Resident.(Process)
	return m
}
