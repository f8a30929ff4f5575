package profile

import (
	"slices"
	"sort"
	"time"

	"github.com/retro/retro/internal/pc/board"
)

// A node is a routine as reached by one chain of calls. A handler's chain starts with itself.
type node struct {
	routine  *Routine
	parent   *node
	line     int // of a Go game's, in the parent
	children map[edge]*node
	sites    map[uint32]*site // of x86 code, by linear address: its own, and those that it jumps to
	taking   *site            // the CPU's own work in entering it as a handler

	thisFrame, inFrames Clocks // its own
}

type edge struct {
	to   *Routine
	line int
}

// A site is an instruction, or a Go game's call to the runtime, within a node.
type site struct {
	node   *node
	clocks Clocks // of work
	runs   int64
	loop   int // the last wait that it ran in

	at   board.Address
	code [12]byte // as it was when first run
	next *site    // the one that followed it last time

	line  int
	call  string // such as "pc.Fill"
	waits bool   // all its time is waiting
}

// A call is one run of a routine.
type call struct {
	node    *node
	caller  *call
	work    Clocks // with that of its calls that are over
	counted bool
}

// A step is a site's time, which lasts until the next step. With no site, it is the end of a call.
type step struct {
	from, waited Clocks
	site         *site
	call         *call
	resumes      bool // it is a REP that an interrupt has broken off
}

// A ledger charges each step to its routine, call and frame. The account tells of
// a wait only afterwards, so the latest steps are held back until it has had its say.
type ledger struct {
	board        *board.Board
	perNS        float64 // clocks
	from, end    Clocks
	root         node
	nodes        int
	routines     []*Routine
	sites        []*site
	waiting      Routine
	stopAccount  func()
	steps        []step
	wasWaiting   bool          // the last step that was charged
	told         time.Duration // the waits that the account has told of
	marked       Clocks        // the end of the last wait that is in the steps
	waits        int
	waitedFor    [board.Causes]time.Duration
	handler, off *Stretch // the longest
	offFrom      time.Duration
	offAt        *site // where interrupts went off, or nil if they are on
	place        func(*site) string

	frames frameLog
}

const (
	// heldSteps is several times what the fastest machine runs before the account notices a loop.
	heldSteps = 1 << 15
	// mostNodes bounds the tree of a program whose routines call each other in ever new orders.
	mostNodes = 100_000
)

func newLedger(b *board.Board, model board.Model, from time.Duration) *ledger {
	l := &ledger{board: b, perNS: model.ClockRate().Hz() / 1e9, waiting: Routine{Name: "(waiting)", Kind: Waiting}}
	l.from, l.told = l.clocks(from), l.accountWaiting()
	l.stopAccount = b.Observe(board.Observer{Exact: true, Wait: l.wait})
	return l
}

// clocks converts a time since power-on, so that the steps' lengths add up.
func (l *ledger) clocks(t time.Duration) Clocks { return Clocks(float64(float64(t)*l.perNS) + 0.5) }

func (l *ledger) now() Clocks { return l.clocks(l.board.Now()) }

func (l *ledger) accountWaiting() time.Duration {
	account := l.board.Account()
	return account.Waiting()
}

func (l *ledger) newRoutine(name string, kind Kind) *Routine {
	l.routines = append(l.routines, &Routine{Name: name, Kind: kind})
	return l.routines[len(l.routines)-1]
}

func (l *ledger) newSite(s site) *site {
	l.sites = append(l.sites, &s)
	return &s
}

// child returns the node of a routine that another calls. One that calls itself stays where it is.
func (l *ledger) child(parent *node, r *Routine, line int) *node {
	if parent.routine == r {
		return parent
	}
	n := parent.children[edge{r, line}]
	if n == nil && l.nodes >= mostNodes && parent != &l.root {
		return l.child(&l.root, r, 0)
	}
	if n == nil {
		if parent.children == nil {
			parent.children = map[edge]*node{}
		}
		n = &node{routine: r, parent: parent, line: line}
		parent.children[edge{r, line}] = n
		l.nodes++
	}
	return n
}

func (l *ledger) begin(s *site, c *call) {
	l.steps = append(l.steps, step{from: l.now(), site: s, call: c})
	if len(l.steps) < 4*heldSteps {
		return
	}
	untold := l.accountWaiting() - l.told
	l.mark(board.Wait{From: l.board.LastWaited() - untold, To: l.board.LastWaited()})
	l.settle(len(l.steps) - heldSteps)
}

// endCall ends a call. A step must begin before any time passes.
func (l *ledger) endCall(c *call) { l.steps = append(l.steps, step{from: l.now(), call: c}) }

func (l *ledger) wait(w board.Wait) {
	l.told += w.Length()
	if l.clocks(w.To) > l.from {
		l.waitedFor[w.For] += w.Length()
	}
	l.mark(w)
}

// mark enters a wait in the steps that it covers, and in the laps of its loop that ran before it was noticed.
func (l *ledger) mark(w board.Wait) {
	from, to := max(l.clocks(w.From), l.marked), l.clocks(w.To)
	if to <= from {
		return
	}
	l.waits++
	first := max(sort.Search(len(l.steps), func(i int) bool { return l.steps[i].from > from })-1, 0)
	for i := first; i < len(l.steps) && l.steps[i].from < to; i++ {
		s, end := &l.steps[i], to
		if i+1 < len(l.steps) {
			end = min(end, l.steps[i+1].from)
		}
		s.waited += end - max(s.from, from)
		if s.site != nil {
			s.site.loop = l.waits
		}
	}
	for i := first - 1; i >= 0 && !w.Halted && l.board.Resident != nil && l.steps[i].from >= l.marked; i-- {
		s := &l.steps[i]
		if s.site != nil && s.site.loop != l.waits {
			break
		}
		s.waited = l.steps[i+1].from - s.from
	}
	l.marked = to
}

// settle charges the oldest steps.
func (l *ledger) settle(n int) {
	for i := range n {
		switch s, end := &l.steps[i], l.steps[i+1].from; {
		case s.site == nil:
			s.call.node.routine.WorstCall = max(s.call.node.routine.WorstCall, s.call.work)
			if s.call.caller != nil {
				s.call.caller.work += s.call.work
			}
		case end > l.from || s.from >= l.from:
			l.charge(s, end-max(s.from, l.from))
		default:
			s.call.count(0)
		}
	}
	l.steps = slices.Delete(l.steps, 0, n)
}

func (l *ledger) charge(s *step, length Clocks) {
	waited := min(s.waited, length)
	if s.site.waits {
		waited = length
	}
	waiting, work, r := s.site.waits || waited > 0 && waited == length, length-waited, s.site.node.routine
	if !waiting || !l.wasWaiting { // most laps of a wait are skipped, and not seen at all
		s.call.count(1)
	}
	l.wasWaiting = waiting
	if !waiting && !s.resumes {
		s.site.runs++
	}
	s.site.clocks += work
	s.call.work += work
	r.Self += work
	l.waiting.Self += waited
	l.frames.charge(s.from, s.site.node, work)
}

// count enters a call at its first step, with any callers that have had no step of their own.
func (c *call) count(n int64) {
	for ; c != nil && !c.counted; c = c.caller {
		c.counted = true
		c.node.routine.Calls += n
	}
}

// close charges all that is left.
func (l *ledger) close() {
	l.stopAccount()
	l.interrupts(true, nil)
	l.end = max(l.now(), l.from)
	l.steps = append(l.steps, step{from: l.now()})
	l.settle(len(l.steps) - 1)
	l.frames.finish(l.end)
}

// interrupts notes whether they are on. If they have just gone off, that was at a site.
func (l *ledger) interrupts(on bool, at *site) {
	switch {
	case on && l.offAt != nil:
		l.off, l.offAt = l.longer(l.off, l.offFrom, l.offAt), nil
	case !on && l.offAt == nil:
		l.offFrom, l.offAt = l.board.Now(), at
	}
}

// longer returns a stretch, or the one from a time until now if that is longer.
func (l *ledger) longer(old *Stretch, from time.Duration, at *site) *Stretch {
	length := l.now() - max(l.clocks(from), l.from)
	if length <= 0 || old != nil && old.Clocks >= length {
		return old
	}
	return &Stretch{Clocks: length, At: from.Seconds(), Place: l.place(at)}
}
