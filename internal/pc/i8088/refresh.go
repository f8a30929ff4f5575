package i8088

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// refresh is the DMA controller as the CPU feels it. At each request it waits
// until the CPU's cycle is past T3 and the bus is not locked, and takes the
// bus. The CPU is not told: its next cycle just finds READY low.
type refresh struct {
	due    Clocks // from when the next request can be granted
	next   Clocks // the request after that one
	period Clocks
	length Clocks // from a grant to READY's rise
	over   Clocks // when READY is high again after the last grant

	lockedFrom, lockedUntil Clocks
}

const (
	readyFalls = 3 // clocks after a grant
	recovery   = 3 // clocks from READY's rise to the soonest next grant
)

// SetRefresh says when the board will ask for refresh cycles: at first, which may be
// clock.Never, and then every period, unless that is 0. A period is rounded to whole clocks.
func (c *Core) SetRefresh(first, period time.Duration) {
	c.catchUp()
	r := &c.refresh
	r.serve(c.end, min(c.shown, c.fetchAt))
	r.next, r.period = never, Clocks(c.config.Rate.Count(2*period)+1)/2
	if first != clock.Never {
		r.next = c.clocksIn(first)
	}
	if r.due > c.shown {
		r.queueNext(0)
	}
}

// serve grants the requests that come between one cycle's end and the next one's T1.
func (r *refresh) serve(end, t1 Clocks) {
	for r.due < t1 {
		grant := max(r.due, end)
		if grant >= r.lockedFrom && grant < r.lockedUntil {
			grant = r.lockedUntil
		}
		if grant >= t1 {
			return
		}
		if r.period >= r.length+recovery && r.next == grant+r.period && grant >= r.lockedUntil && t1-grant > r.period {
			unfelt := (t1 - 1 - grant) / r.period * r.period // the bus is idle, so only the last one matters
			grant, r.next = grant+unfelt, r.next+unfelt
		}
		r.over = grant + r.length
		if lost := r.over - 1 - r.next; lost > 0 { // the controller was too busy to hear those
			r.pass((lost-1)/max(r.period, 1) + 1)
		}
		r.queueNext(r.over + recovery)
	}
}

func (r *refresh) queueNext(soonest Clocks) {
	r.due = max(r.next, soonest)
	r.pass(1)
}

// pass moves next on by n requests.
func (r *refresh) pass(n Clocks) {
	if r.next += n * r.period; r.period == 0 || r.next > never {
		r.next = never
	}
}

func (r *refresh) lock(from Clocks) { r.lockedFrom, r.lockedUntil = from, never }

func (r *refresh) unlock(from Clocks) {
	if r.lockedUntil == never {
		r.lockedUntil = from
	}
}

// LendBus gives the bus to the DMA controller for a card's bytes, each of which takes as long as a refresh.
// The request came at a moment that has passed, and is granted now: an instruction late at most.
// A CPU that has been off the bus since then does not feel it.
func (c *Core) LendBus(requested time.Duration, bytes int64) {
	if bytes == 0 || requested > c.shownAt {
		return
	}
	c.catchUp()
	r := &c.refresh
	r.serve(c.end, min(c.shown, c.fetchAt))
	r.over = max(c.shown, c.end, r.over) + Clocks(bytes)*r.length
	r.due = max(r.due, r.over+recovery)
}
