package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
)

// machinesSection holds a section of its own for each of the user's machines.
const machinesSection = "machines"

const (
	mostMachines = 32
	longestName  = 24
)

// Models are the machines that a name can choose: ours and the user's own, slowest first.
type Models []board.Model

func (all Models) Names() (names []string) {
	for _, m := range all {
		names = append(names, m.Name)
	}
	return names
}

// Find reads a machine's name. One of ours also goes by its CPU's full number, as in 80386 or i486.
func (all Models) Find(text string) (board.Model, error) {
	for _, prefix := range []string{"", "80", "i", "pc/", "pc-", "pc "} {
		name := squash(strings.TrimPrefix(typed.Tidy(text), prefix))
		if i := slices.IndexFunc(all, func(m board.Model) bool { return squash(m.Name) == name && (prefix == "" || !IsOwn(m)) }); i >= 0 {
			return all[i], nil
		}
	}
	// 8086 is one slip from 286 and 386, and neither is meant.
	if name := typed.Tidy(text); name == "8086" || name == "8088" {
		return board.Model{}, fmt.Errorf("unknown machine %q: for that CPU, use xt", name)
	}
	return board.Model{}, suggest.Unknown("machine", text, all.Names())
}

// IsOwn reports whether a machine is one of the user's, and not one of ours.
func IsOwn(m board.Model) bool { return !slices.Contains(machine.ModelNames(), m.Name) }

// Models returns the machines, with those that the file defines.
func (l Layers) Models() Models { return l.file.models() }

func (l layer) models() Models {
	all := Models(board.Models())
	for _, e := range l.definitions() {
		if e.model.Name != "" {
			all = append(all, e.model)
		}
	}
	slices.SortStableFunc(all, func(a, b board.Model) int { return cmp.Compare(b.Instruction, a.Instruction) })
	return all
}

// definitions returns the lines that define machines, in order. The one that names a machine's base holds its model.
func (l layer) definitions() []entry {
	all := slices.DeleteFunc(slices.Collect(maps.Values(l)), func(e entry) bool { return e.defines == "" })
	slices.SortFunc(all, func(a, b entry) int { return cmp.Or(a.line-b.line, strings.Compare(a.defines, b.defines)) })
	return all
}

// A definition is what the file says of one machine, before it is checked.
type definition struct {
	name  string
	line  int
	given map[string]statement // by the word of its part
}

type definitions []*definition

// machinePath returns the parts of a heading or key that follow "machines", if it is about a machine.
// Under is the same for the heading that it stands under.
func machinePath(under []string, s statement) (path []string, ok bool) {
	_, err := findSection(s.path[0])
	switch dotted := s.heading || len(s.path) > 1; {
	case dotted && squash(s.path[0]) == machinesSection:
		return s.path[1:], true
	case s.heading || under == nil || dotted && err == nil && len(under) > 0:
		return nil, false
	}
	return slices.Concat(under, s.path), true
}

// add takes a heading or a key, by its machinePath.
func (all *definitions) add(path []string, s statement) error {
	word := ""
	switch {
	case s.heading && len(path) == 0:
		return nil
	case !s.heading && len(path) < 2:
		return fmt.Errorf("%.40q belongs to no machine: put it under a heading such as [machines.turbo]", path[0])
	case !s.heading:
		path, word = path[:len(path)-1], spelling(path[len(path)-1], partWords())
	}
	d, err := all.find(strings.TrimFunc(strings.Join(path, "."), isWrapping), s.line)
	old, given := d.given[word]
	switch {
	case err != nil || s.heading:
		return err
	case !slices.Contains(partWords(), word):
		if k, err := findKey("", []string{word}); err == nil {
			return fmt.Errorf("%s is no part of the machine %s: move it under [%s]", word, d.name, k.section())
		}
		return suggest.Unknown("key", word, partWords())
	case given:
		return fmt.Errorf("%s of %s is set to %.40q here and to %.40q on line %d: keep one of them", word, d.name, s.value, old.value, old.line)
	}
	d.given[word] = s
	return nil
}

// find returns the definition of that name, which it starts if it is new.
func (all *definitions) find(name string, line int) (*definition, error) {
	if i := slices.IndexFunc(*all, func(d *definition) bool { return squash(d.name) == squash(name) }); i >= 0 {
		return (*all)[i], nil
	}
	d := &definition{name, line, map[string]statement{}}
	*all = append(*all, d)
	unfit := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -_./\uFFFD", r)
	}
	first, _ := utf8.DecodeRuneInString(name)
	switch _, err := Models(board.Models()).Find(name); {
	case err == nil || squash(name) == Auto:
		return d, fmt.Errorf("the name %q is taken: give your machine another, such as my-%[1]s", name)
	case utf8.RuneCountInString(name) > longestName || strings.ContainsFunc(name, unfit) || !unicode.IsLetter(first) && !unicode.IsDigit(first):
		return d, fmt.Errorf("%.40q cannot name a machine: use 1 to %d letters, digits and dashes", name, longestName)
	case len(*all) > mostMachines:
		return d, fmt.Errorf("that is more than %d machines: keep some in another file", mostMachines)
	}
	return d, nil
}

// define builds a machine from ours or from one that is already defined. An error starts with the line.
func (l layer) define(path string, d *definition) error {
	base, ok := d.given[baseWord]
	if !ok {
		return fmt.Errorf("%d: the machine %s has no base: start from one of %s, as in base = \"xt\"", d.line, d.name, suggest.List(machine.ModelNames()))
	}
	model, err := l.models().Find(base.value)
	if err != nil {
		return fmt.Errorf("%d: %w", base.line, err)
	}
	note := func(word, meaning string, model board.Model) {
		name, line := machinesSection+"."+d.name+"."+word, d.given[word].line
		l[name] = entry{defines: name, meaning: meaning, model: model, source: fmt.Sprintf("%s:%d", path, line), line: line}
	}
	from := model.Name
	for _, p := range parts {
		if s, ok := d.given[p.word]; ok {
			if model, err = p.set(model, s.value); err != nil {
				return fmt.Errorf("%d: %w", s.line, err)
			}
			note(p.word, p.get(model), board.Model{})
		}
	}
	model.Name = d.name
	note(baseWord, quoted(from), model)
	return nil
}

// resolve finds the machine that the layer chooses, which may be one that the file defines.
func (l layer) resolve(models Models) (layer, error) {
	e, ok := l[modelKey]
	if !ok {
		return l, nil
	}
	var err error
	if e.model, err = models.Find(e.text); err != nil && !strings.EqualFold(e.text, Auto) {
		return l, fmt.Errorf("%s: %w", e.source, err)
	}
	if e.meaning, l = quoted(e.model.Name), maps.Clone(l); err != nil {
		e.meaning, e.model = quoted(Auto), board.Model{}
	}
	l[modelKey] = e
	return l, nil
}
