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

// tracing is the state of the timeline's panel.
type tracing struct {
	recorder  *timeline.Recorder // nil while the panel is closed, so that it costs nothing
	cursor    *timeline.Event    // the event that the user has stepped to
	steppedTo time.Duration      // the cursor holds until time moves on from there
}

// followTimeline records while the panel is open, and returns what there is to show.
func (s *Scene) followTimeline() []*timeline.Event {
	t := &s.tracing
	switch {
	case s.machine.Stuck():
		return nil
	case !s.panels.timeline, s.travel.phase != playing:
		if t.recorder != nil {
			t.recorder.Stop()
			*t = tracing{}
		}
		return nil
	case t.recorder == nil:
		t.recorder = timeline.Record(s.machine.Board())
	}
	if s.session.Now() != t.steppedTo {
		t.cursor = nil
	}
	return t.recorder.Events()
}

func (s *Scene) drawTimeline(c *ui.Canvas, r ui.Rect, events []*timeline.Event) {
	status := s.machine.Status() // the panel's figures are too old for this
	overlay.DrawTimeline(c, r, &status, events, s.tracing.cursor, s.view.KeyLabel(action.NextEvent))
	if from, _ := overlay.TimelineSpan(&status); events != nil {
		s.tracing.recorder.Forget(from)
	}
}

func worthAStop(e *timeline.Event) bool { return e.Kind != timeline.Instruction }

// stepEvent pauses, and goes to the next event or the one before. Going back only moves the cursor.
func (s *Scene) stepEvent(by int) {
	s.panels.timeline = true
	s.view.Loop().SetPaused(true)
	t, events := &s.tracing, s.followTimeline()
	if s.machine.Stuck() || s.travel.phase != playing {
		return
	}
	if by < 0 {
		if i := slices.Index(events, t.cursor); i >= 0 {
			events = events[:i]
		}
		for _, e := range slices.Backward(events) {
			if worthAStop(e) {
				t.cursor, t.steppedTo = e, s.session.Now()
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
	for limit := s.session.Now() + patience; ; events = t.recorder.Events() {
		after := len(events)
		for after > 0 && events[after-1] != seen {
			after--
		}
		if i := slices.IndexFunc(events[after:], worthAStop); i >= 0 {
			t.cursor = events[after+i]
			break
		}
		if s.session.Done() || s.session.Now() >= limit {
			break
		}
		if s.creep(); s.machine.Stuck() {
			break
		}
	}
	t.steppedTo = s.session.Now()
	s.view.Loop().StepTo(t.steppedTo)
}

// creep runs for so short a time that the machine is still at an event when that is seen.
func (s *Scene) creep() {
	b, now, stride := s.machine.Board(), s.session.Now(), 20*time.Microsecond
	if s.tracing.recorder.InHandler() || b.CPU.INTR && b.Now()-s.lastTick() < time.Millisecond {
		stride = max(b.Model().Instruction.Duration(), 1)
	}
	s.session.Watch(now)
	s.session.RunUntil(max(min(now+stride, b.NextTick()), now+1))
}

func (s *Scene) lastTick() time.Duration {
	b := s.machine.Board()
	return b.NextTick() - b.Divisor().Period()
}
