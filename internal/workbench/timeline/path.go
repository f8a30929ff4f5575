package timeline

import (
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
}

// Follow returns the path of the first tick at or after t, as far as the events go. Tick is nil if there is none.
func Follow(events []*Event, t time.Duration) (p Path) {
	first := slices.IndexFunc(events, func(e *Event) bool { return e.Kind == Zero && e.At >= t })
	if first < 0 {
		return p
	}
	rest := events[first:]
	p.Tick = find(rest, func(e *Event) bool { return e.Kind == IRQ })
	wait := find(rest, func(e *Event) bool { return e.Kind == Wait })
	p.Events = []*Event{rest[0], p.Tick, wait}
	if wait.Bad {
		p.Events = append(p.Events, find(rest, func(e *Event) bool { return e.Kind == Lost }))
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

// A Line is one line of a path's story.
type Line struct {
	After string // the time since the tick; empty for a remark
	Depth int
	Text  string
	Code  bool
}

// longestRun is the most instructions that the story lists in a row.
const longestRun = 24

// Story tells the path, line by line.
func (p *Path) Story() (lines []Line) {
	run := 0
	for i, e := range p.Events {
		line := Line{After: Length(e.At - p.Tick.At), Depth: e.Depth, Text: e.Sentence(), Code: e.Kind == Instruction}
		if run++; !line.Code {
			run = 0
		}
		switch ends := i+1 == len(p.Events) || p.Events[i+1].Kind != Instruction; {
		case run > longestRun && !ends:
			continue
		case run > longestRun+1:
			lines = append(lines, Line{Depth: e.Depth, Text: fmt.Sprintf("... and %d more, and then:", run-longestRun-1), Code: true})
		case e == p.Shown:
			line.Text = "The beam starts the first picture that has all of that frame."
			lines = append(lines, line)
			line = Line{After: Length(e.End - p.Tick.At), Text: "The beam reaches the bottom: the tick is on the screen."}
		}
		lines = append(lines, line)
	}
	switch {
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

// Tell writes the story as text.
func (p *Path) Tell(w io.Writer) {
	for _, l := range p.Story() {
		fmt.Fprintf(w, "%10s  %s%s\n", l.After, strings.Repeat("  ", l.Depth), l.Text)
	}
}
