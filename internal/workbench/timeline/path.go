package timeline

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A Path is one tick's way to the screen.
type Path struct {
	Tick      *Event   // its IRQ
	Interrupt *Event   // nil if it never reached the CPU
	Events    []*Event // all that the story tells, in order
	Frame     *Event   // the first to start after it, or one that never pauses; may be nil
	Shown     *Event   // the first whole scan after that frame's work; may be nil

	held *Event // its time in the 8259

	card []*Event // the sound card's next interrupt, if that comes first
}

// Follow returns the path of the first tick at or after t, as far as the events go. Tick is nil if there is none.
func Follow(events []*Event, t time.Duration) (p Path) {
	first := slices.IndexFunc(events, func(e *Event) bool { return e.Kind == Zero && e.At >= t })
	if first < 0 {
		return p
	}
	rest := events[first:]
	irq, wait := find(rest, func(e *Event) bool { return e.Kind == IRQ }), find(rest, func(e *Event) bool { return e.Kind == Wait })
	if irq == nil || wait == nil {
		return p // they are not handed over while the request is held
	}
	p.Tick, p.held, p.Events = irq, wait, []*Event{rest[0], irq, wait}
	if wait.Bad {
		lost := &Event{Kind: Lost, At: wait.End, End: wait.End, N: irq.N, Bad: true}
		p.Events = append(p.Events, cmp.Or(find(rest, func(e *Event) bool { return e.Kind == Lost && e.N == irq.N }), lost))
		return p
	}
	i := slices.IndexFunc(rest, func(e *Event) bool { return e.Kind == Interrupt && e.N == 0 && e.At == wait.End })
	if i < 0 {
		return p
	}
	p.Interrupt = rest[i]
	for _, e := range rest[i:] {
		if e.At > p.Interrupt.End || e != p.Interrupt && e.At == p.Interrupt.End {
			break
		}
		// Of a handler that never returns, the rest belongs to later ticks.
		if e.Kind == Zero && p.Interrupt.End == clock.Never {
			break
		}
		if e.Kind < Frame {
			p.Events = append(p.Events, e)
		}
	}
	p.followFrame(events)
	p.followCard(rest)
	slices.SortStableFunc(p.Events, func(a, b *Event) int { return int(min(max(max(a.At, p.Tick.At)-max(b.At, p.Tick.At), -1), 1)) })
	return p
}

func (p *Path) followFrame(events []*Event) {
	p.Frame = find(events, func(e *Event) bool { return (e.Kind == Frame || e.Kind == Drawing) && e.At >= p.Interrupt.At })
	if p.Frame == nil {
		return
	}
	p.Events = append(p.Events, p.Frame)
	if p.Shown = find(events, func(e *Event) bool { return e.Kind == Scan && e.At >= p.Frame.End }); p.Shown != nil {
		p.Events = append(p.Events, p.Shown)
	}
}

// followCard tells the card's interrupt in short, with no instructions.
func (p *Path) followCard(events []*Event) {
	raised := find(events, func(e *Event) bool { return e.Kind == CardIRQ })
	if raised == nil || slices.Contains(p.Events, raised) || p.Shown != nil && raised.At > p.Shown.At {
		return
	}
	p.card = []*Event{raised}
	taken := find(events, func(e *Event) bool { return e.Kind == Interrupt && e.N == raised.N && e.At >= raised.At })
	for _, e := range events {
		if taken != nil && e.At >= taken.At && e.At < taken.End && (e == taken || e.Kind >= Count && e.Kind <= EOI) {
			p.card = append(p.card, e)
		}
	}
}

func find(events []*Event, wanted func(*Event) bool) *Event {
	if i := slices.IndexFunc(events, wanted); i >= 0 {
		return events[i]
	}
	return nil
}

// Whole reports whether there is no more to wait for.
func (p *Path) Whole() bool {
	return p.Tick != nil && p.Tick.Bad || p.Shown != nil && p.Interrupt.End != clock.Never
}

type Line struct {
	After string // the time since the tick; empty for a remark
	Depth int
	Text  string
	Code  bool
}

// longestRun is the most instructions that the story lists in a row.
const longestRun = 24

func (p *Path) Story() (lines []Line) {
	events := p.Events
	if len(p.card) > 0 {
		before := slices.IndexFunc(append(slices.Clip(events), nil), func(e *Event) bool { return e == nil || e.At > p.card[0].At })
		events = slices.Concat(events[:before], p.card, events[before:])
	}
	run, longest := 0, longestRun
	for i, e := range events {
		if e.Kind == FMWrite {
			longest = 1 // what follows is the pause that the chip needs
		}
		line := Line{After: Length(e.At - p.Tick.At), Depth: e.Depth, Text: e.Sentence(), Code: e.Kind == Instruction}
		run++
		if !line.Code {
			run = 0
		}
		if w := e.Ends; e == p.Interrupt && w.Length() > 0 {
			lines = append(lines, Line{Text: fmt.Sprintf("The program has been waiting %s for %s, at %v.", Length(w.Length()), w.For, w.At)})
		}
		switch ends := i+1 == len(events) || events[i+1].Kind != Instruction; {
		case run > longest && !ends:
			continue
		case run > longest+1:
			lines = append(lines, Line{Depth: e.Depth, Text: fmt.Sprintf("... and %d more, and then:", run-longest-1), Code: true})
		case e == p.Shown:
			line.Text = "The beam starts the first picture that has all of that frame."
			lines = append(lines, line)
			line = Line{After: Length(e.End - p.Tick.At), Text: "The beam reaches the bottom: the tick is on the screen."}
		}
		lines = append(lines, line)
	}
	switch {
	case p.Interrupt == nil && p.held.Blocked():
		lines = append(lines, Line{Text: fmt.Sprintf("The CPU was at %v. %s", p.held.Where, cures[p.held.N])})
	case p.Tick.Bad:
	case p.Interrupt == nil:
		lines = append(lines, Line{Text: "The tick had not reached the CPU when the trace ended."})
	case p.Frame == nil:
		lines = append(lines, Line{Text: "No frame began after it: the program draws nothing, draws with no pause, or marks no frames."})
	case p.Shown == nil:
		lines = append(lines, Line{Text: "The trace ended before the beam showed that frame."})
	}
	return lines
}

func (p *Path) Tell(w io.Writer) {
	for _, l := range p.Story() {
		fmt.Fprintf(w, "%10s  %s%s\n", l.After, strings.Repeat("  ", l.Depth), l.Text)
	}
}
