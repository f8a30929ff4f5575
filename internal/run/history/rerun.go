package history

import (
	"time"

	"github.com/retro/retro/internal/run"
)

// A Rerun is a second machine on its way from a Checkpoint to a Moment.
type Rerun struct {
	*run.Machine
	From *Checkpoint
	To   *Moment

	events log
}

// Rerun returns the way to a Moment. The function makes a machine that is at a Checkpoint.
// The History must not change until it is over.
func (h *History) Rerun(to *Moment, restore func(*Checkpoint) *run.Machine) *Rerun {
	from := h.Before(to.At)
	r := &Rerun{restore(from), from, to, h.log.between(from.events, to.events)}
	r.Watch(to.At)
	return r
}

// Advance runs for so long at most, and reports whether the way is at an end.
func (r *Rerun) Advance(d time.Duration) bool {
	t := min(r.Now()+d, r.To.At)
	for len(r.events.entries) > 0 && r.events.entries[0].at <= t {
		r.RunUntil(r.events.entries[0].at)
		_ = r.Apply(r.events.take()) // the first machine took it
	}
	r.RunUntil(t)
	return t == r.To.At || r.Done()
}

// Matches reports whether the machine has come to the state that the first had.
func (r *Rerun) Matches() bool { return !r.Done() && r.Hash() == r.To.hash }
