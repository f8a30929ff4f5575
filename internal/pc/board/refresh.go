package board

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/pit8253"
)

// The XT refreshes its memory by a dummy read on DMA channel 0 at each rise of counter 1.
const refreshCounter, refreshChannel = 1, 0

// count gives the chip the requests that have come since it was last touched.
func (r *dmaController) count(b *Board) {
	rises := b.timer.chip.Rises(refreshCounter)
	if !b.model.AT || b.model.Sound != SoundBlaster { // an AT that can read the chip does not refresh by it
		r.chip.Request(refreshChannel, rises-r.rises)
	}
	r.rises = rises
}

// refreshChanged follows a change to counter 1, the 8237 or the CPU.
func (b *Board) refreshChanged() {
	r := b.dma
	r.count(b)
	r.stopsAt = clock.Never
	if b.exact == nil {
		return
	}
	remaining, endless := r.chip.Remaining(refreshChannel)
	first, period, ok := b.timer.refreshRises()
	if !ok || remaining == 0 || !slices.Contains(b.clocked, Clocked(r)) {
		b.exact.SetRefresh(clock.Never, 0)
		return
	}
	at := func(pulses pit8253.Clocks) time.Duration { return b.timer.input.Time(int64(pulses)) }
	b.exact.SetRefresh(at(first), at(period))
	if !endless && period != 0 {
		r.stopsAt = at(first + pit8253.Clocks(remaining-1)*period)
	}
}

// refreshRises returns the pulse at which counter 1 next rises, and its period from then on, or 0.
func (t *timer) refreshRises() (first, period pit8253.Clocks, ok bool) {
	chip := t.chip
	if first, ok = chip.NextRise(refreshCounter); ok {
		chip.Advance(first)
		if next, again := chip.NextRise(refreshCounter); again {
			period = next
		}
	}
	return t.done + first, period, ok
}

// setsRefresh reports whether a write to the timer may change counter 1.
func setsRefresh(port uint16, v byte) bool {
	return port == portTimer+refreshCounter || port == portTimerControl && v>>6 == refreshCounter
}
