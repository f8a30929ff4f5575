package config

import "github.com/retro/retro/internal/run"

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
