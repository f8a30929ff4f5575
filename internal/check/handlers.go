package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/pc/board"
)

// handlers watches what the handlers of hardware interrupts do, and what keeps the timer's from running.
type handlers struct {
	*trial
	open []handling      // the innermost last
	owed *board.Handling // has returned with no EOI, and none has come since

	lastTick board.Handling // the last that the program's own handler took
	tickAt   time.Duration  // when the CPU last took one
	lost     int64
	losses   map[board.Address]bool // where the program was after each that has been noted
}

type handling struct {
	board.Handling
	registers
	call *dosCall // its first: if that one is guarded, so are those after it
}

type dosCall struct {
	at       board.Address
	function byte
	when     time.Duration
}

func (w *handlers) watch(t *trial) {
	w.trial, w.losses = t, map[board.Address]bool{}
	t.b.Observe(board.Observer{Enter: w.enter, Leave: w.leave, Call: w.call})
}

// deepest is more handlers than there are interrupts of the first 8259, so one has interrupted itself again and again.
const deepest = 8

func (w *handlers) enter(h board.Handling) {
	w.open = append(w.open, handling{Handling: h, registers: registersOf(w.b.CPU)})
	if w.owed != nil && w.owed.IRQ == h.IRQ {
		w.owed = nil
	}
	if h.IRQ == 0 {
		w.noteLosses(h.Interrupted)
		w.tickAt = h.From
	}
	if outer := w.open[0].Handling; h.Depth == deepest && w.open[deepest-1].IRQ == h.IRQ && w.open[deepest-2].IRQ == h.IRQ {
		w.suspect(LongHandler, 0, func() *Finding { return w.pilesUp(outer, h) })
		w.abandoned = true
	}
}

func (w *handlers) leave(h board.Handling) {
	was := w.open[len(w.open)-1]
	w.open = w.open[:len(w.open)-1]
	if !h.Returned {
		return
	}
	if h.IRQ == 0 && !inROM(h.Entry) {
		w.lastTick = h
	}
	if w.owed == nil && w.b.InService(h.IRQ) && !slices.ContainsFunc(w.open, func(outer handling) bool { return outer.IRQ == h.IRQ || outer.IRQ >= 8 }) {
		w.owed = new(h)
	}
	if now := registersOf(w.b.CPU); now != was.registers && !slices.Equal(now.values(), was.values()) {
		w.suspect(RegisterClobbered, h.Entry.Linear(), func() *Finding { return w.clobbers(h, was.registers, now) })
	}
	if c := was.call; c != nil {
		w.suspect(DOSInHandler, c.at.Linear(), func() *Finding { return w.callsDOS(h, *c) })
	}
}

// reentrant are the functions that DOS serves on the caller's stack, and so at any time.
var reentrant = []byte{0x33, 0x50, 0x51, 0x62, 0x64}

func (w *handlers) call(c board.Call) {
	if n := len(w.open); n > 0 && c.Vector == 0x21 && w.open[n-1].call == nil && !slices.Contains(reentrant, c.Function) {
		w.open[n-1].call = &dosCall{w.b.Caller(), c.Function, w.b.Now()}
	}
}

func (w *handlers) poll() {
	const patience = 250 * time.Millisecond // for the main program to send the EOI itself
	_, lost := w.b.Ticks()
	switch h := w.owed; {
	case h == nil:
		if lost > w.lost && w.b.Now()-w.tickAt > patience {
			w.noteLosses(board.Address{}) // and no tick may ever come
		}
	case !w.b.InService(h.IRQ):
		w.owed = nil
	case w.b.Now()-h.To > patience || w.m.Done() || h.IRQ == 0 && lost > w.lost+1:
		w.suspect(NoEOI, h.Entry.Linear(), func() *Finding { return w.owesEOI(*h) })
		w.abandoned = true
	}
}

// noteLosses follows a time in which ticks may have been lost.
func (w *handlers) noteLosses(at board.Address) {
	const mostPlaces = 6
	_, lost := w.b.Ticks()
	if lost > w.lost && !w.losses[at] && len(w.losses) < mostPlaces && !w.masked() {
		from, to := w.tickAt, w.b.Now()
		w.losses[at] = true
		w.suspect(lostTicks, at.Linear(), func() *Finding { return w.losesTicks(from, to) })
	}
	w.lost = lost
}

// lostTicks stands for LongHandler or InterruptsOff, until it is known which.
const lostTicks Rule = "lost-ticks"

func (w *handlers) masked() bool {
	pic := w.b.Controller()
	return pic.Masked(0)
}

func (w *handlers) finish() {
	if w.owed == nil {
		w.noteLosses(board.Address{})
	}
}

func irqName(h board.Handling) string {
	switch h.IRQ {
	case 0:
		return "the timer's interrupt"
	case 1:
		return "the keyboard's interrupt"
	}
	return fmt.Sprintf("IRQ %d", h.IRQ)
}

// inside replays a handler, and returns its last steps.
func (t *trial) inside(h board.Handling, to time.Duration, each func(*step)) (steps tail, _ *board.Board) {
	b := t.replay(h.From, to, func(_ *board.Board, s *step) bool {
		if s.when > h.From && s.when <= to && (s.inHandler || len(steps) > 0) {
			steps.add(s)
			each(s)
		}
		return true
	})
	return steps, b
}

// wayOut returns the last instruction of the program's own in a handler: its IRET, or its jump to the old handler.
func (t *trial) wayOut(h board.Handling) (out step, steps tail, b *board.Board, ok bool) {
	steps, b = t.inside(h, h.To, func(s *step) {
		if s.inHandler && !inROM(s.at) {
			out, ok = *s, true
		}
	})
	return out, steps, b, ok
}

func (w *handlers) owesEOI(h board.Handling) *Finding {
	out, steps, b, ok := w.wayOut(h)
	if !ok {
		return nil
	}
	f := w.finding(NoEOI, b, out.at, out.when, "The handler of %s returns with no EOI, so the 8259 holds back that interrupt from then on, and all of lower rank.", irqName(h))
	return w.shownBySteps(f, steps.list(b, w.q.Symbols, map[int64]string{out.number: "the 8259 is still waiting for an EOI"}))
}

func (w *handlers) clobbers(h board.Handling, before, after registers) *Finding {
	var names []string
	was, is, first := before.values(), after.values(), -1
	for r := range slices.Backward(was) {
		if was[r] != is[r] {
			names, first = slices.Insert(names, 0, registerNames[r]), r
		}
	}
	// The culprit is the last of the program's instructions to change the register or, for the flags, its way out.
	var culprit, previous step
	var lead, seen tail
	steps, b := w.inside(h, h.To, func(s *step) {
		seen.add(s)
		if previous.inHandler && !inROM(previous.at) && (previous.values()[first] != s.values()[first] || names[0] == "FLAGS") {
			culprit, lead = previous, slices.Clone(seen)
		}
		previous = *s
	})
	if !culprit.inHandler {
		return nil
	}
	if steps[max(len(steps)-tailLength, 0)].number > culprit.number {
		steps = lead
	}
	f := w.finding(RegisterClobbered, b, culprit.at, culprit.when, "The handler of %s returns with %s changed, which will corrupt whatever it interrupts: here %s went from %04Xh to %04Xh.",
		irqName(h), strings.Join(names, " and "), names[0], was[first], is[first])
	return w.shownBySteps(f, steps.list(b, w.q.Symbols, map[int64]string{culprit.number: fmt.Sprintf("it was %04X, and is not put back", was[first])}))
}

func (w *handlers) callsDOS(h board.Handling, c dosCall) *Finding {
	looked := false
	steps, b := w.inside(h, c.when, func(s *step) { looked = looked || s.reads.holds(dos.InDOS.Linear()) })
	call, ok := steps.lastOwn()
	if looked || !ok {
		return nil
	}
	if !inROM(c.at) && slices.ContainsFunc(steps, func(s step) bool { return s.at == c.at }) { // it may have hooked DOS too
		call = steps[slices.IndexFunc(steps, func(s step) bool { return s.at == c.at })]
	}
	f := w.finding(DOSInHandler, b, call.at, c.when, "The handler of %s calls DOS (function %02Xh) without looking at the InDOS flag, which wrecks DOS's stack if DOS was what it interrupted.", irqName(h), c.function)
	return w.shownBySteps(f, steps.list(b, w.q.Symbols, map[int64]string{call.number: "the handler has not read the InDOS flag"}))
}

// A tally is the time that each of the program's instructions took.
type tally map[board.Address]time.Duration

func (t tally) costliest() board.Address {
	return slices.MaxFunc(slices.Collect(maps.Keys(t)), func(a, b board.Address) int {
		return cmp.Or(cmp.Compare(t[a], t[b]), cmp.Compare(b.Linear(), a.Linear()), cmp.Compare(a.Segment, b.Segment))
	})
}

// losesTicks finds what held off the first tick after a time, which never reached the CPU. One in a whole run is let pass.
func (w *handlers) losesTicks(from, to time.Duration) *Finding {
	const longest = 2 * time.Second // that it is followed for, after that
	if w.lost < 2 || slices.Contains(w.broke, LongHandler) {
		return nil
	}
	var (
		previous, during step // the second was running as the tick came
		off, entry       step // the last to turn interrupts off, and the first of the last handler
		costs            tally
		ticks            int64
		masked, over     bool
		period           time.Duration
	)
	b := w.replay(from, to+longest, func(b *board.Board, s *step) bool {
		if previous.inHandler && !inROM(previous.at) && costs != nil {
			costs[previous.at] += s.when - previous.when
		}
		if all, _ := b.Ticks(); previous.when <= from {
			ticks = all
		} else if all > ticks && during.number == 0 {
			pic := b.Controller()
			during, masked, period = previous, pic.Masked(0), b.Divisor().Period()
		}
		entered := s.inHandler && (!previous.inHandler || s.at == entry.at)
		to = s.when
		switch {
		case during.number != 0:
			over = masked || entered || !s.inHandler && (during.inHandler || s.interruptsOn())
		case entered:
			entry, costs = *s, tally{}
		case !s.inHandler && s.interruptsOn():
			off = step{}
		case !s.inHandler && previous.interruptsOn() && !inROM(s.at):
			off = previous
		}
		previous = *s
		return !over
	})
	if during.number == 0 { // it has halted
		during, period, to = previous, b.Divisor().Period(), b.Now()
	}
	lasting := func(since step) string {
		length := span(to - since.when)
		if !over {
			length = "over " + length
		}
		if to-since.when < period {
			return fmt.Sprintf("%s, and in mode 3 a tick waits for only half of its %s", length, span(period))
		}
		return fmt.Sprintf("%s, and a tick comes every %s", length, span(period))
	}
	switch {
	case masked:
	case during.inHandler && len(costs) > 0 && to-entry.when > period/2:
		f := w.finding(LongHandler, b, costs.costliest(), entry.when, "A handler runs for %s, so ticks are lost: %d in this run.", lasting(entry), w.lost)
		f.cause = entry.at
		return w.shownByRun(f, to+time.Second)
	case !during.inHandler && !during.interruptsOn() && off.number != 0 && !inROM(off.at):
		return w.shownByRun(w.finding(InterruptsOff, b, off.at, off.when, "Interrupts stay off from here for %s, so ticks are lost: %d in this run.", lasting(off), w.lost), to+time.Second)
	}
	return nil
}

// pilesUp describes a handler that lets interrupts in, and is not done before the next.
func (w *handlers) pilesUp(outer, inner board.Handling) *Finding {
	costs, previous := tally{}, step{}
	_, b := w.inside(outer, inner.From, func(s *step) {
		if previous.inHandler && !inROM(previous.at) {
			costs[previous.at] += s.when - previous.when
		}
		previous = *s
	})
	if len(costs) == 0 {
		return nil
	}
	f := w.finding(LongHandler, b, costs.costliest(), outer.From, "The handler of %s is interrupted by itself %d deep within %s, and the stack will overflow.",
		irqName(inner), deepest, span(inner.From-outer.From))
	f.cause = outer.Entry
	return w.shownByTrace(f, max(outer.From-w.b.Divisor().Period()/2, 0))
}
