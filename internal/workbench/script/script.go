// Package script reads the timer workbench's scripts: one command a line, in
// cases that each start from a fresh chip. docs/timer.md gives the format.
package script

import (
	"fmt"
	"strings"

	"github.com/retro/retro/internal/suggest"
	"github.com/retro/retro/pit8253"
)

// The ports of the timer in a PC. Counter n is at FirstPort+n.
const (
	FirstPort   = 0x40
	CommandPort = 0x43
)

// Counters is the number of counters on a chip.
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

// A Command is one line of a script.
type Command struct {
	Line    int
	Op      Op
	Model   pit8253.Model  // Chip
	Port    uint16         // Write, Read
	Counter int            // Gate, Out, Wave; and Write and Read, where 3 is the command port
	Value   byte           // the byte or level to set or to expect
	Checked bool           // Read, Out: Value is expected; otherwise the value is printed
	Pulses  pit8253.Clocks // Clock
	Levels  string         // Wave: a 0 or 1 for each pulse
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
		return fmt.Sprintf("wave %d %s", c.Counter, c.Levels)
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
	File     string
	Line     int
	Name     string // that of its file, if it has no "case" line
	Commands []Command
}

// Pick returns the cases with the given name, in any letter case if none has it exactly.
func Pick(cases []Case, name string) ([]Case, error) {
	var exact, loose []Case
	var names []string
	for _, c := range cases {
		names = append(names, c.Name)
		if c.Name == name {
			exact = append(exact, c)
		} else if strings.EqualFold(c.Name, name) {
			loose = append(loose, c)
		}
	}
	if exact != nil {
		return exact, nil
	}
	if loose != nil {
		return loose, nil
	}
	if near, ok := suggest.Nearest(name, names); ok {
		return nil, fmt.Errorf("no case is named %q: did you mean %q?", name, near)
	}
	return nil, fmt.Errorf("no case is named %q: use %s", name, Names(cases))
}

// Names offers the first few of the cases as choices.
func Names(cases []Case) string {
	const most = 3
	var names []string
	for _, c := range cases[:min(len(cases), most)] {
		names = append(names, c.Name)
	}
	if len(cases) > most {
		names = append(names, fmt.Sprintf("one of %d more", len(cases)-most))
	}
	return suggest.List(names)
}
