package check

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
)

// A trial is the program's run on one machine, from power-on.
type trial struct {
	q        *inquiry
	settings run.Settings
	m        *run.Machine
	b        *board.Board
	keys     keyscript.Script // with those that were pressed to make it quit
	askedAt  time.Duration    // to quit, or 0
	shown    time.Duration    // as progress

	snapshots  []*run.Snapshot
	lastEffort effort // at the last of them

	handlers  handlers
	leavings  leavings
	counters  counters
	activity  activity
	pace      pace
	reads     *reads // on the lead alone
	abandoned bool   // all that follows would only be a bug's consequences

	suspicions []suspicion
	broke      []Rule // those that were confirmed
}

func (q *inquiry) newTrial(settings run.Settings) (*trial, error) {
	m, err := q.powerOn(settings)
	if err != nil {
		return nil, err
	}
	t := &trial{q: q, settings: settings, m: m, b: m.Board()}
	t.press(q.Keys)
	t.b.SetFrameMarks(q.marks)
	t.handlers.watch(t)
	t.leavings.watch(t)
	t.counters.watch(t)
	t.activity.watch(t.b)
	t.pace.watch(t)
	return t, nil
}

// press replaces the keys that are still to come.
func (t *trial) press(script keyscript.Script) {
	t.keys = slices.Concat(t.keys.Until(t.m.Now()), script)
	t.m.Schedule(script)
	t.snapshot()
}

func (t *trial) snapshot() {
	var previous *run.Snapshot
	if n := len(t.snapshots); n > 0 {
		previous = t.snapshots[n-1]
	}
	if s := t.m.Snapshot(previous); s != nil {
		t.snapshots, t.lastEffort = append(t.snapshots, s), effortOf(t.m)
	}
}

// suspect raises a suspicion, unless it has been raised already.
func (t *trial) suspect(rule Rule, cause uint32, confirm func() *Finding) {
	if !slices.ContainsFunc(t.suspicions, func(s suspicion) bool { return s.rule == rule && s.cause == cause }) {
		t.suspicions = append(t.suspicions, suspicion{rule, cause, confirm})
	}
}

// quitKeys are tried in turn. Most games quit at the first, or ask "are you sure?" and quit at the second.
var quitKeys = []string{"esc", "y", "q", "y", "enter", "esc"}

func (t *trial) run() {
	const lastChance = 40 * time.Second // for one that exits when it is ready
	q := t.q
	defer t.progress(q.end)
	t.play(q.from, leadInEffort)
	if t.m.Now() >= q.from {
		began := effortOf(t.m)
		t.playWhile(q.end, func() bool {
			spent := effortOf(t.m) - began
			return q.Length != 0 && t.settings.Model.Instruction >= q.lead.settings.Model.Instruction ||
				spent < playEffort || spent < startUpEffort && q.marks[0] != 0 && len(t.pace.lengths) < plentyFrames && q.from == 0
		})
	}
	t.quit(lastChance)
	t.suspectMissedTicks()
}

// quit asks the program to, waits for a time, and looks at what it has left.
func (t *trial) quit(patience time.Duration) {
	const betweenKeys = time.Second
	if t.going() && t.m.Now() >= t.q.from {
		t.askedAt = max(t.m.Now()+slice, t.q.from+2*keyscript.Tap).Truncate(time.Millisecond) // once the last key has come up
		t.play(t.askedAt-slice/2, playEffort)
		var script keyscript.Script
		for i, name := range quitKeys {
			key, _ := keys.Named(name)
			script = append(script, keyscript.Tapped(key, t.askedAt+time.Duration(i)*betweenKeys)...)
		}
		t.press(script)
		t.play(t.askedAt+patience, shortEffort)
	}
	t.handlers.finish()
	t.leavings.finish()
}

// quitEarly runs the lead again, and quits in the middle of play: during a note, if it has played one.
// A program may have more than one way out. It is nil if that would show nothing new.
func (t *trial) quitEarly() *trial {
	const someWayIn, patience = 2 * time.Second, 6 * time.Second
	at := t.q.from + someWayIn
	switch note := t.leavings.note; {
	case !t.m.Status().DOS.Exited:
		return nil
	case note.to != 0:
		at = note.from - slice + time.Millisecond
	case t.askedAt != 0 || at >= t.m.Now():
		return nil
	}
	early, err := t.q.newTrial(t.settings)
	if err != nil {
		return nil
	}
	early.play(at, leadInEffort)
	early.quit(patience)
	return early
}

func (t *trial) going() bool { return !t.m.Done() && !t.abandoned && t.q.ctx.Err() == nil }

func (t *trial) play(end time.Duration, most effort) {
	began := effortOf(t.m)
	t.playWhile(end, func() bool { return effortOf(t.m)-began < most })
}

func (t *trial) playWhile(end time.Duration, more func() bool) {
	const betweenSnapshots, effortBetween = time.Second, 4 * million
	for t.going() && t.m.Now() < end && more() {
		from := t.m.Now()
		t.b.Watch(x86.Watch{At: t.b.Vector(0).Linear(), All: t.reads.wanted()})
		t.m.RunUntil(min(end, from+slice))
		t.handlers.poll()
		t.leavings.poll(from)
		t.activity.poll(t.m.Now())
		if t.m.Now()-t.snapshots[len(t.snapshots)-1].Now() >= betweenSnapshots || effortOf(t.m)-t.lastEffort >= effortBetween {
			t.snapshot()
		}
		t.progress(t.m.Now())
	}
}

// progress reports the trial's part of the four fifths that the trials take.
func (t *trial) progress(now time.Duration) {
	if !slices.Contains(t.q.trials, t) {
		return
	}
	part := Total * 4 / 5 / time.Duration(len(t.q.trials))
	done := time.Duration(float64(part) * min(float64(now)/float64(t.q.end), 1))
	t.q.Progress(done - t.shown)
	t.shown = done
}

// fit reports whether the machine has the instructions that the program needs. An XT runs on
// through those that it lacks, so an AT must have met one too: a wild program meets anything.
func (t *trial) fit() bool {
	if _, tooOld := errors.AsType[board.TooNewError](t.m.Err()); tooOld {
		return false
	}
	return t.settings.Model.AT || !needsAT(t.b) || t.q.lead != t && !needsAT(t.q.lead.b)
}

func needsAT(b *board.Board) bool { return b.FirstBeyond8086() != nil }

// ending says how the run ended.
func (t *trial) ending() string {
	switch dos := t.m.Status().DOS; {
	case !t.fit():
		return "cannot run it: it needs a later CPU"
	case t.m.Err() != nil:
		return "stopped: " + t.m.Err().Error()
	case t.abandoned:
		return "was not followed past its bug"
	case dos.Exited && t.askedAt != 0 && t.m.Now() >= t.askedAt:
		return fmt.Sprintf("exited with code %d, after Esc", dos.ExitCode)
	case dos.Exited:
		return fmt.Sprintf("exited with code %d", dos.ExitCode)
	case t.m.Now() < t.q.from:
		return "was too busy to follow as far as the last key"
	}
	return "was still running"
}

// justBefore is longer than any delay in fetching an instruction.
const justBefore = 5 * time.Microsecond

// rewind returns a copy of the machine as it was just before a time.
func (t *trial) rewind(to time.Duration) *run.Machine {
	to = max(to-justBefore, 0)
	i := sort.Search(len(t.snapshots), func(i int) bool { return t.snapshots[i].Now() > to })
	m := t.snapshots[i-1].Restore()
	m.RunUntil(to)
	return m
}

// rewindTo returns a copy of the machine that is about to take a step.
func (t *trial) rewindTo(s *step) *run.Machine {
	m := t.rewind(s.when)
	for b := m.Board(); b.CPU.Instructions < s.number && !m.Done(); {
		m.RunUntil(b.Now() + 1)
	}
	return m
}

// replay runs a stretch of the trial again, and tells of its steps until each returns false. It returns the copy.
func (t *trial) replay(from, to time.Duration, each func(*board.Board, *step) (more bool)) *board.Board {
	const mostSteps = 4_000_000
	m := t.rewind(from)
	b, more, steps := m.Board(), true, 0
	defer follow(b, func(s *step) {
		steps++
		more = more && steps < mostSteps && each(b, s)
	})()
	for more && !m.Done() && m.Now() <= to {
		m.RunUntil(min(to+justBefore, m.Now()+sliceOf(b, 10_000)))
	}
	return b
}

// sliceOf returns about how long a board takes over some instructions.
func sliceOf(b *board.Board, instructions int) time.Duration {
	return max(time.Duration(instructions)*b.Model().Instruction.Duration(), time.Microsecond)
}
