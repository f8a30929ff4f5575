package typed

import (
	"regexp"
	"strconv"
	"strings"
)

// Grouped writes a number from 0 up with commas between its thousands.
func Grouped[N ~int | ~int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with its noun: "1 tick", "2 ticks".
func Count[N ~int | ~int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.FormatInt(int64(n), 10) + " " + noun
}

// unbroken matches a word, or a flag with the word after it.
var unbroken = regexp.MustCompile(`--\w+ \S+|\S+`)

// Wrap breaks a paragraph to suit a terminal. It starts at a column, to which the later lines are indented.
func Wrap(text string, column int) string {
	const width = 78
	var lines []string
	for _, word := range unbroken.FindAllString(text, -1) {
		if last := len(lines) - 1; last >= 0 && column+len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n"+strings.Repeat(" ", column))
}
