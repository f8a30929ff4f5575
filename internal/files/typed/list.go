package typed

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// pair finds a comma that could be inside a number. A unit may follow.
var pair = regexp.MustCompile(`^ *(\d+),(\d+)[ \pL]*$`)

// List reads values with commas between them. Where a comma could as well be inside
// one number, as in 4,77 or 19,886, it says so. Plural names the values, for that error.
func List[T any](text, plural string, parse func(string) (T, error)) (values []T, _ error) {
	valid := func(word string) bool { _, err := parse(word); return err == nil }
	words := strings.Split(text, ",")
	for i := 0; i < len(words); i++ {
		word := words[i]
		if i+1 < len(words) && couldBeOne(word+","+words[i+1], parse) {
			if valid(word) && valid(words[i+1]) {
				return nil, twoReadings(strings.TrimSpace(word), words[i+1], plural, parse)
			}
			word, i = word+","+words[i+1], i+1
		}
		if word = strings.TrimSpace(word); word == "" {
			continue
		}
		value, err := parse(word)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	if values == nil {
		return nil, errors.New("the list is empty: give one value, or several with commas between them")
	}
	return values, nil
}

// couldBeOne reports whether someone could have meant two neighbours in a list as one number.
// Nobody means 50.60 by 50,60, nor 8.16 by 8,16: a list runs through round numbers, and the
// fractions that people need (4.77, 7.16, 12.5, 33.33, 59.94) do not look like that.
func couldBeOne[T any](both string, parse func(string) (T, error)) bool {
	digits := pair.FindStringSubmatch(both)
	if digits == nil {
		return false
	}
	_, err := parse(both)
	a, _ := strconv.Atoi(digits[1])
	b, _ := strconv.Atoi(digits[2])
	round := func(n int) bool { return n%4 == 0 || n%5 == 0 || n%6 == 0 || n%100%33 == 0 }
	switch places := len(digits[2]); {
	case err != nil && !errors.Is(err, errTwoReadings):
		return false
	case places > 1 && digits[2][0] == '0', places == 3 && err == nil: // 70,09, and the thousands of a whole number
		return true
	case b%10 == 0 && places != 3, b == a+1, b == 2*a:
		return false
	}
	return !round(a) || !round(b) || a == b || b < min(a, 10) || b > 60*a
}

func twoReadings[T any](a, b, plural string, parse func(string) (T, error)) error {
	one := a + "." + b
	if _, err := parse(one); err != nil || strings.Trim(b, "0") == "" {
		one = a + b
	}
	return fmt.Errorf(`%.40q could be one number, but a comma parts two %s here: write %.40s for one, or "%.20s, %.20s" for two`, a+","+b, plural, one, a, b)
}
