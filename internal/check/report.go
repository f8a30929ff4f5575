package check

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/disasm"
	"github.com/retro/retro/internal/run/keyscript"
)

// A Report is the result of a check, as --json prints it.
type Report struct {
	Program  string    `json:"program"`
	Findings []Finding `json:"findings"`
	Runs     []Outcome `json:"runs"`
	// Midnights counts the runs in which midnight came, each at another place in the program.
	Midnights int `json:"midnights"`
	// Unchecked has a sentence for each thing that the runs could not show.
	Unchecked []string `json:"unchecked"`
}

type Finding struct {
	Rule        Rule     `json:"rule"`
	Address     string   `json:"address"`
	Symbol      *string  `json:"symbol"`
	Instruction string   `json:"instruction"`
	Machine     string   `json:"machine"`
	MHz         float64  `json:"mhz"`
	Seconds     float64  `json:"seconds"` // since power-on
	Message     string   `json:"message"`
	AlsoAt      []string `json:"also_at"` // other instructions with the same cause
	Cure        string   `json:"cure"`
	Command     string   `json:"command"` // that shows it; see SetCommands

	At time.Duration `json:"-"`
	// Steps are the instructions that led to it, for the bugs that no other command shows.
	Steps []string `json:"-"`

	cause          board.Address // findings of one rule with the same are one bug
	place, machine string        // in words
	alsoPlaces     []string
	verb           string
	flags          []string
}

// An Outcome is how the program's run went on one machine.
type Outcome struct {
	Machine string  `json:"machine"`
	MHz     float64 `json:"mhz"`
	Seconds float64 `json:"seconds"`
	Ending  string  `json:"ending"`

	title string
}

// finding starts one at an instruction, which is decoded from b.
func (t *trial) finding(rule Rule, b *board.Board, at board.Address, when time.Duration, format string, args ...any) *Finding {
	names, model := t.q.Symbols, t.settings.Model
	f := &Finding{
		Rule: rule, Address: at.String(), Instruction: names.Text(disasm.At(b, at)), Machine: model.Name, MHz: model.Hz.MHz(),
		At: when, Seconds: when.Seconds(), Message: fmt.Sprintf(format, args...), Cure: rule.cure(), AlsoAt: []string{}, cause: at, place: names.Place(at), machine: title(model),
	}
	if name := names.Name(at); name != "" {
		f.Symbol = &name
	}
	return f
}

// ownClock reports whether a machine runs at the clock that its name gives.
func ownClock(model board.Model) bool {
	named, err := machine.FindModel(model.Name)
	return err != nil || named.Hz == model.Hz
}

func title(model board.Model) string {
	if ownClock(model) {
		return model.Name
	}
	return fmt.Sprintf("%s at %g MHz", model.Name, model.Hz.MHz())
}

// shownBy gives a finding a command that repeats the trial up to a time.
func (t *trial) shownBy(f *Finding, verb string, upTo time.Duration, flags ...string) *Finding {
	s := t.settings
	f.verb, f.flags = verb, append([]string{"--machine", s.Model.Name}, cardFlags(s.Model)...)
	if !ownClock(s.Model) {
		f.flags = append(f.flags, "--mhz", strconv.FormatFloat(s.Model.Hz.MHz(), 'f', -1, 64))
	}
	if s.TimeOfDay() != 0 {
		f.flags = append(f.flags, "--start", s.Start.Format("15:04:05.99"))
	}
	if pressed := t.keys.Until(upTo + keyscript.Tap); len(pressed) > 0 {
		f.flags = append(f.flags, "--keys", pressed.String())
	}
	f.flags = append(f.flags, flags...)
	return f
}

// shownByRun is for what the summary of a run up to a time tells.
func (t *trial) shownByRun(f *Finding, end time.Duration) *Finding {
	const step = time.Second / 10
	end = end.Truncate(step) + step
	return t.shownBy(f, "run", end, "--headless", "--for", clock.Span(end))
}

// shownByTrace is for what happens to the first tick from a time.
func (t *trial) shownByTrace(f *Finding, tick time.Duration) *Finding {
	return t.shownBy(f, "trace", tick, "--at", clock.Span(tick.Truncate(time.Microsecond)))
}

// shownBySteps is for what only the instructions tell.
func (t *trial) shownBySteps(f *Finding, steps []string) *Finding {
	o := t.q.given
	f.Steps, f.verb = steps, "check"
	if len(o.Keys) > 0 {
		f.flags = append(f.flags, "--keys", o.Keys.String())
	}
	if o.Length != 0 {
		f.flags = append(f.flags, "--for", clock.Span(o.Length))
	}
	if model := t.settings.Model; ownClock(model) { // one machine is enough, and quicker
		f.flags = append(f.flags, "--machine", model.Name)
	}
	f.flags = slices.Concat(f.flags, cardFlags(t.settings.Model), []string{"--show", string(f.Rule)})
	return f
}

// cardFlags name a machine's cards, where they are not its own.
func cardFlags(model board.Model) (flags []string) {
	own, err := machine.FindModel(model.Name)
	if err != nil || model.Video != own.Video {
		flags = append(flags, "--video", model.Video.String())
	}
	if err != nil || model.Sound != own.Sound {
		flags = append(flags, "--sound", model.Sound.String())
	}
	return flags
}

// SetCommands has each finding's command written. Line is given a subcommand of retro and its flags, and adds the program.
func (r *Report) SetCommands(line func(verb string, flags []string) string) {
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Command = line(f.verb, f.flags)
	}
}

func (f *Finding) Heading() string {
	return fmt.Sprintf("%s at %s, %q, on the %s after %s", f.Rule, f.place, f.Instruction, f.machine, span(f.At))
}

// span writes a length of time to about three figures.
func span(d time.Duration) string {
	switch {
	case d >= time.Second/2:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case d >= time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.0f µs", d.Seconds()*1e6)
}

func (q *inquiry) describeTrials() {
	r, exited := &q.report, false
	for _, t := range q.trials {
		model := t.settings.Model
		r.Runs = append(r.Runs, Outcome{model.Name, model.Hz.MHz(), t.m.Now().Seconds(), t.ending(), title(model)})
		exited = exited || t.fit() && (t.m.Status().DOS.Exited || t.abandoned)
	}
	if !exited {
		r.unchecked("It never exited, so the clock, timer, vectors and speaker that it leaves were not checked: end --keys with the keys that quit it.")
	}
}

func (r *Report) unchecked(sentence string) { r.Unchecked = append(r.Unchecked, sentence) }

// Print writes the report for people, with the steps of the findings of one rule.
func (r *Report) Print(w io.Writer, show Rule) {
	if len(r.Findings) == 0 {
		fmt.Fprintf(w, "%s: no timing bug was found.\n", r.Program)
	} else {
		fmt.Fprintf(w, "%s: %s.\n", r.Program, typed.Count(len(r.Findings), "timing bug"))
	}
	paragraph := func(text string) { fmt.Fprintf(w, "  %s\n", typed.Wrap(text, 2)) }
	for _, f := range r.Findings {
		fmt.Fprintf(w, "\n%s\n", f.Heading())
		paragraph(f.Message)
		if len(f.alsoPlaces) > 0 {
			paragraph("Also at " + strings.Join(f.alsoPlaces, ", ") + ".")
		}
		paragraph("Cure: " + f.Cure)
		if f.Rule == show && len(f.Steps) > 0 {
			fmt.Fprintf(w, "\n    %s\n", strings.Join(f.Steps, "\n    "))
		} else {
			fmt.Fprintf(w, "  See it: %s\n", f.Command)
		}
	}
	fmt.Fprintln(w)
	rows := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, o := range r.Runs {
		fmt.Fprintf(rows, "%s\t%5.1f s\t%s\n", o.title, o.Seconds, o.Ending)
	}
	if r.Midnights > 0 {
		fmt.Fprintf(rows, "across midnight\t\t%s\n", typed.Count(r.Midnights, "run"))
	}
	_ = rows.Flush() // the writer keeps its error
	for _, sentence := range r.Unchecked {
		fmt.Fprintf(w, "\n%s\n", typed.Wrap(sentence, 0))
	}
}
