// Package workbench runs timer scripts on pit8253, and says what happened.
// Its sub-packages read the scripts, record a case, and draw the recording.
package workbench

import (
	"fmt"
	"iter"

	"github.com/retro/retro/internal/workbench/script"
	"github.com/retro/retro/pit8253"
)

type Outcome struct {
	Command       script.Command
	Before, After pit8253.Chip
	Found         byte   // the byte or level that a read or an "out" gave
	Failure       string // what was expected and what was found, if a check failed
	FailedAt      int    // the first wrong pulse of a wave, from 1

	previousWrite byte // the last byte sent to the same port
}

// Run carries out a case on a fresh chip, and yields each command's outcome.
// A failed check does not stop it. The Outcome is reused for the next command.
func Run(c script.Case) iter.Seq[*Outcome] {
	return func(yield func(*Outcome) bool) {
		var o Outcome
		var written [script.Counters + 1]byte
		for command := range c.Commands {
			o = Outcome{Command: command, Before: o.After, After: o.After}
			if command.Op == script.Write {
				o.previousWrite, written[command.Counter] = written[command.Counter], command.Value
			}
			o.carryOut()
			if !yield(&o) {
				return
			}
		}
	}
}

func (o *Outcome) carryOut() {
	switch c, chip := o.Command, &o.After; c.Op {
	case script.Chip:
		chip.SetModel(c.Model)
	case script.Write:
		chip.Write(c.Port, c.Value)
	case script.Gate:
		chip.SetGate(c.Counter, c.Value == 1)
	case script.Clock:
		chip.Advance(c.Pulses)
	case script.Read:
		if o.Found = chip.Read(c.Port); c.Checked && o.Found != c.Value {
			o.Failure = fmt.Sprintf("read %02X: expected %02X, found %02X", c.Port, c.Value, o.Found)
		}
	case script.Out:
		if o.Found = level(chip.Out(c.Counter)); c.Checked && o.Found != c.Value {
			o.Failure = fmt.Sprintf("out %d: expected %d, found %d", c.Counter, c.Value, o.Found)
		}
	case script.Wave:
		o.wave()
	}
}

func (o *Outcome) wave() {
	c := o.Command
	for pulse, digit := range c.Levels.All {
		if o.After.Advance(1); o.FailedAt == 0 && '0'+level(o.After.Out(c.Counter)) != digit {
			o.FailedAt = pulse
		}
	}
	if o.FailedAt != 0 {
		expected, found := o.excerpts()
		o.Failure = fmt.Sprintf("wave %d: expected %s, found %s (first wrong at pulse %d)", c.Counter, expected, found, o.FailedAt)
	}
}

// excerpts plays a failed wave again, and keeps the part around its first wrong pulse.
func (o *Outcome) excerpts() (expected, found []byte) {
	const most = 48
	chip, levels := o.Before, o.Command.Levels
	skipped := max(0, min(o.FailedAt-most/2, levels.Len()-most))
	if chip.Advance(pit8253.Clocks(skipped)); skipped > 0 {
		expected, found = []byte("..."), []byte("...")
	}
	for pulse, digit := range levels.All {
		if pulse > skipped+most {
			return append(expected, "..."...), append(found, "..."...)
		} else if pulse > skipped {
			chip.Advance(1)
			expected, found = append(expected, digit), append(found, '0'+level(chip.Out(o.Command.Counter)))
		}
	}
	return expected, found
}

// Shown returns the command with the value that it found, which is the line
// that would check for that value.
func (o *Outcome) Shown() string {
	c := o.Command
	if c.Op == script.Read || c.Op == script.Out {
		c.Value, c.Checked = o.Found, true
	}
	return c.String()
}

func level(high bool) byte {
	if high {
		return 1
	}
	return 0
}
