// Package suggest finds the name that a user probably meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longest is the most bytes that could be a misspelt name.
const longest = 100

// Nearest returns the name most like word, if any is close enough to be worth
// offering. Letter case is ignored, and the earlier name wins a tie.
func Nearest(word string, names []string) (string, bool) {
	word = strings.ToLower(strings.TrimSpace(word))
	if word == "" || len(word) > longest {
		return "", false
	}
	best, least := "", 2*max(1, (utf8.RuneCountInString(word)+1)/3)+1
	for _, name := range names {
		if d := distance(word, strings.ToLower(name)); d < least {
			best, least = name, d
		}
	}
	return best, best != ""
}

// Hint gives the way out of an unknown name: `did you mean "bricks"?`, or if
// nothing is close, `use letter, bricks or maze`.
func Hint(word string, names []string) string {
	if name, ok := Nearest(word, names); ok {
		return fmt.Sprintf("did you mean %q?", name)
	}
	return "use " + List(names)
}

// List joins choices as prose does: "a, b or c".
func List(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// distance counts two for an edit, and less for slips that people often make.
func distance(word, name string) int {
	edits := levenshtein.ComputeDistance(word, name)
	switch {
	case edits == 2 && slices.Equal(letters(word), letters(name)):
		return 1 // two letters swapped
	case min(len(word), len(name)) >= 3 && (strings.HasPrefix(name, word) || strings.HasPrefix(word, name)):
		return min(2*edits, 2) // cut short, or run on
	case edits >= max(utf8.RuneCountInString(word), utf8.RuneCountInString(name)):
		return 4 * longest // nothing in common
	}
	return 2 * edits
}

func letters(s string) []rune { return slices.Sorted(slices.Values([]rune(s))) }

func Unknown(kind, word string, names []string) error {
	return fmt.Errorf("unknown %s %.100q: %s", kind, word, Hint(word, names))
}
