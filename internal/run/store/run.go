package store

import (
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

// A Use is what a run does with the store. A DOS program's SaveDir outranks it.
type Use int

const (
	Unused Use = iota
	// Player starts from the player's saves, and adds to them.
	Player
	// Apart starts from the originals, so that a script repeats. A DOS program's files go to a folder of the run's own.
	Apart
)

// A Run is the store's part in one run of a program. One goroutine at a time may use it.
type Run struct {
	// What the program is to be given at power-on.
	Scores []guest.Score
	Data   []byte
	Saves  drive.Saves

	keeper keeper
	live   bool // the run is not, or no longer, a replay
	watch  watch
}

// A keeper is the store's part for one kind of program.
type keeper interface {
	// attend passes on what the program has done. With look it also gives the program what other copies have.
	attend(m *run.Machine, look bool)
	takeOver(m *run.Machine)
	rewound(m *run.Machine)
	unsaved() bool
	// close returns the folder that a DOS program's files are in, if it wrote any.
	close(m *run.Machine) (string, error)
}

// Begin finds what a program starts with. It can be played even if that cannot be read.
// A replay starts with nothing, and keeps nothing until TakeOver. Alert is told of failures as they happen,
// and is given nil once all that failed has been saved.
func (s *Store) Begin(p run.Program, use Use, replay bool, alert func(error)) *Run {
	r := &Run{live: !replay}
	switch {
	case p.X86 && (p.SaveDir != "" || use == Player):
		if d := s.openDisk(p, alert); d != nil {
			r.keeper, r.Saves, r.watch = d, d, watch{host: s.host, path: d.place(indexName).Path}
		}
	case p.X86 && use == Apart:
		r.keeper = apart{s, p}
	case p.KeepsScores && use == Player && s.err != nil:
		s.say("scores will not be saved: %v", s.err)
	case p.KeepsScores && use == Player:
		g := s.openGame(p.Name, alert)
		if !replay {
			r.Scores, r.Data = g.load()
		}
		r.keeper, r.watch = g, watch{host: s.host, path: g.place(indexName).Path}
	}
	return r
}

func (r *Run) active() bool { return r.keeper != nil && r.live }

// Attend follows each stretch of the run. Other copies are not watched for a Go game that has no use for its data.
func (r *Run) Attend(m *run.Machine) {
	if r.active() {
		game := m.Game()
		r.keeper.attend(m, (game == nil || game.Saved.Wanted) && r.watch.due())
	}
}

// Look gives the program what other copies have saved, at once. It comes before input, which may ask for that.
func (r *Run) Look(m *run.Machine) {
	if r.active() {
		r.keeper.attend(m, true)
	}
}

// TakeOver lets a run that has been a replay save as any other does.
func (r *Run) TakeOver(m *run.Machine) {
	r.live = true
	if r.active() {
		r.keeper.takeOver(m)
	}
}

// Leave comes before a jump back, while the machine that is left can still be read.
func (r *Run) Leave(old, earlier *run.Machine) {
	if k, ok := r.keeper.(*gameKeeper); ok && r.live {
		k.leave(old.Game(), earlier.Game())
	}
}

// Rewound follows it, once the earlier machine takes events.
func (r *Run) Rewound(m *run.Machine) {
	if r.active() {
		r.keeper.rewound(m)
	}
}

// Next returns the latest time for the next Attend.
func (r *Run) Next(now time.Duration) time.Duration {
	const step = pause / 2
	if r.Saves == nil || !r.live {
		return clock.Never
	}
	return now.Truncate(step) + step
}

// Unsaved reports whether the program has written something that the store does not hold as current yet.
func (r *Run) Unsaved() bool { return r.active() && r.keeper.unsaved() }

// Close saves what is left of a machine that has been closed, and tells it where its files are.
func (r *Run) Close(m *run.Machine) (err error) {
	if r.active() {
		m.SavedIn, err = r.keeper.close(m)
	}
	return err
}
