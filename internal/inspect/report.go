package inspect

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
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

	Divisor        clock.Divisor        `json:"divisor"` // the one in force for most of the run
	TickHz         float64              `json:"tick_hz"`
	TimerSettings  []board.TimerSetting `json:"timer_settings"`
	Hooks          []board.Hook         `json:"hooks"`
	ChainsToBIOS   *board.Chaining      `json:"chains_to_bios"`
	Ticks          int64                `json:"ticks"`
	TicksLost      int64                `json:"ticks_lost"`
	BIOSClockError float64              `json:"bios_clock_error_seconds"`
	RestoresTimer  *bool                `json:"restores_timer"` // null if it was not seen to exit
	Ignored        []string             `json:"ignored"`

	Needs286 bool           `json:"needs_286"`
	Machines []MachineRow   `json:"machines"`
	Advice   string         `json:"advice"`
	Frame    *board.Address `json:"frame_address"` // of the instruction whose runs were counted as frames

	Choice Choice      `json:"-"`
	Screen *image.RGBA `json:"-"` // what was judged

	needs      x86.Model
	newer      board.Address // an instruction that shows it
	leftBehind []string
	askedToEnd bool // it was still running when Esc was tried
}

// A Pacer is what sets a program's speed.
type Pacer string

// The pacers.
const (
	CPU       Pacer = "cpu"
	BIOSTick  Pacer = "bios-tick" // any way of following the standard tick
	OwnTimer  Pacer = "own-timer" // a timer that it has reprogrammed
	Retrace   Pacer = "retrace"
	BIOSWait  Pacer = "bios-wait"
	RTC       Pacer = "rtc" // the AT's battery clock
	SoundCard Pacer = "sound-card"
	Input     Pacer = "input"
	Unknown   Pacer = "unknown"
)

// A MachineRow is how the program does on one machine.
type MachineRow struct {
	Machine string `json:"machine"`
	// RelativeSpeed is 1 on the slowest machine that runs it. Note says why it is null.
	RelativeSpeed *float64 `json:"relative_speed"`
	FPS           *float64 `json:"fps"`         // from the machine's own run; Note says why it is null
	LateFrames    *int64   `json:"late_frames"` // null if no clock gives them a period
	TicksLost     *int64   `json:"ticks_lost"`
	Note          *string  `json:"note"`
}

func (q *inquiry) report() *Report {
	if q.exitsAtOnce() {
		q.finding = finding{pacer: Unknown, why: "It exits at once, so there is no pace to measure."}
	}
	t := q.lead
	end := t.m.Status()
	if !end.DOS.Exited {
		end = t.status
	}
	r := &Report{
		Program: q.program.Name, PacedBy: q.pacer, Sure: q.sure, Explanation: q.explanation(),
		Machine: t.model.Name, Seconds: math.Round(end.Now.Seconds()*1000) / 1000,
		Divisor: t.usual, TickHz: t.usual.Hz(), TimerSettings: append([]board.TimerSetting{}, t.conduct.Settings...), Hooks: t.conduct.Hooks(), ChainsToBIOS: t.conduct.Chaining(),
		Ticks: end.Ticks, TicksLost: end.Lost, BIOSClockError: end.BIOSError().Seconds(), Ignored: t.m.Board().Ignored(),
		Screen: screenOf(q.scene.from), askedToEnd: !t.status.DOS.Exited,
	}
	r.needs, r.newer = q.needs()
	r.Needs286 = r.needs >= oldestAT
	if end.DOS.Exited {
		r.leftBehind = t.leftBehind()
		r.RestoresTimer = new(len(r.leftBehind) == 0)
	}
	switch s := q.scene; {
	case s.frame.Found() && q.pacer != Input:
		r.Frame = &s.frame.At
	case s.exits:
		r.Screen, _ = s.base.m.Picture()
	}
	ladder := q.addRows(r)
	r.Choice = q.choose(ladder, q.rungOf(t))
	if r.Choice.unclocked {
		r.PacedBy, r.Sure = CPU, false
		r.Explanation = "It waits for the video card's beam only against flicker: that gives it no fixed pace, and an XT runs it far slower."
	}
	r.Advice = q.advise(r, ladder)
	return r
}

// exitsAtOnce reports whether the program is over before a person could see it move, on any machine.
func (q *inquiry) exitsAtOnce() bool {
	return q.lead.status.Now < time.Second/10 && !slices.ContainsFunc(q.boots, func(t *boot) bool {
		return q.unfit(t) == nil && (!t.status.DOS.Exited || t.status.Now > time.Second)
	})
}

func (q *inquiry) explanation() string {
	why, b := q.why, q.scene.base.m.Board()
	if q.calibrated {
		why = "It waits in a delay loop, which it measures against the timer as it starts. " +
			"So it adapts to each machine, but not to a change of speed while it runs."
	}
	if q.scene.base.music && b.Divisor() != q.lead.settings.Divisor {
		why += fmt.Sprintf(" Its music runs on the timer at %s.", hertz(b.Divisor()))
	}
	return q.nudged + why
}

// addRows gives the report a row for each machine, and returns those on which the program plays.
func (q *inquiry) addRows(r *Report) (ladder []rung) {
	hundredths := func(x float64) *float64 { return new(math.Round(x*100) / 100) }
	var unit float64
	for _, t := range q.boots {
		row, unfit, rung := MachineRow{Machine: t.model.Name}, q.unfit(t), q.rungOf(t)
		if unfit == nil {
			ladder = append(ladder, rung)
		}
		if q.Shown != nil && !slices.Contains(q.Shown, t.model.Name) && t != q.lead {
			continue
		}
		switch {
		case unfit != nil:
			row.Note = new(unfit.Error())
		case q.pacer == Input && (q.sure || q.scene.base.account.Looks[board.ForInput] > 0):
			row.TicksLost, row.RelativeSpeed = new(t.status.Lost), new(1.0) // the player sets the pace
		case rung.speed == 0:
			row.TicksLost, row.Note = new(t.status.Lost), new("runs it, at a speed that could not be measured")
		default:
			unit = cmp.Or(unit, rung.speed)
			row.TicksLost, row.RelativeSpeed = new(t.status.Lost), hundredths(rung.speed/unit)
		}
		switch {
		case row.Note != nil || q.pacer == Input:
		case q.elapsed && t.frames.PerSecond() > board.MaxFrameRate.PerSecond():
			row.Note = new("draws again as often as it can")
		case len(t.frames) >= fewestBeats:
			row.FPS, row.LateFrames = hundredths(t.frames.PerSecond()), q.late(t)
		case !q.scene.frame.Found():
			row.Note = new("no frame was found")
		case t.cut || len(q.Keys) == 0:
			row.Note = new("takes too long to reach this scene: the speed is that of a copy")
		default:
			row.Note = new("is in another scene after the same keys: the speed is that of a copy")
		}
		r.Machines = append(r.Machines, row)
	}
	return ladder
}

// screenOf returns what a machine shows just after a snapshot.
func screenOf(from *run.Snapshot) *image.RGBA {
	m := from.Restore()
	m.Watch(0)
	m.RunUntil(m.Now() + 3*m.Board().VGA.FramePeriod())
	picture, _ := m.Picture()
	return picture
}

// leftBehind lists what the program has not put back of the things that the time of day rests on.
func (t *boot) leftBehind() (left []string) {
	b := t.m.Board()
	chip := b.Timer()
	if state := chip.State(0); state.Mode != pit8253.SquareWave && state.Mode != pit8253.RateGenerator {
		left = append(left, "counter 0 is left in a mode that does not repeat")
	} else if b.Divisor() != clock.DefaultDivisor && b.Divisor() != t.settings.Divisor {
		left = append(left, "the timer is left at "+rate(b.Divisor()))
	}
	for _, vector := range []byte{0x08, 0x1C} {
		if b.Vector(vector) != b.FirstVector(vector) {
			left = append(left, interrupt(vector)+" is left hooked")
		}
	}
	return left
}

func rate(d clock.Divisor) string { return fmt.Sprintf("%s (divisor %d)", hertz(d), d) }

func hertz(d clock.Divisor) string {
	if d.Hz() >= 200 {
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
