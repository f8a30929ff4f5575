package board

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// The bits of the video card's status port.
const (
	statusBlank   = 1 << 0
	statusRetrace = 1 << 3
)

// noteRead is told of each port that the CPU has read.
func (b *Board) noteRead(port uint16, kind Reading) {
	const opInAL = 0xEC
	if port == b.VGA.StatusPort() && b.Memory.Peek(b.lastInstruction().Linear()) == opInAL {
		b.idle.readStatus = true
	} else if kind != Steady {
		b.idle.sideEffect = true
	}
}

// pollLaps holds the laps seen from one read of the status port to the next,
// by the blanking bit that the first read gave.
type pollLaps [2]lap

// skipPolls follows a read of the status port, and reports whether it has
// skipped all that can be.
//
// The blanking bit flips twice in every line, so at first laps can be skipped
// only until it does. A loop that has been seen to come back the same, in the
// same time, from both of its values is waiting for the retrace alone.
func (b *Board) skipPolls(from mark, laps *pollLaps) (done bool) {
	cpu := b.CPU
	was, is := from.state, b.Core.State()
	oldBlank, blank := was.Reg[x86.AX]&statusBlank, is.Reg[x86.AX]&statusBlank
	was.Reg[x86.AX] ^= oldBlank ^ blank
	if !from.poll || was != is || !b.unchangedSince(from) {
		*laps = pollLaps{}
		b.laps.Clear()
		return false
	}
	if laps[oldBlank] = b.lapSince(from); laps[oldBlank] != laps[blank] {
		b.laps.Clear()
	}
	if laps[blank] == (lap{}) {
		return false
	}
	heeded := byte(statusRetrace)
	if laps[0] != laps[1] {
		heeded |= statusBlank
	}
	change := b.VGA.NextStatusChange(b.lastRead(), heeded)
	done = b.repeat(from, laps[blank], b.deadlineFor(change)+b.afterRead()-1)
	status, _ := b.VGA.In(b.lastRead(), b.VGA.StatusPort())
	cpu.Reg[x86.AX] = cpu.Reg[x86.AX]&0xFF00 | uint16(status)
	return done && heeded == statusRetrace
}

// lastRead returns when the IN that has just ended took its value.
func (b *Board) lastRead() time.Duration { return b.base + (b.CPU.Elapsed - b.afterRead()).Duration() }

// afterRead is how long an IN goes on after it has taken its value.
func (b *Board) afterRead() clock.Picos {
	if b.exact != nil {
		return 0
	}
	return b.portWait
}
