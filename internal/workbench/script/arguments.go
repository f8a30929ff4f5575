package script

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/retro/retro/pit8253"
)

// arguments hands out the words after a command's name, and keeps the first fault.
type arguments struct {
	rest  string
	last  string
	fault string
}

// cutWord takes the first word off a line. An = is a word of its own, and a comma
// before a space is a space.
func cutWord(line string) (word, rest string) {
	isComma := func(s string) bool { return strings.HasPrefix(s, ", ") || strings.HasPrefix(s, ",\t") }
	for line = strings.TrimLeftFunc(line, unicode.IsSpace); isComma(line); {
		line = strings.TrimLeftFunc(line[1:], unicode.IsSpace)
	}
	for i, r := range line {
		if r == '=' || r == ',' && isComma(line[i:]) || unicode.IsSpace(r) {
			return line[:max(i, 1)], line[max(i, 1):]
		}
	}
	return line, ""
}

// peek returns the next word, or "" at the end.
func (a *arguments) peek() string {
	word, _ := cutWord(a.rest)
	return word
}

// next returns the next word in lower case.
func (a *arguments) next(what string) string {
	if a.last, a.rest = cutWord(a.rest); a.last == "" {
		a.fail("the " + what + " is missing")
	}
	return strings.ToLower(a.last)
}

func (a *arguments) fail(fault string) {
	if a.fault == "" {
		a.fault = fault
	}
}

// require blames the last word unless ok.
func (a *arguments) require(ok bool, what string) {
	if !ok {
		a.fail(fmt.Sprintf("%q is not %s", clip(a.last), what))
	}
}

// finish returns the first fault, or "" if all the words were good and used.
func (a *arguments) finish() string {
	if word := a.peek(); word != "" {
		a.fail(fmt.Sprintf("%q is one word too many (a comment starts with # or ;)", clip(word)))
	}
	return a.fault
}

func (a *arguments) equals() bool {
	if a.peek() == "" {
		return false
	}
	a.require(a.next("=") == "=", `an "="`)
	return true
}

func (a *arguments) model() pit8253.Model {
	word := a.next("model")
	a.require(word == "8253" || word == "8254", "a model")
	if word == "8253" {
		return pit8253.Intel8253
	}
	return pit8253.Intel8254
}

func (a *arguments) port() (port uint16, counter int) {
	digits, _ := cutHexMark(a.next("port"))
	n, err := strconv.ParseUint(digits, 16, 16)
	a.require(err == nil && n >= FirstPort && n <= CommandPort, "a timer port (40 to 43, in hex)")
	return uint16(n), int(n & 3)
}

func (a *arguments) byte() byte {
	digits, _ := cutHexMark(a.next("byte"))
	n, err := strconv.ParseUint(digits, 16, 8)
	a.require(err == nil, "a byte (00 to FF, in hex)")
	return byte(n)
}

func (a *arguments) counter() int {
	n, err := number(a.next("counter"))
	a.require(err == nil && n < Counters, "a counter (0, 1 or 2)")
	return int(n)
}

func (a *arguments) level() byte {
	n, err := number(a.next("level"))
	a.require(err == nil && n <= 1, "a level (0 or 1)")
	return byte(n)
}

// levels takes all the remaining words, so a long wave can be written in groups.
func (a *arguments) levels() Levels {
	levels := Levels(strings.TrimSpace(a.rest))
	for more := true; more; more = a.peek() != "" && a.fault == "" {
		word := a.next("row of levels")
		a.require(strings.Trim(word, "01") == "", "a row of levels (each 0 or 1)")
	}
	return levels
}

func (a *arguments) pulses() pit8253.Clocks {
	n, err := number(a.next("number of pulses"))
	a.require(err == nil, mostPulses)
	return pit8253.Clocks(n)
}

var (
	mostPulses = fmt.Sprintf("a whole number of pulses (0 to %d)", int64(math.MaxInt64))
	grouped    = regexp.MustCompile(`^[1-9]\d{0,2}([,_]\d{3})+$`)
	ungroup    = strings.NewReplacer(",", "", "_", "")
)

// number reads a count, which is decimal unless it is marked as hex.
func number(word string) (uint64, error) {
	if digits, marked := cutHexMark(word); marked {
		return strconv.ParseUint(digits, 16, 63)
	}
	if strings.ContainsAny(word, ",_") && grouped.MatchString(word) {
		word = ungroup.Replace(word)
	}
	return strconv.ParseUint(word, 10, 63)
}

// cutHexMark takes off the mark of C (0x43), Pascal ($43) or an assembler (43h).
func cutHexMark(word string) (digits string, marked bool) {
	for _, prefix := range []string{"0x", "$"} {
		if digits, marked = strings.CutPrefix(word, prefix); marked {
			return digits, true
		}
	}
	return strings.CutSuffix(word, "h")
}

// clip shortens a word for a message.
func clip(word string) string {
	const longest = 30
	if len(word) > longest {
		return strings.ToValidUTF8(word[:longest], "") + "..."
	}
	return word
}
