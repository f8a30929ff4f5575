// Package history remembers enough of a run to go back in it: every event, snapshots
// of a program that can be copied, and pictures to show on the way.
//
// Going back is running again, from a snapshot or from power-on, with the same events.
// So snapshots only save time, and can be thinned out until they fit.
package history

import (
	"crypto/sha256"
	"image"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
	"github.com/retro/retro/internal/run/recording"
)

const (
	// Reach is how far back a History goes.
	Reach = 2 * time.Minute
	// MomentEvery is the time between Moments, while there is room for them all.
	MomentEvery = 100 * time.Millisecond

	snapshotEvery = 500 * time.Millisecond
)

// The most bytes in each part. Go's collector lets the heap grow to twice
// what is in use, so together they stay under half of 64 MiB.
const (
	pictureRoom  = 10 << 20
	snapshotRoom = 12 << 20
	eventRoom    = 6 << 20
)

// mostKeys bounds what Keys returns.
const mostKeys = 4096

// A History is the past of one run. The zero value is only a log of its input.
type History struct {
	Held      Controls      // as the events leave them
	Presses   int           // of keys and buttons, with those that were taken back
	PressedAt time.Duration // the last

	replay    bool
	start     *Checkpoint // nil once the first events are forgotten
	snapshots series[*Checkpoint]
	moments   series[*Moment]
	log       log
	album     album
	oldKeys   keyscript.Script // those that the log has forgotten
}

// A Checkpoint is somewhere to run again from.
type Checkpoint struct {
	At       time.Duration
	Snapshot *run.Snapshot // nil for a Go game, which starts afresh
	Replayed recording.Position

	events int // how many came before it
}

// A Moment is somewhere to go back to.
type Moment struct {
	At       time.Duration
	Recorded recording.Position

	held    Controls
	events  int
	hash    [sha256.Size]byte
	picture *picture
}

// New starts the history of a machine that has been given no event.
func New(m *run.Machine) *History {
	return &History{
		start:     &Checkpoint{Snapshot: m.Snapshot(nil)},
		snapshots: series[*Checkpoint]{room: snapshotRoom},
		moments:   series[*Moment]{room: pictureRoom},
	}
}

// OfReplay is New for a run whose events stay in its recording. It reaches back to power-on.
func OfReplay(m *run.Machine, start recording.Position) *History {
	h := New(m)
	h.replay, h.start.Replayed = true, start
	return h
}

// Event notes what the machine has just been given. It reports whether there is still a way back.
func (h *History) Event(at time.Duration, e machine.Event) bool {
	h.Held.Take(e)
	if e.Down && e.Kind != machine.PlugPad {
		h.Presses, h.PressedAt = h.Presses+1, at
	}
	h.log.add(at, e)
	for h.log.size() > eventRoom {
		n := h.shorten()
		h.oldKeys = h.log.between(h.log.forgotten, n).appendKeys(h.oldKeys)
		h.log.forget(n)
	}
	return h.Before(at) != nil
}

// shorten gives up the first Checkpoint that needs the log, and returns how many of the run's events are then of no use.
func (h *History) shorten() int {
	if h.replay {
		return h.log.count()
	}
	if h.start == nil {
		h.snapshots.dropOldest()
	}
	h.start = nil
	if len(h.snapshots.items) == 0 {
		h.moments.cut(-1)
		return h.log.count()
	}
	return h.snapshots.items[0].events
}

// Keys returns the run's keystrokes, or the first few thousand.
func (h *History) Keys() keyscript.Script { return h.log.appendKeys(slices.Clone(h.oldKeys)) }

// Keep adds a Moment, with the state, picture and time of m, and a Checkpoint if one is due.
func (h *History) Keep(m *run.Machine, recorded, replayed recording.Position) {
	h.KeepCheckpoint(m, replayed)
	h.moments.add(&Moment{m.Now(), recorded, h.Held, h.log.count(), m.Hash(), h.album.pack(m.Picture())}, h.horizon(m.Now()))
}

// KeepCheckpoint adds one if it is due, for a machine that has not ended.
func (h *History) KeepCheckpoint(m *run.Machine, replayed recording.Position) {
	now := m.Now()
	if last := h.Before(now); last != nil && last.Snapshot != nil && now >= last.At+snapshotEvery {
		h.snapshots.add(&Checkpoint{now, m.Snapshot(last.Snapshot), replayed, h.log.count()}, h.horizon(now))
	}
}

// horizon returns the earliest time that is still wanted.
func (h *History) horizon(now time.Duration) time.Duration {
	if h.replay {
		return 0
	}
	return now - Reach
}

// Before returns the last Checkpoint that is no later than t, or nil.
func (h *History) Before(t time.Duration) *Checkpoint {
	if i := h.snapshots.upTo(t); i > 0 {
		return h.snapshots.items[i-1]
	}
	return h.start
}

// Moment returns the last one that is no later than t, or else the first. It is nil if there is none.
func (h *History) Moment(t time.Duration) *Moment {
	for _, m := range h.moments.items[max(h.moments.upTo(t)-1, 0):] {
		if h.Before(m.At) != nil {
			return m
		}
	}
	return nil
}

// Picture returns what was on the screen, as Machine.Picture does.
func (h *History) Picture(m *Moment) (*image.RGBA, uint64) { return h.album.unpack(m.picture) }

// Cut forgets what came after t. A replay's log goes back to the Checkpoint, from which it will be played again.
func (h *History) Cut(t time.Duration) {
	h.snapshots.cut(t)
	h.moments.cut(t)
	if c := h.Before(t); h.replay {
		h.oldKeys = slices.DeleteFunc(h.oldKeys, func(k keyscript.Step) bool { return k.At > c.At || c == h.start })
		h.log.cut(c.events)
	} else if m := h.Moment(t); m != nil {
		h.Held = m.held
		h.log.cut(m.events)
	}
}

// Latest returns the time of the last Moment, or 0.
func (h *History) Latest() time.Duration {
	if n := len(h.moments.items); n > 0 {
		return h.moments.items[n-1].At
	}
	return 0
}

func (c *Checkpoint) time() time.Duration { return c.At }

func (c *Checkpoint) size(next *Checkpoint) int {
	if next == nil {
		return c.Snapshot.Size(nil)
	}
	return c.Snapshot.Size(next.Snapshot)
}

func (m *Moment) time() time.Duration { return m.At }

func (m *Moment) size(next *Moment) int {
	const own = 512
	if next != nil && next.picture == m.picture {
		return own
	}
	return own + cap(m.picture.packed)
}
