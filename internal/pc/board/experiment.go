package board

import "github.com/retro/retro/internal/pc/clock"

// SetCrystal gives the timer an input that no PC had, from now on, to see what follows it.
func (b *Board) SetCrystal(rate clock.Rate) {
	b.catchUp()
	t := b.timer
	t.input = rate
	shift := t.pulsesBy(b.Now()) - t.done
	t.done, t.lastRise = t.done+shift, t.lastRise+shift
	b.timerChanged()
	b.refreshChanged()
	b.devicesChanged()
}
