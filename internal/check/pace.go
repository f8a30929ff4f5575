package check

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
	"github.com/retro/retro/internal/run"
)

// pace keeps the lengths of a trial's first frames, which are the same frames on every machine, and where a division overflowed.
type pace struct {
	lengths  []time.Duration
	began    time.Duration // the first of them
	overflow write
}

const fewestFrames, plentyFrames = 4, 16

func (p *pace) framed() bool { return len(p.lengths) > 0 }

func (p *pace) watch(t *trial) {
	b := t.b
	b.Observe(board.Observer{
		Frame: func(f board.FrameTime) {
			if len(p.lengths) == 0 {
				p.began = f.From
			}
			if len(p.lengths) < plentyFrames {
				p.lengths = append(p.lengths, f.Length())
			}
		},
		Visit: func(addr uint32) {
			if addr == b.CPU.Watch().At && p.overflow.when == 0 {
				top := board.Address{Segment: b.CPU.Seg[x86.SS], Offset: b.CPU.Reg[x86.SP]}.Linear()
				p.overflow = write{board.Address{Segment: b.Word(top + 2), Offset: b.Word(top)}, b.Now()}
			}
		},
	})
}

// typical returns the median of some frames' lengths, or 0 if there are too few.
func typical(lengths []time.Duration) time.Duration {
	if len(lengths) < fewestFrames {
		return 0
	}
	return slices.Sorted(slices.Values(lengths))[len(lengths)/2]
}

// speedSuspicions compares a trial with those on slower machines. One that has met another bug tells nothing.
func (q *inquiry) speedSuspicions(t *trial) (all []suspicion) {
	sound := func(t *trial) bool {
		return t.fit() && !t.abandoned && !slices.ContainsFunc(t.broke, func(r Rule) bool { return r == MissedTick || r == RegisterClobbered && t.m.Err() != nil })
	}
	if !sound(t) {
		return nil
	}
	slower := slices.DeleteFunc(slices.Clone(q.trials[:slices.Index(q.trials, t)]), func(s *trial) bool { return !sound(s) || s.m.Err() != nil })
	if len(slower) > 0 {
		all = append(all, suspicion{FastCPU, 0, func() *Finding { return t.failsBeside(slower[len(slower)-1]) }})
	}
	for _, s := range slices.Backward(slower) {
		all = append(all, suspicion{FastCPU, 0, func() *Finding { return t.changesPace(s) }})
	}
	return all
}

// failure says how a trial went wrong where another did not, and where.
func (t *trial) failure(other *trial) (how string, at board.Address) {
	q := t.q
	firstKey := clock.Never
	if len(t.keys) > 0 {
		firstKey = t.keys[0].At
	}
	mine, theirs := t.m.Status().DOS, other.m.Status().DOS
	neverPlays := other.pace.framed() && !t.pace.framed()
	exitsEarly := mine.Exited && t.m.Now() < firstKey && neverPlays || mine.Exited && mine.ExitCode != 0 && (!theirs.Exited || theirs.ExitCode == 0) && !t.pace.framed()
	overflowed := t.pace.overflow.when != 0 && other.pace.overflow.when == 0
	switch {
	case overflowed && (t.m.Err() != nil || exitsEarly || mine.Exited && t.m.Now()-t.pace.overflow.when < time.Second):
		return "ends with a divide overflow", t.pace.overflow.by
	case t.m.Err() != nil:
		return "crashes", t.lastOwn()
	case exitsEarly:
		return "exits before it has begun", t.lastOwn()
	case neverPlays && !mine.Exited && t.activity.since < firstKey:
		if stall, l := findStall(t.m.Snapshot(nil), q.Symbols); stall != nil && !stall.ForInput {
			at, _ = l.test(func(*step) bool { return true })
			return "hangs", at
		}
	}
	return "", at
}

// lastOwn returns the last of the program's instructions to run.
func (t *trial) lastOwn() (at board.Address) {
	t.replay(t.b.Now()-sliceOf(t.b, 20_000), t.b.Now(), func(_ *board.Board, s *step) bool {
		if !inROM(s.at) && !s.inHandler {
			at = s.at
		}
		return true
	})
	return at
}

// slowedTo starts a trial on the same machine, with its CPU as slow as another's. Nothing else differs, not even what it says it is.
func (t *trial) slowedTo(slower *trial) *trial {
	model := t.settings.Model
	slowed, _ := model.WithMHz(max(model.Hz.MHz()*float64(model.Instruction)/float64(slower.settings.Model.Instruction), 1))
	control, _ := t.q.newTrial(t.q.settings(slowed)) // as the trial itself started
	return control
}

// failsBeside reports a failure that goes away when the same machine is slowed to the speed of another.
func (t *trial) failsBeside(slower *trial) *Finding {
	how, at := t.failure(slower)
	if how == "" {
		return nil
	}
	control := t.slowedTo(slower)
	control.play(min(t.q.end, max(t.m.Now(), slower.pace.began)+2*time.Second), leadInEffort/2)
	if again, _ := control.failure(slower); again != "" {
		return nil
	}
	when := t.m.Now()
	if !t.m.Done() {
		when = t.activity.since
	}
	f := t.finding(FastCPU, t.b, at, when, "The program %s on this machine, and runs if the CPU is as slow as the %s's.", how, title(slower.settings.Model))
	return t.shownByRun(f, min(t.m.Now(), when+2*time.Second))
}

// changesPace reports a program that measures the machine, and still runs at another pace than on a slower one.
// Its work is quicker there too, so the change must be more than the slower one's time outside its delay loop can explain.
func (t *trial) changesPace(slower *trial) *Finding {
	const unlike, margin = 1.5, 1.25
	n := min(len(t.pace.lengths), len(slower.pace.lengths))
	fast, slow := typical(t.pace.lengths[:n]), typical(slower.pace.lengths[:n])
	if fast == 0 || slow == 0 {
		return nil
	}
	ratio := float64(slow) / float64(fast)
	if ratio < unlike && ratio > 1/unlike {
		return nil
	}
	// Had it not measured the speed, it would go just as fast here if it had been started on a slower machine.
	remembers := func(slower *trial) bool {
		moved := float64(slower.movedTo(t.settings.Model, n)) / float64(fast)
		return moved != 0 && (moved >= unlike || moved <= 1/unlike)
	}
	if !remembers(slower) {
		return nil
	}
	control := t.slowedTo(slower)
	control.playWhile(t.q.end, func() bool { return !control.pace.framed() && effortOf(control.m) < leadInEffort })
	if !control.pace.framed() || !remembers(control) {
		return nil
	}
	at, share, b := slower.delayLoop()
	if share < 0.25 || ratio > 1 && ratio < margin/share {
		return nil
	}
	end := (t.pace.began + plentyFrames*fast + time.Second).Round(time.Second)
	f := t.finding(FastCPU, b, at, t.pace.began, "The program sets this delay loop by the machine's speed, and gets it wrong: it runs at %.0f frames a second here, and at %.0f on the %s.",
		1/fast.Seconds(), 1/slow.Seconds(), title(slower.settings.Model))
	return t.shownBy(f, "profile", end, "--for", clock.Span(end))
}

// movedTo returns the typical one of the first n frames, in a copy that goes on from their start as another machine.
func (t *trial) movedTo(model board.Model, n int) time.Duration {
	m := t.rewind(t.pace.began)
	b := m.Board()
	b.SetModel(model, model.Chip())
	b.SetFrameMarks(t.q.marks)
	var lengths []time.Duration
	b.Observe(board.Observer{Frame: func(f board.FrameTime) { lengths = append(lengths, f.Length()) }})
	playUntil(m, t.pace.began+5*time.Second, func() bool { return len(lengths) >= n })
	if len(lengths) < n {
		return 0
	}
	return typical(lengths[:n])
}

// playUntil runs a machine in short slices, to a time or for a short effort at most.
func playUntil(m *run.Machine, end time.Duration, done func() bool) {
	for began := effortOf(m); !done() && !m.Done() && m.Now() < end && effortOf(m)-began < shortEffort; {
		m.RunUntil(m.Now() + max(sliceOf(m.Board(), 20_000), time.Millisecond))
	}
}

// delayLoop finds the instructions that run most often, and returns the costliest with their share of some frames' time.
func (t *trial) delayLoop() (at board.Address, share float64, _ *board.Board) {
	costs, runs, previous := tally{}, map[board.Address]int{}, step{}
	var total time.Duration
	most, end := 0, t.pace.began
	for _, length := range t.pace.lengths[:fewestFrames] {
		end += length
	}
	b := t.replay(t.pace.began, end, func(_ *board.Board, s *step) bool {
		if previous.number != 0 {
			total += s.when - previous.when
			costs[previous.at] += s.when - previous.when
			runs[previous.at]++
			most = max(most, runs[previous.at])
		}
		previous = *s
		return true
	})
	var inLoop time.Duration
	for at, cost := range costs {
		if 2*runs[at] >= most {
			inLoop += cost
		}
		if 2*runs[at] < most || inROM(at) {
			delete(costs, at)
		}
	}
	if len(costs) == 0 {
		return at, 0, b
	}
	return costs.costliest(), float64(inLoop) / float64(total), b
}
