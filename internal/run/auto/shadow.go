package auto

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

// A page has one thread, so its experiments run in a second copy of the program. That shares no memory,
// and a snapshot is never written down. So it is told the input, and plays the run for itself.

// A letter is a Question for another process.
type letter struct {
	Question
	Start run.Settings // at power-on
	At    time.Duration
	Hash  [sha256.Size]byte // of the machine then
}

// Remote returns an Advisor that passes its questions to a Shadow, about a run that started with some settings.
// If that cannot answer, as when a saved file has changed under it, the local one takes over.
func Remote(start run.Settings, ask func([]byte) []byte, local Advisor) Advisor {
	failed := false
	return func(ctx context.Context, q Question) (a Advice, _ error) {
		if q.From == nil { // the game is over, so there is nothing to keep playable
			return local(ctx, q)
		}
		if !failed {
			text, err := json.Marshal(letter{q, start, q.From.Now(), q.From.Restore().Hash()})
			failed = err != nil || json.Unmarshal(ask(text), &a) != nil
		}
		if failed && ctx.Err() == nil {
			return local(ctx, q)
		}
		return a, ctx.Err()
	}
}

// A Shadow answers for a run in another process.
type Shadow struct {
	Program run.Program
	Advise  Advisor

	last  *run.Snapshot // where the last question was from
	taken int           // inputs before that
}

// Answer returns the reply to what a Remote has asked.
func (s *Shadow) Answer(ctx context.Context, text []byte) ([]byte, error) {
	var l letter
	if err := json.Unmarshal(text, &l); err != nil {
		return nil, err
	}
	if s.last == nil || !s.catchUp(s.last.Restore(), l) { // the run may have gone back
		m, err := run.New(l.Start, s.Program)
		if err != nil {
			return nil, err
		}
		s.taken = 0
		if !s.catchUp(m, l) {
			return nil, errors.New("the copy has played differently")
		}
	}
	l.Program, l.From = s.Program, s.last
	advice, err := s.Advise(ctx, l.Question)
	if err != nil {
		return nil, err
	}
	return json.Marshal(advice)
}

// catchUp plays on to a question's moment, and reports whether it has come to the same state.
func (s *Shadow) catchUp(m *run.Machine, l letter) bool {
	if m.Now() > l.At || s.taken > l.Before.Len() {
		return false
	}
	m.Watch(clock.Never)
	for at, e := range l.Before.Skip(s.taken).All {
		m.RunUntil(at)
		_ = m.Apply(e) // the first machine took it
	}
	m.RunUntil(l.At)
	if m.Done() || m.Hash() != l.Hash {
		return false
	}
	s.last, s.taken = m.Snapshot(s.last), l.Before.Len()
	return true
}
