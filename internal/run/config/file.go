package config

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/files/textfile"
)

// FileName is the config file's name, in the current folder or the user's.
const FileName = "retro.toml"

// maxSize is the most bytes in a config file.
const maxSize = 1 << 20

func UserPath(host files.System) (string, error) { return host.UserFile(FileName) }

// searchPath lists where to look for the file, best first.
func searchPath(host files.System) []string {
	if path, err := UserPath(host); err == nil {
		return []string{FileName, path}
	}
	return []string{FileName}
}

func readText(host fs.FS, path string) (string, error) {
	text, err := textfile.Load(host, path, maxSize)
	if err == nil {
		return string(text), nil
	}
	wayOut := "name a TOML file with --config"
	switch {
	case errors.Is(err, fs.ErrNotExist):
		wayOut = `check the name, or make one with "retro config init"`
	case errors.Is(err, fs.ErrPermission):
		wayOut = "make it readable, or name another with --config"
	}
	return "", fmt.Errorf("cannot read the config %q: %w: %s", path, err, wayOut)
}

// parse reads a config file's text. An error starts with the path and line.
func parse(path, text string) (layer, error) {
	all, syntaxErr := statements(text)
	file, section := layer{}, ""
	var own definitions
	var under []string // the machinePath of the last heading, if it has one
	for i, s := range all {
		var err error
		if syntaxErr != nil && i == len(all)-1 {
			return nil, fmt.Errorf("%s:%d: %w", path, s.line, syntaxErr)
		}
		within, isMachine := machinePath(under, s)
		if s.heading {
			under, section = within, ""
		}
		switch {
		case isMachine:
			err = own.add(within, s)
		case s.heading:
			section, err = findSection(strings.Join(s.path, "."))
		default:
			err = file.addLine(path, section, s)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, s.line, err)
		}
	}
	for _, d := range own {
		if err := file.define(path, d); err != nil {
			return nil, fmt.Errorf("%s:%w", path, err)
		}
	}
	if err := file.checkBindings(); err != nil {
		return nil, err
	}
	return file.resolve(file.models())
}

func (l layer) addLine(path, section string, s statement) error {
	k, err := findKey(section, s.path)
	if err != nil {
		return err
	}
	switch old, ok := l[k.slot()]; {
	case ok && old.key != k:
		return fmt.Errorf("%s = %.40s and %s = %.40s on line %d both set the tick rate: keep one of them",
			k.word(), s.value, old.key.word(), old.text, old.line)
	case ok:
		return fmt.Errorf("%s is set to %.40q here and to %.40q on line %d: keep one of them", k.word(), s.value, old.text, old.line)
	}
	return l.add(entry{key: k, text: s.value, source: fmt.Sprintf("%s:%d", path, s.line), line: s.line})
}

func findSection(name string) (string, error) {
	var sections []string
	for _, k := range table {
		sections = append(sections, k.section())
	}
	sections = slices.Compact(sections)
	if first, own, ok := strings.Cut(name, "."); ok && squash(first) == "machine" {
		return "", fmt.Errorf("unknown section %.40q: for a machine of your own, write [machines.%.40s]", name, own)
	}
	if name = spelling(name, sections); !slices.Contains(sections, name) {
		return "", suggest.Unknown("section", name, sections)
	}
	return name, nil
}

// findKey finds the key that a dotted path names. No two sections share a word, so a
// key is known outside its own, and by its flag's name too.
func findKey(section string, path []string) (*key, error) {
	word := path[len(path)-1]
	if len(path) > 1 {
		var err error
		if section, err = findSection(strings.Join(path[:len(path)-1], ".")); err != nil {
			return nil, err
		}
	}
	var words, own []string
	for _, k := range table {
		if squash(word) == squash(k.word()) || k.flag != "" && squash(word) == squash(k.flag) {
			// These two are only units: hz under [sound] is not about the timer.
			if (k.name == hzKey || k.name == mhzKey) && section != "" && section != k.section() {
				return nil, fmt.Errorf("%s is under [%s]: move it under [%s], or write it as %s", k.word(), section, k.section(), k.name)
			}
			return k, nil
		}
		if k.flag == "" && section != bindingsSection {
			continue // too many to offer
		}
		words = append(words, k.word(), strings.ReplaceAll(k.flag, "-", "_"))
		if k.section() == section || section == "" {
			own = append(own, k.word())
		}
	}
	if near, ok := suggest.Nearest(word, append(slices.Clone(own), words...)); ok {
		own = []string{near}
	}
	return nil, suggest.Unknown("key", word, own)
}
