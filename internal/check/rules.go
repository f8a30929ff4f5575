package check

import (
	"strings"

	"github.com/retro/retro/internal/files/suggest"
)

// A Rule names a kind of timing bug.
type Rule string

const (
	NoEOI             Rule = "no-eoi"
	BIOSClockSlow     Rule = "bios-clock-slow"
	BIOSClockFast     Rule = "bios-clock-fast"
	TimerLeft         Rule = "timer-left"
	VectorLeft        Rule = "vector-left"
	SpeakerLeft       Rule = "speaker-left"
	TornRead          Rule = "torn-read"
	MissedTick        Rule = "missed-tick"
	Midnight          Rule = "midnight"
	UnlatchedRead     Rule = "unlatched-read"
	DOSInHandler      Rule = "dos-in-handler"
	RegisterClobbered Rule = "register-clobbered"
	LongHandler       Rule = "long-handler"
	InterruptsOff     Rule = "interrupts-off"
	FastCPU           Rule = "fast-cpu"
)

const chainOnCarry = "Add the divisor to a 16-bit sum on each tick, and pass the tick on to the old handler when the sum carries, and only then."

var rules = []struct {
	rule Rule
	cure string
}{
	{NoEOI, "On every path that does not go on to the old handler, write 20h to port 20h before the IRET, and to port A0h too for IRQ 8 to 15."},
	{BIOSClockSlow, chainOnCarry},
	{BIOSClockFast, chainOnCarry},
	{TimerLeft, "On every way out, write 36h to port 43h, and then 0 twice to port 40h."},
	{VectorLeft, "Save the vector with INT 21h function 35h, and put it back with function 25h on every way out."},
	{SpeakerLeft, "On every way out, clear bits 0 and 1 of port 61h."},
	{TornRead, "Read both halves between CLI and STI, or read the first half again and start over if it has changed."},
	{MissedTick, "Subtract the target from the count, and wait while the result is negative."},
	{Midnight, "Work with the ticks that have passed, and add 1800B0h when the count has gone backwards; or count its changes."},
	{UnlatchedRead, "Latch the count first, with interrupts off: write 00h to port 43h for counter 0, or 80h for counter 2."},
	{DOSInHandler, "Set a flag in the handler and call DOS from the main loop, or call it only while the InDOS flag (INT 21h function 34h) is 0."},
	{RegisterClobbered, "Push every register that the handler changes, pop them in reverse order, and end with IRET."},
	{LongHandler, "Count the tick in the handler and leave the work to the main loop, or tick less often."},
	{InterruptsOff, "Keep CLI to the few instructions that need it."},
	{FastCPU, "Wait for the timer and not for a count of loops, or keep that count in 32 bits throughout."},
}

func RuleNames() (names []string) {
	for _, r := range rules {
		names = append(names, string(r.rule))
	}
	return names
}

// ParseRule finds a rule by its name, in any letter case.
func ParseRule(name string) (Rule, error) {
	if rule := Rule(strings.ToLower(strings.TrimSpace(name))); rule.cure() != "" {
		return rule, nil
	}
	return "", suggest.Unknown("rule", name, RuleNames())
}

func (r Rule) cure() string {
	for _, known := range rules {
		if known.rule == r {
			return known.cure
		}
	}
	return ""
}
