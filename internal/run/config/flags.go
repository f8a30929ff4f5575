package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/retro/retro/internal/pc/video"
)

// Flags holds the settings given on a command line. The zero value has none.
type Flags struct {
	Path   string // of the config file
	given  layer
	noFile bool // no config file is to be read
}

// Register adds --config, and a flag for each key, to a set that is yet to be parsed.
func (f *Flags) Register(set *pflag.FlagSet) { f.register(set, flagged) }

// RegisterWindow is Register with only the keys that change nothing emulated.
func (f *Flags) RegisterWindow(set *pflag.FlagSet) {
	f.register(set, slices.DeleteFunc(slices.Clone(flagged), (*key).emulated))
}

// Emulated returns a flag that was given and can change what is emulated, if there is one.
func (f *Flags) Emulated() (flag string, ok bool) {
	for _, k := range flagged {
		if f.given[k.slot()].key == k && k.emulated() {
			return k.flag, true
		}
	}
	return "", false
}

// AsksForCGA reports whether --video names that card.
func (f *Flags) AsksForCGA() bool { return f.given[videoKey].meaning == showVideo(video.CGA) }

// AsksForAuto reports whether --machine leaves the choice to retro.
func (f *Flags) AsksForAuto() bool { return strings.EqualFold(f.given[modelKey].text, Auto) }

func (f *Flags) register(set *pflag.FlagSet, keys []*key) {
	for _, k := range keys {
		flag := set.VarPF(keyFlag{f, k}, k.flag, "", k.about)
		if k.arg == noArg {
			flag.NoOptDefVal, flag.DefValue = "true", "false"
		}
	}
	if !f.noFile {
		set.Var((*pathFlag)(&f.Path), "config", "read settings from `FILE` (retro.toml here, else in your config folder)")
	}
}

// RegisterMachines adds only --config, for a command that takes nothing but machines from the file.
func (f *Flags) RegisterMachines(set *pflag.FlagSet) {
	set.Var((*pathFlag)(&f.Path), "config", "read your own machines from `FILE` (retro.toml here, else in your config folder)")
}

type pathFlag string

func (p *pathFlag) String() string { return string(*p) }

func (p *pathFlag) Type() string { return "FILE" }

func (p *pathFlag) Set(path string) error {
	if *p = pathFlag(path); path == "" {
		return errors.New("the name is empty: give a file name")
	}
	return nil
}

// Choices returns the values that each flag takes, by its name; none if it takes a number.
func Choices() map[string][]string {
	choices := map[string][]string{}
	for _, k := range flagged {
		choices[k.flag] = k.choices
	}
	return choices
}

// A keyFlag is a key as a pflag.Value.
type keyFlag struct {
	flags *Flags
	key   *key
}

func (f keyFlag) String() string { return "" }

func (f keyFlag) Type() string { return f.key.arg }

func (f keyFlag) IsBoolFlag() bool { return f.key.arg == noArg }

func (f keyFlag) Set(text string) error {
	if old, ok := f.flags.given[f.key.slot()]; ok && old.key != f.key {
		return fmt.Errorf("--%s also sets the tick rate: give one of them", old.key.flag)
	}
	if f.flags.given == nil {
		f.flags.given = layer{}
	}
	return f.flags.given.add(entry{key: f.key, text: text, source: "--" + f.key.flag})
}
