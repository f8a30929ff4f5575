package i8088

import "github.com/retro/retro/internal/pc/x86"

// A busUnit is the prefetch queue and the bus cycle that ran last.
//
// A cycle is T1, T2, T3, any wait states and T4. The next one is decided two
// clocks before its T1: in the last clock before T4, or in an idle clock.
type busUnit struct {
	queue   uint64 // the next byte is the lowest
	queued  uint8  // this counts what the last fetch is still bringing
	fetched uint8  // how many bytes the last cycle put in the queue
	room    uint8  // a fetch needs the queue to be no longer than this
	wide    bool   // an even word moves in one cycle

	suspended bool
	fetchIP   uint16
	fetchAt   Clocks // T1 of the next fetch unless the execution unit steps in, or never

	t3  Clocks // of the last cycle
	end Clocks // its last clock before T4: T3, or a wait state
}

func newBusUnit(chip Chip) busUnit {
	b := busUnit{room: 3, fetchAt: never}
	if chip == Intel8086 {
		b.room, b.wide = 4, true
	}
	return b
}

// An event is something that the pins show, in the letters of the public traces.
type event struct {
	kind    byte // F, S or E for the queue; C, R, W, I, O or A for a cycle
	at, end Clocks
	addr    uint32
	word    bool
}

func linear(seg, off uint16) uint32 { return (uint32(seg)<<4 + uint32(off)) & (1<<20 - 1) }

// yield lets in the refreshes that come before a cycle's T1.
func (c *Core) yield(t1 Clocks) {
	if c.refresh.due < t1 {
		c.refresh.serve(c.end, t1)
	}
}

// cycle runs a bus cycle, after yield. Its own wait states come after those that a refresh causes.
func (c *Core) cycle(t1, waits Clocks) {
	c.t3 = t1 + 2
	c.end = max(c.t3, c.refresh.over) + waits
}

// planFetch lets a fetch follow the last cycle at once, if there is room for it.
func (b *busUnit) planFetch() {
	next := b.end + 2
	if b.queued > b.room {
		next = never
	}
	if b.suspended {
		next = never
	}
	b.fetchAt = next
}

func (c *Core) fetch() {
	addr := linear(c.Seg[x86.CS], c.fetchIP)
	c.yield(c.fetchAt)
	c.cycle(c.fetchAt, c.config.MemoryWaits)
	code, n := uint64(c.memory.Peek(addr)), uint8(1)
	if c.wide && addr&1 == 0 {
		code, n = code|uint64(c.memory.Peek(addr+1))<<8, 2
	}
	if c.probe != nil {
		c.probe(event{'C', c.fetchAt, c.end, addr, n == 2})
	}
	c.queue |= code << (c.queued & 7 * 8)
	c.queued, c.fetched, c.fetchIP = c.queued+n, n, c.fetchIP+uint16(n)
	c.planFetch()
}

// catchUp runs the fetches that have begun by now.
func (c *Core) catchUp() {
	for c.fetchAt <= c.now {
		c.fetch()
	}
}

// arrival returns the first clock, from now on, in which the next byte of the
// queue can be taken. For a byte on its way, that is the one after T4.
func (c *Core) arrival() Clocks {
	if c.queued <= c.fetched {
		return max(c.now, c.end+2)
	}
	return c.now
}

// awaitOpcode waits for the next byte of the queue, and reports whether it came before until.
func (c *Core) awaitOpcode(until Clocks) bool {
	if c.queued == 0 {
		if c.fetchAt >= until {
			c.now = until
			return false
		}
		c.fetch()
	}
	c.now = min(c.arrival(), until)
	return c.now < until
}

// take spends a clock on reading a byte from the queue, once there is one.
func (c *Core) take() byte {
	for c.fetchAt <= c.now || c.queued == 0 {
		c.fetch()
	}
	c.now = c.arrival() + 1
	if c.probe != nil {
		c.probe(event{kind: 'S', at: c.now - 1})
	}
	b := byte(c.queue)
	c.queue >>= 8
	c.queued--
	c.IP++
	if c.fetchAt > c.end+2 && c.queued <= c.room {
		c.resumeFetching()
	}
	return b
}

// resumeFetching follows a read that has made room in a full queue.
func (c *Core) resumeFetching() {
	const nearlyEmpty = 2
	decided := max(c.now, c.end+2)
	switch {
	case c.fetched == 0:
	case c.now <= c.t3: // the fetch has yet to find the queue full
		decided = c.end
	case c.queued > nearlyEmpty: // the first idle clock after a fetch is passed over
		decided = max(c.now, c.end+3)
	}
	c.fetchAt = min(c.fetchAt, decided+2)
}

func (c *Core) takeWord() uint16 { return uint16(c.take()) | uint16(c.take())<<8 }

// takeSigned takes one byte, in the two clocks that a word would need.
func (c *Core) takeSigned() uint16 {
	v := uint16(int8(c.take()))
	c.idle(1)
	return v
}

func (c *Core) takeImmediate(w x86.Width) uint16 {
	if w == x86.Word {
		return c.takeWord()
	}
	return c.takeSigned() & 0xFF
}

// claimBus asks for a transfer, and returns its T1. A fetch that has not reached T1 is dropped.
func (c *Core) claimBus() Clocks {
	c.catchUp()
	c.fetched = 0
	switch {
	case c.now < c.t3:
		return c.end + 2
	case c.fetchAt == c.now+2: // a fetch was being decided in this very clock
		return c.now + 4
	}
	return max(c.now+3, c.end+4)
}

// releaseBus ends a transfer. The execution unit takes its next step in T4.
func (c *Core) releaseBus() {
	c.now = c.end + 1
	c.planFetch()
}

// suspend stops fetching, and waits for a running cycle's T4.
func (c *Core) suspend() {
	c.catchUp()
	c.suspended, c.fetchAt = true, never
	c.now = max(c.now, c.end+1) + 1
}

// flush empties the queue and starts fetching at ip. It passes no time, since it is often an instruction's last step.
func (c *Core) flush(ip uint16) {
	if c.probe != nil {
		c.probe(event{kind: 'E', at: c.now})
	}
	c.IP, c.fetchIP = ip, ip
	c.queue, c.queued, c.fetched = 0, 0, 0
	c.suspended, c.fetchAt = false, c.now+3
}
