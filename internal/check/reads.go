package check

import (
	"slices"
	"time"

	"golang.org/x/arch/x86/x86asm"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/opcode"
	"github.com/retro/retro/internal/run"
)

// reads follows the main program's reads of what handlers write, for as many instructions as can be afforded.
type reads struct {
	*trial
	steps             effort
	shared            []bool // by address: a handler has written it
	recent            []half // reads that may be a count's first half, in the last few instructions
	gap               int64  // the number of the last instruction after which an interrupt could have come
	earlier           step
	ownSteps, resumed int64                     // in all, and when reads were last missed or upset
	pairs             map[[2]board.Address]bool // that have been suspected
	counts            map[[2]cell]bool          // what isCount has said

	own, call board.Address             // the program's last instruction, and its last CALL
	clocks    map[[2]board.Address]bool // those two, for each read of the time of day
	timeReads []step                    // the first of each
}

func newReads(t *trial) *reads {
	r := &reads{trial: t, shared: make([]bool, len(t.b.Memory.Bytes())), resumed: -closeBy, clocks: map[[2]board.Address]bool{}}
	r.pairs, r.counts = map[[2]board.Address]bool{}, map[[2]cell]bool{}
	for i := range uint32(4) {
		r.shared[biosCount.at.Linear()+i] = true
	}
	follow(t.b, r.step)
	return r
}

// wanted reports whether the next slice is to be followed: all at first, and then a part.
func (r *reads) wanted() bool {
	const atFirst, oneIn = 4 * million, 24
	if r == nil {
		return false
	}
	if r.steps >= atFirst+effortOf(r.m)/oneIn {
		r.resumed = r.ownSteps
		return false
	}
	return true
}

func (r *reads) step(s *step) {
	r.steps++
	if s.inHandler {
		r.handlerStep(s)
		return
	}
	if !inROM(s.at) {
		r.own = s.at
		r.pair(s)
	}
	if s.op == x86asm.CALL || s.op == x86asm.LCALL {
		r.call = s.at
	}
	if place := [2]board.Address{r.own, r.call}; s.readsTime() && !r.clocks[place] {
		r.clocks[place] = true
		r.timeReads = append(r.timeReads, step{at: r.own, when: s.when})
	}
}

func (r *reads) handlerStep(s *step) {
	unsettles := len(r.recent) > 0 // the main program may be about to start again
	for i := range s.writes.size {
		if addr := (s.writes.at.Linear() + i) % uint32(len(r.shared)); !inROM(s.at) && !r.shared[addr] {
			r.shared[addr], unsettles = true, true
		}
	}
	if unsettles {
		r.resumed = r.ownSteps
	}
}

// A half is a read that may be of half a count.
type half struct {
	step
	own     int64 // the main program's steps before it
	follows bool  // a read of its neighbour came just before
}

// A halves is two reads of neighbouring cells, between which an interrupt could have come.
type halves struct {
	first     half
	second    step
	low, high cell
	gap       int64 // the number of the instruction that it could have followed
}

// wentBack reports whether a program has jumped back, to another lap of a loop.
func wentBack(from, to *step) bool {
	return (from.branches() || from.op == x86asm.JMP) && to.at.Segment == from.at.Segment && to.at.Offset <= from.at.Offset
}

// pair looks among the last few reads for the other half of this one.
func (r *reads) pair(s *step) {
	was := &r.earlier
	if s.interruptsOn() && (was.op != x86asm.STI || was.interruptsOn()) {
		r.gap = was.number
	}
	if wentBack(was, s) {
		r.recent = r.recent[:0]
	}
	was.at, was.number, was.op, was.flags = s.at, s.number, s.op, s.flags
	r.ownSteps++
	addr := s.reads.at.Linear()
	if s.reads.size == 0 || s.reads.size > 2 || !r.shared[addr] && (addr == 0 || !r.shared[addr-1]) { // a high half may not have been written yet
		return
	}
	r.recent = slices.DeleteFunc(r.recent, func(old half) bool { return r.ownSteps-old.own > closeBy || old.reads.at.Linear() == addr })
	this := half{step: *s, own: r.ownSteps}
	for i, old := range slices.Backward(r.recent) {
		h := halves{old, *s, old.reads, s.reads, r.gap}
		if addr < old.reads.at.Linear() {
			h.low, h.high = h.high, h.low
		}
		if low := h.low.at.Linear(); low+h.low.size != h.high.at.Linear() || !r.shared[low] {
			continue
		}
		if h.gap < old.number { // the two were read as one
			r.recent = slices.Delete(r.recent, i, i+1)
			return
		}
		this.follows = true
		if places := [2]board.Address{old.at, s.at}; !r.pairs[places] && old.own > r.resumed+closeBy {
			r.pairs[places] = true
			r.suspect(TornRead, uint32(len(r.pairs)), r.tearing(h))
		}
	}
	r.recent = append(r.recent, this)
}

func (r *reads) tearing(h halves) func() *Finding { return func() *Finding { return r.tears(h) } }

// park has the main program of a copy do nothing, so that only handlers change memory, for long enough for two ticks.
func park(m *run.Machine) {
	const twoTicks = 120 * time.Millisecond
	b := m.Board()
	m.Schedule(nil)
	b.Jump(b.AddCode(opcode.STI, opcode.HLT, opcode.JMP, 0x100-4))
	b.SetModel(b.Model(), b.Model().Chip()) // which drops any instruction that was under way
	m.RunUntil(m.Now() + twoTicks)
	for i := 0; i < 100 && !b.CPU.Halted && !m.Done(); i++ { // until no handler is half-way
		m.RunUntil(m.Now() + sliceOf(b, 100))
	}
}

// isCount reports whether a handler carries from one half into the other, upwards or downwards.
func (r *reads) isCount(from *run.Snapshot, h halves) bool {
	highAfter := func(low uint32) uint32 {
		m := from.Restore()
		h.low.set(m.Board(), low)
		park(m)
		return h.high.get(m.Board())
	}
	return h.high.moved(highAfter(0), highAfter(^uint32(0))) == 1
}

// around returns the steps that the main program takes from the first read on. With tear,
// an interrupt is let in between the reads, and both halves change. It is nil if none comes.
func around(from *run.Snapshot, h halves, tear bool) (steps []step, _ *board.Board) {
	const length, patience = 120, 120 * time.Millisecond
	m := still(from)
	if tear {
		m = from.Restore()
		m.Schedule(nil)
	}
	b, torn := m.Board(), false
	b.Disable(board.SkipWaits)
	defer follow(b, func(s *step) {
		if s.inHandler || s.number < h.first.number || len(steps) == length {
			return
		}
		if tear && s.number == h.gap {
			b.CPU.Halted = true
		} else if tear && !torn && s.at == h.second.at {
			torn = true
			h.low.set(b, h.low.get(b)+1)
			h.high.set(b, h.high.get(b)+1)
		}
		steps = append(steps, *s)
	})()
	for end := m.Now() + patience; len(steps) < length && m.Now() < end && !m.Done(); {
		m.RunUntil(m.Now() + max(sliceOf(b, length), 100*time.Microsecond))
	}
	if tear && !torn {
		return nil, b
	}
	return steps, b
}

// superseded reports whether the first half is read again straight after the second. That pair is judged in this one's place.
func superseded(steps []step, h halves) bool {
	second := slices.IndexFunc(steps, func(s step) bool { return s.at == h.second.at })
	for i := second + 1; second >= 0 && i < min(len(steps), second+closeBy) && !wentBack(&steps[i-1], &steps[i]); i++ {
		if steps[i].reads == h.first.reads {
			return true
		}
	}
	return false
}

// looksAgain reports whether a program noticed that a count changed under it: a test for equality went
// the other way, and it either had read the count a third time, or went back to read it again.
func looksAgain(whole, torn []step, h halves) bool {
	same := 0
	for same < min(len(whole), len(torn)) && whole[same].at == torn[same].at {
		same++
	}
	if same == 0 || same == min(len(whole), len(torn)) || !slices.Contains([]x86asm.Op{x86asm.JE, x86asm.JNE, x86asm.JCXZ, x86asm.LOOPE, x86asm.LOOPNE}, torn[same-1].op) {
		return false
	}
	reads, laps := 0, 0
	for i, s := range torn[:same] {
		if s.reads.holds(h.low.at.Linear()) || s.reads.holds(h.high.at.Linear()) {
			reads++
		}
		if i > 0 && wentBack(&torn[i-1], &s) {
			laps++
		}
	}
	const toRetry = 3 // steps, for a jump that is too far for a conditional one
	retries := false
	for i := same; i < min(same+toRetry, len(torn)); i++ {
		retries = retries || wentBack(&torn[i-1], &torn[i])
	}
	onlyCompares := h.first.op == x86asm.CMP && h.second.op == x86asm.CMP // it asks whether the count has changed, and keeps nothing
	return onlyCompares || laps == 0 && (reads > 2 || h.first.follows) || retries && slices.ContainsFunc(torn[same:], func(s step) bool { return s.at == h.first.at })
}

func (r *reads) tears(h halves) *Finding {
	cells := [2]cell{h.low, h.high}
	if counts, known := r.counts[cells]; known && !counts {
		return nil
	}
	from := r.rewindTo(&h.first.step).Snapshot(nil)
	r.counts[cells] = from != nil && r.isCount(from, h)
	if !r.counts[cells] {
		return nil
	}
	whole, _ := around(from, h, false)
	torn, b := around(from, h, true)
	if torn == nil || superseded(whole, h) || looksAgain(whole, torn, h) {
		return nil
	}
	name := r.q.Symbols.Place(h.low.at)
	if h.low.at.Linear() == biosCount.at.Linear() {
		name = biosCount.at.String()
	}
	f := r.finding(TornRead, b, h.first.at, h.first.when, "The count at %s is read in two halves with interrupts on, so a tick between them, as the low half wraps, makes it %d out.", name, 1<<(8*h.low.size))
	f.cause = board.Address{Segment: uint16(h.low.at.Linear() >> 4), Offset: uint16(h.low.at.Linear() & 15)}
	second := slices.IndexFunc(torn, func(s step) bool { return s.at == h.second.at })
	return r.shownBySteps(f, tail(torn[:min(len(torn), second+6)]).list(b, r.q.Symbols, map[int64]string{
		torn[0].number:      "one half, and then a tick is let in",
		torn[second].number: "the other, after a carry; the first is now stale",
	}))
}
