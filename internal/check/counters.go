package check

import (
	"fmt"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/pit8253"
)

// counters watches for the two bytes of a running counter being read with no latch.
type counters struct {
	*trial
	last  portRead
	pairs map[board.Address]int // by the first read
}

type portRead struct {
	port   uint16
	by     board.Address
	number int64
	when   time.Duration
}

const (
	// closeBy is the most instructions between the reads of a value's two halves.
	closeBy = 16
	// habit is more reads than it takes to seed a generator.
	habit = 8
)

func (c *counters) watch(t *trial) {
	c.trial, c.pairs = t, map[board.Address]int{}
	t.b.Observe(board.Observer{In: c.in})
}

func (c *counters) in(port uint16) {
	const firstCounter = 0x40
	counter := int(port) - firstCounter
	if counter < 0 || counter > 2 {
		return
	}
	chip := c.b.Timer()
	s := chip.State(counter)
	if s.CountLatched || s.StatusLatched || s.Access != pit8253.LowThenHigh || !s.Counting {
		c.last = portRead{}
		return
	}
	cs, ip := c.b.CPU.LastInstruction()
	first, second := c.last, portRead{port, board.Address{Segment: cs, Offset: ip}, c.b.CPU.Instructions, c.b.Now()}
	c.last = second
	// One instruction that reads again and again is after single random bytes.
	if !s.HalfRead || first.port != port || second.number-first.number > closeBy || first.by == second.by {
		return
	}
	c.pairs[first.by]++
	if c.pairs[first.by] == habit {
		c.suspect(UnlatchedRead, first.by.Linear(), func() *Finding { return c.unlatched(counter, first, second) })
	}
}

func (c *counters) unlatched(counter int, first, second portRead) *Finding {
	var steps tail
	notes := map[int64]string{}
	b := c.replay(first.when-sliceOf(c.b, 4), second.when+sliceOf(c.b, 4), func(b *board.Board, s *step) bool {
		steps.add(s)
		if chip := b.Timer(); s.at == first.by || s.at == second.by {
			notes[s.number] = fmt.Sprintf("the counter is at %04X", chip.State(counter).Count)
		}
		return len(steps) < tailLength
	})
	f := c.finding(UnlatchedRead, b, first.by, first.when, "Counter %d runs on between the reads of its low and high bytes, as it is not latched, so now and then the value is 256 out.", counter)
	return c.shownBySteps(f, steps.list(b, c.q.Symbols, notes))
}
