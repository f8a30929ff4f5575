package timeline

import (
	"slices"
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
)

// handlers follows the CPU through an interrupt, one instruction at a time.
type handlers struct {
	open      []entry // the innermost is last
	steps     int     // since the last interrupt or EOI
	pushedAt  uint16  // SP after the last PUSHF
	lastStep  time.Duration
	biosTicks bios.Ticks
}

// An entry is a handler in progress. It is over when a return leaves the stack above where it began.
type entry struct {
	*Event
	ss, sp uint16
}

const (
	// A handler's instructions are listed up to one limit, and stepped up to another:
	// a game that lives in its handler would be slowed for nothing.
	longestListing  = 500
	longestStepping = 20_000
	// deepest bounds the handlers that never return, as when a program switches tasks.
	deepest = 16
)

func (r *Recorder) interrupt(at time.Duration, irq int64, vector byte) {
	const pushed = 6 // the flags, CS and IP
	if len(r.open) == deepest {
		r.leave(0, at)
	}
	r.steps, r.biosTicks = 0, r.board.BIOSTicks()
	e := r.enter(Interrupt, at, r.board.Vector(vector), int(vector), r.board.CPU.Reg[x86.SP]-pushed)
	e.N = irq
	if r.waited.To == at {
		e.Ends = r.waited
	}
}

func (r *Recorder) enter(kind Kind, at time.Duration, where board.Address, vector int, sp uint16) *Event {
	const ownStubsEnd = bios.ROMBase + 0x8000
	e := begin(r.inHandler(kind, at, 0))
	e.Where, e.Vector = where, vector
	switch addr := where.Linear(); {
	case addr < bios.ROMBase:
		e.Owner = program
	case addr >= ownStubsEnd:
		e.Owner = theBIOS
	case r.board.Resident != nil:
		e.Owner = theDOS
	default:
		e.Owner = theGame
	}
	r.open = append(r.open, entry{e, r.board.CPU.Seg[x86.SS], sp})
	return e
}

// leave ends the handlers from one depth inwards.
func (r *Recorder) leave(depth int, at time.Duration) {
	for _, h := range r.open[depth:] {
		finish(h.Event, at)
	}
	r.open = r.open[:depth]
}

func (t *tap) Stepping() bool { return len(t.open) > 0 && t.steps < longestStepping }

func (t *tap) Stepped(at board.Address, began time.Duration) {
	r, b := (*Recorder)(t), t.board
	r.noteBIOSCount() // the last instruction may have been a trap
	step := Event{Kind: Instruction, At: began, End: b.Now(), Where: at, Depth: len(r.open)}
	for i := range step.code {
		step.code[i] = b.Memory.Peek(board.Address{Segment: at.Segment, Offset: at.Offset + uint16(i)}.Linear())
	}
	switch r.steps++; {
	case r.steps <= longestListing:
		*r.moment(Instruction, began, 0) = step
	case r.steps == longestListing+1:
		r.inHandler(Unfollowed, began, 0)
	}
	r.lastStep = began
	r.follow(&step)
}

// follow sees where an instruction has taken the CPU, and what it has counted.
func (r *Recorder) follow(step *Event) {
	const (
		pushf, callFar, jumpFar, interrupt       = 0x9C, 0x9A, 0xEA, 0xCD
		retfN, retf, iret                        = 0xCA, 0xCB, 0xCF
		byteGroup, wordGroup, withImmediate      = 0xFE, 0xFF, 0x83
		direct, callsFar, jumpsFar, returnLength = 0x06, 3, 5, 4
	)
	cpu, code, segment := r.board.CPU, step.code[:], x86.DS
	if code[0]&0xE7 == 0x26 { // a segment override
		code, segment = code[1:], int(code[0]>>3&3)
	}
	op, form, sp := code[0], code[1]>>3&7, cpu.Reg[x86.SP]
	switch {
	case op == pushf:
		r.pushedAt = sp
	case op == retfN || op == retf || op == iret:
		returned := func(h entry) bool { return h.ss == cpu.Seg[x86.SS] && int16(sp-h.sp) > 0 }
		if i := slices.IndexFunc(r.open, returned); i >= 0 {
			r.leave(i, step.End)
		}
	case len(r.open) >= deepest || r.steps > longestListing:
	case op == interrupt:
		r.enter(Handler, step.End, r.board.IP(), int(code[1]), sp)
	case op == jumpFar, op == wordGroup && form == jumpsFar,
		(op == callFar || op == wordGroup && form == callsFar) && r.pushedAt == sp+returnLength:
		r.enter(Handler, step.End, r.board.IP(), chained, sp)
	case code[1] == direct && (op == byteGroup || op == wordGroup || op == withImmediate && code[4] == 1):
		variable := board.Address{Segment: cpu.Seg[segment], Offset: uint16(code[2]) | uint16(code[3])<<8}
		value := r.board.Word(variable.Linear())
		if op == byteGroup {
			value &= 0xFF
		}
		if variable.Linear() != bios.TicksAddress {
			r.inHandler(Count, step.End, int64(value)).Where = variable
		}
	}
}

// noteBIOSCount sees that a handler has moved the count, whether it was the BIOS's or not.
func (r *Recorder) noteBIOSCount() {
	if now := r.board.BIOSTicks(); len(r.open) > 0 && now != r.biosTicks {
		r.biosTicks = now
		r.inHandler(BIOSCount, r.lastStep, int64(now))
	}
}
