// Package scores keeps each game's best scores in one file.
package scores

import (
	"slices"
	"strings"
	"unicode"

	"github.com/retro/retro/internal/game/guest"
)

// MaxName is the most characters kept of a player's name.
const MaxName = 32

// An Entry is one result.
type Entry = guest.Score

// A Table is a game's best results, the highest first.
type Table []Entry

// With returns a new table that has the best of t and entries. Of equal scores
// the older ranks higher. Names are cut to one short line.
func (t Table) With(entries ...Entry) (best Table) {
	for _, e := range slices.Concat(t, entries) {
		name := []rune(strings.Map(printable, e.Name))
		e.Name = string(name[:min(len(name), MaxName)])
		best = guest.Rank(best, e)
	}
	return best
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
