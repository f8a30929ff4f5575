package inspect

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/frames"
	"github.com/retro/retro/pit8253"
)

// hardware is what a program has done to the timer and the vectors.
type hardware struct {
	settings []TimerSetting
	setsCGA  bool // it has set that card's mode without the BIOS

	divisor      clock.Divisor // in counter 0
	divisorSince time.Duration
	divisorTime  map[clock.Divisor]time.Duration

	services *frames.Services
	polled   [256]board.Address
	handlers map[byte]board.Address

	biosTicks, delivered int64 // runs of the BIOS's handler, and ticks that reached the CPU
	biosTicksPolled      int64
	hookedTicks, chained int64 // the same two while INT 8 was hooked
}

const (
	mostSettings = 24
	// countsListed is how many counts one instruction may write to counter 0 before they are given as a range.
	countsListed = 4
)

func (h *hardware) start(b *board.Board, services *frames.Services) {
	h.services, h.divisorTime, h.handlers = services, map[clock.Divisor]time.Duration{}, map[byte]board.Address{}
	h.divisor, h.divisorSince = b.Divisor(), b.Now()
	ticks, lost := b.Ticks()
	h.delivered = ticks - lost
}

// countWritten follows a write to a counter's port.
func (h *hardware) countWritten(b *board.Board, counter int) {
	chip := b.Timer()
	state := chip.State(counter)
	cs, ip := b.CPU.LastInstruction()
	if state.HalfWritten || state.Period == 0 || b.IP().Linear() >= bios.ROMBase {
		return
	}
	divisor := clock.Divisor(state.Period)
	if counter == 0 {
		h.setDivisor(divisor, b.Now())
	}
	h.addSetting(TimerSetting{
		Counter: counter, Mode: state.Mode, Divisor: divisor, LargestDivisor: divisor,
		Writes: 1, FirstAt: b.Now().Seconds(), Address: Address{cs, ip},
	})
}

func (h *hardware) setDivisor(divisor clock.Divisor, now time.Duration) {
	h.divisorTime[h.divisor] += now - h.divisorSince
	h.divisor, h.divisorSince = divisor, now
}

func (h *hardware) addSetting(s TimerSetting) {
	var last *TimerSetting
	fromHere := 0
	for i := range h.settings {
		old := &h.settings[i]
		if old.Address != s.Address || old.Counter != s.Counter || old.Mode != s.Mode {
			continue
		}
		if last, fromHere = old, fromHere+1; old.Divisor == s.Divisor && old.LargestDivisor == s.Divisor {
			old.Writes++
			return
		}
	}
	switch {
	case fromHere >= countsListed || fromHere > 0 && s.Counter != 0: // a tune is one setting
		last.Divisor, last.LargestDivisor = min(last.Divisor, s.Divisor), max(last.LargestDivisor, s.Divisor)
		last.Writes++
	case len(h.settings) < mostSettings:
		h.settings = append(h.settings, s)
	}
}

// sets reports whether the program has given a counter any count.
func (h *hardware) sets(counter int) bool {
	return slices.ContainsFunc(h.settings, func(s TimerSetting) bool { return s.Counter == counter })
}

// usualDivisor returns the divisor that has been in force longest.
func (h *hardware) usualDivisor(now time.Duration) clock.Divisor {
	h.setDivisor(h.divisor, now)
	return slices.MaxFunc(slices.Sorted(maps.Keys(h.divisorTime)), func(a, b clock.Divisor) int {
		return cmp.Compare(h.divisorTime[a], h.divisorTime[b])
	})
}

func (h *hardware) hooks(vector byte) bool {
	_, ok := h.handlers[vector]
	return ok
}

// hooked notes a changed vector, unless it points into a ROM, as a mode set leaves the font's.
func (h *hardware) hooked(vector byte, handler board.Address) {
	const firstROM = 0xC0000
	if handler != h.services.Vectors[vector] && handler.Linear() < firstROM {
		h.handlers[vector] = handler
	}
}

// poll looks at the vectors, which a program may write directly. A value counts
// when it is seen twice, since a look can fall between the writes of its halves.
func (h *hardware) poll(b *board.Board, last bool) {
	ticks, lost := b.Ticks()
	if h.polled[8] == b.Vector(8) && h.polled[8] != h.services.Vectors[8] {
		h.hookedTicks += ticks - lost - h.delivered
		h.chained += h.biosTicks - h.biosTicksPolled
	}
	h.delivered, h.biosTicksPolled = ticks-lost, h.biosTicks
	for n, before := range h.polled {
		if h.polled[n] = b.Vector(byte(n)); h.polled[n] == before || last {
			h.hooked(byte(n), h.polled[n])
		}
	}
}

// chaining says how the program's INT 8 handler treats the BIOS's. It is "" if no such handler has run.
func (h *hardware) chaining() Chaining {
	switch {
	case h.hookedTicks < 2:
		return ""
	case h.chained == 0:
		return Never
	case h.chained >= h.hookedTicks-1:
		return Always
	}
	return Sometimes
}

// leftBehind lists what the program has not put back of the things that the time of day rests on.
func (h *hardware) leftBehind(b *board.Board) (left []string) {
	chip := b.Timer()
	if state := chip.State(0); state.Mode != pit8253.SquareWave && state.Mode != pit8253.RateGenerator {
		left = append(left, "counter 0 is left in a mode that does not repeat")
	} else if b.Divisor() != clock.DefaultDivisor {
		left = append(left, "the timer is left at "+rate(b.Divisor()))
	}
	for _, vector := range []byte{0x08, 0x1C} {
		if b.Vector(vector) != h.services.Vectors[vector] {
			left = append(left, interrupt(vector)+" is left hooked")
		}
	}
	return left
}
