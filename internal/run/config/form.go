package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// With returns the layers as if a flag had been given that text, or left out if the text is empty.
// A form has one field for the divisor, which takes a rate too.
func (l Layers) With(flag, text string) (Layers, error) {
	if flag == "divisor" && IsRate(text) {
		flag = "hz"
	}
	i := slices.IndexFunc(flagged, func(k *key) bool { return k.flag == flag })
	if i < 0 {
		return l, fmt.Errorf("there is no setting --%s", flag)
	}
	flags := layer{}
	maps.Copy(flags, l.flags)
	if delete(flags, flagged[i].slot()); text != "" {
		if err := flags.add(entry{key: flagged[i], text: text, source: "--" + flag}); err != nil {
			return l, fmt.Errorf("--%s: %w", flag, err)
		}
	}
	flags, err := flags.resolve(l.Models())
	if err == nil {
		l.flags = flags
	}
	return l, err
}

// Given returns the value of each flag that was given. A tick rate is there as its divisor.
func (l Layers) Given() map[string]string {
	given := map[string]string{}
	for _, k := range flagged {
		if e, ok := l.flags[k.name]; ok {
			given[k.flag] = strings.Trim(e.meaning, `"`)
		}
	}
	return given
}

// FlagsOnly returns the layers without the file.
func (l Layers) FlagsOnly() Layers { return Layers{flags: l.flags} }

// Sets reports whether the user has set, in the file or by its flag, what a flag sets.
func (l Layers) Sets(flag string) bool {
	return slices.ContainsFunc(flagged, func(k *key) bool { return k.flag == flag && l.winners()[k.slot()].key != nil })
}

// Flag returns a setting's value, as its flag takes it.
func (c Config) Flag(name string) string {
	for _, k := range flagged {
		if k.flag == name {
			return strings.Trim(k.get(c), `"`)
		}
	}
	return ""
}

// FlagsFrom returns the fewest flags, each as --name=value, that turn the defaults into c.
func (c Config) FlagsFrom(defaults Config) (flags []string) {
	// The machine comes first, since the chip follows it.
	l, _ := Layers{}.With("machine", c.Flag("machine")) // which fails only for one of the user's
	for _, k := range flagged {
		value, usual := c.Flag(k.flag), l.Over(defaults)
		if k.name == modelKey {
			usual = defaults
		}
		if value != usual.Flag(k.flag) {
			flags = append(flags, "--"+k.flag+"="+value)
			l, _ = l.With(k.flag, value)
		}
	}
	return flags
}
