package session

import (
	"time"

	"github.com/retro/retro/internal/pc/mixer"
	"github.com/retro/retro/internal/run"
)

// A soundtrack is what a run has played, on the captures' time. A nil one is silent, and costs nothing.
// It leaves a stuck game alone, whose goroutine may still hold the mixer.
type soundtrack struct{ mixer mixer.Mixer }

// listen is given the captures' time less the machine's.
func (s *soundtrack) listen(m *run.Machine, skew time.Duration) {
	if s != nil && !m.Stuck() {
		s.mixer.Resume(skew)
		m.Board().Listen(&s.mixer)
	}
}

func (s *soundtrack) pause(m *run.Machine, at time.Duration) {
	if s != nil && !m.Stuck() {
		m.Board().Listen(nil)
		s.mixer.Hush(at)
	}
}

// take returns the samples that have been made since the last call, until the next.
func (s *soundtrack) take(m *run.Machine, until time.Duration) []int16 {
	if s == nil || m.Stuck() {
		return nil
	}
	m.Board().PlayCard()
	return s.mixer.Take(until)
}
