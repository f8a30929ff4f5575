// Package workbench runs timer scripts on pit8253, and says what happened.
// Its sub-packages read the scripts, record a case, and draw the recording.
package workbench

import (
	"fmt"
	"iter"

	"github.com/retro/retro/internal/workbench/script"
	"github.com/retro/retro/pit8253"
)

// An Outcome is what one command did.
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
		for _, command := range c.Commands {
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
	found := make([]byte, len(c.Levels))
	for i := range found {
		o.After.Advance(1)
		found[i] = '0' + level(o.After.Out(c.Counter))
		if found[i] != c.Levels[i] && o.FailedAt == 0 {
			o.FailedAt = i + 1
		}
	}
	if o.FailedAt != 0 {
		o.Failure = fmt.Sprintf("wave %d: expected %s, found %s (first wrong at pulse %d)",
			c.Counter, excerpt(c.Levels, o.FailedAt), excerpt(string(found), o.FailedAt), o.FailedAt)
	}
}

// excerpt cuts a long wave down to the part around one pulse.
func excerpt(levels string, pulse int) string {
	const most = 48
	from := max(0, min(pulse-most/2, len(levels)-most))
	to := min(from+most, len(levels))
	part := levels[from:to]
	if from > 0 {
		part = "..." + part
	}
	if to < len(levels) {
		part += "..."
	}
	return part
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
