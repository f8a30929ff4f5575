package x86

import (
	"math/bits"

	"github.com/retro/retro/internal/pc/clock"
)

// An instruction's cost has three parts.
//
// Most of it follows from its bytes, and from the state in which the instructions before
// it left the CPU's pipeline: its published clocks (clocks.go), and its waits for the bus on
// a 286 or 386 (prefetch.go) or for other instructions on a 486 or Pentium (pipeline.go).
// That is worked out when it is decoded, once for each such state that it is met in.
//
// Its data adds to that as it runs: a count, a split access, the video card.
//
// So does the CPU's memory of the code that it has run: its cache and its branch predictor (history.go).

// Timing describes a CPU's clock and what is round it.
type Timing struct {
	Clock clock.Picos // the length of a clock

	BusBits    int  // the width of the data bus to RAM
	WaitStates int  // in each cycle on that bus
	Cache      bool // a 386's board has a cache, so that only writes and misses have wait states
	Card       Card

	// RAMWrite is the least time for each element that a REP stores in RAM. A Pentium's cache takes
	// in no line on a write, and a block's target is taken not to be there already.
	RAMWrite clock.Picos

	// Prices, if there are any, take the place of the bus, the cache and the CPU's published clocks.
	// An 8086 must have them, since package i8088 has its own time.
	Prices      *PriceList
	Instruction clock.Picos // see PriceList
}

// A Card is how fast the video card's memory is.
type Card struct {
	Bits  int         `json:"bits"` // the most that it moves in one access
	Read  clock.Picos `json:"read_ps"`
	Write clock.Picos `json:"write_ps"`
}

// clocks is a number of CPU clocks.
type clocks = int32

// A pipeline is the state between two instructions, packed: a queue, writes or an issue.
type pipeline uint32

// prices is what follows from a model and its Timing.
type prices struct {
	tick                  clock.Picos // a clock, stretched by refresh
	readCycle, writeCycle clocks
	busShift              uint8 // the bus is 1<<busShift bytes wide
	cardMask              uint32
	lineMask, setMask     uint16 // 0 if there is no cache

	splits                                      [3][4]clock.Picos // by width and by the low bits of the address
	interrupt, lineMiss, mispredicted, eviction clock.Picos
	refetch                                     clock.Picos // of a line from the board's second cache; 0 if there is none
	blockStore                                  clock.Picos // what RAMWrite adds to an element's one clock
	flushed                                     pipeline    // after a jump
}

const (
	busClocks = 2 // a bus cycle with no wait states

	// Refresh takes about one clock in 19 from a board with no cache.
	refreshShare = 18

	// A 486's burst moves four bus widths in five clocks of its board, which runs at 33 MHz at most.
	burstClocks, burstLength, boardClock = 5, 4, 30 * clock.Nanosecond

	splitClocks      = 3 // on a 486 or Pentium
	mispredictClocks = 4
	rewriteClocks    = 19 // to run code that has just been written, as Agner Fog measured on a Pentium
	overrunClocks    = 17 // from an access that is out of reach until its interrupt starts
)

func (c *Fast) setPrices() {
	t, p := c.timing, &c.prices
	*p = prices{cardMask: uint32(max(t.Card.Bits/8, 1) - 1)}
	if t.Prices != nil {
		p.interrupt = t.listed(clocks(t.Prices.Interrupt))
		return
	}
	p.tick, p.busShift = max(t.Clock, 1), uint8(bits.Len(uint(max(t.BusBits, 16)/16)))
	p.writeCycle = busClocks + clocks(t.WaitStates)
	p.readCycle = p.writeCycle
	split, entry := p.writeCycle, clocks(published[classINT][c.model-I80286].plain)
	if c.model >= I80486 {
		split, p.lineMask, p.setMask = splitClocks, 0xFFFF, chipSets-1
	} else {
		if t.Cache {
			p.readCycle, p.lineMask, p.setMask = busClocks, 0xFFFF, boardSets-1
		} else {
			p.tick += p.tick / refreshShare
		}
		entry += 2*(p.readCycle-busClocks) + 3*(p.writeCycle-busClocks)
		p.flushed = p.refill(0).pack()
	}
	p.interrupt, p.lineMiss = p.time(entry), p.time(lineBytes>>p.busShift*p.writeCycle)
	if c.model == I80486 {
		bursts := clock.Picos(lineBytes >> p.busShift / burstLength)
		p.refetch = min(bursts*burstClocks*max(boardClock, p.tick), p.lineMiss)
	}
	if c.model == Pentium {
		p.mispredicted, p.eviction = p.time(mispredictClocks), max(p.time(rewriteClocks)-p.lineMiss, p.tick)
		p.blockStore = max(t.RAMWrite-p.tick, 0)
	}
	lane := min(1<<p.busShift, 4)
	for at := range 4 {
		for _, size := range []int{2, 4} {
			if at%lane+min(size, lane) > lane {
				p.splits[size>>1][at] = p.time(split)
			}
		}
	}
}

func (p *prices) time(n clocks) clock.Picos { return clock.Picos(n) * p.tick }

// split returns the cost of the second bus cycle of an operand that is not aligned, or 0.
func (p *prices) split(off uint16, w width) clock.Picos { return p.splits[w>>1][off&3] }

// cardAccesses returns how many accesses the video card needs for an operand.
func (p *prices) cardAccesses(off uint16, w width) clock.Picos {
	return clock.Picos((uint32(off)&p.cardMask+uint32(w)-1)>>(bits.OnesCount32(p.cardMask)&3) + 1)
}

// counts returns an instruction's published clocks, and what it adds for each of whatever it repeats.
func (c *Fast) counts(in *instruction) (base, extra clocks) {
	n := &published[in.class][(c.model-I80286)&3]
	switch {
	case in.inMemory, in.repeats():
		return clocks(n.memory), clocks(n.extra)
	default:
		return clocks(n.plain), clocks(n.extra)
	}
}

func (in *instruction) repeats() bool { return in.repeat != 0 && traits[in.class].points != 0 }

// setCost sets cost, extra, after and taken.
func (c *Fast) setCost(in *instruction) {
	switch {
	case c.timing.Prices != nil:
		c.timeListed(in)
	case c.model == Pentium:
		c.timePaired(in)
	case c.model == I80486:
		c.timePipelined(in)
	default:
		c.timePrefetched(in)
	}
}

// overrunCost is what an instruction takes to find that it faults, less what it was charged for running.
func (c *Fast) overrunCost(in *instruction) clock.Picos {
	base, _ := c.counts(in)
	if in.repeats() || in.class == classEscape {
		base = 0
	}
	return c.time(overrunClocks - base)
}
