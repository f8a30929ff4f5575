package session

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/run/saves"
	"github.com/retro/retro/internal/run/scores"
)

// kept is what a game keeps from one run to the next.
type kept struct {
	scores keeper[scores.Table]
	data   keeper[[]byte]

	firstScores scores.Table // what the game was given at power-on
	firstData   []byte
	undone      scores.Table // saved, and then rewound: to enter one again is not to score twice
}

// loadKept returns what the game starts with. It can be played even if that cannot be read.
func (s *Session) loadKept() (table scores.Table, data []byte) {
	o := s.options
	s.scores.merge = func(earlier, later scores.Table) scores.Table { return earlier.With(later...) }
	s.data.merge = func(_, later []byte) []byte { return later }
	switch {
	case o.Replay != nil:
		return o.Replay.Scores, o.Replay.Saved
	case o.ScoreFile == "" || !o.Program.KeepsScores:
		return nil, o.Saved
	}
	return s.loadScores(), s.loadData()
}

// resumeKept lets a run that has taken over from a recording save as any other does.
// The game's data must not replace what has been saved since that was made.
func (s *Session) resumeKept() {
	o, g := s.options, s.machine.Game()
	if s.takeKept(); g == nil || o.ScoreFile == "" || !o.Program.KeepsScores {
		return
	}
	s.scores.unsaved, s.data.unsaved = nil, nil
	s.loadScores()
	if data := s.loadData(); len(data) > 0 && !bytes.Equal(data, g.Saved.Data) {
		s.data.write = nil
		s.notify("%s has saved other data since this recording, and that is kept: use --record to keep this run", o.Program.Name)
	}
}

// rewindKept is given the game, if it is one, that has been run again to an earlier time.
// What was saved since then stays saved.
func (s *Session) rewindKept(again *guest.Guest) {
	if s.takeKept(); again == nil {
		return
	}
	for _, score := range s.machine.Game().Scores.Table {
		if !slices.Contains(again.Scores.Table, score) {
			s.undone = s.undone.With(score)
		}
	}
	again.Scores.Fresh, again.Saved.Fresh = nil, false
}

func (s *Session) wasUndone(score guest.Score) bool {
	i := slices.Index(s.undone, score)
	if i >= 0 {
		s.undone = slices.Delete(s.undone, i, i+1)
	}
	return i >= 0
}

func (s *Session) loadScores() scores.Table {
	o := s.options
	s.scores.write = func(entries scores.Table, notify func(string)) error {
		if err := (scores.Store{Files: o.Files, Path: o.ScoreFile, Notify: notify}).Add(o.Program.Name, entries...); err != nil {
			return fmt.Errorf("the score of %d was not saved: %w", entries[0].Points, err)
		}
		return nil
	}
	table, err := scores.Store{Files: o.Files, Path: o.ScoreFile, Notify: o.Notify}.Load(o.Program.Name)
	if err != nil {
		s.notify("%v", err)
	}
	return table
}

func (s *Session) loadData() []byte {
	o := s.options
	path := filepath.Join(filepath.Dir(o.ScoreFile), saves.Name(o.Program.Name)+".json")
	data, unread := saves.Store{Files: o.Files, Path: path, Notify: o.Notify}.Load()
	if unread != nil {
		s.notify("%v", unread)
	}
	s.data.write = func(data []byte, notify func(string)) error {
		err := unread // the game has not seen what it would replace
		if err == nil {
			err = saves.Store{Files: o.Files, Path: path, Notify: notify}.Save(data)
		}
		if err != nil {
			return fmt.Errorf("the game was not saved: %w", err)
		}
		return nil
	}
	return data
}

// takeKept hands the keepers what the game has entered since the last call.
func (s *Session) takeKept() {
	g := s.machine.Game()
	if g != nil && len(g.Scores.Fresh) > 0 {
		if fresh := slices.DeleteFunc(g.Scores.Fresh, s.wasUndone); len(fresh) > 0 {
			s.scores.enter(fresh)
		}
		g.Scores.Fresh = nil
	}
	if g != nil && g.Saved.Fresh {
		s.data.enter(g.Saved.Data)
		g.Saved.Fresh = false
	}
}

func (s *Session) attendKept() {
	s.takeKept()
	s.scores.attend(s)
	s.data.attend(s)
}

func (s *Session) finishKept() {
	s.takeKept()
	s.scores.finish(s)
	s.data.finish(s)
}
