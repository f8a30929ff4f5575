package board

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A wait is a trap's routine waiting for a time or an interrupt. It is data and
// not a Go frame: the routine returns, and is run again from its start when the
// wait is over. So what it does before it waits must bear being done twice.
type wait struct {
	phase  waitPhase
	until  time.Duration
	halted bool        // the CPU counts as idle
	charge clock.Picos // the routine's cost up to the wait, which is paid once
}

type waitPhase uint8

const (
	notWaiting waitPhase = iota
	waiting
	woken
)

// await reports whether the running routine's wait is over. If not, it must return.
func (b *Board) await(until time.Duration, halted bool) (over bool) {
	switch {
	case b.wait.phase == woken:
		b.charge = b.wait.charge
	case !b.waitIsOver(until):
		b.wait = wait{waiting, until, halted, b.charge}
		return false
	}
	return true
}

func (b *Board) continueTrap() {
	pass := b.pass
	if b.wait.halted {
		pass = b.passHalted
	}
	if pass(b.wait.until) {
		b.wait.phase = woken
		b.runRoutine()
	}
}
