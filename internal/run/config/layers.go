package config

import (
	"errors"
	"io/fs"
	"maps"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

// An entry is a value that the user gave.
type entry struct {
	key     *key
	text    string // as typed
	meaning string // the same for every way of typing one value
	source  string
	line    int

	model   board.Model // the machine that it chooses or defines
	defines string      // in place of a key, its name under [machines]
}

// A layer holds the entries from one place, by their keys' slots.
type layer map[string]entry

// add checks an entry's text, so that applying it cannot fail. A machine's name waits for resolve.
func (l layer) add(e entry) error {
	trial := Defaults(run.Defaults())
	if err := e.key.set(&trial, e.text); err != nil {
		return err
	}
	e.meaning = e.key.get(trial)
	if e.key.name == hzKey {
		e.meaning = whole(trial.Machine.Divisor)
	}
	l[e.key.slot()] = e
	return nil
}

// Layers is what the user has set, ready to lay over any game's defaults.
// It never changes, and the zero value sets nothing.
type Layers struct {
	host        files.System
	search      []string // where a file would be read from, best first
	path, text  string   // the one that was
	file, flags layer
	edited      map[string]bool // slots where an edit has put the file above the flags
}

// Load reads the file that the flags name, or else the first that there is of
// retro.toml here and in the user's config folder. An error is the user's to mend.
func Load(host files.System, flags Flags) (Layers, error) {
	l := Layers{host: host, search: searchPath(host), flags: maps.Clone(flags.given)}
	if flags.noFile {
		l.search = nil
	}
	if l.path = firstFile(host, l.search); flags.Path != "" {
		l.search, l.path = []string{flags.Path}, flags.Path
	}
	var err error
	if l.path != "" {
		if l.text, err = readText(host, l.path); err == nil {
			l.file, err = parse(l.path, l.text)
		}
	}
	if err == nil {
		l.flags, err = l.flags.resolve(l.Models())
	}
	return l, err
}

func firstFile(host files.System, paths []string) string {
	for i, path := range paths {
		// A home folder that cannot be entered, as a service account may have, holds no config.
		if _, err := host.Stat(path); err == nil || i == 0 && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return path
		}
	}
	return ""
}

// Path returns the file that was read, or is empty.
func (l Layers) Path() string { return l.path }

// Over returns the defaults with the user's settings laid over them.
func (l Layers) Over(defaults Config) Config {
	winners := l.winners()
	// A game keeps a CPU clock that it chose, if the machine is its own.
	if chosen := winners[modelKey].model; chosen.Name != "" && chosen.Name != defaults.Machine.Model.Name {
		defaults.Machine.Model = chosen
	}
	for _, k := range table {
		if e := winners[k.slot()]; e.key == k {
			_ = k.set(&defaults, e.text) // checked when it was read
		}
	}
	return defaults
}

// SoundCard returns the card that the user has chosen for any machine, or nil.
func (l Layers) SoundCard() *board.SoundCard {
	if _, chosen := l.winners()[soundKey]; !chosen {
		return nil
	}
	return new(l.Over(Defaults(run.Defaults())).Machine.Model.Sound)
}

func (l Layers) winners() layer {
	winners := layer{}
	maps.Copy(winners, l.file)
	for slot, e := range l.flags {
		if _, inFile := l.file[slot]; !inFile || !l.edited[slot] {
			winners[slot] = e
		}
	}
	// With a 486 at 100 MHz in the file, --machine xt does not ask for an XT at 100.
	model, named := l.file[modelKey]
	if named && winners[modelKey].meaning != model.meaning && winners[mhzKey] == l.file[mhzKey] && !l.edited[mhzKey] {
		delete(winners, mhzKey)
	}
	return winners
}

// A Value is a key with the value in force, and where that came from.
type Value struct {
	Key    string
	Value  string // as both TOML and JSON spell it
	Source string // "default", "game", a flag, or a file and line
}

// Values explains Over, key by key. Of the window's keys it has those that the user set,
// and then the user's machines.
func (l Layers) Values(defaults Config) (values []Value) {
	c, winners, standard := l.Over(defaults), l.winners(), Defaults(run.Defaults())
	for _, k := range table {
		v := Value{Key: k.name, Value: k.get(c), Source: "default"}
		if e, ok := winners[k.slot()]; ok {
			if v.Source = e.source; k.name == modelKey && l.Auto() {
				v.Value = e.meaning
			}
		} else if k.flag == "" {
			continue // the window lists its keys
		} else if v.Value != k.get(l.Over(standard)) {
			v.Source = "game"
		}
		values = append(values, v)
	}
	for _, e := range l.file.definitions() {
		values = append(values, Value{e.defines, e.meaning, e.source})
	}
	return values
}

// DivisorSource returns the flag, or the file and line, that sets the divisor. It is empty if none does.
func (l Layers) DivisorSource() string {
	standard := run.Defaults()
	for _, e := range l.winners() {
		if c := Defaults(standard); e.key != nil && e.key.set(&c, e.text) == nil && c.Machine.Divisor != standard.Divisor {
			return e.source
		}
	}
	return ""
}
