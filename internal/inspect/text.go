package inspect

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/pit8253"
)

const labelWidth, noteColumn = 13, 46

var pacerNames = map[Pacer]string{
	CPU: "the CPU", BIOSTick: "the BIOS tick", OwnTimer: "its own timer", Retrace: "the vertical retrace",
	BIOSWait: "the BIOS's timed wait", RTC: "the battery clock", SoundCard: "the sound card", Input: "the keyboard",
}

// Headline is the verdict in a sentence.
func (r *Report) Headline() string {
	switch {
	case r.PacedBy == Unknown:
		return fmt.Sprintf("What paces %s is unknown.", r.Program)
	case !r.Sure:
		return fmt.Sprintf("%s seems to be paced by %s, but this is not sure.", r.Program, pacerNames[r.PacedBy])
	}
	return fmt.Sprintf("%s is paced by %s.", r.Program, pacerNames[r.PacedBy])
}

// A Fact is something that was seen, in words.
type Fact struct {
	Label string
	Lines []string
}

// Facts lists what the program did to the hardware.
func (r *Report) Facts() (facts []Fact) {
	add := func(label string, lines ...string) { facts = append(facts, Fact{label, lines}) }
	ended, left := r.ending()
	add("Watched", fmt.Sprintf("%.2f s on the %s%s", r.Seconds, r.Machine, ended))
	if r.Frame != nil {
		add("Frame", "each run of the instruction at "+r.Frame.String())
	}
	add("Timer", r.timerLines()...)
	add("Hooks", r.hookLines()...)
	lost := cmp.Or(strings.TrimPrefix(fmt.Sprint(r.TicksLost), "0"), "none")
	add("Ticks", fmt.Sprintf("%d, mostly at %s; %s lost", r.Ticks, hertz(r.Divisor), lost))
	add("Time of day", r.clockLine())
	add("On exit", left)
	if r.Needs286 {
		add("CPU", fmt.Sprintf("needs a %s or later, for the instruction at %s", r.needs.Title(), r.newer))
	}
	if len(r.Ignored) > 0 {
		add("Passed over", strings.Join(r.Ignored, ", "))
	}
	return facts
}

// Print writes the report for people.
func (r *Report) Print(w io.Writer) {
	row := func(label string, lines ...string) {
		for _, line := range lines {
			fmt.Fprintf(w, "%-*s%s\n", labelWidth, label, typed.Wrap(line, labelWidth))
			label = ""
		}
	}
	fmt.Fprintf(w, "%s\n%s\n\n", r.Headline(), typed.Wrap(r.Explanation, 0))
	for _, f := range r.Facts() {
		row(f.Label, f.Lines...)
	}
	const columns = "%-*s%-16s%-17s%s"
	fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(fmt.Sprintf(columns, labelWidth, "Machine", "Relative speed", "Frames a second", "")))
	for _, m := range r.Machines {
		if speed, fps, note := m.Cells(); speed == "" && fps == "" {
			row(m.Machine, note)
		} else {
			fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf(columns, labelWidth, m.Machine, cmp.Or(speed, "-"), cmp.Or(fps, "-"), typed.Wrap(note, noteColumn))))
		}
	}
	fmt.Fprintf(w, "\n%s\n", typed.Wrap(r.Advice, 0))
}

// Cells returns the row's figures and its note in words. Any may be empty.
func (m MachineRow) Cells() (speed, fps, note string) {
	if m.FPS != nil {
		fps = factor(*m.FPS)
	}
	if m.RelativeSpeed != nil {
		speed = factor(*m.RelativeSpeed)
	}
	var notes []string
	if m.Note != nil {
		notes = append(notes, *m.Note)
	}
	for i, count := range []*int64{m.LateFrames, m.TicksLost} {
		if speed != "" && count != nil && *count > 0 {
			notes = append(notes, fmt.Sprintf("%s: %d", [...]string{"late frames", "ticks lost"}[i], *count))
		}
	}
	return speed, fps, strings.Join(notes, "; ")
}

func (r *Report) timerLines() (lines []string) {
	for _, s := range r.TimerSettings {
		count := fmt.Sprintf("count %d", s.Divisor)
		switch {
		case s.LargestDivisor != s.Divisor:
			count = fmt.Sprintf("counts from %d to %d", s.Divisor, s.LargestDivisor)
		case s.Mode == pit8253.RateGenerator || s.Mode == pit8253.SquareWave:
			count = rate(s.Divisor)
		}
		often := fmt.Sprintf("at %.2f s", s.FirstAt)
		if s.Writes > 1 {
			often = fmt.Sprintf("(%d writes)", s.Writes)
		}
		lines = append(lines, fmt.Sprintf("counter %d, mode %d, %s %s by %s", s.Counter, s.Mode, count, often, s.Address))
	}
	if len(lines) == 0 {
		return []string{"left as the BIOS set it"}
	}
	return lines
}

var vectorNames = map[byte]string{
	0x00: "divide error", 0x08: "timer", 0x09: "keyboard", 0x1B: "Ctrl+Break", 0x1C: "the BIOS's tick hook",
	0x1F: "font", 0x23: "Ctrl+C", 0x24: "disk error", 0x70: "battery clock",
}

func (r *Report) hookLines() (lines []string) {
	const mostListed = 12 // a program that uses the table as plain memory changes them all
	for _, h := range r.Hooks[:min(len(r.Hooks), mostListed)] {
		line := interrupt(h.Vector)
		if name := vectorNames[h.Vector]; name != "" {
			line += " (" + name + ")"
		}
		if line += " to " + h.Handler.String(); h.Vector == 0x08 && r.ChainsToBIOS != nil {
			line += map[board.Chaining]string{
				board.ChainsAlways: "; chains to the BIOS every time", board.ChainsSometimes: "; chains to the BIOS for some ticks", board.ChainsNever: "; never chains to the BIOS",
			}[*r.ChainsToBIOS]
		}
		lines = append(lines, line)
	}
	switch {
	case len(r.Hooks) == 0:
		return []string{"none"}
	case len(r.Hooks) > mostListed:
		return append(lines, fmt.Sprintf("and %d more", len(r.Hooks)-mostListed))
	}
	return lines
}

func (r *Report) clockLine() string {
	wrong, side := math.Abs(r.BIOSClockError), "behind"
	if wrong < 2*clock.DefaultDivisor.Period().Seconds() { // one for the clock's own step, and one for a restart of the timer
		return "kept right"
	}
	if r.BIOSClockError > 0 {
		side = "ahead"
	}
	return fmt.Sprintf("%.2f s %s after %.2f s", wrong, side, r.Seconds)
}

// ending returns the end of the line on what was watched, and the line on its exit.
func (r *Report) ending() (how, left string) {
	if r.RestoresTimer == nil {
		return "", "not seen: it did not exit, even on Esc"
	}
	how, left = ", until it exited", "leaves the timer and its vectors as it found them"
	if r.askedToEnd {
		how = ", and then ended with Esc"
	}
	if !*r.RestoresTimer {
		left = "does not restore the timer: " + strings.Join(r.leftBehind, ", and ")
	}
	return how, left
}
