package store

import (
	"slices"
	"strings"
	"unicode"

	"github.com/retro/retro/internal/files/jsonfile"
	"github.com/retro/retro/internal/game/guest"
)

type scoreFile struct {
	Version int                      `json:"version"`
	Games   map[string][]guest.Score `json:"games"`
}

var scoreTable = table[scoreFile]{"scores.json", jsonfile.Format[scoreFile]{What: "scores", Version: 1, MaxSize: 4 << 20}}

// Scores returns a game's best results, the highest first.
func (s *Store) Scores(title string) ([]guest.Score, error) {
	f, err := scoreTable.load(s)
	return ranked(f.Games[scoreKey(title)]), err
}

// AddScores merges new results into the table as it is now, so that none of another copy's are lost.
func (s *Store) AddScores(title string, fresh ...guest.Score) error {
	return s.changeScores(title, func(old []guest.Score) []guest.Score { return ranked(old, fresh...) })
}

func (s *Store) changeScores(title string, change func([]guest.Score) []guest.Score) error {
	return scoreTable.update(s, func(f *scoreFile) {
		if f.Games == nil {
			f.Games = map[string][]guest.Score{}
		}
		key := scoreKey(title)
		f.Version, f.Games[key] = scoreTable.Version, change(f.Games[key])
		if f.Games[key] == nil {
			delete(f.Games, key)
		}
	})
}

// scoreKey is a title as it comes back from JSON.
func scoreKey(title string) string { return strings.ToValidUTF8(title, "?") }

// ranked returns a new table of the best. Of equal scores the older ranks higher. Names are cut to one short line.
func ranked(old []guest.Score, fresh ...guest.Score) (best []guest.Score) {
	const longestName = 32
	for _, score := range slices.Concat(old, fresh) {
		name := []rune(strings.Map(printable, score.Name))
		score.Name = string(name[:min(len(name), longestName)])
		best = guest.Rank(best, score)
	}
	return best
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
