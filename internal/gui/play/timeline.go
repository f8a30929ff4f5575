package play

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/gui/overlay"
	"github.com/retro/retro/internal/gui/ui"
	"github.com/retro/retro/internal/run/config/action"
	"github.com/retro/retro/internal/workbench/timeline"
)

// panels are what the user has opened beside the picture.
type panels struct{ figures, timeline bool }

// tracing is the timeline's panel.
type tracing struct {
	*stage
	travel *travel

	recorder  *timeline.Recorder // nil while the panel is closed, so that it costs nothing
	cursor    *timeline.Event    // the event that the user has stepped to
	steppedTo time.Duration      // the cursor holds until time moves on from there
}

// follow records while the panel is open, and returns what there is to show.
func (t *tracing) follow() []*timeline.Event {
	switch {
	case t.machine().Stuck():
		return nil
	case !t.panels.timeline, t.travel.phase != playing:
		if t.recorder != nil {
			t.recorder.Stop()
			t.recorder, t.cursor = nil, nil
		}
		return nil
	case t.recorder == nil:
		t.recorder = timeline.Record(t.machine().Board())
	}
	if t.session.Now() != t.steppedTo {
		t.cursor = nil
	}
	return t.recorder.Events()
}

func (t *tracing) draw(c *ui.Canvas, r ui.Rect, events []*timeline.Event) {
	status := t.machine().Status() // the panel's figures are too old for this
	overlay.DrawTimeline(c, r, &status, events, t.cursor, t.view.KeyLabel(action.NextEvent))
	if from, _ := overlay.TimelineSpan(&status); events != nil {
		t.recorder.Forget(from)
	}
}

func worthAStop(e *timeline.Event) bool { return e.Kind != timeline.Instruction }

// step pauses, and goes to the next event or the one before. Going back only moves the cursor.
func (t *tracing) step(by int) {
	t.panels.timeline = true
	t.view.Loop().SetPaused(true)
	events := t.follow()
	if t.machine().Stuck() || t.travel.phase != playing {
		return
	}
	if by < 0 {
		if i := slices.Index(events, t.cursor); i >= 0 {
			events = events[:i]
		}
		for _, e := range slices.Backward(events) {
			if worthAStop(e) {
				t.cursor, t.steppedTo = e, t.session.Now()
				break
			}
		}
		return
	}
	seen := t.cursor
	if seen == nil && len(events) > 0 {
		seen = events[len(events)-1]
	}
	const patience = 100 * time.Millisecond // a video frame always comes in that, unless a program has stopped the beam
	for limit := t.session.Now() + patience; ; events = t.recorder.Events() {
		after := len(events)
		for after > 0 && events[after-1] != seen {
			after--
		}
		if i := slices.IndexFunc(events[after:], worthAStop); i >= 0 {
			t.cursor = events[after+i]
			break
		}
		if t.session.Done() || t.session.Now() >= limit {
			break
		}
		if t.creep(); t.machine().Stuck() {
			break
		}
	}
	t.steppedTo = t.session.Now()
	t.view.Loop().StepTo(t.steppedTo)
}

// runThrough runs to a tick and on to the end of its handlers, so that the close-up has them to show. It returns the time then.
func (t *tracing) runThrough(tick time.Duration) time.Duration {
	t.follow()
	if t.machine().Stuck() {
		return tick
	}
	t.session.Watch(tick)
	t.session.RunUntil(tick)
	b := t.machine().Board()
	limit := tick + min(b.Divisor().Period()/2, 5*time.Millisecond) // a handler may never end
	for (b.CPU.INTR || t.recorder.InHandler()) && t.session.Now() < limit && !t.session.Done() && !t.machine().Stuck() {
		t.creep()
	}
	return max(t.session.Now(), tick)
}

// creep runs for so short a time that the machine is still at an event when that is seen.
func (t *tracing) creep() {
	b, now, stride := t.machine().Board(), t.session.Now(), 20*time.Microsecond
	lastTick := b.NextTick() - b.Divisor().Period()
	if t.recorder.InHandler() || b.CPU.INTR && b.Now()-lastTick < time.Millisecond {
		stride = max(b.Model().Instruction.Duration(), 1)
	}
	t.session.Watch(now)
	t.session.RunUntil(max(min(now+stride, b.NextTick()), now+1))
}
