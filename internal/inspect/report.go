package inspect

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run/frames"
	"github.com/retro/retro/pit8253"
)

// A Report is the result of an inspection, as --json prints it. A field that does not apply is null.
type Report struct {
	Program     string `json:"program"`
	PacedBy     Pacer  `json:"paced_by"`
	Sure        bool   `json:"sure"`
	Explanation string `json:"explanation"`

	// The figures that follow are from one run, on this machine and this long.
	Machine string  `json:"machine"`
	Seconds float64 `json:"seconds"`

	Divisor        clock.Divisor  `json:"divisor"` // the one in force for most of the run
	TickHz         float64        `json:"tick_hz"`
	TimerSettings  []TimerSetting `json:"timer_settings"`
	Hooks          []Hook         `json:"hooks"`
	ChainsToBIOS   *Chaining      `json:"chains_to_bios"`
	Ticks          int64          `json:"ticks"`
	TicksLost      int64          `json:"ticks_lost"`
	BIOSClockError float64        `json:"bios_clock_error_seconds"`
	RestoresTimer  *bool          `json:"restores_timer"` // null if it was not seen to exit
	Ignored        []string       `json:"ignored"`

	Needs286 bool         `json:"needs_286"`
	Machines []MachineRow `json:"machines"`
	Advice   string       `json:"advice"`
	Frame    *Address     `json:"frame_address"` // of the instruction whose runs were counted as frames

	Choice Choice      `json:"-"`
	Screen *image.RGBA `json:"-"` // what was judged

	needs      x86.Model
	newer      Address // an instruction that shows it
	leftBehind []string
	askedToEnd bool // it was still running when Esc was tried
}

// A Pacer is what sets a program's speed.
type Pacer string

// The pacers.
const (
	CPU      Pacer = "cpu"
	BIOSTick Pacer = "bios-tick" // any way of following the standard tick
	OwnTimer Pacer = "own-timer" // a timer that it has reprogrammed
	Retrace  Pacer = "retrace"
	BIOSWait Pacer = "bios-wait"
	RTC      Pacer = "rtc" // the AT's battery clock
	Input    Pacer = "input"
	Unknown  Pacer = "unknown"
)

// Chaining is how many interrupts a program's INT 8 handler passes on to the BIOS's.
type Chaining string

// The ways.
const (
	Always    Chaining = "always"
	Sometimes Chaining = "sometimes"
	Never     Chaining = "never"
)

// An Address is written as SEGMENT:OFFSET.
type Address board.Address

func (a Address) String() string { return board.Address(a).String() }

// MarshalText implements encoding.TextMarshaler.
func (a Address) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// A TimerSetting is a count that one instruction wrote, or a range of them.
type TimerSetting struct {
	Counter        int           `json:"counter"`
	Mode           pit8253.Mode  `json:"mode"`
	Divisor        clock.Divisor `json:"divisor"`
	LargestDivisor clock.Divisor `json:"largest_divisor"`
	Writes         int64         `json:"writes"`
	FirstAt        float64       `json:"first_at_seconds"`
	Address        Address       `json:"address"` // of the OUT that completed the count
}

// A Hook is a vector that the program changed.
type Hook struct {
	Vector  byte    `json:"vector"`
	Handler Address `json:"handler"`
}

// A MachineRow is how the program does on one machine.
type MachineRow struct {
	Machine string `json:"machine"`
	// RelativeSpeed is 1 on the slowest machine that runs it. Note says why it is null.
	RelativeSpeed *float64 `json:"relative_speed"`
	FPS           *float64 `json:"fps"` // null if no frame was found
	TicksLost     *int64   `json:"ticks_lost"`
	Note          *string  `json:"note"`
}

func (q *inquiry) report() *Report {
	t, v := q.lead, q.judge()
	end := t.ending
	if !end.DOS.Exited {
		end = t.status
	}
	r := &Report{
		Program: q.program.Name, PacedBy: v.pacer, Sure: v.sure, Explanation: v.why,
		Machine: t.model.Name, Seconds: math.Round(end.Now.Seconds()*1000) / 1000,
		Divisor: t.usual, TickHz: t.usual.Hz(), TimerSettings: append([]TimerSetting{}, t.hardware.settings...), Hooks: []Hook{},
		Ticks: end.Ticks, TicksLost: end.Lost, BIOSClockError: end.BIOSError().Seconds(), Ignored: t.ignored,
		Needs286:   q.needs() >= x86.I80286,
		leftBehind: t.left, askedToEnd: !t.exited(),
	}
	r.needs, r.newer = q.newer()
	for _, vector := range slices.Sorted(maps.Keys(t.handlers)) {
		r.Hooks = append(r.Hooks, Hook{vector, Address(t.handlers[vector])})
	}
	if chaining := t.chaining(); chaining != "" {
		r.ChainsToBIOS = &chaining
	}
	if end.DOS.Exited {
		r.RestoresTimer = new(len(t.left) == 0)
	}
	mode := t.mode
	if r.Screen = t.screen; q.frame.Kind != frames.None {
		m := q.moment.Restore()
		m.Watch(0)
		m.RunUntil(m.Now() + 3*m.Board().VGA.FramePeriod())
		r.Screen, mode = screenOf(m), m.Board().VGA.Mode()
	}
	if q.frame.Kind <= frames.Repainting {
		r.Frame = new(Address(q.frame.At))
	}
	ladder := q.addRows(r, v)
	r.Choice = q.choose(v, ladder, q.eraOf(mode))
	r.Advice = q.advise(v, r, ladder)
	return r
}

// addRows gives the report a row for each machine, and returns those that run the program.
func (q *inquiry) addRows(r *Report, v verdict) (ladder []rung) {
	unfit, timings := make([]error, len(q.boots)), slices.Clone(q.timings)
	for i, t := range q.boots {
		switch unfit[i] = q.unfit(t); {
		case unfit[i] != nil || t.model.AT || t == q.lead:
		case v.pacer == BIOSWait:
			unfit[i] = errors.New("runs it unpaced: its BIOS has no timed wait")
		case v.pacer == RTC:
			unfit[i] = errors.New("cannot pace it: it has no battery clock")
		}
		if unfit[i] != nil || v.pacer == Input {
			timings[i] = nil
		}
	}
	for i, f := range q.figures(timings) {
		t, timing := q.boots[i], timings[i]
		row := MachineRow{Machine: t.model.Name, TicksLost: new(t.status.Lost)}
		if f.fps > 0 {
			row.FPS = new(math.Round(f.fps*100) / 100)
		}
		switch {
		case unfit[i] != nil:
			row.TicksLost, row.Note = nil, new(unfit[i].Error())
		case v.pacer == Input && (v.sure || q.frame.Polls):
			row.RelativeSpeed = new(1.0) // the player sets the pace
		case f.speed > 0:
			row.RelativeSpeed = new(math.Round(f.speed*100) / 100)
		case f.disputed:
			row.Note = new("runs it, but two measures of its speed disagree")
		case timing != nil && q.timed(q.base) && q.metric != byExit && !timing.exited && !timing.cut && len(timing.laps) <= 1:
			row.Note = new("stands still: it has hung, or is far too slow")
		default:
			row.Note = new("runs it, at a speed that could not be measured")
		}
		if r.Machines = append(r.Machines, row); unfit[i] == nil {
			ladder = append(ladder, rung{t, f})
		}
	}
	return ladder
}

func rate(d clock.Divisor) string { return fmt.Sprintf("%s (divisor %d)", hertz(d), d) }

func hertz(d clock.Divisor) string {
	if d.Hz() >= 1000 {
		return fmt.Sprintf("%.0f Hz", d.Hz())
	}
	return fmt.Sprintf("%.1f Hz", d.Hz())
}

func interrupt(vector byte) string { return fmt.Sprintf("INT %02Xh", vector) }

// factor writes a ratio to about three figures.
func factor(ratio float64) string {
	switch {
	case ratio >= 100:
		return fmt.Sprintf("%.0f", ratio)
	case ratio >= 10:
		return fmt.Sprintf("%.1f", ratio)
	}
	return fmt.Sprintf("%.2f", ratio)
}

func effect(ratio float64) string {
	switch percent := 100 * (ratio - 1); {
	case percent >= 3:
		return fmt.Sprintf("speeds it up by %.0f%%", percent)
	case percent <= -3:
		return fmt.Sprintf("slows it by %.0f%%", -percent)
	}
	return "makes no difference"
}
