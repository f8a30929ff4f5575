package runtime

import (
	"iter"
	"math/rand/v2"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/handle"
	"github.com/retro/retro/internal/pc/clock"
)

// DefaultTick is the period of the standard 18.2 Hz tick: 65536 timer pulses.
const DefaultTick = 54_925_410 * time.Nanosecond

// A PC is the machine as a game sees it. The game starts in mode 13h, with a black screen.
type PC struct{ state }

type state = handle.Of[*guest.Guest]

func (pc *PC) guest() *guest.Guest { return handle.Value(pc.state) }

// Frames yields once for each frame, with the game time that the frame is to
// advance. The pacing method decides both when and by how much. A step can be
// 0, or many times the usual one, so keep positions finer than a pixel and
// split a long step before testing for collisions.
func (pc *PC) Frames() iter.Seq[time.Duration] { return pc.guest().Frames }

// Updates yields the step of the current frame, cut as the pacing method wants the
// game moved. Under fixed-step there may be any number of updates, or none, and each
// is the design frame. The other methods have one, which is the whole step.
func (pc *PC) Updates() iter.Seq[time.Duration] { return pc.guest().Updates }

// Fraction says where to draw things in the current frame: from 0, where they were
// before the last update, to 1, where they are. It is 1 unless the method is like fixed-step.
func (pc *PC) Fraction() float64 { return pc.guest().Step().Fraction }

// MarkFrame is for a loop that paces itself, in place of [PC.Frames]. Call it as each
// frame starts, with the game time that the frame stands for, and call done before
// waiting for the next. The run then has a frame rate and a speed, and can be compared in the lab.
func (pc *PC) MarkFrame(step time.Duration) (done func()) { return pc.guest().MarkFrame(step) }

// Lag is the lag monitor: how many ticks came while the last frame was at work.
// Under tick pacing, anything but 0 means that the frame was late.
func (pc *PC) Lag() int {
	pc.guest().Poll()
	return pc.guest().Lag()
}

// Clock returns the game clock, to which INT 8 adds one on each timer interrupt.
func (pc *PC) Clock() int {
	pc.guest().Poll()
	ticks, _ := pc.guest().GameClock()
	return int(ticks)
}

// OnTick calls handler on each timer interrupt until unhook is called. It runs with
// interrupts off, so it should count and get out: a slow one loses ticks.
func (pc *PC) OnTick(handler func()) (unhook func()) { return pc.guest().OnTick(handler) }

// Divisor returns the timer's divisor. The tick rate is 1,193,182 Hz divided by it.
func (pc *PC) Divisor() int {
	pc.guest().Poll()
	return int(pc.guest().Divisor())
}

// SetDivisor restarts the timer with a divisor from 2 to 65536. The time of day stays right.
// To start with another divisor, and still let the user choose, set [Config.Divisor] instead.
func (pc *PC) SetDivisor(divisor int) error {
	d, err := clock.NewDivisor(int64(divisor))
	if err == nil {
		pc.guest().SetDivisor(d)
	}
	return err
}

// Now returns the true time since power-on. No real PC had such a clock.
func (pc *PC) Now() time.Duration {
	pc.guest().Poll()
	return pc.guest().Now()
}

// TimeOfDay returns the time since midnight as DOS gives it: in hundredths of a
// second that move only with the BIOS tick.
func (pc *PC) TimeOfDay() time.Duration {
	pc.guest().Poll()
	return pc.guest().BIOSTicks().TimeOfDay()
}

// Spend charges for the instructions that the game's logic would have taken.
// An XT runs about 13,000 in a standard tick, and a 486 a hundred times as many.
func (pc *PC) Spend(instructions int) { pc.guest().Spend(instructions) }

// Halt waits for the next interrupt, of any kind. A loop that waits must call it,
// or another method of PC, since otherwise no time passes.
func (pc *PC) Halt() { pc.guest().Halt() }

// Sleep waits for d, while interrupts go on being served.
func (pc *PC) Sleep(d time.Duration) {
	g := pc.guest()
	until := g.Now() + min(d, clock.Never-g.Now())
	g.Poll()
	g.Sleep(until)
}

// WaitRetrace waits until the next vertical retrace begins. The beam then draws nothing for 1.2 ms.
func (pc *PC) WaitRetrace() { pc.guest().WaitRetrace() }

// Rand returns a random source whose seed is stored in recordings.
func (pc *PC) Rand() *rand.Rand { return pc.guest().Rand() }

// A Score is one line of a high-score table.
type Score struct {
	Name   string
	Points int
}

// Scores returns the game's ten best scores, best first. A run with no window starts with none.
func (pc *PC) Scores() []Score { return scoresOf(pc.guest()) }

// AddScore enters a score in the table, if it is among the ten best.
// In a window the table is saved for later runs.
func (pc *PC) AddScore(s Score) { pc.guest().Scores.Add(guest.Score(s)) }

// MaxSaved is the most bytes that [PC.Save] takes.
const MaxSaved = 32 << 10

// Saved returns what the game last gave [PC.Save], in this run, an earlier one or another
// window. Ask again before saving, and two windows lose nothing of each other's.
// It is empty at first. An earlier version of the game may have written it, so check it.
func (pc *PC) Saved() []byte { return pc.guest().Saved.Get() }

// Save replaces the game's own data, such as its progress. In a window that is kept
// for later runs, and the player is told if it cannot be. It takes no emulated time,
// and the only error is for more than [MaxSaved] bytes.
func (pc *PC) Save(data []byte) error { return pc.guest().Saved.Set(data) }

func scoresOf(g *guest.Guest) (table []Score) {
	for _, s := range g.Scores.Table {
		table = append(table, Score(s))
	}
	return table
}
