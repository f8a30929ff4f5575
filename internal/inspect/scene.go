package inspect

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
)

// findFrame chooses the scene to judge, and what to time it by.
func (q *inquiry) findFrame() {
	const lookAhead = 12 * time.Second
	q.frame = frames.Frame{Kind: frames.None}
	if q.lead.start == nil {
		return
	}
	q.services = q.lead.services
	find := func(from *run.Snapshot) frames.Frame {
		if from == nil {
			return frames.Frame{Kind: frames.None}
		}
		return frames.Search{Services: q.services, Length: lookAhead, Effort: searchEffort}.Find(q.ctx, from)
	}
	q.frame = find(q.lead.middle)
	ends := q.frame.Moment == nil
	if ends {
		q.frame = find(q.lead.start)
	}
	// A game that races may be over already, while a slower machine is still at play.
	hung := q.frame.Kind == frames.None && !ends && !q.frame.Draws && !q.frame.Polls && !q.lead.hooks(0x09)
	if slowest := q.fit()[0]; slowest != q.lead && !hung {
		m := fork(q.lead.start, slowest.model)
		early := m.Snapshot(nil)
		q.play(m, q.from+q.length()/4, func() bool { return true })
		slow := find(m.Snapshot(early))
		if slow.Kind == frames.None && ends {
			slow = find(early)
		}
		if (slow.Kind == frames.MainLoop || ends && slow.Kind < q.frame.Kind) && (q.frame.Kind == frames.None || !q.frame.Runs(&slow)) {
			q.frame = slow
		}
	}
	switch {
	case q.frame.Kind != frames.None:
		q.moment, q.metric = q.frame.Moment, byFrames
	case ends:
		q.moment, q.metric = q.lead.start, byExit
	}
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

// adapts reports whether two machines that differ when the program is
// moved from one to the other are alike when it is started on each.
func (q *inquiry) adapts(own []*timing) bool {
	const clearly = 1.5
	for i := 1; i < len(own); i++ {
		moved, movedOK := q.speedup(q.timings[i-1], q.timings[i])
		if movedOK && !within(moved, clearly) && q.timed(own[i-1]) && q.timed(own[i]) &&
			within(perSecond(own[i].laps)/perSecond(own[i-1].laps), agreement) {
			return true
		}
	}
	return false
}
