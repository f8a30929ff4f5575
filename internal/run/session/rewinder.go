package session

import (
	"errors"
	"fmt"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/history"
	"github.com/retro/retro/internal/run/recording"
)

// A rewinder keeps a run's history, which has the one log of its input. To go back, it has a
// second machine run again, and the run is as it was until that one has arrived.
type rewinder struct {
	history *history.History
	refusal error          // why the run cannot go back, if it cannot
	rerun   *history.Rerun // on its way
	redoTo  time.Duration  // where a Redo ends, after the rerun; 0 for a Seek
	next    time.Duration  // when a Moment is due
}

// newRewinder comes before the first event. The player and the writer may be nil.
func newRewinder(o Options, m *run.Machine, player *recording.Player, writer *recording.Writer) rewinder {
	r := rewinder{history: new(history.History)}
	switch {
	case !o.Rewind:
		r.refusal = errors.New("this run cannot be rewound")
	case !o.Program.X86 && !o.Program.Rewindable:
		r.refusal = fmt.Errorf("%s cannot be rewound: its Config does not say that it is Rewindable", o.Program.Name)
	case writer != nil && writer.CanReturn() != nil:
		r.history, r.refusal = history.New(m), writer.CanReturn() // copies can still be run from it
	case player == nil || o.Resume:
		r.history = history.New(m)
	case writer != nil:
		r.refusal = errors.New("a replay that is being recorded cannot go back")
	default:
		r.history = history.OfReplay(m, player.Position())
	}
	r.plan(0, 0)
	if r.refusal == nil && o.Program.X86 && player == nil {
		r.next = 0 // a game that races from its start can be lost before the next
	}
	return r
}

func (r *rewinder) event(at time.Duration, e machine.Event) {
	if !r.history.Event(at, e) && r.refusal == nil {
		r.refusal, r.next = errors.New("this run has had too much input to be rewound any more"), clock.Never
	}
}

// plan spaces Moments ever wider, the further they are from where a skip will end. That is 0 with no skip.
func (r *rewinder) plan(now, skipEnd time.Duration) {
	if r.refusal != nil {
		r.next = clock.Never
		return
	}
	last := max(r.history.Latest(), now)
	r.next = (last + max(history.MomentEvery, (skipEnd-last)/12)).Truncate(history.MomentEvery)
}

// attend keeps a Moment if one is due.
func (r *rewinder) attend(m *run.Machine, recorded, replayed recording.Position, skipEnd time.Duration) {
	if m.Now() >= r.next && !m.Done() {
		r.history.Keep(m, recorded, replayed)
		r.plan(m.Now(), skipEnd)
	}
}

// giveUp stops a rerun, if there is one.
func (r *rewinder) giveUp() {
	if r.rerun != nil {
		r.rerun.Close()
		r.rerun = nil
	}
	r.redoTo = 0
}
