package pit8253

// never stands for an edge that pulses alone will not bring.
const never Clocks = 0

// enabled reports whether a pulse that does not load steps the element.
func (c *counter) enabled() bool { return c.loaded && (!c.gateLow || c.mode.gateStarts()) }

// coast gives n pulses if they would only lower the element of a binary wave, or do nothing.
// That is nearly every call in a PC, and it is small enough to be inlined.
func (c *counter) coast(n Clocks) bool {
	if !c.loaded || c.loadDue || c.gateLow || c.control.bcd() {
		return c.period == 0
	}
	switch left := Clocks(c.element); {
	case c.mode == RateGenerator && n < left-1:
		c.element -= uint16(n)
	case c.mode == SquareWave && n < left>>1 && left&1 == 0:
		c.element -= uint16(2 * n)
	default:
		return false
	}
	return true
}

// advance gives n pulses, at least one.
func (c *counter) advance(n Clocks, model Model) {
	if c.loadDue {
		c.start(model)
		if n--; n == 0 {
			return
		}
	}
	if c.mode.strobes() {
		c.setOut(true) // a strobe lasts one pulse, whatever GATE does
	}
	switch {
	case !c.enabled():
	case c.mode == RateGenerator:
		c.advanceRate(n)
	case c.mode == SquareWave:
		c.advanceSquare(n, model)
	default:
		c.advanceOnce(n)
	}
}

// start is the pulse that loads after a written count or a trigger.
func (c *counter) start(model Model) {
	c.loadDue, c.loaded, c.armed = false, true, !c.mode.periodic()
	c.setOut(c.mode != TerminalCount && c.mode != OneShot)
	c.load(model)
}

// load copies the register to the element. OUT must already have its new level.
func (c *counter) load(model Model) {
	c.element, c.nullCount, c.longHalf = c.register, false, false
	if c.mode == SquareWave && model != Intel8253 {
		// The 8254 counts only even numbers, and makes up an odd period by
		// lingering in the high half.
		c.longHalf = c.out && c.register&1 != 0
		c.element &^= 1
	}
}

// advanceOnce counts in modes 0, 1, 4 and 5, where the element wraps and OUT
// marks only its first arrival at 0.
func (c *counter) advanceOnce(n Clocks) {
	if left := c.span(c.element); c.armed && n >= left {
		c.armed, c.out = false, false
		c.setOut(!c.mode.strobes() || n > left)
	}
	c.countDown(n)
}

func (c *counter) advanceRate(n Clocks) {
	if left := c.span(c.element); n >= left {
		n -= left
		c.element, c.nullCount = c.register, false
		c.rises += 1 + c.skipPeriods(&n)
	}
	c.countDown(n)
	c.out = c.element != 1
}

func (c *counter) advanceSquare(n Clocks, model Model) {
	// After one reload the wave is regular, so this loop runs at most twice.
	for left := c.halfLeft(); n >= left; left = c.halfLeft() {
		n -= left
		c.setOut(!c.out)
		c.load(model)
		c.rises += c.skipPeriods(&n)
	}
	if n > 0 {
		c.countDown(2*n - c.oddBias())
	}
}

// skipPeriods takes the whole periods out of n, and returns how many there were.
func (c *counter) skipPeriods(n *Clocks) int64 {
	if *n < c.period {
		return 0
	}
	whole := *n / c.period
	*n -= whole * c.period
	return int64(whole)
}

// halfLeft returns the pulses until OUT flips in mode 3.
func (c *counter) halfLeft() Clocks {
	if c.longHalf {
		return c.value(c.element)/2 + 1
	}
	return (c.span(c.element) + c.oddBias()) / 2
}

// oddBias is by how much the next step of mode 3 falls short of 2. The 8253
// loads an odd count as it is, then takes off 1 if OUT is high and 3 if low.
func (c *counter) oddBias() Clocks {
	switch {
	case c.element&1 == 0:
		return 0
	case c.out:
		return 1
	}
	return -1
}

func (c *counter) nextEdge(model Model) Clocks {
	if c.loadDue {
		next := *c
		next.start(model)
		if next.out != c.out {
			return 1
		}
		if n := next.nextEdge(model); n != never {
			return n + 1
		}
		return never
	}
	switch {
	case !c.out && (c.mode.strobes() || c.mode == RateGenerator):
		return 1
	case !c.enabled():
		return never
	case c.mode == RateGenerator:
		return c.span(c.element) - 1
	case c.mode == SquareWave:
		return c.halfLeft()
	case c.armed:
		return c.span(c.element)
	}
	return never
}

func (c *counter) nextRise(model Model) Clocks {
	edge := c.nextEdge(model)
	switch {
	case edge == never || !c.out:
		return edge
	case c.mode == OneShot:
		return edge + c.period
	case c.mode == SquareWave:
		return edge + c.period/2
	}
	return edge + 1
}
