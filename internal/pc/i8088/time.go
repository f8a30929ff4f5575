package i8088

import (
	"math"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// Clocks counts CPU clocks. A moment is the number of them since power-on.
type Clocks int64

// never is later than any moment, and leaves room for sums.
const never Clocks = math.MaxInt64 / 2

// A timeline keeps the core's count of clocks in step with the board's Elapsed
// and Deadline. It converts totals since power-on, so the CPU cannot drift
// against a timer that runs from the same crystal.
type timeline struct {
	now   Clocks // the clock of the execution unit's next step
	shown Clocks // the latest that the board has seen; an OUT ends after the next instruction starts
	limit Clocks // the first clock that starts at or after Deadline

	shownAt  time.Duration // when shown starts
	base     time.Duration // when Elapsed was 0
	deadline clock.Picos   // what limit was worked out from
}

// idle passes clocks in which the execution unit needs nothing from the bus unit.
func (c *Core) idle(n Clocks) {
	c.now += n
	c.worked += n
}

// show sets Elapsed to the start of a clock. The board's time never goes back.
func (c *Core) show(t Clocks) {
	if t > c.shown {
		c.shown, c.shownAt = t, c.config.Rate.Time(int64(t))
		c.Elapsed = max(c.Elapsed, clock.PicosOf(c.shownAt-c.base))
	}
}

// added returns the time that the board has added to Elapsed since show, in
// clocks and rounded up. A nanosecond is let off, which is how far show rounds.
func (c *Core) added() Clocks {
	return c.clocksIn(c.base + c.Elapsed.Duration() - c.shownAt - 1)
}

// clocksIn returns the fewest clocks that show would give as d or more.
func (c *Core) clocksIn(d time.Duration) Clocks {
	if d <= 0 {
		return 0
	}
	return Clocks(c.config.Rate.Count(d-1)) + 1
}

// catchUpWithBoard lets the execution unit sit out the time that Go code or a halt has taken.
func (c *Core) catchUpWithBoard() {
	c.base = c.bus.Now() - c.Elapsed.Duration()
	if n := c.added(); n > 0 {
		c.now = c.shown + n
		c.show(c.now)
	}
	c.setLimit()
}

func (c *Core) setLimit() {
	c.deadline = c.Deadline
	c.limit = c.clocksIn(c.base + (c.Deadline + clock.Nanosecond - 1).Duration())
	if c.Elapsed >= c.Deadline {
		c.limit = min(c.limit, c.shown)
	}
}
