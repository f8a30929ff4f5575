package board

import (
	"time"

	"github.com/retro/retro/internal/pc/x86"
)

// A Handling is one hardware interrupt, from the CPU's taking it. Only Leave is told the last five fields.
type Handling struct {
	IRQ         IRQ
	Vector      byte
	Entry       Address
	Interrupted Address
	Depth       int // how many handlers it has interrupted
	From        time.Duration

	To       time.Duration
	Returned bool // to where it came from. If not, To is when that was given up
	Chained  bool // the BIOS's INT 8 handler ran
	Drew     bool
	Sounded  bool
}

// handler is a Handling in progress. The board watches the instruction that it will return to.
type handler struct {
	Handling
	stack         Address
	draws, sounds int64   // the totals as it began
	polling       polling // that it interrupted
}

const (
	// longestHandler is the time after which one is taken to have become the program, as when that switches tasks.
	longestHandler = time.Second / 2
	mostHandlers   = 16
)

// InHandler reports whether the CPU is in the handler of a hardware interrupt, as far as the account knows.
func (b *Board) InHandler() bool { return b.account != nil && len(b.account.handlers) > 0 }

func (b *Board) stackPointer() Address { return Address{b.CPU.Seg[x86.SS], b.CPU.Reg[x86.SP]} }

// enter comes as the CPU takes an interrupt.
func (a *account) enter(irq IRQ, vector byte) {
	b := a.board
	now, stack := b.Now(), b.stackPointer()
	if b.Resident != nil {
		a.noteReturn() // a request may have been waiting for the IRET
	}
	for len(a.handlers) > 0 && b.Resident != nil {
		h := &a.handlers[len(a.handlers)-1]
		unwound := h.stack.Segment == stack.Segment && h.stack.Offset <= stack.Offset
		if !unwound && now-h.From < longestHandler && len(a.handlers) < mostHandlers {
			break
		}
		a.leave(false)
	}
	a.polled(now)
	if a.polling.looks > fewestPolls { // the wait has lasted until now
		a.waited(Wait{For: a.wait.For, From: a.wait.To, To: min(now, a.wait.To+a.wait.Length()), At: a.wait.At})
	}
	a.cutWait()
	h := Handling{IRQ: irq, Vector: vector, Entry: b.Vector(vector), Interrupted: b.IP(), Depth: len(a.handlers), From: now}
	a.handlers = append(a.handlers, handler{h, stack, a.Draws, a.Sounds, a.polling})
	a.polling = polling{broken: true}
	b.rewatch()
	tell(b.observer.Enter, h)
}

// noteReturn ends the innermost handler if the CPU is back where that came from.
func (a *account) noteReturn() {
	if n := len(a.handlers); n > 0 && a.handlers[n-1].stack == a.board.stackPointer() && a.handlers[n-1].Interrupted == a.board.IP() {
		a.leave(true)
	}
}

// leave ends the innermost handler, if there is one.
func (a *account) leave(returned bool) {
	b, n := a.board, len(a.handlers)
	if n == 0 {
		return
	}
	a.cutWait()
	h := a.handlers[n-1]
	h.To, h.Returned, h.Drew, h.Sounded = b.Now(), returned, a.Draws != h.draws, a.Sounds != h.sounds
	a.handlers, a.polling = a.handlers[:n-1], h.polling
	a.polling.last, a.polling.looks = h.To, min(a.polling.looks, fewestPolls)-1
	b.rewatch()
	tell(b.observer.Leave, h.Handling)
}

func (a *account) noteChained() {
	if n := len(a.handlers); n > 0 {
		a.handlers[n-1].Chained = true
	}
}
