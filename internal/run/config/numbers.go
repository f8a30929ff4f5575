package config

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

var errNotNumber = errors.New("is not a number")

// tidy returns text in lower case, with the dashes, spaces and wide
// characters of word processors and input methods as plain ones.
func tidy(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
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

// without returns tidied text with the first of the units that ends it taken off.
func without(text string, units ...string) string {
	for _, unit := range units {
		if number, ok := strings.CutSuffix(text, unit); ok {
			return strings.TrimSpace(number)
		}
	}
	return text
}

// parseWhole reads tidied text as a whole number: 19886, 19,886, 19886.0, or in
// hexadecimal 0x4dae, 4daeh or $4dae. A leading zero does not mean octal.
func parseWhole(text string) (int64, error) {
	if hex := strings.TrimPrefix(strings.TrimSuffix(text, "h"), "$"); hex != text {
		text = "0x" + hex
	}
	base := 10
	if len(text) > 2 && text[0] == '0' && strings.Contains("xob", text[1:2]) {
		base = 0
	}
	if n, err := strconv.ParseInt(ungroup(text, ",_ '"), base, 64); err == nil {
		return n, nil
	}
	f, err := parseReal(text)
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

// parseReal reads tidied text as a number, with a decimal point or a decimal comma.
func parseReal(text string) (float64, error) {
	if plain := ungroup(text, ","); plain != text && strings.Count(text, ",") == 1 && !strings.Contains(text, ".") {
		return 0, fmt.Errorf("could mean %s or %s", plain, strings.Replace(text, ",", ".", 1))
	}
	text = strings.Replace(ungroup(text, ",_ '"), ",", ".", 1)
	if n, err := strconv.ParseInt(text, 0, 64); err == nil && strings.ContainsAny(text, "xob") {
		return float64(n), nil
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, errNotNumber
	}
	return f, nil
}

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

// badValue words a failure of parseWhole or parseReal.
func badValue(what, text string, problem error, wayOut string) error {
	return fmt.Errorf("%s %.40q %w: %s", what, text, problem, wayOut)
}

// parseUpTo reads a whole number from 0 to most, which may end in a unit.
func parseUpTo(what, text string, most int64, unit, wayOut string) (int, error) {
	n, err := parseWhole(without(tidy(text), unit))
	if err != nil {
		return 0, badValue(what, text, err, wayOut)
	}
	if n < 0 || n > most {
		return 0, fmt.Errorf("%s %d is out of range: %s", what, n, wayOut)
	}
	return int(n), nil
}
