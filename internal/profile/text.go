package profile

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/retro/retro/internal/files/textfile"
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/disasm"
)

// String writes the count with commas.
func (c Clocks) String() string { return typed.Grouped(c) }

func percent(share float64) string {
	if share >= 0.0995 && (share < 0.99 || share >= 1) {
		return fmt.Sprintf("%.0f%%", 100*share)
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

func (p *Profile) title() string {
	length := fmt.Sprintf("%.4g s", p.Seconds-p.From)
	if p.Seconds-p.From < 1 {
		length = p.milliseconds(p.Clocks)
	}
	title := fmt.Sprintf("%s on the %s at %g MHz, for %s", p.Program, p.Machine, p.MHz, length)
	if p.From > 0 {
		title += fmt.Sprintf(" from %.4g s", p.From)
	}
	return title
}

func (p *Profile) milliseconds(c Clocks) string {
	if ms := float64(c) / p.hz * 1000; ms >= 1 {
		return fmt.Sprintf("%.1f ms", ms)
	}
	return fmt.Sprintf("%.0f µs", float64(c)/p.hz*1e6)
}

// ofBudget words a frame's work.
func (p *Profile) ofBudget(work Clocks) string {
	if p.Budget == nil {
		return fmt.Sprintf("%v clocks (%s)", work, p.milliseconds(work))
	}
	return fmt.Sprintf("%v clocks, %s of the budget", work, percent(float64(work)/float64(*p.Budget)))
}

// facts returns the figures that come before the table, each with its label.
func (p *Profile) facts() (facts [][2]string) {
	add := func(label, format string, args ...any) {
		facts = append(facts, [2]string{label, fmt.Sprintf(format, args...)})
	}
	switch {
	case p.Frames == 0 && p.x86 && p.ended:
		add("Frames", "none found before the program ended")
	case p.Frames == 0 && p.x86:
		add("Frames", "none found: press --keys to reach the play, or give a longer --for")
	case p.Frames == 0:
		add("Frames", "none: range over pc.Frames, or call pc.MarkFrame as each starts")
	case p.Budget == nil:
		add("Budget", "none, since the frames wait for no clock: set one with --fps")
		add("Frames", "%s at %.1f a second", typed.Grouped(p.Frames), p.rate)
	default:
		add("Budget", "%v clocks a frame (%s, for %.1f a second)", *p.Budget, p.milliseconds(*p.Budget), p.hz/float64(*p.Budget))
		add("Frames", "%s at %.1f a second, %s late", typed.Grouped(p.Frames), p.rate, typed.Grouped(*p.LateFrames))
	}
	if p.Frames > 0 {
		add("Typical frame", "%s", p.ofBudget(*p.Typical))
		add("Worst frame", "%s, at %.3f s", p.ofBudget(*p.Worst), *p.WorstAt)
		const room = 62 // of a line of 80
		var spent []string
		for _, part := range p.WorstSpent[:min(len(p.WorstSpent), 3)] {
			share := float64(part.Clocks) / float64(max(*p.Worst, 1))
			more := append(spent, percent(share)+" in "+shorten(part.Name))
			if share < 0.01 || len(strings.Join(more, ", ")) > room {
				break
			}
			spent = more
		}
		add("", "%s", strings.Join(spent, ", "))
	}
	add("Waiting", "%s of the time%s", percent(p.WaitingShare), p.cause())
	for _, longest := range []struct {
		label string
		*Stretch
	}{{"Longest handler", p.LongestHandler}, {"Interrupts off", p.InterruptsOff}} {
		if s := longest.Stretch; s != nil {
			add(longest.label, "%v clocks (%s) at %.3f s: %s", s.Clocks, p.milliseconds(s.Clocks), s.At, s.Place)
		}
	}
	return facts
}

// cause words what most of the waiting was for, if that is known.
func (p *Profile) cause() string {
	switch {
	case p.WaitingShare < 0.01 || p.waitsFor == board.Causes:
		return ""
	case p.waitsFor == board.ForInput && p.Budget != nil: // a wait for a clock may look for keys too
		return ""
	case p.waitsFor == board.ForLine && !p.x86:
		return ", mostly for the beam"
	}
	return ", mostly for " + p.waitsFor.String()
}

func shorten(name string) string {
	const longest = 32
	if letters := []rune(name); len(letters) > longest {
		return "…" + string(letters[len(letters)-longest+1:])
	}
	return name
}

// goCalls is the footnote to a Go game's table.
const goCalls = "* Calls in a row from one line, as in a loop, count as one."

// table returns the headings, a row for each of the costliest routines, and rows for the rest and for waiting.
func (p *Profile) table(most int, name func(string) string) [][]string {
	rows := [][]string{{"Routine", "Calls", "Own clocks", "Budget", "Total", "Budget", "Worst call"}}
	if !p.x86 {
		rows[0][1] += "*"
	}
	if p.Budget == nil {
		rows[0][3], rows[0][5] = "Run", "Run"
	}
	share := func(ofBudget *float64, clocks Clocks) float64 {
		if ofBudget == nil {
			return float64(clocks) / float64(max(p.Clocks, 1))
		}
		return *ofBudget
	}
	routines, waiting := p.Routines[:len(p.Routines)-1], p.Routines[len(p.Routines)-1]
	if len(routines) > most {
		most-- // for the row of the rest
	}
	var rest Clocks
	var restShare float64
	for i, r := range routines {
		title := name(r.Name)
		if r.Kind == Handler {
			title += " (handler)"
		}
		if i < most {
			rows = append(rows, []string{
				title, typed.Grouped(r.Calls), r.Self.String(), percent(share(r.SelfShare, r.Self)),
				r.Total.String(), percent(share(r.TotalShare, r.Total)), r.WorstCall.String(),
			})
		} else {
			rest, restShare = rest+r.Self, restShare+share(r.SelfShare, r.Self)
		}
	}
	if len(routines) > most {
		rows = append(rows, []string{fmt.Sprintf("(%d others)", len(routines)-most), "", rest.String(), percent(restShare), "", "", ""})
	}
	return append(rows, []string{waiting.Name, "", waiting.Self.String(), "", "", "", ""})
}

// describe returns where a site is, and what it does there.
func (p *Profile) describe(s *site) (place, does string) {
	switch r := s.node.routine; {
	case s.takesInterrupt():
		return "", "(the CPU takes the interrupt)"
	case p.x86:
		return s.at.String(), p.symbols.Text(disasm.Decode(s.code[:], s.at))
	case r.file != "":
		return fmt.Sprintf("%s:%d", path.Base(r.file), s.line), s.call
	default:
		return r.Name, s.call
	}
}

// Tell prints the profile on one screen.
func (p *Profile) Tell(out io.Writer) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, textfile.Escape(p.title()))
	if p.Symbols != nil {
		fmt.Fprintf(w, ", with names from %s", textfile.Escape(path.Base(*p.Symbols)))
	}
	fmt.Fprintln(w)
	for _, fact := range p.facts() {
		fmt.Fprintf(w, "%s\t%s\n", fact[0], textfile.Escape(fact[1]))
	}
	_ = w.Flush() // out keeps its error
	if p.x86 {
		writeTable(out, p.table(11, shorten), 1)
		return
	}
	writeTable(out, p.table(6, shorten), 1)
	fmt.Fprintln(out, goCalls)
	rows, lines := [][]string{{"Costliest lines", "", "Clocks", "Of work"}}, p.lines(nil)
	lines = slices.DeleteFunc(lines, func(l line) bool { return l.site.node.routine.file == "" })
	for _, l := range lines[:min(len(lines), 3)] {
		place, does := p.describe(l.site)
		rows = append(rows, []string{place, does, l.clocks.String(), percent(float64(l.clocks) / float64(p.work()))})
	}
	if len(lines) > 0 {
		writeTable(out, rows, 2)
	}
}

func (p *Profile) work() Clocks { return max(p.Clocks-p.Routines[len(p.Routines)-1].Self, 1) }

// writeTable lines up so many columns of words on the left, and the figures that follow on the right.
func writeTable(out io.Writer, rows [][]string, words int) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = textfile.Escape(row[i])
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	fmt.Fprintln(out)
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if i < words {
				fmt.Fprintf(&line, "%-*s  ", widths[i], cell)
			} else {
				fmt.Fprintf(&line, "%*s  ", widths[i], cell)
			}
		}
		fmt.Fprintln(out, strings.TrimRight(line.String(), " "))
	}
}
