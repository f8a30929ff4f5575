// Package script reads the timer workbench's scripts: one command a line, in
// cases that each start from a fresh chip. docs/timer.md gives the format.
package script

import (
	"fmt"
	"iter"
	"strings"

	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/pit8253"
)

// The ports of the timer in a PC. Counter n is at FirstPort+n.
const (
	FirstPort   = 0x40
	CommandPort = 0x43
)

const Counters = 3

// An Op is the kind of a command.
type Op uint8

// The commands, but for "case", which only divides the others.
const (
	Chip Op = iota
	Write
	Gate
	Clock
	Read
	Out
	Wave
)

type Command struct {
	Line    int
	Op      Op
	Model   pit8253.Model  // Chip
	Port    uint16         // Write, Read
	Counter int            // Gate, Out, Wave; and Write and Read, where 3 is the command port
	Value   byte           // the byte or level to set or to expect
	Checked bool           // Read, Out: Value is expected; otherwise the value is printed
	Pulses  pit8253.Clocks // Clock
	Levels  Levels         // Wave
}

// Levels is a 0 or 1 for each pulse, grouped as it was typed.
type Levels string

func (l Levels) Len() int { return strings.Count(string(l), "0") + strings.Count(string(l), "1") }

// All yields each pulse's number, from 1, and its digit.
func (l Levels) All(yield func(pulse int, digit byte) bool) {
	pulse := 0
	for i := range len(l) {
		if l[i] == '0' || l[i] == '1' {
			if pulse++; !yield(pulse, l[i]) {
				return
			}
		}
	}
}

// String returns the command in its plainest spelling.
func (c Command) String() string {
	switch {
	case c.Op == Chip:
		return "chip " + c.Model.String()
	case c.Op == Write:
		return fmt.Sprintf("write %02X %02X", c.Port, c.Value)
	case c.Op == Gate:
		return fmt.Sprintf("gate %d %d", c.Counter, c.Value)
	case c.Op == Clock:
		return fmt.Sprintf("clock %d", c.Pulses)
	case c.Op == Wave:
		text := fmt.Appendf(nil, "wave %d ", c.Counter)
		for _, digit := range c.Levels.All {
			text = append(text, digit)
		}
		return string(text)
	case c.Op == Read && c.Checked:
		return fmt.Sprintf("read %02X = %02X", c.Port, c.Value)
	case c.Op == Read:
		return fmt.Sprintf("read %02X", c.Port)
	case c.Checked:
		return fmt.Sprintf("out %d = %d", c.Counter, c.Value)
	}
	return fmt.Sprintf("out %d", c.Counter)
}

// A Case is a run of commands on a fresh chip. It has at least one.
type Case struct {
	File string
	Line int
	Name string // that of its file, if it has no "case" line

	text  string // its commands, checked
	first int    // the line on which text starts
}

func (c Case) Commands(yield func(Command) bool) {
	c.parse(func(command Command, _ error) bool { return yield(command) }) // Parse has found no error
}

// Pick returns the cases with the given name, in any letter case if none has it exactly.
func Pick(cases iter.Seq[Case], name string) (iter.Seq[Case], error) {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		picked := func(yield func(Case) bool) {
			for c := range cases {
				if same(c.Name, name) && !yield(c) {
					return
				}
			}
		}
		for range picked {
			return picked, nil
		}
	}
	var nearest []string
	for c := range cases {
		if near, ok := suggest.Nearest(name, append(nearest, c.Name)); ok {
			nearest = []string{near}
		}
	}
	if nearest != nil {
		return nil, fmt.Errorf("no case is named %q: did you mean %q?", name, nearest[0])
	}
	return nil, fmt.Errorf("no case is named %q: use %s", name, Names(cases))
}

// Ends returns the first and last of the cases, and how many there are.
func Ends(cases iter.Seq[Case]) (first, last Case, count int) {
	for last = range cases {
		if count++; count == 1 {
			first = last
		}
	}
	return first, last, count
}

// Names offers the first few of the cases as choices.
func Names(cases iter.Seq[Case]) string {
	const most = 3
	var names []string
	count := 0
	for c := range cases {
		if count++; count <= most {
			names = append(names, c.Name)
		}
	}
	if count > most {
		names = append(names, fmt.Sprintf("one of %d more", count-most))
	}
	return suggest.List(names)
}
