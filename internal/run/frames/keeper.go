package frames

import (
	"context"
	"fmt"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

// A Keeper keeps a running machine's frame marked as its program goes from scene to scene.
// When it searches depends only on the run, and under a frame rate each mark is an event,
// so a replay needs no keeper. The zero value is ready.
type Keeper struct {
	// Count asks for frames to be marked with no frame rate too, which changes nothing in the run.
	Count bool

	machine *run.Machine
	active  bool
	looked  time.Duration // when Attend last did
	next    time.Duration

	patience time.Duration // the least time between searches, which grows while they find nothing new
	searched time.Duration
	doubt    time.Duration // how long after a search a key press calls for another, though frames still come
	pressed  bool
	warned   bool
}

const (
	leastPatience, mostPatience = time.Millisecond, 8 * time.Second
	leastDoubt, mostDoubt       = time.Second, time.Minute
)

// Next returns when Attend must next be called.
func (k *Keeper) Next() time.Duration {
	if !k.active {
		return clock.Never
	}
	return k.next
}

// Hear is told of each event that the machine takes. Call Attend before running on.
func (k *Keeper) Hear(e machine.Event, now time.Duration) {
	switch {
	case e.Kind == machine.SetFrameRate, e.Kind == machine.SetMachine:
		k.active = false // and so start afresh
	case e.Down && e.Kind != machine.PlugPad: // it may lead to another scene
		k.pressed, k.patience, k.next = true, 0, min(k.next, now+leastPatience)
	}
}

// Attend searches if frames have stopped coming. It returns a line for the user if there is none to hold.
// In a replay, it leaves alone the marks that the recording sets.
func (k *Keeper) Attend(m *run.Machine, replaying bool) (warning string) {
	rate, now := m.Machine.Settings().FrameRate, m.Now()
	if !m.Program().X86 || m.Done() || rate == 0 && !k.Count || rate > 0 && replaying {
		k.active = false
		return ""
	}
	if !k.active || m != k.machine || now < k.looked {
		*k = Keeper{Count: k.Count, machine: m, active: true, next: now, searched: now, doubt: leastDoubt, warned: k.warned}
	}
	k.looked = now
	if now < k.next {
		return ""
	}
	overdue := overdueAt(m)
	doubted := k.pressed && now >= k.searched+k.doubt
	k.next = max(overdue, k.searched+k.patience)
	if now < k.next && !doubted {
		return ""
	}

	const lookAhead = 2 * time.Second
	search := Search{Length: lookAhead, Effort: 1_000_000}
	if rate > 0 {
		search.Effort *= 3
	}
	frame := search.Find(context.Background(), m.Snapshot(nil))
	k.searched, k.pressed, k.patience = now, false, min(max(2*k.patience, leastPatience), mostPatience)
	switch old := m.Board().Frames().Marks; {
	case frame.Found() && frame.ended && !frame.erases && !frame.InHandler: // a screen that is being drawn
		k.patience = max(k.patience, lookAhead/20)
	case !frame.Found() || frame.InHandler && rate > 0: // a handler that rested would hold up the clock
		if frame.Moment != nil {
			k.patience = max(k.patience, (frame.Moment.Now()-now)/2) // nothing comes before then, unless a key does
		}
		if rate > 0 && old[0] == 0 && !k.warned {
			k.warned = true
			warning = fmt.Sprintf("no frame is found in %s so far: it runs with no limit until there is one", m.Program().Name)
		}
	case frame.EndsAt(old):
		k.doubt = min(2*k.doubt, mostDoubt)
	case rate > 0:
		k.patience, k.doubt = leastPatience, leastDoubt
		_ = m.Apply(machine.MarkFrames(frame.Beside(old))) // an address that ran is a good one
	default:
		m.Board().SetFrameMarks(frame.Beside(old))
	}
	if rate == 0 {
		k.patience = max(k.patience, lookAhead/4) // only the figures wait
	}
	k.next = now + k.patience
	return warning
}

// overdueAt returns when the frame in progress will have taken far longer than the recent ones.
func overdueAt(m *run.Machine) time.Duration {
	const times, recent = 4, 16
	b := m.Board()
	f := b.Frames()
	if f.Count == 0 {
		return 0
	}
	var longest time.Duration
	for ago := range min(f.Count-1, recent) {
		longest = max(longest, f.Last(ago).At-f.Last(ago+1).Resume)
	}
	if f.Count == 1 {
		longest = time.Second / 10
	}
	return f.Last(0).Resume + max(times*longest, leastPatience)
}
