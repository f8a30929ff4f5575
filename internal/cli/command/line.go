package command

import (
	"regexp"
	"slices"
	"strings"
)

// Line joins words into a command that a shell would split into the same.
func Line(words []string) string {
	plain := regexp.MustCompile(`^[\w.,:+/=-]+$`)
	words = slices.Clone(words)
	for i, word := range words {
		if !plain.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
