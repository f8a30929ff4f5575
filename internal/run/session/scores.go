package session

import (
	"fmt"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/run/scores"
)

// A keeper saves scores as they are entered, so that a kill loses none. It does
// so on another goroutine: the disk or another copy's lock may keep it waiting.
type keeper struct {
	path    string       // empty if scores are not kept
	saving  chan saved   // not nil while a save is under way
	waiting scores.Table // entered since that began
	failed  scores.Table // to be tried again with the next save
}

// saved is the outcome of one save.
type saved struct {
	entries scores.Table
	notice  string
	err     error
}

func (s *Session) loadScores() scores.Table {
	o := s.options
	if o.Replay != nil {
		return o.Replay.Scores
	}
	if o.ScoreFile == "" || !o.Program.KeepsScores {
		return nil
	}
	s.scores.path = o.ScoreFile
	table, err := scores.Store{Files: o.Files, Path: o.ScoreFile, Notify: o.Notify}.Load(o.Program.Name)
	if err != nil {
		s.notify("%v", err) // the game can be played all the same
	}
	return table
}

func (s *Session) takeScores() (fresh []guest.Score) {
	if g := s.machine.Game(); g != nil {
		fresh, g.Scores.Fresh = g.Scores.Fresh, nil
	}
	return fresh
}

func (s *Session) saveScores() {
	k := &s.scores
	if k.path == "" {
		return
	}
	if fresh := s.takeScores(); len(fresh) > 0 {
		k.waiting = k.waiting.With(fresh...)
	}
	if len(k.saving) > 0 {
		s.alert(s.awaitSave())
	}
	if k.saving == nil && len(k.waiting) > 0 {
		k.start(s.options.Files, s.options.Program.Name)
	}
}

func (k *keeper) start(host files.System, game string) {
	result, path, done := saved{entries: k.failed.With(k.waiting...)}, k.path, make(chan saved, 1)
	k.saving, k.waiting, k.failed = done, nil, nil
	go func() {
		store := scores.Store{Files: host, Path: path, Notify: func(message string) { result.notice = message }}
		result.err = store.Add(game, result.entries...)
		done <- result
	}()
}

func (s *Session) awaitSave() error {
	k := &s.scores
	if k.saving == nil {
		return nil
	}
	result := <-k.saving
	if k.saving = nil; result.notice != "" {
		s.notify("%s", result.notice)
	}
	if result.err == nil {
		return nil
	}
	k.failed = result.entries
	return fmt.Errorf("the score of %d was not saved: %w", result.entries[0].Points, result.err)
}

// finishScores gives whatever is not yet saved a last try.
func (s *Session) finishScores() {
	k := &s.scores
	if k.path == "" {
		return
	}
	_ = s.awaitSave()
	if k.waiting = k.waiting.With(s.takeScores()...); len(k.waiting)+len(k.failed) > 0 {
		k.start(s.options.Files, s.options.Program.Name)
		s.fail(s.awaitSave())
	}
}
