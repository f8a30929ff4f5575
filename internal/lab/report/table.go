package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/pc/clock"
)

// A Table is rows in the columns that matter to their experiment, ready to print.
type Table struct {
	Title, Setting string
	Columns        []Column
	Lines          []Line
	Conclusions    []string
}

// A Column is a heading. One of figures is aligned to the right.
type Column struct {
	Name   string
	Figure bool
}

// A Line is one run. If it failed, it has only the cells that name it, and the Note says why.
type Line struct {
	Cells []string
	Note  string
}

type column struct {
	name  string
	shown bool
	cell  func(Row) string
}

func Tabulate(r lab.Result) Table {
	p, cases := r.Plan, r.Cases()
	axes, first, name := lab.Varying(cases), cases[0], p.Experiment.Name
	framed := p.Framed()
	sprite := p.Program == nil
	clocked := framed && slices.ContainsFunc(cases, func(c lab.Case) bool { return c.Clock() != "" })
	retuned := slices.ContainsFunc(cases, func(c lab.Case) bool { return c.Machine() != c.Model.Name })
	names := []column{
		{"pacing", framed, func(r Row) string { return *r.Pacing }},
		{"clock", clocked, func(r Row) string { return text(r.Clock) }},
		{"comparison", axes.Has(lab.ByComparison), func(r Row) string { return text(r.Comparison) }},
		{"machine", !framed || axes.Has(lab.ByMachine), func(r Row) string { return r.Machine }},
		{"MHz", axes.Has(lab.ByMachine) && retuned, func(r Row) string { return fmt.Sprint(r.MHz) }},
		{"divisor", axes.Has(lab.ByDivisor), func(r Row) string { return strconv.Itoa(r.Divisor) }},
		{"BIOS", axes.Has(lab.ByBIOSClock), func(r Row) string { return *r.BIOSClock }},
		{"monitor", axes.Has(lab.ByRefresh), func(r Row) string { return text(r.RefreshHz) + " Hz" }},
	}
	timeOfDay := !framed || name == "divisor" || axes.Has(lab.ByBIOSClock) || first.BIOSClock != "kept"
	figures := []column{
		{"fps", true, func(r Row) string { return number(r.FPS) }},
		{"speed", true, func(r Row) string { return number(r.Speed) }},
		{"px/s", sprite && name == "speed", func(r Row) string { return number(r.PixelsPerSecond) }},
		{"ahead px", sprite && (name == "stall" || name == "rollover"), func(r Row) string { return whole(r.PositionError) }},
		{"jump px", sprite && (name == "clocks" || name == "stall" || name == "overload"), func(r Row) string { return number(r.LargestJump) }},
		{"frame ms", true, func(r Row) string { return number(r.FrameP50) }},
		{"jitter ms", name == "clocks" || name == "overload", func(r Row) string { return number(r.Jitter) }},
		{"late", framed && name != "rollover" || !framed && slices.ContainsFunc(r.Runs, func(r lab.Run) bool { return r.CanBeLate }), func(r Row) string { return text(r.LateFrames) }},
		{"lag", name == "overload", func(r Row) string { return text(r.LargestLag) }},
		{"time of day", timeOfDay, func(r Row) string { return offset(r.BIOSClockError) }},
		{"busy", name != "rollover", func(r Row) string { return share(r.Busy) }},
		{"key ms", sprite && name != "rollover" || p.TimedKey != nil, func(r Row) string { return number(r.KeyToPixel) }},
	}
	t := tabulate(r, names, figures)
	t.Title, t.Setting = p.Subject()+": "+watch(p), setting(p, axes, first)
	return t
}

func watch(p lab.Plan) string {
	if !p.Framed() {
		return "Watch whether its speed, which is 1 in the first run that could be timed, follows the machine."
	}
	return p.Experiment.Watch
}

func tabulate(r lab.Result, names, figures []column) Table {
	hidden := func(c column) bool { return !c.shown }
	names = slices.DeleteFunc(names, hidden)
	all := slices.Concat(names, slices.DeleteFunc(figures, hidden))
	t := Table{Conclusions: r.Conclusions}
	for i, c := range all {
		t.Columns = append(t.Columns, Column{c.name, i >= len(names)})
	}
	for _, run := range r.Runs {
		row, line := rowOf(r.Plan, run), Line{Note: run.Remark}
		columns := all
		if row.Error != nil {
			columns, line.Note = names, *row.Error
		} else if row.FrozeAt != nil {
			line.Note = fmt.Sprintf("froze at %.1f s", *row.FrozeAt)
		} else if row.Clock != nil && row.Comparison == nil {
			line.Note = "reads no clock"
		}
		for _, c := range columns {
			line.Cells = append(line.Cells, c.cell(row))
		}
		t.Lines = append(t.Lines, line)
	}
	return t
}

// setting says what all the runs have in common.
func setting(p lab.Plan, varying lab.Axes, c lab.Case) string {
	words := []string{fmt.Sprintf("A sprite meant to move %d pixels a second", p.Rate)}
	shown := lab.Axes{lab.ByDivisor, lab.ByBIOSClock}
	if p.Program != nil && p.Framed() {
		words[0] = "The game " + p.Program.Name
	} else if !p.Framed() {
		words[0], shown = "A DOS program", shown[:1]
	}
	if !varying.Has(lab.ByMachine) {
		words = append(words, "on the "+c.Machine())
	}
	if shared := shown.Without(varying...).Label(c); shared != "" {
		words = append(words, shared)
	}
	if p.Work > 0 {
		words = append(words, fmt.Sprintf("%v of work a frame", clock.Span(p.Work)))
	}
	if p.Load > 0 {
		words = append(words, fmt.Sprintf("a load of %d more instructions a frame", p.Load))
	}
	return fmt.Sprintf("%s, for %v.", strings.Join(words, ", "), clock.Span(p.For))
}

const none = "-"

func text[T string | int | int64](v *T) string {
	if v == nil {
		return none
	}
	return fmt.Sprint(*v)
}

func number(v *float64) string {
	if v == nil {
		return none
	}
	return lab.Figure(*v)
}

func whole(v *float64) string { return strconv.FormatInt(int64(math.Round(*v)), 10) }

func offset(seconds *float64) string {
	if *seconds >= 0.005 {
		return "+" + number(seconds) + " s"
	}
	return number(seconds) + " s"
}

func share(v *float64) string { return fmt.Sprintf("%.1f%%", 100**v) }

// pageWidth is where conclusions wrap.
const pageWidth = 100

// Print writes the table and its conclusions for a terminal.
func (t Table) Print(w io.Writer) {
	head := Line{}
	for _, c := range t.Columns {
		head.Cells = append(head.Cells, c.Name)
	}
	lines := append([]Line{head}, t.Lines...)
	widths := make([]int, len(t.Columns))
	for _, line := range lines {
		for i, cell := range line.Cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	fmt.Fprintf(w, "%s\n%s\n\n", t.Title, t.Setting)
	for _, line := range lines {
		var out strings.Builder
		for i, cell := range line.Cells {
			width := widths[i]
			if !t.Columns[i].Figure {
				width = -width
			}
			fmt.Fprintf(&out, "%*s  ", width, cell)
		}
		fmt.Fprintln(w, strings.TrimRight(out.String()+line.Note, " "))
	}
	fmt.Fprintln(w)
	for _, sentence := range t.Conclusions {
		fmt.Fprintln(w, bullet(sentence))
	}
}

func bullet(sentence string) string {
	out, column := "*", 1
	for word := range strings.FieldsSeq(sentence) {
		if column += 1 + len(word); column > pageWidth {
			out, column = out+"\n ", 2+len(word)
		}
		out += " " + word
	}
	return out
}
