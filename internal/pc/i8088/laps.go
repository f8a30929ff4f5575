package i8088

import "github.com/retro/retro/internal/pc/clock"

// A loop that changes nothing need not take the same time on each lap, since a
// lap starts from where the last one left the queue, the bus and the refresh.
// But those have few states, so the laps soon fall into a cycle, and whole
// cycles can be passed over.

// A phase is what the time of the next instructions depends on, beyond State and memory.
type phase struct {
	due, next        Clocks // of the refresh
	bus              busUnit
	over             Clocks
	locked, unlocked Clocks
	shown, deafUntil Clocks
	deviceUses       int64 // a device's waits follow a clock of its own, so a lap that uses one never matches
}

func (c *Core) phase() phase {
	r := &c.refresh
	p := phase{r.due, r.next, c.busUnit, r.over, r.lockedFrom, r.lockedUntil, c.shown, max(c.deafUntil, c.now), c.deviceUses}
	for _, t := range [...]*Clocks{&p.due, &p.over, &p.locked, &p.unlocked} {
		*t = max(*t, c.end) // any earlier is all the same
	}
	return p
}

func (c *Core) setPhase(p phase) {
	r := &c.refresh
	r.due, r.next, c.busUnit, r.over, r.lockedFrom, r.lockedUntil, c.deafUntil = p.due, p.next, p.bus, p.over, p.locked, p.unlocked, p.deafUntil
	c.show(p.shown)
}

func (p phase) shifted(by Clocks) phase {
	for _, t := range [...]*Clocks{&p.due, &p.next, &p.bus.fetchAt, &p.bus.t3, &p.bus.end, &p.over, &p.locked, &p.unlocked, &p.shown, &p.deafUntil} {
		if *t < never {
			*t += by
		}
	}
	return p
}

// A lapEnd is the core at the end of a lap.
type lapEnd struct {
	phase        phase // counted from now
	now          Clocks
	instructions int64
}

// Laps is the history of one loop. The zero value is empty.
type Laps struct {
	last  lapEnd
	count int
	ends  [96]lapEnd // of the first lap, and of those that met a refresh
}

// Clear forgets the loop.
func (l *Laps) Clear() { l.count = 0 }

// Settling reports whether EndLap wants to see more laps.
func (l *Laps) Settling() bool { return l.count > 0 }

// Work returns a running total of the execution unit's own clocks and transfers.
// Two runs through the same addresses that add the same at each step ask the same of the bus.
func (c *Core) Work() uint64 { return uint64(c.worked) }

// EndLap is called each time that a loop has come back to the same State and
// memory. Once it can, it passes over the laps that end while Elapsed is
// less than until. It reports whether there is no more to gain.
func (c *Core) EndLap(l *Laps, until clock.Picos) (done bool) {
	c.enter()
	defer c.leave()
	last, this := l.last, lapEnd{c.phase().shifted(-c.now), c.now, c.Instructions}
	l.last = this
	limit := c.clocksIn(c.base+until.Duration()) - 1
	if was := last.phase.shifted(last.now); l.count > 0 && was.due == c.phase().due && was.next == c.refresh.next {
		// No refresh has come, so laps that are alike stay so until one does.
		if last.phase.due, last.phase.next = this.phase.due, this.phase.next; last.phase != this.phase {
			return l.add(this)
		}
		c.repeatSince(last, min(limit, was.due))
		c.refresh.due, c.refresh.next = was.due, was.next
		l.last = lapEnd{c.phase().shifted(-c.now), c.now, c.Instructions}
		return limit <= was.due
	}
	for i := range l.ends[:l.count] {
		if l.ends[i].phase == this.phase {
			c.repeatSince(l.ends[i], limit)
			c.repeatPart(l.ends[i:l.count], limit)
			l.Clear()
			return true
		}
	}
	return l.add(this)
}

func (l *Laps) add(end lapEnd) (full bool) {
	l.ends[l.count] = end
	if l.count++; l.count < len(l.ends) {
		return false
	}
	l.Clear()
	return true
}

// repeatSince passes over what has happened since an earlier lap, as many times as fit by limit.
func (c *Core) repeatSince(from lapEnd, limit Clocks) {
	span := c.now - from.now
	times := max(limit-c.shown, 0) / span
	c.Instructions += int64(times) * (c.Instructions - from.instructions)
	c.setPhase(c.phase().shifted(times * span))
	c.now += times * span
}

// repeatPart passes over as much of a cycle as fits by limit. The core is in the phase of the cycle's first lap.
func (c *Core) repeatPart(cycle []lapEnd, limit Clocks) {
	from := &cycle[0]
	for i := len(cycle) - 1; i > 0; i-- {
		to := &cycle[i]
		if now := c.now + to.now - from.now; now+to.phase.shown <= limit {
			c.Instructions += to.instructions - from.instructions
			c.setPhase(to.phase.shifted(now))
			c.now = now
			return
		}
	}
}
