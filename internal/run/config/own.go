package config

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/run"
)

// RegisterOwn is Register for a command that runs one program, whose players may
// not have retro. The help gives that program's defaults, and lists the choices.
// A locked program has no flags for its timing, and no config file.
func (f *Flags) RegisterOwn(set *pflag.FlagSet, program run.Program) {
	own, standard := Defaults(program.Defaults), Defaults(run.Defaults())
	keys := slices.DeleteFunc(slices.Clone(flagged), func(k *key) bool {
		return program.Locked && k.emulated() && k.flag != "seed" && k.flag != "start" || !program.X86 && k.name == fpsKey
	})
	f.noFile = program.Locked
	f.register(set, keys)
	for _, k := range keys {
		about := strings.Replace(k.about, `, from "retro list"`, ": "+suggest.List(k.choices), 1)
		about = strings.Replace(about, ", your own, or "+Auto, " or your own", 1) // it has no inspector
		if usual := strings.LastIndex(about, " ("); usual >= 0 && k.get(own) != k.get(standard) {
			about = about[:usual] + " (" + strings.Trim(k.get(own), `"`) + ")"
		}
		flag := set.Lookup(k.flag)
		flag.Usage, flag.Hidden = about, k.idleFor(program.Traits)
	}
}

// idleFor reports whether a key does nothing for a kind of program.
func (k *key) idleFor(t run.Traits) bool {
	return t.NeedsVGA && k.name == videoKey || !t.Framed && slices.Contains([]string{"pacing", "clock", "seed", "bios-clock"}, k.flag)
}
