package check

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"golang.org/x/arch/x86/x86asm"

	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/disasm"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/symbols"
)

// FindStall says where a DOS program is stuck. It returns nil if the program has ended, or would get any further by itself.
// It uses the names in any map beside the program.
func FindStall(m *run.Machine) *run.Stall {
	if m.Done() {
		return nil
	}
	names, _ := symbols.Load(nil, m.Program(), "") // which cannot fail with no file named
	s, _ := findStall(m.Snapshot(nil), names.In(m))
	return s
}

func findStall(from *run.Snapshot, names *symbols.Table) (*run.Stall, *loop) {
	if from == nil {
		return nil, nil
	}
	l := findLoop(from)
	if l == nil {
		l = new(loop) // it may have halted for good
	}
	const horizon, shortest = 30 * time.Second, time.Second
	w, stays := l.watch(from, horizon)
	if !stays || w.account.Draws > 0 || w.length < shortest {
		return nil, nil
	}
	b := w.board
	at, found := l.test(func(s *step) bool { return s.reads.size > 0 })
	lap := l.own(func(*step) bool { return true })
	if w.steps == 0 || !found {
		at, lap = w.waitAt, []step{{at: w.waitAt}}
	}
	s := &run.Stall{Address: at.String()}
	if name := names.Name(at); name != "" {
		s.Symbol = &name
	}
	slices.SortFunc(lap, func(x, y step) int { return cmp.Compare(x.at.Linear(), y.at.Linear()) })
	for _, step := range slices.CompactFunc(lap, func(x, y step) bool { return x.at == y.at }) {
		s.Loop = append(s.Loop, fmt.Sprintf("%v  %s", step.at, names.Text(disasm.At(b, step.at))))
	}
	s.WaitsFor, s.ForInput = l.waitsFor(w, names)
	if s.WaitsFor == "" {
		return nil, nil
	}
	return s, l
}

// A vigil is what a copy did while it stayed in a loop.
type vigil struct {
	board   *board.Board
	steps   int // outside handlers
	account board.Account
	length  time.Duration
	cause   board.Cause // of the most waiting
	waitAt  board.Address
	asks    bool // for input
}

// watch lets a copy run on, interrupts and all, and reports whether it stays in the loop.
func (l *loop) watch(from *run.Snapshot, horizon time.Duration) (v vigil, stays bool) {
	const mostSteps, slowMHz = 1_500_000, 4
	m := from.Restore()
	m.Schedule(nil)
	b, began, steps := m.Board(), m.Now(), 0
	if model := b.Model(); model.AT { // so that the steps go further
		slow, _ := model.WithMHz(min(model.Hz.MHz(), max(slowMHz, model.Hz.MHz()*float64(model.Instruction)/1e6)))
		b.SetModel(slow, model.Chip())
	}
	v.board, v.cause, v.waitAt, stays = b, board.ForInterrupt, b.IP(), true
	b.Observe(board.Observer{
		Wait: func(w board.Wait) { v.waitAt = w.At },
		Look: func(cause board.Cause) { v.asks = v.asks || cause == board.ForInput && !b.InHandler() },
	})
	strayed := 0
	stop := follow(b, func(s *step) {
		steps++
		switch {
		case s.inHandler:
		case l.has[s.at]:
			v.steps++
		case v.steps == 0 && l.has != nil: // it may have been stopped in a handler
			strayed++
			stays = stays && strayed < 10_000
		case l.leftBy(s):
			stays = false
		}
	})
	for stays && steps < mostSteps && m.Now() < began+horizon && (b.Account().Draws == 0 || m.Now() < began+shortestLull) {
		m.RunUntil(m.Now() + slice)
		stays = stays && !m.Done()
	}
	v.account, v.length = b.Account(), m.Now()-began
	stop()
	for cause, waited := range v.account.Waited {
		if waited > v.account.Waited[v.cause] {
			v.cause = board.Cause(cause)
		}
	}
	if b.CPU.Halted && !inROM(b.IP()) {
		v.waitAt = board.Address{Segment: b.IP().Segment, Offset: b.IP().Offset - 1}
	}
	return v, stays && (v.steps > 0 || b.CPU.Halted || v.account.Waiting() > v.length/2)
}

// waitsFor completes "it waits for", and says whether the player could end that. It is empty for a loop that is getting on with some work.
func (l *loop) waitsFor(v vigil, names *symbols.Table) (what string, input bool) {
	b, why := v.board, blockage(v.board, l)
	var cells []cell
	var counters []counter
	if v.steps > 0 {
		cells, counters = l.cells(), l.counters()
	}
	if len(counters) > 0 && why == "" {
		if c, ago := l.passed(); ago != 0 {
			return fmt.Sprintf("the count at %s to equal a value that it passed %s ago", names.Place(c.at), typed.Count(ago, "tick")), false
		}
	}
	halts, input := v.steps == 0 || l.does(x86asm.HLT), v.cause == board.ForInput || v.asks
	switch {
	case why != "" && len(cells) > 0 && !input:
		return fmt.Sprintf("the memory at %s to change, but %s", names.Place(cells[0].at), why), false
	case why != "" && halts && !input:
		return "an interrupt, but " + why, false
	case input && why != "" && b.InService(0), input && b.InService(1) && !b.InHandler():
		return "input, but " + why, false
	case input && len(counters) > 0:
		return "input, or for a time that is far off", true
	case input:
		return "input", true
	case l.readsTime() && len(counters) > 0:
		return fmt.Sprintf("a time of day that is far off: the BIOS's count is at %Xh, and goes back to 0 at 1800B0h", l.from.Restore().Board().BIOSTicks()), false
	case len(counters) > 0:
		return fmt.Sprintf("the count at %s to reach a value that is far off", names.Place(counters[0].at)), false
	case v.cause != board.ForInterrupt:
		return v.cause.String(), false
	case l.does(x86asm.IN):
		return "a port to change", false
	case !l.steady():
		return "", false
	case len(cells) > 0:
		return fmt.Sprintf("a handler to change the memory at %s", names.Place(cells[0].at)), !inROM(b.Vector(0x09))
	}
	return "nothing: the loop has no way out", false
}

// blockage says what keeps the timer's interrupt from a program in a loop, if anything does.
func blockage(b *board.Board, l *loop) string {
	pic, chip := b.Controller(), b.Timer()
	_, ticks := chip.NextRise(0)
	switch {
	case b.CPU.Flags()&x86.FlagIF == 0 && !b.InHandler() && (b.CPU.Halted || !slices.ContainsFunc(l.steps, func(s step) bool { return s.interruptsOn() })):
		return "interrupts are off"
	case b.InHandler():
	case pic.InService(0):
		return "the timer's last interrupt has had no EOI"
	case pic.Masked(0):
		return "IRQ 0 is masked"
	case !ticks:
		return "counter 0 has stopped"
	case pic.InService(1):
		return "the keyboard's last interrupt has had no EOI"
	}
	return ""
}
