package frames

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/x86"
)

// A step numbers the instructions that have been traced, from 1.
type step int32

// A site is one of the program's instructions, and when it ran.
type site struct {
	at        board.Address
	inHandler bool // of a hardware interrupt
	loopHead  bool // a jump has come back to it
	loopEnd   bool // it is such a jump
	masked    bool // it has run with interrupts off
	slippery  bool // it ends a loop that was left some other way

	sp          uint16 // at its last visit
	visits      int
	first, last time.Duration
	began, ran  int64  // the CPU's count of instructions at the first, and how many more at the last
	squares     int64  // the sum of the squares of its laps, in microseconds
	sample      []step // its first visits

	// The chain of calls that most often led to it, and by how many more visits than all the others.
	callers uint32
	lead    int
	// The chain of the last visit, and how often that has changed.
	lastCallers uint32
	switches    int

	// These are summed over the sample.
	ink   int64
	quiet time.Duration // since the picture changed
	awake int64         // steps since a wait
}

const sampled = 256

// A call is one that has not returned.
type call struct {
	sp      uint16
	callers uint32
}

// A trace follows every instruction of a program for a while, and notes its acts.
type trace struct {
	acts
	from   time.Duration
	sites  []site
	index  map[uint32]int32 // of sites, by linear address and inHandler
	recent [1 << 12]int32   // the same, for those met lately, by the low bits

	calls       []call
	before      uint32 // the instruction before this one
	latest      int32  // its site, unless it was in the ROM
	headed      bool   // that began a loop but cannot be marked, so this one stands for it
	interrupted resumption

	// A short loop that does nothing visible is run untraced, to the instruction after it.
	loopEnd uint32 // its closing jump
	laps    int
	skipped span
}

// A resumption is where a handler will return to.
type resumption struct {
	addr uint32
	sp   uint16
	at   time.Duration
}

type span struct{ from, to uint32 }

// newTrace starts to follow a board.
func newTrace(b *board.Board, services *Services) *trace {
	t := &trace{acts: acts{board: b, services: services}, from: b.Now(), sites: make([]site, 1), index: map[uint32]int32{}}
	b.Observe(board.Observer{In: t.in, Out: t.out, Draw: t.draw, Trap: t.trap, Interrupt: t.interrupt, Visit: t.visit})
	b.Watch(x86.Watch{All: true})
	t.waited, t.changed = b.Waited(), t.from
	return t
}

func (t *trace) interrupt() {
	if b := t.board; !t.inHandler {
		t.inHandler, t.interrupted = true, resumption{b.IP().Linear(), b.CPU.Reg[x86.SP], b.Now()}
		t.checkSkip(t.interrupted.addr)
	}
}

func (t *trace) visit(addr uint32) {
	const longestHandler = 200 * time.Millisecond // some never return
	cpu, now := t.board.CPU, t.board.Now()
	t.step++
	t.checkSkip(addr)
	t.noteWaiting()
	if back := t.interrupted; t.inHandler && (addr == back.addr && cpu.Reg[x86.SP] == back.sp || now-back.at > longestHandler) {
		t.inHandler = false
	}
	var callers uint32
	var loops bool
	if !t.inHandler {
		callers, loops = t.follow(addr)
	}
	if addr >= bios.ROMBase {
		return
	}
	if !t.inHandler {
		t.sites[t.latest].loopEnd = t.sites[t.latest].loopEnd || loops
		loops = loops || t.headed
		t.headed = loops && kindAt(t.board, addr) == unsafe
	}
	s := t.site(addr)
	if !t.inHandler {
		t.latest = t.recent[addr%uint32(len(t.recent))]
	}
	if s.lastCallers != callers {
		s.lastCallers, s.switches = callers, s.switches+1
	}
	if s.visits++; s.visits == 1 {
		s.first, s.began = now, cpu.Instructions
	} else {
		lap := (now - s.last).Microseconds()
		s.squares += lap * lap
	}
	s.sp, s.ran = cpu.Reg[x86.SP], cpu.Instructions-s.began
	s.last, s.loopHead, s.masked = now, s.loopHead || loops, s.masked || cpu.Control()&x86.FlagIF == 0
	switch {
	case s.lead == 0:
		s.callers, s.lead = callers, 1
	case s.callers == callers:
		s.lead++
	default:
		s.lead--
	}
	if len(s.sample) < sampled {
		s.sample, s.ink, s.quiet = append(s.sample, t.step), s.ink+t.ink, s.quiet+now-t.changed
		if log := t.log[waits]; len(log) > 0 {
			s.awake += int64(t.step - log[len(log)-1])
		}
	}
}

func (t *trace) site(addr uint32) *site {
	cached := &t.recent[addr%uint32(len(t.recent))]
	if s := &t.sites[*cached]; s.inHandler == t.inHandler && s.at.Linear() == addr {
		return s
	}
	key := addr << 1
	if t.inHandler {
		key++
	}
	if *cached = t.index[key]; *cached == 0 {
		*cached, t.index[key] = int32(len(t.sites)), int32(len(t.sites))
		t.sites = append(t.sites, site{at: t.board.IP(), inHandler: t.inHandler})
	}
	return &t.sites[*cached]
}

// follow keeps track of calls and loops. It returns a hash of the calls that
// led to an instruction, and whether a jump has come back to it.
func (t *trace) follow(addr uint32) (callers uint32, loops bool) {
	const deepest, prime = 64, 16777619
	before, sp := t.before, t.board.CPU.Reg[x86.SP]
	t.before = addr
	for len(t.calls) > 0 && t.calls[len(t.calls)-1].sp < sp {
		t.calls = t.calls[:len(t.calls)-1]
	}
	if len(t.calls) > 0 {
		callers = t.calls[len(t.calls)-1].callers
	}
	switch kind := kindAt(t.board, before); {
	case kind == calls && len(t.calls) < deepest:
		callers = (callers + before) * prime
		t.calls = append(t.calls, call{sp, callers})
	case kind == branches && addr <= before:
		t.noteLap(span{addr, before})
		return callers, true
	case kind == jumps && addr <= before:
		return callers, true
	}
	return callers, false
}

// noteLap counts the laps of a loop that ends in a branch, and stops tracing one that is only a delay or a sum.
func (t *trace) noteLap(loop span) {
	const longestLoop, enough, branchBytes = 96, 24, 2
	if loop.to != t.loopEnd || t.acted {
		t.loopEnd, t.laps, t.acted = loop.to, 0, false
	}
	if t.laps++; t.laps >= enough && loop.to-loop.from <= longestLoop && !t.sites[t.index[loop.to<<1]].slippery && t.plain(loop) {
		t.skipped, t.laps = loop, 0
		t.board.Watch(x86.Watch{At: loop.to + branchBytes})
	}
}

// plain reports whether a loop has made no calls.
func (t *trace) plain(loop span) bool {
	for addr := loop.from; addr < loop.to; addr++ {
		if kindAt(t.board, addr) == calls && t.index[addr<<1] != 0 {
			return false
		}
	}
	return true
}

// checkSkip goes back to tracing if a loop is being run untraced. The CPU is at addr.
func (t *trace) checkSkip(addr uint32) {
	const branchBytes = 2
	if loop := t.skipped; loop != (span{}) {
		if addr < loop.from || addr > loop.to+branchBytes {
			t.sites[t.index[loop.to<<1]].slippery = true
		}
		t.skipped, t.before = span{}, loop.to
		t.board.Watch(x86.Watch{All: true})
	}
}

// A kind is what the trace needs to know of an instruction.
type kind uint8

const (
	ordinary kind = iota
	calls
	jumps
	branches // a short jump that may fall through
	unsafe   // the CPU cannot rest after it, or an interrupt may start it afresh
)

func kindAt(b *board.Board, addr uint32) kind {
	switch op := b.Memory.Peek(addr); op {
	case 0xE8, 0x9A:
		return calls
	case 0xE9, 0xEA, 0xEB:
		return jumps
	case 0xE0, 0xE1, 0xE2, 0xE3:
		return branches
	case 0x0F:
		if b.Memory.Peek(addr+1)&0xF0 == 0x80 {
			return jumps
		}
		return unsafe
	case 0xFF:
		return [8]kind{2: calls, 3: calls, 4: jumps, 5: jumps}[b.Memory.Peek(addr+1)>>3&7]
	case 0x26, 0x2E, 0x36, 0x3E, 0x64, 0x65, 0x66, 0x67, 0xF0, 0xF2, 0xF3, // prefixes
		0x07, 0x17, 0x1F, 0x8E, 0x9D, 0xCC, 0xCD, 0xCE, 0xCF, 0xF4, 0xFA, 0xFB: // segment loads, POPF, INT, IRET, HLT, CLI, STI
		return unsafe
	default:
		if op&0xF0 == 0x70 {
			return branches
		}
		return ordinary
	}
}
