package board

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A program that waits goes round a loop which changes nothing, until a device
// does something. Now and then the board steps the CPU and watches for that: if
// registers and memory come back to what they were, and nothing outside them was
// touched, every further lap must be the same. It then adds the time and the
// instruction count of as many whole laps as fit before the next event.
//
// On the exact core the laps differ in length until they fall into step with the
// refresh, so the board goes on stepping, and lets the core say when they have.

// idle is the state of the search for waiting loops.
type idle struct {
	nextLook time.Duration
	gap      int // instructions between looks; it grows while they find nothing

	selected byte   // the register that was last chosen by an index port
	path     uint64 // of the lap so far

	// What the last step did.
	sideEffect bool // something that a second lap might not repeat
	selecting  bool // a write that only chose a register
	usedPort   bool // and so may have brought an event nearer
	readStatus bool // IN AL from the VGA's status port
	readOnly   bool // its trap has called ReadOnlyTrap
}

const (
	shortestGap, longestGap = 32, 1 << 17
	stepsInLook             = 256
	stepsAfterCall          = 768 // more, since a compiler's library takes a hundred steps to make one
	firstLap                = 8   // the longest lap tried at first, in steps
)

// Shortcuts is a set of ways to save host time. None changes any result.
type Shortcuts uint8

// The shortcuts.
const (
	Predecode   = Shortcuts(x86.Predecode)
	BulkRepeat  = Shortcuts(x86.BulkRepeat)
	DirectVideo = BulkRepeat << 1 // the CPU goes straight to video memory while the beam needs no painting
	SkipWaits   = BulkRepeat << 2 // waiting loops are skipped
)

// Disable switches those shortcuts off, and the others on.
func (b *Board) Disable(s Shortcuts) {
	b.disabled, b.CPU.Disabled = s, x86.Shortcuts(s&(Predecode|BulkRepeat))
}

// Skipped returns how many of the CPU's instructions were in waiting loops that
// did not have to be run. Unlike all else, it depends on where the host paused.
func (b *Board) Skipped() int64 { return b.skipped }

// Effort estimates the host's work so far, in ordinary instructions, from the rest of the time.
func (b *Board) Effort() int64 {
	const perDecode = 30 // which code that patches itself needs on every lap
	return perDecode*b.CPU.Decodes + clock.Rate{Pulses: int64(clock.Nanosecond), Per: time.Duration(b.model.Instruction)}.Count(b.Now()-b.halted-b.skippedTime)
}

// ReadOnlyTrap is for a trap added with AddTrap to say that, this time, it has
// changed nothing but registers and memory. A loop that calls it can be skipped.
func (b *Board) ReadOnlyTrap() { b.idle.readOnly = true }

// onlySelected is for a device's Out to say that it has only chosen a register.
// A loop that comes back to the same choice can be skipped.
func (b *Board) onlySelected(index byte) { b.idle.selecting, b.idle.selected = true, index }

// runCPU runs the core to its next stop, with a look for a waiting loop when one is due.
func (b *Board) runCPU() x86.Stop {
	if b.hold.resting {
		return b.stepCPU() // through a handler, so that its return is seen
	}
	if b.tracer != nil && b.tracer.Stepping() {
		return b.traceStep()
	}
	if b.calls.depth > 0 || b.disabled&SkipWaits != 0 {
		return b.Core.Run()
	}
	if b.Now() < b.idle.nextLook {
		return b.runUntil(b.deadlineFor(b.idle.nextLook))
	}
	before := b.skipped
	stop := b.skipWait()
	growth := b.idle.gap
	if b.exact != nil || b.idle.sideEffect {
		// A look costs the exact core little more than running does, and one that is cut short costs little, so it is better to look often.
		growth /= 4
	}
	if b.idle.gap += growth; b.skipped-before >= stepsInLook {
		b.idle.gap = 0
	}
	b.idle.gap = min(max(b.idle.gap, shortestGap), b.longestLookGap())
	b.idle.nextLook = b.Now() + (clock.Picos(b.idle.gap) * b.model.Instruction).Duration()
	return stop
}

// runUntil is CPU.Run with a second deadline.
func (b *Board) runUntil(t clock.Picos) x86.Stop {
	cpu := b.CPU
	deadline, limit := cpu.Deadline, b.limit
	cpu.Deadline = min(deadline, t)
	b.idle.usedPort = b.exact != nil
	stop := b.Core.Run()
	if cpu.Deadline = deadline; b.idle.usedPort || b.limit != limit {
		cpu.Deadline = min(deadline, b.deadlineFor(b.nextEvent()))
	}
	return stop
}

// A lap is the cost of going once round a loop.
type lap struct {
	time         clock.Picos // 0 on the exact core, where it depends on the laps before
	instructions int64
	path         uint64 // on the exact core, a hash of each step's address and work
}

// A mark is where a lap may have started.
type mark struct {
	state    x86.State
	lap      // the totals so far
	selected byte
	poll     bool // the status port had just been read
}

func (b *Board) setMark() mark {
	b.Memory.OpenJournal()
	b.idle.path = 0
	return mark{b.Core.State(), lap{time: b.CPU.Elapsed, instructions: b.CPU.Instructions}, b.idle.selected, b.idle.readStatus}
}

func (b *Board) unchangedSince(m mark) bool {
	return b.idle.selected == m.selected && b.Memory.Unchanged()
}

func (b *Board) lapSince(m mark) lap {
	l := lap{instructions: b.CPU.Instructions - m.instructions, path: b.idle.path}
	if b.exact == nil {
		l.time = b.CPU.Elapsed - m.time
	}
	return l
}

// stepCPU runs one instruction, or one element of a REP.
func (b *Board) stepCPU() x86.Stop {
	if b.exact == nil {
		return b.runUntil(b.CPU.Elapsed + 1)
	}
	const scramble = 0x9E3779B97F4A7C15
	before := b.exact.Work()
	stop := b.exact.Step()
	b.idle.path = (b.idle.path + (b.exact.Work()-before)<<32 + uint64(b.CPU.Seg[x86.CS])<<16 + uint64(b.CPU.IP)) * scramble
	return stop
}

// skipWait steps the CPU for a short while, and skips a waiting loop if it finds
// one. It returns how the last step ended, for the caller to deal with.
func (b *Board) skipWait() x86.Stop {
	cpu, idle := b.CPU, &b.idle
	defer b.Memory.CloseJournal()
	idle.sideEffect, idle.readStatus = false, false
	from, polls := b.setMark(), pollLaps{}
	steps, patience, extra := 0, firstLap, stepsAfterCall
	b.laps.Clear()
	for left := stepsInLook; left > 0; left-- {
		idle.readStatus = false
		stop := b.stepCPU()
		if stop == x86.StopTrap {
			b.trap()
			stop, left, extra = x86.StopDeadline, left+extra, 0
		}
		if stop != x86.StopDeadline || idle.sideEffect || cpu.Elapsed >= cpu.Deadline {
			return stop
		}
		switch steps++; {
		case idle.readStatus:
			if b.skipPolls(from, &polls) {
				return stop
			}
		case cpu.IP == from.state.IP && b.Core.State() == from.state && b.unchangedSince(from):
			if b.repeat(from, b.lapSince(from), cpu.Deadline) {
				return stop
			}
		case steps < patience:
			continue
		default:
			patience *= 2 // the mark may be on the way into a loop, or the loop may be longer
			b.laps.Clear()
		}
		if b.laps.Settling() {
			left += steps
		}
		from, steps = b.setMark(), 0
	}
	return x86.StopDeadline
}

// repeat passes over as many laps as end by the given time and by the deadline.
// It reports false if it needs to see more laps first.
func (b *Board) repeat(from mark, l lap, until clock.Picos) (done bool) {
	cpu := b.CPU
	before, began, until := cpu.Instructions, b.Now(), min(until, cpu.Deadline)
	if done = true; b.exact != nil {
		done = b.exact.EndLap(&b.laps, until)
	} else {
		laps := max(until-cpu.Elapsed, 0) / l.time
		cpu.Elapsed += laps * l.time
		cpu.Instructions += int64(laps) * l.instructions
	}
	b.skipped += cpu.Instructions - before
	b.skippedTime += b.Now() - began
	if b.account != nil {
		lap := b.base + from.time.Duration()
		b.account.looped(lap)
		tell(b.observer.Skip, Skip{lap, began})
	}
	return done
}
