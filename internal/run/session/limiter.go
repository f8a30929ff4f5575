package session

import (
	"context"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
)

// A limiter holds a DOS program to its frame rate, by keeping its frame marked as it goes from scene to scene,
// and counts its frames. When it searches depends only on the run, and under a frame rate each mark is an event,
// so a replay does not search. The zero value is ready.
type limiter struct {
	count bool // frames are marked with no frame rate too, which changes nothing in the run
	tally tally

	machine *run.Machine  // that is being followed, if any
	looked  time.Duration // when plan last ran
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

// plan comes before each run of the machine, and returns when that must stop.
// It stops at each scripted key, so that the key is acted on at the same time in every run.
// In a replay, it leaves alone the marks that the recording sets.
func (l *limiter) plan(m *run.Machine, replaying bool, report *reporter) time.Duration {
	rate, now := m.Settings().FrameRate, m.Now()
	if l.count || rate > 0 && m.Program().X86 {
		l.tally.attend(m)
	} else {
		l.tally.follow(nil)
	}
	if !m.Program().X86 || m.Done() || rate == 0 && !l.count || rate > 0 && replaying {
		l.machine = nil
		return clock.Never
	}
	if m != l.machine || now < l.looked {
		l.machine, l.next, l.searched = m, now, now
		l.patience, l.doubt, l.pressed = 0, leastDoubt, false
	}
	l.looked = now
	if now >= l.next {
		l.next = max(overdueAt(m), l.searched+l.patience)
		if now >= l.next || l.pressed && now >= l.searched+l.doubt {
			l.search(m, report)
		}
	}
	return min(l.next, m.NextScheduled())
}

// hear is told of each event that the machine takes.
func (l *limiter) hear(e machine.Event, now time.Duration) {
	switch {
	case e.Kind == machine.SetFrameRate, e.Kind == machine.SetMachine:
		l.machine = nil // and so start afresh
	case e.Down && e.Kind != machine.PlugPad: // it may lead to another scene
		l.pressed, l.patience, l.next = true, 0, min(l.next, now+leastPatience)
	}
}

// search looks for the frame afresh, and says so if there is none to hold.
func (l *limiter) search(m *run.Machine, report *reporter) {
	rate, now := m.Settings().FrameRate, m.Now()
	const lookAhead = 2 * time.Second
	search := frames.Search{Length: lookAhead, Effort: 1_000_000}
	if rate > 0 {
		search.Effort *= 3
	}
	frame := search.Find(context.Background(), m.Snapshot(nil))
	l.searched, l.pressed, l.patience = now, false, min(max(2*l.patience, leastPatience), mostPatience)
	switch old := m.Board().Frames().Marks; {
	case frame.Passing():
		l.patience = max(l.patience, lookAhead/20)
	case !frame.Found() || frame.InHandler && rate > 0: // a handler that rested would hold up the clock
		if frame.Moment != nil {
			l.patience = max(l.patience, (frame.Moment.Now()-now)/2) // nothing comes before then, unless a key does
		}
		if rate > 0 && old[0] == 0 && !l.warned {
			l.warned = true
			report.notify("no frame is found in %s so far: it runs with no limit until there is one", m.Program().Name)
		}
	case frame.EndsAt(old):
		l.doubt = min(2*l.doubt, mostDoubt)
	case rate > 0:
		l.patience, l.doubt = leastPatience, leastDoubt
		_ = m.Apply(machine.MarkFrames(frame.Beside(old))) // an address that ran is a good one
	default:
		m.Board().SetFrameMarks(frame.Beside(old))
	}
	if rate == 0 {
		l.patience = max(l.patience, lookAhead/4) // only the figures wait
	}
	l.next = now + l.patience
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
