package board

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A program waits in three ways: it halts; it goes round a loop that changes nothing (idle.go);
// or it keeps looking at a clock, with nothing to show between the looks.

// A Cause is something that a program can wait for.
type Cause uint8

// The causes. Of those that one loop looks at, the earliest here is named.
const (
	ForRetrace      Cause = iota
	ForLine               // the same port, for the end of a line, as a CGA program does to avoid snow
	ForTime               // as the BIOS or DOS tells it
	ForCounter            // counter 0, by its port
	ForStopwatch          // counter 1 or 2, by its own port or by port 61h
	ForBatteryClock       // by its ports or the BIOS
	ForTimedWait          // INT 15h
	ForCard               // a sound card's timer or DMA
	ForInput
	ForInterrupt // it halts, or watches memory that a handler changes
	ForFrameRate // it is held back, as no PC could
	Causes       // how many there are
)

var causeNames = [Causes]string{
	"the vertical retrace", "the end of a line of the picture", "the time of day to change", "counter 0", "counter 1 or 2",
	"the battery clock", "the BIOS's timed wait", "the sound card", "input", "an interrupt", "the next frame to be due",
}

// String completes "it waits for".
func (c Cause) String() string { return causeNames[c] }

// portCause says what a program that reads a port may be waiting for.
func (b *Board) portCause(port uint16) (_ Cause, ok bool) {
	switch port {
	case 0x3BA, 0x3C2, 0x3DA:
		return ForRetrace, true
	case 0x40:
		return ForCounter, true
	case 0x41, 0x42, 0x61, 0x62:
		return ForStopwatch, true
	case 0x71:
		return ForBatteryClock, true
	case 0x60, 0x64, 0x201:
		return ForInput, true
	}
	return ForCard, b.isCardClock(port)
}

// A Wait is a time in which the program did nothing else.
type Wait struct {
	For      Cause
	From, To time.Duration
	At       Address // in the program's loop, or of its call to the BIOS or DOS
	Halted   bool
}

// Length returns how long it lasted.
func (w Wait) Length() time.Duration { return w.To - w.From }

// waits is the account's search for waits.
type waits struct {
	wait       Wait          // the latest, while it may yet grow
	settled    time.Duration // all time before this has been counted, as waiting or not
	lastWaited time.Duration
	polling    polling

	looked     [ForInterrupt]time.Duration // when last
	callAt     Address                     // the program's last call that looked at something
	callLooked Cause

	goPolls    int // a Go game's looks at the machine, with nothing else between them
	goPollFrom time.Duration
}

// polling is a run of looks at a clock, or of laps of a waiting loop, with nothing done between them.
type polling struct {
	first, last time.Duration
	looks       int
	broken      bool // something has been done since the last
}

const (
	// pollGap is the most instructions between two looks of one wait. A compiler's library takes a hundred to ask the time.
	pollGap = 200
	// fewestPolls is more looks than it takes to read a counter twice over.
	fewestPolls = 6
	// exactGap is the longest time between looks for a waiting loop, for an Exact observer.
	exactGap = 100 * time.Microsecond
)

// polled adds a look or a lap to the run of them, or starts a new one.
func (a *account) polled(at time.Duration) {
	p, model := &a.polling, &a.board.model
	if p.broken || at-p.last > (pollGap*model.Instruction+fewestPolls*model.Port).Duration() {
		*p = polling{first: at}
	}
	p.last = max(p.last, at)
	p.looks++
}

func (a *account) look(cause Cause, at Address) {
	now := a.board.Now()
	a.Looks[cause]++
	a.looked[cause] = now
	tell(a.board.observer.Look, cause)
	if cause == ForInput {
		return // a delay loop may do that in each lap
	}
	a.polled(now)
	if a.polling.looks >= fewestPolls {
		a.waited(Wait{For: cause, From: a.polling.first, To: now, At: at})
	}
}

// spend comes before a Go game lets time pass, other than by a look at the machine.
func (a *account) spend() {
	a.goPolls = 0
	tell(a.board.observer.Spend, a.board)
}

// polledInGo follows such a look.
func (a *account) polledInGo(from time.Duration) {
	const fewest = 64 // more than a game has keys to look at
	if a.goPolls++; a.goPolls == 1 {
		a.goPollFrom = from
	}
	if a.goPolls >= fewest {
		a.waited(Wait{For: ForInterrupt, From: a.goPollFrom, To: a.board.Now()})
	}
}

// looped follows laps, from a time until now, that changed nothing.
func (a *account) looped(from time.Duration) {
	b := a.board
	w := Wait{For: ForInterrupt, To: b.Now(), At: b.IP()}
	for cause, at := range a.looked {
		if at >= from && at != 0 {
			w.For = min(w.For, Cause(cause))
		}
	}
	if w.At.Segment == romSegment && w.For != ForInterrupt {
		w.At = a.callAt
	}
	a.polled(from)
	w.From, a.polling.last, a.polling.looks = a.polling.first, w.To, fewestPolls
	a.waited(w)
}

// halted follows a time, until now, in which the CPU was idle.
func (a *account) halted(from time.Duration) {
	b := a.board
	w := Wait{For: ForInterrupt, From: from, To: b.Now(), At: b.IP(), Halted: true}
	switch {
	case b.hold.resting:
		w.For = ForFrameRate
	case w.At.Segment == romSegment && a.callAt != Address{}:
		w.For, w.At = a.callLooked, a.callAt
	case b.CPU.Halted:
		w.At.Offset--
	}
	a.waited(w)
	a.polling.broken = true
}

// waited enters a wait, less any part that has been entered already.
func (a *account) waited(w Wait) {
	w.From = max(w.From, a.settled)
	switch {
	case w.To <= w.From:
		return
	case w.From == a.wait.To && w.For == a.wait.For && w.Halted == a.wait.Halted:
		a.wait.To = w.To
	default:
		a.endWait()
		a.wait = w
	}
	a.settled, a.lastWaited = w.To, w.To
}

// endWait enters the latest wait for good.
func (a *account) endWait() {
	w := a.wait
	if w.Length() == 0 {
		return
	}
	w.For, a.wait = a.causeOf(w), Wait{}
	a.Waited[w.For] += w.Length()
	tell(a.board.observer.Wait, w)
}

// cutWait ends the latest wait, and keeps the next from reaching back before now.
func (a *account) cutWait() {
	a.endWait()
	a.settled = a.board.Now()
}

// causeOf tells the two waits on the beam apart. One for the end of a line sees no more than two lines
// of the picture, though the blank lines between two pictures may hold it up.
func (a *account) causeOf(w Wait) Cause {
	const twoLines = 130 * time.Microsecond // of a CGA's, which are the longest
	if w.For != ForRetrace {
		return w.For
	}
	if from, to := w.From+twoLines, w.To-twoLines; to <= from || a.board.VGA.NextStatusChange(from, statusBlank) >= to {
		return ForLine
	}
	return ForRetrace
}

// A Call is a trap that is about to run its routine.
type Call struct {
	Trap     uint32 // its linear address
	Vector   byte   // that it serves, of 08h, 15h, 16h, 1Ah, 21h and 33h, or else 0
	Function byte   // AH
}

// services are the traps that serve those vectors.
type services [6]Call

// FirstVector returns an entry of the interrupt table as it was when the program started.
func (b *Board) FirstVector(n byte) Address {
	if !b.hasRun {
		return b.Vector(n)
	}
	return b.firstVectors[n]
}

func (b *Board) keepFirstVectors() {
	b.hasRun = true
	for n := range b.firstVectors {
		b.firstVectors[n] = b.Vector(byte(n))
	}
}

func (b *Board) findServices() (found services) {
	const longestPrologue = 8
	for i, vector := range [len(found)]byte{0x08, 0x15, 0x16, 0x1A, 0x21, 0x33} {
		stub := b.FirstVector(vector).Linear()
		for addr := stub + longestPrologue; addr > stub; addr-- {
			if b.Memory.Peek(addr-1) == x86.TrapOpcode {
				found[i] = Call{Trap: addr - 1, Vector: vector}
			}
		}
	}
	return found
}

// call comes before a trap's routine.
func (a *account) call(trap uint32) {
	b := a.board
	c := Call{Trap: trap, Function: byte(b.CPU.Reg[x86.AX] >> 8)}
	for _, service := range a.services {
		if service.Trap == trap {
			c.Vector = service.Vector
		}
	}
	tell(b.observer.Call, c)
	if c.Vector == 0x08 {
		a.noteChained()
	}
	cause, looks := c.cause(b.CPU)
	if !looks {
		return
	}
	at := b.Caller()
	if at.Segment == romSegment { // DOS is asking the BIOS
		at = a.callAt
	}
	if len(a.handlers) == 0 {
		a.callAt, a.callLooked = at, cause
	}
	a.look(cause, at)
}

// cause says what a program that makes the call may be waiting for.
func (c Call) cause(cpu *x86.CPU) (_ Cause, ok bool) {
	switch uint16(c.Vector)<<8 | uint16(c.Function) {
	case 0x1600, 0x1601, 0x1602, 0x1610, 0x1611, 0x1612, 0x2101, 0x2107, 0x2108, 0x210A, 0x210B, 0x210C, 0x1584, 0x3300:
		return ForInput, true
	case 0x2106:
		return ForInput, byte(cpu.Reg[x86.DX]) == 0xFF
	case 0x213F:
		return ForInput, cpu.Reg[x86.BX] == 0
	case 0x1A00, 0x212C:
		return ForTime, true
	case 0x1A02:
		return ForBatteryClock, true
	case 0x1583, 0x1586:
		return ForTimedWait, true
	}
	return 0, false
}

// longestLookGap returns the most instructions between two looks for a waiting loop.
func (b *Board) longestLookGap() int {
	if b.observer.Exact {
		return max(int(clock.PicosOf(exactGap)/b.model.Instruction), shortestGap)
	}
	return longestGap
}

// LastWaited returns when the program was last known to be waiting, or 0.
func (b *Board) LastWaited() time.Duration {
	if b.account == nil {
		return 0
	}
	return b.account.lastWaited
}
