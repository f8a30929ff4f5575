package inspect

import (
	"bytes"
	"image"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
)

// findFrame chooses the scene to judge, and what to time it by.
func (q *inquiry) findFrame() {
	q.frame = frames.Frame{Kind: frames.None}
	if q.lead.start == nil {
		return
	}
	if q.From != nil && !q.choiceOnly { // the user has chosen the scene
		if here := q.find(q.lead.start); here.Kind == frames.MainLoop {
			q.frame, q.moment, q.metric = here, here.Moment, byFrames
			return
		}
	}
	q.frame = q.find(q.lead.middle)
	ends := q.frame.Moment == nil
	if ends {
		q.frame = q.find(q.lead.start)
	}
	// A game that races may be over already, while a slower machine is still at play.
	hung := q.frame.Kind == frames.None && !ends && !q.frame.Draws && !q.frame.Polls && !q.lead.hooks(0x09)
	if slowest := q.fit()[0]; slowest != q.lead && !hung && (!q.choiceOnly || ends || q.from > 0 && q.frame.Kind > frames.OuterLoop) {
		if slow, ok := q.findSlowly(slowest.model, ends); ok {
			q.frame = slow
		}
	}
	switch {
	case q.frame.Kind == frames.Polling && !blank(q.lead.screen): // how often it asks for a key is not its speed
		q.frame.Kind = frames.None
	case q.frame.Kind != frames.None:
		q.moment, q.metric = q.frame.Moment, byFrames
	case ends:
		q.moment, q.metric = q.lead.start, byExit
	}
}

// blank reports whether a picture has no more on it than a cursor.
func blank(picture *image.RGBA) bool {
	const pixel, cursor = 4, 9 * 16
	lit := 0
	for p := range slices.Chunk(picture.Pix, pixel) {
		if !bytes.Equal(p, picture.Pix[:pixel]) {
			lit++
		}
	}
	return lit <= cursor
}

func (q *inquiry) find(from *run.Snapshot) frames.Frame {
	const lookAhead = 12 * time.Second
	if from == nil {
		return frames.Frame{Kind: frames.None}
	}
	return frames.Search{Services: q.lead.services, Length: lookAhead, Effort: q.searchEffort, Extra: 2}.Find(q.ctx, from)
}

// findSlowly looks on a slow machine for a scene that the lead has left behind. It
// must last, at a rate fit to be played, as drawing a level does not, unless the program itself soon ends.
func (q *inquiry) findSlowly(model board.Model, ends bool) (frames.Frame, bool) {
	const lasting, mostLaps = 3 * time.Second, 400
	m := fork(q.lead.start, model)
	if ends {
		slow := q.find(m.Snapshot(nil))
		return slow, slow.Kind < q.frame.Kind
	}
	for _, after := range []time.Duration{q.length() / 4, q.length()/4 + lasting + time.Second} {
		q.play(m, q.from+after, func() bool { return true })
		slow := q.find(m.Snapshot(nil))
		if slow.Kind != frames.MainLoop || !slow.Polls && !q.lead.hooks(0x09) && q.readsKeys() || q.frame.Kind != frames.None && q.frame.Runs(&slow) {
			break
		}
		counter := slow.Moment.Restore()
		counter.Board().SetFrameMark(slow.Mark())
		q.play(counter, counter.Now()+lasting+time.Second, func() bool { return true })
		if f := counter.Board().Frames(); f.Count > 0 && f.Count < mostLaps && f.Last(0).At > slow.Moment.Now()+lasting {
			return slow, true
		}
	}
	return frames.Frame{}, false
}

// fit returns the boots that ran the program, in their order.
func (q *inquiry) fit() []*boot {
	return slices.DeleteFunc(slices.Clone(q.boots), func(t *boot) bool { return q.unfit(t) != nil })
}

// timeMachines times the scene on each machine that runs the program.
func (q *inquiry) timeMachines() {
	q.timings = make([]*timing, len(q.boots))
	if q.moment == nil {
		return
	}
	q.chooseBase()
	own := make([]*timing, len(q.boots))
	for i, t := range q.boots {
		if q.unfit(t) != nil {
			continue
		}
		if t.start != nil && (q.metric != byPictures || t.settings.Divisor != q.lead.settings.Divisor) {
			own[i] = &timing{from: t.start, model: t.model, pictures: q.metric == byPictures}
		}
		if t.settings.Divisor == q.lead.settings.Divisor {
			q.timings[i] = q.timingOn(t.model)
		}
	}
	lead := slices.Index(q.boots, q.lead)
	q.timings[lead] = nil
	runAll(q, q.timings...)
	q.timings[lead] = q.base
	if q.from == 0 && q.steady() {
		return
	}
	if q.choiceOnly {
		keepFastestTwo(own) // which tell whether it adapts
	}
	runAll(q, own...)
	q.calibrated = q.metric == byFrames && q.adapts(own)
	for i, t := range own {
		switch {
		case t == nil:
		case q.calibrated, !q.timed(q.timings[i]) && q.timed(t):
			q.timings[i] = t
		case q.from > 0 && q.metric == byFrames && len(t.laps) == 0 && t.err == nil && q.timed(q.timings[i]):
			q.astray = append(q.astray, t.model.Name)
		}
	}
}

func keepFastestTwo(timings []*timing) {
	kept := 0
	for i, t := range slices.Backward(timings) {
		if t != nil {
			if kept++; kept > 2 {
				timings[i] = nil
			}
		}
	}
}

func (q *inquiry) timingOn(model board.Model) *timing {
	return &timing{from: q.moment, model: model, pictures: q.metric == byPictures}
}

// chooseBase times the lead's machine. A program that moves by elapsed time may draw as often as
// the CPU allows: it is known by its frames going on, and its picture standing, when the timer stops.
func (q *inquiry) chooseBase() {
	q.base = q.timingOn(q.lead.model)
	q.base.pictures = q.frame.Kind <= frames.OuterLoop
	q.base.run(q)
	if len(q.base.moves) < fewestLaps {
		return
	}
	frozen := q.timingOn(q.lead.model)
	frozen.pictures, frozen.length = true, q.base.looks.to-q.base.looks.from
	frozen.change = func(b *board.Board) { b.SetCrystal(clock.Rate{Pulses: clock.PIT.Pulses, Per: clock.PIT.Per * 1000}) }
	if frozen.run(q); 2*len(frozen.laps) > len(q.base.laps) && 4*len(frozen.moves) < len(q.base.moves) {
		q.metric = byPictures
	}
}

// steady reports whether every machine that runs the program was timed, and at one speed.
func (q *inquiry) steady() bool {
	for i, t := range q.timings {
		if q.unfit(q.boots[i]) != nil {
			continue
		}
		if ratio, ok := q.speedup(q.base, t); !ok || !within(ratio, agreement) {
			return false
		}
	}
	return true
}

// adapts reports whether the two fastest machines differ when the program is
// moved from one to the other, and are alike when it is started on each.
func (q *inquiry) adapts(own []*timing) bool {
	for i := len(own) - 1; i > 0; i-- {
		if moved, ok := q.speedup(q.timings[i-1], q.timings[i]); ok && q.timed(own[i-1]) && q.timed(own[i]) {
			return !within(moved, agreement*agreement) && within(perSecond(own[i].laps)/perSecond(own[i-1].laps), agreement)
		}
	}
	return false
}
