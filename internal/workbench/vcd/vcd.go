// Package vcd writes a case as a Value Change Dump (IEEE 1364), the waveform
// format of GTKWave and other viewers.
package vcd

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/workbench/script"
	"github.com/retro/retro/internal/workbench/trace"
	"github.com/retro/retro/pit8253"
)

var limits = trace.Limits{
	What:     "a VCD trace",
	Steps:    250_000,
	Pulses:   1e16, // 265 years; viewers count nanoseconds in 63 bits
	Unfolded: 10_000,
	Advice:   "use a smaller clock count, or a larger count for the fastest counter",
}

// Events share the time for which CLK is low, 419 ns. Each needs two moments of
// its own, to start and to end.
const (
	lowTime      = 419 * time.Nanosecond
	eventsPerGap = 200
)

// A signal is one variable of the dump.
type signal struct {
	code  byte
	width int
	value string // as last written
}

type dump struct {
	out              *bufio.Writer
	signals          int
	now, stamped     time.Duration
	clk, wr, rd      *signal
	port, data       *signal
	counters         []int
	gate, pin, count [script.Counters]*signal
}

// Render writes the dump of one case, timed by a PC's clock: pulse n falls n
// periods after time 0. In a folded stretch, CLK and the running counts are
// unknown (x) but time is kept.
func Render(w io.Writer, c script.Case) error {
	t, err := trace.Record(c, limits)
	if err != nil {
		return err
	}
	d := dump{out: bufio.NewWriter(w), counters: t.Counters}
	var last trace.Step
	var events []trace.Step // since the last pulse
	for step := range t.Steps {
		switch {
		case step.Kind == trace.Start:
			d.header(t, step)
		case step.Event == nil:
			d.events(events)
			d.tick(last, step)
			events = events[:0]
		case len(events) == eventsPerGap:
			return fmt.Errorf(`%s:%d: a VCD trace can hold at most %d commands between two pulses: add a "clock 1" after pulse %d`,
				c.File, c.Line, eventsPerGap, step.At)
		default:
			events = append(events, step)
		}
		last = step
	}
	d.events(events)
	d.now = pulseTime(last.At) + lowTime
	d.stamp()
	return d.out.Flush()
}

func pulseTime(n pit8253.Clocks) time.Duration { return clock.PIT.Time(int64(n)) }

func (d *dump) header(t *trace.Trace, start trace.Step) {
	// A $ in the name could end the comment, and viewers expect ASCII.
	name := strings.Map(func(r rune) rune {
		if r == '$' || r > unicode.MaxASCII || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, t.Name)
	fmt.Fprintf(d.out, "$version retro pit $end\n$comment %s on an %s $end\n", name, t.Model)
	fmt.Fprint(d.out, "$timescale 1ns $end\n$scope module pit $end\n")
	d.clk, d.wr, d.rd = d.declare("clk", 1), d.declare("wr", 1), d.declare("rd", 1)
	d.port, d.data = d.declare("port", 8), d.declare("data", 8)
	for _, n := range d.counters {
		suffix := strconv.Itoa(n)
		d.gate[n], d.pin[n], d.count[n] = d.declare("gate"+suffix, 1), d.declare("out"+suffix, 1), d.declare("count"+suffix, 16)
	}
	fmt.Fprint(d.out, "$upscope $end\n$enddefinitions $end\n#0\n$dumpvars\n")
	d.set(d.clk, "0")
	d.idleBus()
	d.state(start)
	fmt.Fprint(d.out, "$end\n")
}

func (d *dump) declare(name string, width int) *signal {
	s := &signal{code: 'A' + byte(d.signals), width: width}
	d.signals++
	if width > 1 {
		name += fmt.Sprintf(" [%d:0]", width-1)
	}
	fmt.Fprintf(d.out, "$var wire %d %c %s $end\n", width, s.code, name)
	return s
}

// tick writes the pulse, or the fold, that leads from one step to the next.
func (d *dump) tick(from, to trace.Step) {
	d.now = pulseTime(from.At) + lowTime
	if to.Kind == trace.Fold {
		d.set(d.clk, "x")
		for _, n := range d.counters {
			if from.Counters[n].Counting {
				d.set(d.count[n], "x")
			}
		}
	} else {
		d.set(d.clk, "1")
	}
	d.now = pulseTime(to.At)
	d.set(d.clk, "0")
	d.state(to)
}

func (d *dump) events(steps []trace.Step) {
	slot := lowTime / time.Duration(2*len(steps)+1)
	for _, step := range steps {
		d.now += slot
		if step.Kind == trace.Write || step.Kind == trace.Read {
			d.set(d.wr, bit(step.Kind == trace.Write))
			d.set(d.rd, bit(step.Kind == trace.Read))
			d.set(d.port, binary(step.Event.Port))
			d.set(d.data, binary(uint16(step.Event.Value)))
		}
		d.now += slot
		d.idleBus()
		d.state(step)
	}
}

func (d *dump) idleBus() {
	d.set(d.wr, "0")
	d.set(d.rd, "0")
	d.set(d.port, "z")
	d.set(d.data, "z")
}

func (d *dump) state(step trace.Step) {
	for _, n := range d.counters {
		s := step.Counters[n]
		d.set(d.gate[n], bit(s.Gate))
		d.set(d.pin[n], bit(s.Out))
		d.set(d.count[n], binary(s.Count))
	}
}

func (d *dump) set(s *signal, value string) {
	if value == s.value {
		return
	}
	s.value = value
	d.stamp()
	if s.width > 1 {
		value = "b" + value + " "
	}
	fmt.Fprintf(d.out, "%s%c\n", value, s.code)
}

func (d *dump) stamp() {
	if d.now != d.stamped {
		d.stamped = d.now
		fmt.Fprintf(d.out, "#%d\n", d.now.Nanoseconds())
	}
}

func binary(n uint16) string { return strconv.FormatUint(uint64(n), 2) }

func bit(high bool) string {
	if high {
		return "1"
	}
	return "0"
}
