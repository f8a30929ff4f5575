package board

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// Execute runs x86 code from CS:IP until a leaf stops the program or the host does.
func (b *Board) Execute() {
	for {
		if b.runProgram() {
			b.Core.Interrupt(b.acknowledge())
		}
	}
}

// runCPU runs to the next stop and deals with it. It reports whether the CPU
// should now take an interrupt.
func (b *Board) runCPU() bool {
	cpu := b.CPU
	if cpu.Halted {
		b.doze(clock.Never)
		return true
	}
	return b.dealWith(b.Core.Run())
}

func (b *Board) dealWith(stop x86.Stop) bool {
	cpu := b.CPU
	switch stop {
	case x86.StopDeadline:
		if cpu.Elapsed >= cpu.Deadline {
			b.settle()
		}
	case x86.StopInterrupt:
		b.sync()
		return cpu.INTR
	case x86.StopTrap:
		b.runLeaf()
	case x86.StopUnsupported:
		b.Stop(b.refusal())
	case x86.StopHalt:
	}
	return false
}

// refusal names the instruction that the CPU has stopped at, and tells a program that has run wild from one that is too new.
func (b *Board) refusal() error {
	const biosDataEnd = 0x500
	what, at := b.CPU.Unsupported(), b.IP()
	if strings.HasPrefix(what, "undefined") || at.Linear() < biosDataEnd || at.Linear() >= videoStart {
		return fmt.Errorf("%s at %s is not supported: the program has probably crashed, and is running data as code", what, at)
	}
	return fmt.Errorf("%s at %s is not supported: the CPU has only the 8086's and 80186's instructions", what, at)
}

func (b *Board) acknowledge() (vector byte) {
	vector, irq, ok := b.pic.Acknowledge()
	if ok && irq == irqTimer {
		b.timer.unserved = false
	}
	b.CPU.INTR = b.pic.Pending()
	return vector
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
		if b.sync(); !b.CPU.INTR {
			return
		}
		c := &b.calls
		if c.serving++; c.serving == 1 {
			c.servingAt = b.Now()
		}
		b.Interrupt(b.acknowledge())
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
	b.returnToGo(from)
}

func (b *Board) leaveGo() (from Address) {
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
		if !b.runCPU() {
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
