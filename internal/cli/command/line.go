package command

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Line is Quote for reports, which get passed round, so a path that starts outside the working folder
// is cut down to its last name.
func Line(words []string) string {
	words = slices.Clone(words)
	for i, word := range words {
		if word == "--" { // what follows is a DOS program's, whose switches start with a slash
			break
		}
		words[i] = withoutFolders(word)
	}
	return Quote(words)
}

// Quote joins words into a command that a shell would split into the same.
func Quote(words []string) string {
	plain := regexp.MustCompile(`^[\w.,:+/=-]+$`)
	words = slices.Clone(words)
	for i, word := range words {
		if !plain.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

func withoutFolders(word string) string {
	flag := regexp.MustCompile(`^--[\w-]+=`).FindString(word)
	path := filepath.Clean(word[len(flag):])
	if filepath.IsAbs(path) || strings.HasPrefix(filepath.ToSlash(path), "../") {
		return flag + filepath.Base(path)
	}
	return word
}
