package board

import (
	"errors"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A Go program drives the board from its own goroutine, and emulated time
// passes only inside the calls of this file.

// A Host takes turns with a Go program. Its methods run on the program's goroutine.
type Host interface {
	// Pause blocks until the host has set a new limit.
	Pause()
	// Stop ends the program, and does not return. A nil error is an ordinary exit.
	Stop(err error)
}

// yield gives the host its turn, if that is due.
func (b *Board) yield() {
	for b.paused {
		b.host.Pause()
		b.reschedule()
	}
}

// Work passes the time that Go code would have cost. Interrupts are served as
// they come, and the time that they take is added.
func (b *Board) Work(cost clock.Picos) {
	b.noteSpend()
	b.WorkOn(cost)
}

// TryWork is Work if that is only an addition, and reports whether it was. It can be inlined.
func (b *Board) TryWork(cost clock.Picos) bool {
	cpu := b.CPU
	if b.account != nil || cpu.INTR || cost >= cpu.Deadline-cpu.Elapsed {
		return false
	}
	cpu.Elapsed += cost
	return true
}

// Poll is Work for one look at a clock or an input. The account takes a long run of them for waiting.
func (b *Board) Poll(cost clock.Picos) {
	if b.account == nil {
		b.WorkOn(cost)
		return
	}
	from := b.Now()
	tell(b.observer.Spend, b)
	b.WorkOn(cost)
	if b.account != nil { // the host may have had its turn
		b.account.polledInGo(from)
	}
}

func (b *Board) noteSpend() {
	if b.account != nil {
		b.account.spend()
	}
}

// WorkOn is Work for more of what the last was for, such as a sprite's next row. An observer, which would have to look at the stack, is not told.
func (b *Board) WorkOn(cost clock.Picos) {
	for {
		if b.CPU.INTR {
			b.serve()
		}
		cpu := b.CPU // the host may have changed the core during its turn
		room := cpu.Deadline - cpu.Elapsed
		if cost < room {
			cpu.Elapsed += cost
			return
		}
		if room > 0 {
			cpu.Elapsed += room
			cost -= room
		}
		b.reschedule()
		b.yield()
	}
}

// WorkFor is Work for a cost of any length.
func (b *Board) WorkFor(d time.Duration) {
	for ; d > time.Hour; d -= time.Hour {
		b.Work(clock.PicosOf(time.Hour))
	}
	b.Work(clock.PicosOf(max(d, 0)))
}

// Halt idles until an interrupt has been served.
func (b *Board) Halt() {
	b.noteSpend()
	for !b.passHalted(clock.Never) {
		b.yield()
	}
	b.serve()
}

// Sleep idles until t, serving interrupts meanwhile.
func (b *Board) Sleep(t time.Duration) { b.serveUntil(t, b.passHalted) }

// Spin is Sleep for a loop that polls: the CPU counts as busy.
func (b *Board) Spin(t time.Duration) { b.serveUntil(t, b.passPolling) }

func (b *Board) passPolling(t time.Duration) (over bool) {
	from := b.Now()
	over = b.pass(t)
	if b.account != nil {
		b.account.waited(Wait{For: ForRetrace, From: from, To: b.Now()}) // which is all that Go games poll
	}
	return over
}

func (b *Board) serveUntil(t time.Duration, pass func(time.Duration) bool) {
	b.noteSpend()
	for b.Now() < t {
		pass(t)
		b.yield()
		b.serve()
	}
}

// calls is the state of Go code's calls into x86 code.
type calls struct {
	landing Address // where such a call returns to
	depth   int

	serving   int // hardware interrupts in progress
	servingAt time.Duration
	served    time.Duration
}

// deepestCall stands for the stack that handlers would overflow on a real PC.
const deepestCall = 200

var errTooDeep = errors.New("interrupt handlers keep interrupting each other and the stack has overflowed: " +
	"shorten the handler, or send its EOI last")

// InterruptTime returns how long interrupts have kept Go code waiting in all.
func (b *Board) InterruptTime() time.Duration {
	if b.calls.serving > 0 {
		return b.calls.served + b.Now() - b.calls.servingAt
	}
	return b.calls.served
}

// serve runs, for Go code, the handler of every interrupt that is due.
func (b *Board) serve() {
	for b.interruptDue() {
		if b.catchUp(); !b.CPU.INTR {
			return
		}
		c := &b.calls
		if c.serving++; c.serving == 1 {
			c.servingAt = b.Now()
		}
		b.Interrupt(b.acknowledge())
		if b.account != nil {
			b.account.leave(true)
		}
		if c.serving--; c.serving == 0 {
			c.served += b.Now() - c.servingAt
		}
	}
}

// Interrupt is the INT instruction for Go code. It returns after the handler's IRET.
func (b *Board) Interrupt(vector byte) {
	from := b.leaveGo()
	b.Core.Interrupt(vector)
	b.returnToGo(from)
}

// Chain calls a handler for Go code as PUSHF and CALL FAR would.
func (b *Board) Chain(handler Address) {
	from := b.leaveGo()
	b.push(b.CPU.Flags())
	b.callFar(handler)
	b.CPU.Elapsed += 2 * b.model.Instruction
	b.Signal(Chained, 0)
	b.returnToGo(from)
}

func (b *Board) leaveGo() (from Address) {
	b.noteSpend()
	if b.calls.depth++; b.calls.depth > deepestCall {
		b.Stop(errTooDeep)
	}
	from = b.IP()
	b.Jump(b.calls.landing)
	return from
}

// returnToGo runs x86 code until it is back at the landing.
func (b *Board) returnToGo(from Address) {
	landed := b.calls.landing
	landed.Offset++
	for at := b.IP(); at != landed; at = b.IP() {
		interrupt := b.step()
		if b.yield(); !interrupt {
			continue
		}
		if b.IP() == b.calls.landing {
			break // the caller serves this one, so a flood of interrupts does not nest
		}
		b.serve()
	}
	b.Jump(from)
	b.calls.depth--
}

// SetInterrupts is STI or CLI for Go code. It returns the setting that it replaced.
func (b *Board) SetInterrupts(on bool) (was bool) {
	flags := b.CPU.Flags()
	b.CPU.SetFlags(flags &^ x86.FlagIF)
	if on {
		b.CPU.SetFlags(flags | x86.FlagIF)
	}
	b.Work(b.model.Instruction)
	return flags&x86.FlagIF != 0
}
