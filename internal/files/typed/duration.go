package typed

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
)

const (
	day      = 24 * time.Hour
	mostDays = 365
)

// A term is a number and its unit, such as the 30m of 1h30m.
var term = regexp.MustCompile(`^([-+]?[\d.][\d.,_' ]*(?:e[-+]?\d+)?) *(\pL+) *`)

var units = map[string]time.Duration{
	"ns": 1, "us": time.Microsecond, "µs": time.Microsecond, "μs": time.Microsecond,
	"ms": time.Millisecond, "msec": time.Millisecond, "millisecond": time.Millisecond,
	"s": time.Second, "sec": time.Second, "second": time.Second,
	"m": time.Minute, "min": time.Minute, "minute": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hour": time.Hour, "d": day, "day": day,
}

// Duration reads a length of emulated time, up to a year: 70ms, 1.5s, 1h30m, 2 minutes, 10d.
func Duration(text string) (total time.Duration, _ error) {
	rest := Tidy(text)
	switch n, err := Real(rest); {
	case err != nil || strings.HasSuffix(rest, "h"): // here that means hours, not hexadecimal
	case n == 0:
		return 0, nil
	case n > 0:
		return 0, fmt.Errorf("%.40q has no unit: write %.40ss for seconds, or use ms, m, h or d", text, rest)
	}
	notTime := fmt.Errorf("%.40q is not a length of time up to %d days: write one like 70ms, 10s, 1h30m or 2d", text, mostDays)
	for first := true; first || rest != ""; first = false {
		parts := term.FindStringSubmatch(rest)
		if parts == nil {
			return 0, notTime
		}
		rest = rest[len(parts[0]):]
		unit := unitNamed(parts[2])
		n, err := Real(parts[1])
		switch {
		case errors.Is(err, errTwoReadings):
			return 0, fmt.Errorf("%.40q %w %s: write one of those", text, err, parts[2])
		case err != nil || unit == 0 || unit == day && !first:
			return 0, notTime
		case n < 0 || n*float64(unit) > float64(mostDays*day-total):
			return 0, fmt.Errorf("%.40q is out of range: use a positive time, up to %d days", text, mostDays)
		}
		total += time.Duration(math.Round(n * float64(unit)))
	}
	return total, nil
}

// unitNamed takes a plural too. It returns 0 for a word that is no unit.
func unitNamed(word string) time.Duration {
	if len(word) > len("µs") || word == "hrs" {
		word = strings.TrimSuffix(word, "s")
	}
	return units[word]
}
