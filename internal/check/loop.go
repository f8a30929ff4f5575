package check

import (
	"maps"
	"slices"

	"golang.org/x/arch/x86/x86asm"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

// A loop is one that a program cannot leave until an interrupt comes, or much time has passed.
type loop struct {
	from  *run.Snapshot // in the loop, with no handler under way
	steps []step        // at least two laps
	has   map[board.Address]bool
	top   uint16 // the height of the stack in its outermost routine
}

// still returns a copy of a machine that gets no interrupts and no keys.
func still(from *run.Snapshot) *run.Machine {
	const maskPort, all = 0x21, 0xFF
	m := from.Restore()
	m.Schedule(nil)
	b := m.Board()
	b.Firmware().Out(maskPort, all)
	b.DropCharge()
	b.Disable(board.SkipWaits)
	return m
}

// spin runs a still machine on through any HLT, telling of its steps until each returns false or there have been most.
func spin(m *run.Machine, most int, each func(*step) (more bool)) {
	const longestSilence = 64 // slices with no instruction, as when the BIOS waits for a time
	b, steps, more := m.Board(), 0, true
	defer follow(b, func(s *step) {
		steps++
		more = more && steps <= most && each(s)
	})()
	for silent := 0; more && !m.Done() && silent < longestSilence; silent++ {
		before := steps
		b.CPU.Halted = false
		m.RunUntil(m.Now() + sliceOf(b, 64))
		if steps > before {
			silent = 0
		}
	}
}

// findLoop returns the loop that a machine is in or is about to enter, or nil.
func findLoop(from *run.Snapshot) *loop {
	if from == nil {
		return nil
	}
	m := still(from)
	var before map[board.Address]bool
	for _, stretch := range []int{1000, 1000, 1000, 1000, 8000, 8000, 8000} { // a C library can take thousands of steps to tell the time
		l := &loop{has: map[board.Address]bool{}}
		spin(m, stretch, func(s *step) bool {
			l.steps, l.has[s.at] = append(l.steps, *s), true
			if !inROM(s.at) && s.branches() {
				l.top = max(l.top, s.height())
			}
			return true
		})
		if len(l.steps) < stretch {
			return nil
		}
		if maps.Equal(l.has, before) {
			b, original := m.Board(), from.Restore().Board().Controller()
			b.Firmware().Out(0x21, original.Read(0x21))
			b.DropCharge()
			b.Disable(0)
			l.from = m.Snapshot(from)
			if l.from == nil {
				return nil
			}
			return l
		}
		before = l.has
	}
	return nil
}

// leftBy reports whether a step is outside the loop. The routines that it calls may take other paths as time passes.
func (l *loop) leftBy(s *step) bool { return !l.has[s.at] && !inROM(s.at) && s.height() >= l.top }

// own returns the steps of the program's own code in the loop's outermost routine, from the first step that some test picks.
func (l *loop) own(from func(*step) bool) (steps []step) {
	first := max(slices.IndexFunc(l.steps, func(s step) bool { return from(&s) }), 0)
	for _, s := range slices.Concat(l.steps[first:], l.steps[:first]) {
		if !inROM(s.at) && s.height() >= l.top {
			steps = append(steps, s)
		}
	}
	return steps
}

// test returns the instruction that keeps the program in the loop: the one before the first conditional
// jump of the outermost routine that follows some step.
func (l *loop) test(after func(*step) bool) (_ board.Address, ok bool) {
	steps := l.own(after)
	if len(steps) == 0 {
		return board.Address{}, false
	}
	jump := slices.IndexFunc(steps, func(s step) bool { return s.branches() })
	return steps[max(jump-1, 0)].at, true
}

func (l *loop) readsTime() bool {
	return slices.ContainsFunc(l.steps, func(s step) bool { return s.readsTime() })
}

// A counter is a cell that handlers move.
type counter struct {
	cell
	direction int32 // 1 or -1
}

// cells returns the memory that the loop reads and does not write.
func (l *loop) cells() (cells []cell) {
	for _, s := range l.steps {
		if s.reads.size > 0 && !slices.Contains(cells, s.reads) && (!inROM(s.at) || s.readsTime()) {
			cells = append(cells, s.reads)
		}
	}
	return slices.DeleteFunc(cells, func(c cell) bool {
		return slices.ContainsFunc(l.steps, func(s step) bool { return s.writes.holds(c.at.Linear()) })
	})
}

// counters returns those of its cells that handlers move.
func (l *loop) counters() (counters []counter) {
	cells := l.cells()
	if len(cells) == 0 {
		return nil
	}
	m := l.from.Restore()
	var before []uint32
	for _, c := range cells {
		before = append(before, c.get(m.Board()))
	}
	park(m)
	for i, c := range cells {
		if moved := c.moved(before[i], c.get(m.Board())); moved != 0 {
			counters = append(counters, counter{c, min(max(moved, -1), 1)})
		}
	}
	return counters
}

// wayOut gives a counter other values, a tick at a time in one direction, and returns how many
// ticks from its own is the first at which the program leaves the loop, or 0 if there is none.
func (l *loop) wayOut(c counter, direction int32, first, last int) (ticks int) {
	const lapsEach, mostSteps = 3, 600_000 // a value that is set in one lap may be read in the next, and tested in the third
	head, ok := l.test(func(s *step) bool { return s.reads == c.cell })
	if !ok {
		return 0
	}
	m := still(l.from)
	b, laps := m.Board(), 0
	value := c.get(b)
	spin(m, mostSteps, func(s *step) bool {
		if l.leftBy(s) {
			ticks = first + (laps-1)/lapsEach
			return false
		}
		if s.at == head {
			c.set(b, value+uint32(direction*c.direction*int32(first+laps/lapsEach)))
			laps++
		}
		return first+laps/lapsEach <= last
	})
	if laps == 0 {
		return 0
	}
	return ticks
}

// passed returns a counter whose one value that lets the program out has gone by, and how many ticks ago.
func (l *loop) passed() (_ counter, ago int) {
	const farthest, nearestAhead = 4096, 128
	for _, c := range l.counters() {
		ago := l.wayOut(c, -1, 1, farthest)
		// It must be that value that lets the program out, and not time passing; it must be one value and not a range;
		// and it must be much nearer behind than ahead, since a counter goes round.
		if ago != 0 && l.wayOut(c, -1, ago, ago) == ago && l.wayOut(c, -1, ago+1, ago+1) == 0 && l.wayOut(c, 1, 1, max(4*ago, nearestAhead)) == 0 {
			return c, ago
		}
	}
	return counter{}, 0
}

func (l *loop) does(op x86asm.Op) bool {
	return slices.ContainsFunc(l.steps, func(s step) bool { return s.op == op })
}

// steady reports whether each lap is the same as the last, in the registers and in what it writes.
func (l *loop) steady() bool {
	last := map[board.Address]registers{}
	for _, s := range l.steps {
		before, seen := last[s.at]
		if seen && before != s.registers || s.writes.size > 0 && s.op != x86asm.MOV {
			return false
		}
		last[s.at] = s.registers
	}
	return true
}
