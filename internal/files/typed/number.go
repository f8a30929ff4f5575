// Package typed reads numbers, times and lists as people type them. It is the
// one grammar of every flag, key script and config key. It writes numbers for them too.
package typed

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// The errors of Whole and Real are worded to follow the text: see Bad.
var (
	errNotNumber   = errors.New("is not a number")
	errTwoReadings = errors.New("could mean")
)

// Tidy returns text in lower case, with the dashes, spaces and wide characters of word
// processors and input methods as plain ones. A byte that was not UTF-8 counts as a
// space: in a Windows-1252 file it is a hard space, or a dash between two words.
func Tidy(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || r == unicode.ReplacementChar:
			return ' '
		case unicode.Is(unicode.Pd, r) || r == '−':
			return '-'
		case unicode.Is(unicode.Cf, r):
			return -1
		case r >= '！' && r <= '～':
			r += '!' - '！'
		}
		return unicode.ToLower(r)
	}, text))
}

// Without returns the text tidied, and with the first of the units that ends it taken off.
func Without(text string, units ...string) string {
	text = Tidy(text)
	for _, unit := range units {
		if number, ok := strings.CutSuffix(text, unit); ok {
			return strings.TrimSpace(number)
		}
	}
	return text
}

// Whole reads a whole number, which may end in one of the units: 19886, 19,886, 19886.0,
// or in hexadecimal 0x4DAE, 4DAEh or $4DAE. A leading zero does not mean octal.
func Whole(text string, units ...string) (int64, error) {
	text = Without(text, units...)
	if n, ok := inOtherBase(text); ok {
		return n, nil
	}
	if n, err := strconv.ParseInt(ungroup(text, groupMarks), 10, 64); err == nil {
		return n, nil
	}
	f, err := Real(text)
	switch _, decimals, _ := strings.Cut(text, "."); {
	case err != nil:
		return 0, err
	case math.Abs(f) >= 1<<53:
		return 0, errors.New("is out of range")
	case f != math.Trunc(f), decimals == "000": // 20.000 is twenty thousand in half the world
		return 0, errors.New("is not a whole number")
	}
	return int64(f), nil
}

// Real reads any number, with a decimal point or a decimal comma.
func Real(text string, units ...string) (float64, error) {
	text = Without(text, units...)
	if n, ok := inOtherBase(text); ok {
		return float64(n), nil
	}
	if plain := ungroup(text, ","); plain != text && strings.Count(text, ",") == 1 && !strings.Contains(text, ".") {
		return 0, fmt.Errorf("%w %s or %s", errTwoReadings, plain, strings.Replace(text, ",", ".", 1))
	}
	f, err := strconv.ParseFloat(strings.Replace(ungroup(text, groupMarks), ",", ".", 1), 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, errNotNumber
	}
	return f, nil
}

// inOtherBase reads a number that is marked as hexadecimal, octal or binary.
func inOtherBase(text string) (int64, bool) {
	if hex := strings.TrimPrefix(strings.TrimSuffix(text, "h"), "$"); hex != text {
		text = "0x" + hex
	}
	n, err := strconv.ParseInt(text, 0, 64)
	return n, err == nil && strings.ContainsAny(text, "xob")
}

const groupMarks = ",_ '"

// ungroup takes out one of the separators, if it parts the digits before any point into thousands.
func ungroup(text, separators string) string {
	digits, _, _ := strings.Cut(text, ".")
	i := strings.IndexAny(digits, separators)
	if i < 1 || len(strings.TrimLeft(digits[:i], "+-")) > 3 || digits[0] == '0' {
		return text
	}
	separator := digits[i : i+1]
	for group := range strings.SplitSeq(digits[i+1:], separator) {
		if len(group) != 3 {
			return text
		}
	}
	return strings.ReplaceAll(digits, separator, "") + text[len(digits):]
}

// Bad words a failure of Whole or Real. What names the value.
func Bad(what, text string, problem error, wayOut string) error {
	return fmt.Errorf("%s %.40q %w: %s", what, text, problem, wayOut)
}

// Between reads a whole number from least to most, and words its own errors.
func Between(what, text string, least, most int, wayOut string, units ...string) (int, error) {
	n, err := Whole(text, units...)
	if err != nil {
		return 0, Bad(what, text, err, wayOut)
	}
	if n < int64(least) || n > int64(most) {
		return 0, fmt.Errorf("%s %d is out of range: %s", what, n, wayOut)
	}
	return int(n), nil
}
