package timeline

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A JSON writes events in the Trace Event Format, which Perfetto and Chrome's tracer open.
// It writes as the run goes, so a long trace takes no more memory than a short one.
type JSON struct {
	out   *bufio.Writer
	comma string
}

type traceEvent struct {
	Name     string    `json:"name"`
	Category string    `json:"cat,omitempty"`
	Phase    string    `json:"ph"`
	Time     float64   `json:"ts"` // in microseconds, as is the next
	Duration *float64  `json:"dur,omitempty"`
	Scope    string    `json:"s,omitempty"`
	Process  int       `json:"pid"`
	Thread   int       `json:"tid"`
	Args     traceArgs `json:"args"`
}

type traceArgs struct {
	Name       string `json:"name,omitempty"`
	Order      int    `json:"sort_index,omitempty"`
	What       string `json:"what,omitempty"`
	Address    string `json:"address,omitempty"`
	Number     *int64 `json:"number,omitempty"`
	Lost       bool   `json:"lost,omitempty"`
	Late       bool   `json:"late,omitempty"`
	Unfinished bool   `json:"unfinished,omitempty"`
}

// NewJSON starts a trace, with a thread for each lane.
func NewJSON(w io.Writer, title string) *JSON {
	j := &JSON{out: bufio.NewWriter(w)}
	fmt.Fprint(j.out, `{"displayTimeUnit": "ns", "traceEvents": [`)
	j.write(traceEvent{Name: "process_name", Phase: "M", Args: traceArgs{Name: title}})
	for i, name := range laneNames {
		j.write(traceEvent{Name: "thread_name", Phase: "M", Thread: i + 1, Args: traceArgs{Name: name}})
		j.write(traceEvent{Name: "thread_sort_index", Phase: "M", Thread: i + 1, Args: traceArgs{Order: i + 1}})
	}
	return j
}

// Add writes an event. A span that lasts beyond end is cut there.
func (j *JSON) Add(e *Event, end time.Duration) {
	micros := func(d time.Duration) float64 { return float64(d) / 1e3 }
	t := traceEvent{Name: e.Name(), Category: laneNames[e.lane()], Phase: "i", Scope: "t", Time: micros(e.At), Thread: int(e.lane()) + 1}
	if e.isSpan() {
		t.Phase, t.Scope, t.Duration = "X", "", new(micros(min(e.End, end)-e.At))
	}
	t.Args = traceArgs{Lost: e.Bad && e.Kind != Frame, Late: e.Bad && e.Kind == Frame, Unfinished: e.End == clock.Never}
	switch e.Kind {
	case Instruction, Interrupt, Handler, Count:
		t.Args.Address = e.Where.String()
	case Zero, IRQ, Lost, GameClock, BIOSCount, Frame:
		t.Args.Number = &e.N
	}
	if e.Kind != Instruction {
		t.Args.What = e.Sentence()
	}
	j.write(t)
}

func (j *JSON) write(t traceEvent) {
	t.Process = 1
	text, _ := json.Marshal(t) // it holds nothing that JSON lacks
	fmt.Fprintf(j.out, "%s\n%s", j.comma, text)
	j.comma = ","
}

// Err returns the first failed write, if there has been one.
func (j *JSON) Err() error { return j.out.Flush() }

func (j *JSON) Close() error {
	fmt.Fprintln(j.out, "\n]}")
	return j.Err()
}
