package script

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/retro/retro/internal/files/suggest"
)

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

// Parse checks a whole script, and returns its cases, of which there is at least one.
// file names it in messages. Only the text is kept: a command is parsed again as it
// is carried out.
func Parse(file string, r io.Reader) (iter.Seq[Case], error) {
	text, err := readText(file, r)
	if err != nil {
		return nil, err
	}
	cases := func(yield func(Case) bool) { split(file, text, yield) }
	return cases, check(file, cases)
}

// split cuts a script at its "case" lines. Commands before the first are a case too.
func split(file, text string, yield func(Case) bool) {
	c := Case{File: file, Name: filepath.Base(file)}
	start, end, number := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		if name, ok := cutCase(line); ok {
			if c.text = text[start:end]; c.Line != 0 && !yield(c) {
				return
			}
			c, start = Case{File: file, Line: number, Name: name, first: number + 1}, end+len(line)
		} else if c.Line == 0 && strings.TrimSpace(line) != "" {
			c.Line, c.first, start = number, number, end
		}
		end += len(line)
	}
	if c.text = text[start:]; c.Line != 0 {
		yield(c)
	}
}

// cutCase returns the name on a "case" line, or enough of it to be too long.
func cutCase(line string) (name string, ok bool) {
	for word := range strings.FieldsSeq(line) {
		if !ok && !strings.EqualFold(word, "case") || len(name) > longestName {
			break
		}
		if ok {
			name = strings.TrimPrefix(name+" "+word[:min(len(word), longestName+1)], " ")
		}
		ok = true
	}
	return name, ok
}

// check refuses what is malformed, or would pass without testing anything.
func check(file string, cases iter.Seq[Case]) error {
	err := fmt.Errorf(`%s: no commands: a script has lines such as "write 43 36" and "clock 100"`, file)
	loneChip := 0 // its line, if that is all that comes before the first "case"
	for c := range cases {
		named := c.first > c.Line
		switch {
		case named && (c.Name == "" || len(c.Name) > longestName || strings.ContainsFunc(c.Name, unicode.IsControl)):
			return fmt.Errorf(`%s:%d: expected "case NAME", with a name of 1 to %d printable characters`, file, c.Line, longestName)
		case loneChip != 0:
			return fmt.Errorf(`%s:%d: each case starts with a fresh 8254: expected "chip" after each "case" line, not before`, file, loneChip)
		}
		count := 0
		for command, err := range c.parse {
			if err != nil {
				return fmt.Errorf("%s:%d: %w", file, command.Line, err)
			}
			if count, loneChip = count+1, 0; !named && count == 1 && command.Op == Chip {
				loneChip = command.Line
			}
		}
		if count == 0 {
			return fmt.Errorf(`%s:%d: case %s has no commands: expected lines such as "write 43 36" after it`, file, c.Line, c.Name)
		}
		err = nil
	}
	return err
}

func (c Case) parse(yield func(Command, error) bool) {
	number := c.first
	for line := range strings.Lines(c.text) {
		if strings.TrimSpace(line) != "" && !yield(parseCommand(number, line)) {
			return
		}
		number++
	}
}

func parseCommand(number int, line string) (Command, error) {
	command := Command{Line: number}
	name, rest := cutWord(line)
	f := findForm(name)
	if f == nil {
		return command, unknownCommand(cmp.Or(name, ","))
	}
	command.Op = f.op
	args := arguments{rest: rest}
	f.parse(&command, &args)
	if fault := args.finish(); fault != "" {
		return command, fmt.Errorf("%s: expected %s", fault, f.usage)
	}
	return command, nil
}

func findForm(name string) *form {
	for i := range forms {
		if strings.EqualFold(forms[i].name, name) {
			return &forms[i]
		}
	}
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
