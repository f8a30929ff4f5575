package board

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/pit8253"
)

// Chaining is how many interrupts a program's INT 8 handler passes on to the BIOS's.
type Chaining string

// The ways.
const (
	ChainsAlways    Chaining = "always"
	ChainsSometimes Chaining = "sometimes"
	ChainsNever     Chaining = "never"
)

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

// Conduct sums up what a program has done to the timer and the vectors.
type Conduct struct {
	board    *Board
	Settings []TimerSetting

	divisor      clock.Divisor // in counter 0
	divisorSince time.Duration
	divisorTime  map[clock.Divisor]time.Duration

	polled   [256]Address
	handlers map[byte]Address

	hookedTicks, chained int64 // ticks that its own handler took, and that went on to the BIOS's
}

const (
	mostSettings = 24
	// countsListed is how many counts one instruction may write to counter 0 before they are given as a range.
	countsListed = 4
)

// FollowConduct observes a board from now on. Call Poll every few milliseconds of the run.
func (b *Board) FollowConduct() *Conduct {
	c := &Conduct{
		board: b, divisor: b.Divisor(), divisorSince: b.Now(), divisorTime: map[clock.Divisor]time.Duration{}, handlers: map[byte]Address{},
	}
	b.Observe(Observer{Timer: c.countWritten, Leave: c.handled, Call: func(call Call) {
		if call.Vector == 0x21 && call.Function == 0x25 {
			c.hooked(byte(b.CPU.Reg[x86.AX]), Address{Segment: b.CPU.Seg[x86.DS], Offset: b.CPU.Reg[x86.DX]})
		}
	}})
	return c
}

func (c *Conduct) handled(run Handling) {
	if run.IRQ == 0 && run.Entry != c.board.FirstVector(run.Vector) {
		c.hookedTicks++
		if run.Chained {
			c.chained++
		}
	}
}

func (c *Conduct) countWritten(w TimerWrite) {
	if w.Counter == 0 {
		c.setDivisor(w.Divisor)
	}
	var latest *TimerSetting
	fromHere := 0
	for i := range c.Settings {
		old := &c.Settings[i]
		if old.Address != w.By || old.Counter != w.Counter || old.Mode != w.Mode {
			continue
		}
		latest, fromHere = old, fromHere+1
		if old.Divisor == w.Divisor && old.LargestDivisor == w.Divisor {
			old.Writes++
			return
		}
	}
	switch {
	case fromHere >= countsListed || fromHere > 0 && w.Counter != 0: // a tune is one setting
		latest.Divisor, latest.LargestDivisor = min(latest.Divisor, w.Divisor), max(latest.LargestDivisor, w.Divisor)
		latest.Writes++
	case len(c.Settings) < mostSettings:
		c.Settings = append(c.Settings, TimerSetting{
			Counter: w.Counter, Mode: w.Mode, Divisor: w.Divisor, LargestDivisor: w.Divisor, Writes: 1, FirstAt: w.At.Seconds(), Address: w.By,
		})
	}
}

func (c *Conduct) setDivisor(divisor clock.Divisor) {
	c.divisorTime[c.divisor] += c.board.Now() - c.divisorSince
	c.divisor, c.divisorSince = divisor, c.board.Now()
}

// UsualDivisor returns the one that has been in counter 0 for longest.
func (c *Conduct) UsualDivisor() clock.Divisor {
	c.setDivisor(c.divisor)
	return slices.MaxFunc(slices.Sorted(maps.Keys(c.divisorTime)), func(a, b clock.Divisor) int {
		return cmp.Compare(c.divisorTime[a], c.divisorTime[b])
	})
}

// Hooks lists the vectors that it has changed, in order.
func (c *Conduct) Hooks() []Hook {
	hooks := []Hook{}
	for _, vector := range slices.Sorted(maps.Keys(c.handlers)) {
		hooks = append(hooks, Hook{vector, c.handlers[vector]})
	}
	return hooks
}

// hooked notes a changed vector, unless it points into a ROM, as a mode set leaves the font's.
func (c *Conduct) hooked(vector byte, handler Address) {
	const firstROM = 0xC0000
	if handler != c.board.FirstVector(vector) && handler.Linear() < firstROM {
		c.handlers[vector] = handler
	}
}

// Poll looks at the vectors, which a program may write directly. A value counts
// when it is seen twice, since a look can fall between the writes of its halves.
func (c *Conduct) Poll(last bool) {
	for n, before := range c.polled {
		c.polled[n] = c.board.Vector(byte(n))
		if c.polled[n] == before || last {
			c.hooked(byte(n), c.polled[n])
		}
	}
}

// Chaining says how the program's INT 8 handler treats the BIOS's. It is nil if no such handler has run.
func (c *Conduct) Chaining() *Chaining {
	switch {
	case c.hookedTicks < 2:
		return nil
	case c.chained == 0:
		return new(ChainsNever)
	case c.chained == c.hookedTicks:
		return new(ChainsAlways)
	}
	return new(ChainsSometimes)
}
