package trace

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/internal/workbench"
	"github.com/retro/retro/internal/workbench/script"
	"github.com/retro/retro/pit8253"
)

var roomy = Limits{What: "a trace", Steps: 5000, Pulses: math.MaxInt64, Advice: "trim it"}

func record(t *testing.T, text string, limits Limits) (*Trace, error) {
	t.Helper()
	cases, err := script.Parse("t.pit", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return Record(slices.Collect(cases)[0], limits)
}

func TestFoldsKeepThePulsesAroundEachEdge(t *testing.T) {
	trace, err := record(t, "write 43 50\nwrite 41 64\nclock 1000000000000000", roomy)
	if err != nil {
		t.Fatal(err)
	}
	var got []pit8253.Clocks
	for _, step := range slices.Collect(trace.Steps)[3:] {
		got = append(got, step.At)
	}
	want := []pit8253.Clocks{1, 2, 3, 98, 99, 100, 101, 102, 103, 104, 1e15 - 3, 1e15 - 2, 1e15 - 1, 1e15}
	if !slices.Equal(got, want) || !slices.Equal(trace.Counters, []int{1}) {
		t.Errorf("counters %v at pulses %v, want counter 1 at %v", trace.Counters, got, want)
	}
}

func TestBusyCounterGivesWayToASlowOne(t *testing.T) {
	const tickAndRefresh = "write 43 26\nwrite 40 00\nwrite 43 54\nwrite 41 12\nclock 65537"
	if _, err := record(t, tickAndRefresh, roomy); err == nil {
		t.Error("3,640 refresh periods fitted in 5000 steps")
	}
	limits := roomy
	limits.FoldBusy = true
	trace, err := record(t, tickAndRefresh, limits)
	if err != nil {
		t.Fatal(err)
	}
	var busy [][script.Counters]bool
	for step := range trace.Steps {
		if step.Kind == Fold {
			busy = append(busy, step.Busy)
		}
	}
	if want := [][script.Counters]bool{{1: true}, {1: true}}; !slices.Equal(busy, want) {
		t.Errorf("folds are busy on %v, want one for each half of the tick, busy on counter 1", busy)
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"write 43 16\nwrite 40 04\nclock 1000000000000000": "t.pit:3: a trace can hold at most 5000 ",
		"wave 0 " + strings.Repeat("0", 5001):              "t.pit:1: a trace can hold at most 5000 ",
		"clock 9223372036854775807\nwave 0 0":              "t.pit:2: a trace can span at most ",
	} {
		if _, err := record(t, text, roomy); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.50q gave %v, want %s", text, err, want)
		}
	}
	if _, err := record(t, "wave 0 "+strings.Repeat("0", 5000), roomy); err != nil {
		t.Errorf("a trace at the limit: %v", err)
	}
}

// A trace must end where the run does, and show every rise of OUT on the way.
func TestTracesHideNoEdge(t *testing.T) {
	text, err := os.ReadFile("../testdata/consensus.pit")
	if err != nil {
		t.Fatal(err)
	}
	cases, err := script.Parse("consensus.pit", strings.NewReader(string(text)))
	if err != nil {
		t.Fatal(err)
	}
	traced := 0
	for c := range cases {
		trace, err := Record(c, roomy)
		if err != nil {
			continue
		}
		traced++
		var end pit8253.Chip
		for o := range workbench.Run(c) {
			end = o.After
		}
		for n := range script.Counters {
			var rises int64
			var last pit8253.State
			for step := range trace.Steps {
				if step.Counters[n].Out && !last.Out && step.Kind != Fold {
					rises++
				}
				last = step.Counters[n]
			}
			if rises != end.Rises(n) || last != end.State(n) {
				t.Errorf("%s, counter %d: %d rises to %+v, want %d to %+v", c.Name, n, rises, last, end.Rises(n), end.State(n))
			}
		}
	}
	if traced < 300/2 {
		t.Errorf("only %d of %d cases fit in a trace", traced, 300)
	}
}
