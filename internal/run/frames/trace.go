package frames

import (
	"time"

	"github.com/retro/retro/bios"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/disasm"
	"github.com/retro/retro/internal/pc/x86"
)

// A site is one of the program's instructions, and when it ran.
type site struct {
	at       board.Address
	visits   []time.Duration
	loopHead bool // a jump has come back to it
	masked   bool // it has run with interrupts off
	slippery bool // it ends a loop that was left some other way

	callers  uint32 // the chain of calls that last led to it
	depth    int    // its length
	switches int    // how often that has changed

	// These are summed over the visits.
	ink          int64
	quiet, awake time.Duration // since the picture changed, and since a wait
}

func (s *site) mark() board.FrameMark { return board.FrameMark(s.at.Linear()) }

// A call is one that has not returned.
type call struct {
	sp      uint16
	callers uint32
}

// A trace follows every instruction of a program for a while, apart from its interrupt handlers'.
type trace struct {
	acts
	stopObserving func()
	steps         int
	sites         []site
	index         map[uint32]int32 // of sites, by linear address
	recent        [1 << 12]int32   // the same, for those met lately, by the low bits

	calls  []call
	before uint32 // the instruction before this one
	headed bool   // that began a loop but cannot be marked, so this one stands for it

	// A short loop that does nothing visible is run untraced, to the instruction after it.
	loops   []lapping // that have done nothing so far, each inside the one before
	skipped span      // the last of them, while it is untraced

	looks int // at a clock, since a write or an interrupt. After many, the wait is run untraced to the next of those
}

type span struct{ from, to uint32 }

// A lapping is a loop that is being run.
type lapping struct {
	span
	laps  int
	began time.Duration
}

const (
	branchBytes = 2
	manyLooks   = 64
)

func startTrace(b *board.Board, places []place) *trace {
	t := &trace{acts: acts{board: b, places: places, changed: b.Now()}, sites: make([]site, 1), index: map[uint32]int32{}}
	t.stopObserving = b.Observe(board.Observer{Visit: t.visit, Draw: t.drew, Look: t.looked, Wait: t.wait, Enter: t.enter, Leave: t.leave})
	b.Watch(x86.Watch{All: true})
	return t
}

func (t *trace) stop() { t.stopObserving() }

func (t *trace) effort() Effort { return Effort(t.steps + t.strokes/2) }

func (t *trace) drew(s board.Stroke) {
	t.draw(s)
	if !t.board.InHandler() {
		t.wake()
	}
}

func (t *trace) looked(cause board.Cause) {
	t.look(cause)
	if cause == board.ForInput || t.board.InHandler() || t.board.LastWaited() < t.board.Now()-t.instructions(leastWork) {
		return
	}
	t.looks++
	if t.looks == manyLooks && t.skipped == (span{}) {
		t.board.Watch(x86.Watch{})
	}
}

func (t *trace) wake() {
	if t.looks >= manyLooks {
		t.before = 0
		t.watch()
	}
	t.looks = 0
}

func (t *trace) enter(h board.Handling) {
	if loop, at := t.skipped, h.Interrupted.Linear(); h.Depth == 0 && (at < loop.from || at > loop.to) {
		t.endSkip(at)
	}
	t.board.Watch(x86.Watch{})
}

func (t *trace) leave(h board.Handling) {
	if h.Depth > 0 {
		return
	}
	if h.Drew {
		t.drawers = append(t.drawers, h)
	}
	t.wake()
	t.watch()
}

func (t *trace) watch() {
	if t.skipped == (span{}) {
		t.board.Watch(x86.Watch{All: true})
	} else {
		t.board.Watch(x86.Watch{At: t.skipped.to + branchBytes})
	}
}

func (t *trace) visit(addr uint32) {
	t.steps++
	t.endSkip(addr)
	callers, loops := t.follow(addr)
	if addr >= bios.ROMBase {
		return
	}
	loops = loops || t.headed
	t.headed = loops && disasm.FlowAt(t.board, addr).Delicate
	s, now := t.site(addr), t.board.Now()
	if s.callers != callers && len(s.visits) > 0 {
		s.switches++
	}
	s.visits, s.callers, s.depth = append(s.visits, now), callers, len(t.calls)
	s.loopHead, s.masked = s.loopHead || loops, s.masked || t.board.CPU.Control()&x86.FlagIF == 0
	s.ink, s.quiet, s.awake = s.ink+t.ink, s.quiet+now-t.changed, s.awake+now-t.board.LastWaited()
}

func (t *trace) site(addr uint32) *site {
	cached := &t.recent[addr%uint32(len(t.recent))]
	if s := &t.sites[*cached]; s.at.Linear() == addr {
		return s
	}
	if t.index[addr] == 0 {
		t.index[addr] = int32(len(t.sites))
		t.sites = append(t.sites, site{at: t.board.IP()})
	}
	*cached = t.index[addr]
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
	switch kind := disasm.FlowAt(t.board, before).Transfer; {
	case kind == disasm.Call && len(t.calls) < deepest:
		callers = (callers + before) * prime
		t.calls = append(t.calls, call{sp, callers})
	case kind == disasm.Branch && addr <= before:
		t.noteLap(span{addr, before})
		return callers, true
	case kind == disasm.Jump && addr <= before:
		return callers, true
	}
	return callers, false
}

// noteLap counts the laps of a loop that ends in a branch, and stops tracing one that is only a delay or a sum.
// The count goes on across the loops inside it, since a long delay needs two.
func (t *trace) noteLap(loop span) {
	const longestLoop, enough = 96, 24
	for len(t.loops) > 0 && (t.acted || last(t.loops).from > loop.from || last(t.loops).to < loop.to) {
		t.loops = t.loops[:len(t.loops)-1]
	}
	t.acted = false
	if last(t.loops).span != loop {
		t.loops = append(t.loops, lapping{span: loop, began: t.board.Now()})
	}
	this := &t.loops[len(t.loops)-1]
	this.laps++
	if this.laps >= enough && loop.to-loop.from <= longestLoop && !t.sites[t.index[loop.to]].slippery && t.plain(loop) {
		t.skipped = loop
		t.watch()
	}
}

// plain reports whether a loop has made no calls.
func (t *trace) plain(loop span) bool {
	for addr := loop.from; addr < loop.to; addr++ {
		if disasm.FlowAt(t.board, addr).Transfer == disasm.Call && t.index[addr] != 0 {
			return false
		}
	}
	return true
}

// endSkip goes back to tracing if a loop is being run untraced. The CPU is at addr.
func (t *trace) endSkip(addr uint32) {
	const shortestDelay = 200 // instructions
	loop := t.skipped
	if loop == (span{}) {
		return
	}
	if now, began := t.board.Now(), last(t.loops).began; addr != loop.to+branchBytes {
		t.sites[t.index[loop.to]].slippery = true
	} else if now-began >= t.instructions(shortestDelay) {
		earlier := between(t.delays, 0, began) // the later ones were parts of this
		t.delays = append(earlier, now)
	}
	t.skipped, t.before, t.loops = span{}, loop.to, t.loops[:len(t.loops)-1]
	t.watch()
}
