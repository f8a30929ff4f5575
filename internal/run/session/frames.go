package session

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/frames"
	"github.com/retro/retro/internal/run/keyscript"
)

// framing is what a session keeps for finding, holding and judging a DOS program's frames.
type framing struct {
	keeper frames.Keeper
	keys   keyscript.Script
}

// CountFrames has a DOS program's frames found and counted, or not, when no frame rate calls for that.
func (s *Session) CountFrames(on bool) { s.framing.keeper.Count = on }

// KeysSoFar returns the keystrokes that have led to the present, or the first few thousand.
func (s *Session) KeysSoFar() keyscript.Script {
	s.forgetUndoneKeys()
	return slices.Clone(s.framing.keys)
}

// forgetUndoneKeys follows a step back in time.
func (s *Session) forgetUndoneKeys() {
	for keys := &s.framing.keys; len(*keys) > 0 && (*keys)[len(*keys)-1].At > s.Now(); {
		*keys = (*keys)[:len(*keys)-1]
	}
}

func (s *Session) hearForFrames(e machine.Event) {
	const mostKeys = 4096
	s.framing.keeper.Hear(e, s.Now())
	if e.Kind == machine.SetKey && s.options.Program.X86 && len(s.framing.keys) < mostKeys {
		s.framing.keys = append(s.framing.keys, keyscript.Step{At: s.Now(), Kind: e.Kind, Key: e.Key, Down: e.Down})
	}
}

func (s *Session) attendFrames() {
	s.forgetUndoneKeys()
	if warning := s.framing.keeper.Attend(s.machine, s.Replaying()); warning != "" {
		s.notify("%s", warning)
	}
}

// nextScheduled stops a run whose frames are kept at each key, so that the keeper acts on it at the same time in every run.
func (s *Session) nextScheduled() time.Duration {
	if s.framing.keeper.Next() == clock.Never {
		return clock.Never
	}
	return s.machine.NextScheduled()
}
