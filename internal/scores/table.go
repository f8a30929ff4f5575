// Package scores keeps each game's best scores in one file.
package scores

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const (
	// Places is the length of a full table.
	Places = 10
	// MaxName is the most characters kept of a player's name.
	MaxName = 32
)

// An Entry is one result.
type Entry struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
}

// A Table is a game's best results, the highest first.
type Table []Entry

// With returns a new table that has the best of t and entries. Of equal scores
// the older ranks higher. Names are cut to one short line.
func (t Table) With(entries ...Entry) Table {
	all := slices.Concat(t, entries)
	slices.SortStableFunc(all, func(a, b Entry) int { return cmp.Compare(b.Points, a.Points) })
	all = all[:min(len(all), Places)]
	for i, e := range all {
		name := []rune(strings.Map(printable, e.Name))
		all[i].Name = string(name[:min(len(name), MaxName)])
	}
	return all
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
