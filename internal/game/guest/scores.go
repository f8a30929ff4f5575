package guest

import "slices"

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

// Scores are a game's table as it stands, and the scores entered since the host last saved them.
type Scores struct{ Table, Fresh []Score }

// Add is the game entering a score.
func (s *Scores) Add(score Score) { s.Table, s.Fresh = Rank(s.Table, score), Rank(s.Fresh, score) }
