package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A statement is a section's heading, or a key with its value as text.
type statement struct {
	line    int
	path    []string // the parts of a dotted name
	value   string
	heading bool
}

// longestValue is the most lines that one value may be spread over.
const longestValue = 50

// statements reads TOML. A line that is not TOML is still read if it can mean only
// one thing, like pacing = elapsed, or a value in curly quotes. On an error, the
// last statement returned has the line at fault.
func statements(text string) (all []statement, err error) {
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); {
		found, used, err := nextStatements(lines[i:])
		if err != nil {
			return append(all, statement{line: i + 1}), err
		}
		for _, s := range found {
			s.line = i + 1
			all = append(all, s)
		}
		i += used
	}
	return all, nil
}

func nextStatements(lines []string) (found []statement, used int, err error) {
	line := strings.TrimFunc(lines[0], isBlank)
	if line == "" || commentStart(line) == 0 {
		return nil, 1, nil
	}
	found, err = strict(line)
	if !errors.Is(err, errNotTOML) {
		return found, 1, err
	}
	_, value, _ := strings.Cut(line, "=")
	if value = strings.TrimSpace(value); hasPrefix(value, "{", "[", `"""`, "'''") {
		for used = 2; used <= min(longestValue, len(lines)); used++ {
			if found, err = strict(strings.Join(lines[:used], "\n")); !errors.Is(err, errNotTOML) {
				return found, used, err
			}
		}
		return nil, 1, fmt.Errorf("cannot read %.60q: write one key = value on each line", line)
	}
	s, err := loose(line)
	return []statement{s}, 1, err
}

var errNotTOML = errors.New("not TOML")

// strict reads one TOML expression. It uses the library's parser, not its decoder,
// which would refuse machine = 486 beside a [machine] section.
func strict(text string) (found []statement, err error) {
	var p unstable.Parser
	p.Reset([]byte(text))
	if !p.NextExpression() {
		return nil, errNotTOML
	}
	if node := p.Expression(); node.Kind == unstable.KeyValue {
		found, err = flatten(nil, node)
	} else {
		found = []statement{{path: dotted(nil, node), heading: true}}
	}
	if p.NextExpression() || p.Error() != nil {
		return nil, errNotTOML
	}
	return found, err
}

// flatten returns a statement for a key, or for each key of an inline table.
func flatten(parent []string, node *unstable.Node) (found []statement, err error) {
	path, value := dotted(parent, node), node.Value()
	switch {
	case value.Kind == unstable.Array, value.Kind == unstable.InlineTable && len(parent) > 0:
		return nil, fmt.Errorf("%.40q holds several values: give it one", strings.Join(path, "."))
	case value.Kind != unstable.InlineTable:
		return []statement{{path: path, value: string(value.Data)}}, nil
	}
	for pairs := value.Children(); pairs.Next(); {
		inner, err := flatten(path, pairs.Node())
		if err != nil {
			return nil, err
		}
		found = append(found, inner...)
	}
	return found, nil
}

func dotted(parent []string, node *unstable.Node) []string {
	path := slices.Clone(parent)
	for parts := node.Key(); parts.Next(); {
		path = append(path, strings.Split(string(parts.Node().Data), ".")...)
	}
	return path
}

const quotes = "\"'`‘’‚“”„«»"

// loose reads a line in the manner of an INI file.
func loose(line string) (statement, error) {
	text := line
	if i := commentStart(text); i >= 0 {
		text = text[:i]
	}
	text = strings.TrimFunc(strings.ReplaceAll(text, "＝", "="), isBlank)
	if name, ok := strings.CutPrefix(text, "["); ok {
		if name, ok = strings.CutSuffix(name, "]"); !ok {
			return statement{}, fmt.Errorf("cannot read %.60q: write a section like [timer], on a line of its own", line)
		}
		return statement{path: strings.Split(name, "."), heading: true}, nil
	}
	i := strings.IndexAny(text, "=:")
	if i <= 0 {
		return statement{}, fmt.Errorf("cannot read %.60q: write key = value, or start a comment with #", line)
	}
	name := strings.TrimFunc(text[:i], isWrapping)
	typed := strings.TrimFunc(strings.TrimRight(text[i+1:], ",;"), isBlank)
	value := strings.TrimFunc(typed, isWrapping)
	switch {
	case value == "":
		return statement{}, fmt.Errorf("%.40q has no value: give it one, or start the line with #", name)
	case strings.HasPrefix(typed, value) != strings.HasSuffix(typed, value):
		return statement{}, fmt.Errorf("%.40q has a quote on one side only: write %.40q", typed, value)
	}
	return statement{path: strings.Split(name, "."), value: value}, nil
}

// commentStart finds where a comment begins. No value of ours holds any of the marks.
func commentStart(line string) int {
	for i := range line {
		// In 19;886 the semicolon is a slip, and to read 19 would hide it.
		if line[i] == '#' || hasPrefix(line[i:], ";", "//") && (i == 0 || line[i-1] <= ' ' || strings.HasPrefix(line[i:], "; ")) {
			return i
		}
	}
	return -1
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s, p) })
}

// isBlank also takes what prints as nothing, and the Ctrl+Z that ends a DOS text file.
// It takes a byte that was not UTF-8 too: in Windows-1252, a curly quote or a hard space.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == 0x1A || r == unicode.ReplacementChar
}

func isWrapping(r rune) bool { return isBlank(r) || strings.ContainsRune(quotes, r) }
