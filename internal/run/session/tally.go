package session

import (
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

// A tally keeps a machine's account open, and its Found frames up to date from that. They are
// the figures of the profile, the window's panel and the run's summary.
type tally struct {
	machine *run.Machine
	stop    func()

	batch  board.FrameTimes // the latest frames, whose period may yet turn out otherwise
	opened board.Account    // as the batch began
	last   board.FrameTime
	waited time.Duration // in all, by the end of that

	tried trial // the last on a faster machine
}

// A trial is a scene whose period has been found on a faster machine.
type trial struct {
	at     time.Duration
	marks  board.FrameMarks
	usual  time.Duration // a frame's length here
	waits  bool
	period time.Duration
}

// A batch is judged when it has enough frames for a median, or is so old that somebody is waiting for it.
const (
	fewestInBatch, mostInBatch = 8, 4096
	shortestBatch              = time.Second / 5
	longestBatch               = time.Second
)

// follow moves to another machine, or to none.
func (t *tally) follow(m *run.Machine) {
	if m == t.machine {
		return
	}
	if t.stop != nil && !t.machine.Stuck() {
		t.stop()
		t.machine.Found = run.FoundFrames{} // a count with a gap in it would mislead
	}
	*t = tally{machine: m}
	if m != nil && !m.Stuck() {
		t.stop = m.Board().Observe(board.Observer{Exact: true, Frame: t.add})
		t.opened, m.Found = m.Board().Account(), run.FoundFrames{Period: m.Machine.Settings().FrameRate.Time(1)}
	}
}

func (t *tally) add(f board.FrameTime) {
	account := t.machine.Board().Account()
	waited := account.Waiting()
	if t.last.To != 0 && f.From > t.last.To { // the marks were changed in it
		t.count(board.FrameTime{From: t.last.To, To: f.From, Waited: waited - f.Waited - t.waited})
	}
	t.count(f)
	t.last, t.waited = f, waited
}

func (t *tally) count(f board.FrameTime) {
	found := &t.machine.Found
	found.Frames++
	found.Late += board.FrameTimes{f}.Late(found.Period)
	if len(t.batch) < mostInBatch {
		t.batch = append(t.batch, f)
	}
}

// attend comes between two slices of the run.
func (t *tally) attend(m *run.Machine) {
	t.follow(m)
	if len(t.batch) == 0 {
		return
	}
	age := t.last.To - t.batch[0].From
	if m.Done() || age < shortestBatch || age < longestBatch && len(t.batch) < fewestInBatch {
		return
	}
	found, now := &m.Found, m.Board().Account()
	period := m.Machine.Settings().FrameRate.Time(1)
	if period == 0 {
		period = t.period(now.Less(t.opened))
	}
	if !near(period, found.Period, 100) {
		found.Late += t.batch.Late(period) - t.batch.Late(found.Period)
		found.Period, found.Since = period, t.batch[0].From
	}
	t.batch, t.opened = t.batch[:0], now
}

// near reports whether two times differ by at most one part in so many.
func near(a, b, parts time.Duration) bool { return (a-b).Abs()*parts <= b }

// period returns what the program's clock allows the frames of the batch. A frame that is busy for half
// its time may be missing ticks, so the answer comes from a copy on the fastest machine. That also
// gives it to the clock, where frames on this one jitter by a lap of their waiting loop.
func (t *tally) period(account board.Account) time.Duration {
	m, tried := t.machine, t.tried
	account.Waited[board.ForInput] = 0 // the player may be what paces it
	now := trial{at: m.Now(), marks: m.Board().Frames().Marks, usual: t.batch.Typical(), waits: isPaced(t.batch, account)}
	alike := now.waits == tried.waits && (near(now.usual, tried.usual, 50) || !now.waits && tried.period == 0)
	if now.marks == tried.marks && (alike || now.at < tried.at+longestBatch) {
		return tried.period
	}
	now.period = periodOnFastest(m)
	if now.period == 0 && now.waits {
		now.period = evenPeriod(t.batch) // the copy may have met the end of the scene
	}
	t.tried = now
	return now.period
}

// isPaced reports whether frames spent a good part of their time waiting, other than against snow.
func isPaced(frames board.FrameTimes, account board.Account) bool {
	waited := account.Waiting() - account.Waited[board.ForLine]
	return len(frames) > 0 && 4*waited >= frames[len(frames)-1].To-frames[0].From
}

func periodOnFastest(m *run.Machine) time.Duration {
	const length, effort, enough = 2 * time.Second, 3_000_000, 2*fewestInBatch + 1
	twin, models := m.Snapshot(nil).Restore(), board.Models()
	b := twin.Board()
	twin.Schedule(nil) // with no keys, a frame that ends a wait for input has looked at a clock too
	if fastest := models[len(models)-1]; fastest.Instruction < b.Model().Instruction {
		b.SetModel(fastest, fastest.Chip())
	}
	b.SetFrameMarks(m.Board().Frames().Marks)
	var frames board.FrameTimes
	defer b.Observe(board.Observer{Exact: true, Frame: func(f board.FrameTime) { frames = append(frames, f) }})()
	for end, most := twin.Now()+length, b.Effort()+effort; len(frames) < enough && twin.Now() < end && b.Effort() < most && !twin.Done(); {
		twin.RunUntil(twin.Now() + time.Millisecond)
	}
	if !isPaced(frames, b.Account()) {
		return 0
	}
	return evenPeriod(frames)
}

// evenPeriod is Period over a few frames at a time, since uneven work between a wait and the mark makes them long and short by turns.
func evenPeriod(frames board.FrameTimes) time.Duration {
	const few = 4
	if len(frames) < 3*few || frames.Period() == 0 {
		return frames.Period()
	}
	var means board.FrameTimes
	for i := range frames[few-1:] {
		means = append(means, board.FrameTime{To: (frames[i+few-1].To - frames[i].From) / few})
	}
	return means.Typical()
}
