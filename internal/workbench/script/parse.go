package script

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/retro/retro/internal/suggest"
	"github.com/retro/retro/internal/textfile"
)

// MaxSize is the size of the largest script, in bytes.
const MaxSize = 16 << 20

const longestName = 200

// A form is the shape of one command.
type form struct {
	name  string
	op    Op
	usage string
	parse func(*Command, *arguments)
}

var forms = []form{
	{"chip", Chip, `"chip 8253" or "chip 8254"`, func(c *Command, a *arguments) { c.Model = a.model() }},
	{"write", Write, `"write PP VV", such as "write 43 36"`, func(c *Command, a *arguments) {
		c.Port, c.Counter = a.port()
		c.Value = a.byte()
	}},
	{"gate", Gate, `"gate N 0|1", such as "gate 2 1"`, func(c *Command, a *arguments) {
		c.Counter, c.Value = a.counter(), a.level()
	}},
	{"clock", Clock, `"clock N", such as "clock 100"`, func(c *Command, a *arguments) { c.Pulses = a.pulses() }},
	{"read", Read, `"read PP = VV" or "read PP", such as "read 40 = FF"`, func(c *Command, a *arguments) {
		c.Port, c.Counter = a.port()
		if c.Checked = a.equals(); c.Checked {
			c.Value = a.byte()
		}
	}},
	{"out", Out, `"out N = 0|1" or "out N", such as "out 0 = 1"`, func(c *Command, a *arguments) {
		c.Counter = a.counter()
		if c.Checked = a.equals(); c.Checked {
			c.Value = a.level()
		}
	}},
	{"wave", Wave, `"wave N LEVELS", such as "wave 0 1101"`, func(c *Command, a *arguments) {
		c.Counter, c.Levels = a.counter(), a.levels()
	}},
}

// Parse reads a whole script, and returns at least one case. file names it in messages.
func Parse(file string, r io.Reader) ([]Case, error) {
	text, err := textfile.Read(r, MaxSize)
	switch {
	case errors.Is(err, textfile.ErrTooLarge):
		return nil, fmt.Errorf("%s: %w; split it into several scripts", file, err)
	case errors.Is(err, textfile.ErrNotText):
		return nil, fmt.Errorf(`%s: %w; a script has lines such as "write 43 36"`, file, err)
	case err != nil:
		return nil, err
	}

	// The first case gathers whatever comes before a "case" line.
	cases := []Case{{File: file, Name: filepath.Base(file)}}
	number := 0
	for line := range strings.Lines(strings.TrimRight(string(text), "\x1A\n")) { // DOS ends a file with Ctrl-Z
		number++
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if strings.EqualFold(words[0], "case") {
			next := Case{File: file, Line: number}
			next.Name, err = caseName(words[1:])
			cases = append(cases, next)
		} else {
			err = cases[len(cases)-1].add(number, line)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, number, err)
		}
	}
	return complete(cases)
}

func caseName(words []string) (string, error) {
	name := strings.Join(words, " ")
	if name == "" || len(name) > longestName || strings.ContainsFunc(name, unicode.IsControl) {
		return "", fmt.Errorf(`expected "case NAME", with a name of 1 to %d printable characters`, longestName)
	}
	return name, nil
}

var separators = strings.NewReplacer("=", " = ", ", ", " ", ",\t", " ")

func (c *Case) add(number int, line string) error {
	words := strings.Fields(separators.Replace(line))
	if len(words) == 0 {
		words = strings.Fields(line)
	}
	i := slices.IndexFunc(forms, func(f form) bool { return strings.EqualFold(f.name, words[0]) })
	if i < 0 {
		return unknownCommand(words[0])
	}
	command, args := Command{Line: number, Op: forms[i].op}, arguments{words: words[1:]}
	forms[i].parse(&command, &args)
	if fault := args.finish(); fault != "" {
		return fmt.Errorf("%s: expected %s", fault, forms[i].usage)
	}
	if c.Line == 0 {
		c.Line = number
	}
	c.Commands = append(c.Commands, command)
	return nil
}

func unknownCommand(word string) error {
	names := []string{"case"}
	for _, f := range forms {
		names = append(names, f.name)
	}
	if near, ok := suggest.Nearest(clip(word), names); ok {
		return fmt.Errorf("unknown command %q (did you mean %q?): expected %s", clip(word), near, suggest.List(names))
	}
	return fmt.Errorf("unknown command %q: expected %s, or # before a comment", clip(word), suggest.List(names))
}

// complete refuses what would pass without testing anything.
func complete(cases []Case) ([]Case, error) {
	first := cases[0]
	switch {
	case len(cases) == 1 && first.Commands == nil:
		return nil, fmt.Errorf(`%s: no commands: a script has lines such as "write 43 36" and "clock 100"`, first.File)
	case first.Commands == nil:
		cases = cases[1:]
	case len(cases) > 1 && len(first.Commands) == 1 && first.Commands[0].Op == Chip:
		return nil, fmt.Errorf(`%s:%d: each case starts with a fresh 8254: expected "chip" after each "case" line, not before`,
			first.File, first.Line)
	}
	for _, c := range cases {
		if c.Commands == nil {
			return nil, fmt.Errorf(`%s:%d: case %s has no commands: expected lines such as "write 43 36" after it`,
				c.File, c.Line, c.Name)
		}
	}
	return cases, nil
}
