package store

import "github.com/retro/retro/internal/run/recording"

// A start is the answer that a user gave when a folder or a ZIP held several games.
type start struct {
	Among   string         `json:"among"` // a digest of those
	Program recording.Name `json:"program"`
}

var startTrail = trail[start]{"starts.json", 1000}

// Start returns the program that was last chosen among some, or "".
func (s *Store) Start(among string) string {
	for _, old := range startTrail.load(s) {
		if old.Among == among {
			return string(old.Program)
		}
	}
	return ""
}

func (s *Store) SetStart(among, program string) {
	if s.Start(among) != program {
		startTrail.add(s, start{among, recording.Name(program)}, func(old start) bool { return old.Among == among })
	}
}
