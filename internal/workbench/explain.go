package workbench

import (
	"fmt"
	"strings"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/workbench/script"
	"github.com/retro/retro/pit8253"
)

var (
	modeNames = [...]string{
		pit8253.TerminalCount:  "interrupt on terminal count",
		pit8253.OneShot:        "one-shot",
		pit8253.RateGenerator:  "rate generator",
		pit8253.SquareWave:     "square wave",
		pit8253.SoftwareStrobe: "software strobe",
		pit8253.HardwareStrobe: "hardware strobe",
	}
	accessNames = [...]string{
		pit8253.LowByte:     "low byte only",
		pit8253.HighByte:    "high byte only",
		pit8253.LowThenHigh: "low byte then high byte",
	}
	levelNames = [...]string{"low", "high"}
)

// Explain says in words what a write, a read or a gate change did. It goes by
// the chip's state before and after, so it tells what happened this time rather
// than what such a command usually does. For other commands it returns "".
func (o *Outcome) Explain() string {
	c := o.Command
	switch {
	case c.Op == script.Gate:
		return o.aboutCounter(c.Counter, o.gate)
	case c.Op == script.Read && c.Port == script.CommandPort:
		return "the command port cannot be read: nothing drives the bus"
	case c.Op == script.Read:
		return o.aboutCounter(c.Counter, o.read)
	case c.Op != script.Write:
		return ""
	case c.Port != script.CommandPort:
		return o.aboutCounter(c.Counter, o.count)
	case c.Value>>6 == 3:
		return "read-back: " + o.readBack()
	case c.Value>>4&3 == 0:
		return o.aboutCounter(int(c.Value>>6), latch)
	}
	return o.aboutCounter(int(c.Value>>6), o.controlWord)
}

func (o *Outcome) aboutCounter(n int, say func(before, after pit8253.State) string) string {
	before, after := o.Before.State(n), o.After.State(n)
	words := fmt.Sprintf("counter %d: %s", n, say(before, after))
	if before.Out != after.Out {
		words += "; OUT goes " + levelNames[level(after.Out)]
	}
	return words
}

func (o *Outcome) controlWord(_, after pit8253.State) string {
	name := modeNames[after.Mode]
	if written := pit8253.Mode(o.Command.Value >> 1 & 7); written != after.Mode {
		name += fmt.Sprintf(", written as %d", written)
	}
	base := "binary"
	if after.BCD {
		base = "BCD"
	}
	return fmt.Sprintf("mode %d (%s), %s, %s", after.Mode, name, accessNames[after.Access], base)
}

func (o *Outcome) count(before, after pit8253.State) string {
	count := uint16(o.Command.Value)
	switch {
	case after.Access == 0:
		return "ignored, as it has had no control word"
	case after.HalfWritten && before.Counting && !after.Counting:
		return "low byte of a count; counting stops until the high byte comes"
	case after.HalfWritten:
		return "low byte of a count; the high byte is next"
	case after.Access == pit8253.HighByte:
		count <<= 8
	case after.Access == pit8253.LowThenHigh:
		count = count<<8 | uint16(o.previousWrite)
	}
	return fmt.Sprintf("count %s, %s in a PC; %s", countInWords(count, after), timeInPC(after), o.whenLoaded(after))
}

func countInWords(count uint16, s pit8253.State) string {
	switch digits := fmt.Sprintf("%X", count); {
	case count == 0:
		return fmt.Sprintf("0, which means %d", s.Period)
	case count == 1 && s.Period != 1:
		return fmt.Sprintf("1, which is illegal in this mode and acts as %d", s.Period)
	case s.BCD && strings.ContainsAny(digits, "ABCDEF"):
		return fmt.Sprintf("%sh, which is not valid BCD and acts as %d", digits, s.Period)
	case s.BCD || count < 10:
		return digits
	}
	return fmt.Sprintf("%d (%04Xh)", count, count)
}

func timeInPC(s pit8253.State) string {
	hz := clock.Divisor(s.Period).Hz()
	switch periodic := s.Mode == pit8253.RateGenerator || s.Mode == pit8253.SquareWave; {
	case periodic && hz >= 10_000:
		return fmt.Sprintf("%.5g kHz", hz/1000)
	case periodic:
		return fmt.Sprintf("%.6g Hz", hz)
	case hz <= 1000:
		return fmt.Sprintf("%.4g ms", 1e3/hz)
	}
	return fmt.Sprintf("%.4g µs", 1e6/hz)
}

func (o *Outcome) whenLoaded(s pit8253.State) string {
	switch {
	case loadsNext(o.After, o.Command.Counter):
		return "the next pulse loads it"
	case !s.Gate || s.Mode == pit8253.OneShot || s.Mode == pit8253.HardwareStrobe:
		return "it waits for GATE to rise"
	case s.Mode == pit8253.SquareWave:
		return "it loads when this half period ends"
	}
	return "it loads when this period ends"
}

// loadsNext tries a pulse on a copy of a chip that has just been given a count.
func loadsNext(chip pit8253.Chip, counter int) bool {
	chip.Advance(1)
	return !chip.State(counter).NullCount
}

func latch(before, after pit8253.State) string {
	switch {
	case before.CountLatched:
		return "count latch ignored (the last is still unread)"
	case !after.CountLatched:
		return "count latch ignored between the two bytes of a read"
	}
	return "latch the count, " + Count(after)
}

// Count returns a counter's count as a decimal number, whether binary or BCD.
func Count(s pit8253.State) string {
	if s.BCD {
		return fmt.Sprintf("%X", s.Count)
	}
	return fmt.Sprint(s.Count)
}

func (o *Outcome) readBack() string {
	if o.After.Model() == pit8253.Intel8253 {
		return "ignored, as only the 8254 has this command"
	}
	command := o.Command.Value
	wantsCount, wantsStatus := command&0x20 == 0, command&0x10 == 0
	var parts []string
	for n := range script.Counters {
		if command&(2<<n) == 0 || !wantsCount && !wantsStatus {
			continue
		}
		parts = append(parts, o.aboutCounter(n, func(before, after pit8253.State) string {
			var words []string
			if wantsStatus && before.StatusLatched {
				words = append(words, "status latch ignored (the last is still unread)")
			} else if wantsStatus {
				words = append(words, "latch the status")
			}
			if wantsCount {
				words = append(words, latch(before, after))
			}
			return strings.Join(words, " and ")
		}))
	}
	if parts == nil {
		return "it selects nothing"
	}
	return strings.Join(parts, "; ")
}

func (o *Outcome) read(before, _ pit8253.State) string {
	if before.StatusLatched {
		loaded := "count loaded"
		if o.Found&0x40 != 0 {
			loaded = "count not yet loaded"
		}
		return fmt.Sprintf("status: OUT %s, %s, mode %d", levelNames[o.Found>>7], loaded, o.Found>>1&7)
	}
	half, source := "low", "live"
	if before.HalfRead || before.Access == pit8253.HighByte {
		half = "high"
	}
	if before.CountLatched {
		source = "latched"
	}
	return fmt.Sprintf("%s byte of the %s count", half, source)
}

func (o *Outcome) gate(before, after pit8253.State) string {
	switch {
	case before.Gate == after.Gate:
		return "GATE is already " + levelNames[level(after.Gate)]
	case !after.Gate && before.Counting && !after.Counting:
		return "GATE falls and counting stops"
	case !after.Gate:
		return "GATE falls"
	case after.Period == 0:
		return "GATE rises, but there is no count yet"
	case after.Mode != pit8253.TerminalCount && after.Mode != pit8253.SoftwareStrobe:
		return "GATE rises, so the next pulse loads the count"
	case after.Counting:
		return "GATE rises and lets it count"
	}
	return "GATE rises"
}
