package inspect

import (
	"context"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/auto"
	"github.com/retro/retro/internal/run/keyscript"
)

// Judge plays some input from Options.From, and says whether any scene races within Options.Length, which should
// reach a second or two past the present. If the program has been slowed from its home machine, it says instead whether
// that holds the scene back. The result depends only on its arguments. Options.Keys, which lead from power-on
// to the scene, are needed only to tell that a delay loop was calibrated.
func Judge(ctx context.Context, program run.Program, options Options, since []machine.Input, home board.Model) (auto.Advice, error) {
	q, err := newInquiry(ctx, program, options)
	if err != nil {
		return auto.Advice{}, err
	}
	model := q.usual().Model
	m := fork(q.From, model)
	m.Schedule(since)
	switch from := m.Snapshot(q.From); {
	case from == nil: // it has ended
		return auto.Advice{}, nil
	case model.Instruction > home.Instruction:
		return q.review(from, since, home.WithCardsOf(model)), ctx.Err()
	default:
		return q.findRacing(from, since), ctx.Err()
	}
}

func (q *inquiry) findRacing(from *run.Snapshot, since []machine.Input) auto.Advice {
	model := from.Settings().Model
	q.verdict = q.judge(q.survey(from, q.end))
	a := auto.Advice{Model: model, Warning: q.divisorWarning(), Still: q.pacer == Input}
	if !q.scene.mayBePlay() || q.pacer == Input || q.pacer == Unknown || q.pacer != CPU && q.scene.era() != cgaEra {
		return a
	}
	a.Title = q.isTitle(since)
	if a.Title {
		return a
	}
	// A delay that was calibrated keeps its pace on a CPU a quarter as fast, if it starts there.
	tried := false
	if slow, err := model.WithMHz(model.Hz.MHz() / 4); err == nil && q.pacer == CPU {
		t := q.restart(slow, q.Keys, q.scene.from.Now()+DefaultLength/2, 2*plentyBeats, framesEffort)
		q.boots, tried = []*boot{t}, len(t.frames) >= fewestBeats
		q.calibrated = q.calibrates()
	}
	ladder := q.carriedLadder()
	here := slices.IndexFunc(ladder, func(r rung) bool { return r.model == model })
	if here < 0 {
		return a
	}
	if c := q.choose(ladder, ladder[here]); c.Racing > 0 {
		a.Model, a.Racing, a.Since = c.Model, c.Racing, q.firstLap(from)
		plain := !c.Guess || tried && c.Racing >= beyondDoubt || ladder[here].fps > fastestScreen
		// If a game for the first PCs is that far out, it does not matter which of the two holds it back.
		known := q.sure || q.scene.era() == cgaEra && !c.Model.AT && c.Racing >= beyondDoubt
		a.Sure = known && q.scene.rank() == playing && (q.pacer == CPU && plain || c.unclocked)
	}
	return a
}

// mayBePlay is false for a screen that is only being drawn, however long that takes and however much it draws over, or that only blinks.
func (s *stretch) mayBePlay() bool {
	moved := len(s.base.beats[moves])
	steps := moved >= plentyBeats/2 && 2*moved >= len(s.base.beats[repaints])
	return s.rank() >= showing && s.frame.Found() && s.base.news >= fewestBeats && (s.frame.Redraws || 3*s.base.restores >= s.base.changes) && (s.lasts || steps)
}

// carriedLadder returns the machines, up to the one that was judged, on which a copy of the scene plays on.
func (q *inquiry) carriedLadder() (ladder []rung) {
	const startUp = 2 * time.Second
	usual, s := q.usual().Model, q.scene
	for _, settings := range q.machines() {
		model := settings.Model
		// An 8086 would run on through what it lacks, so it is ruled out by what the program has run so far.
		if model.Instruction < usual.Instruction || !model.AT && s.base.m.Board().FirstBeyond8086() != nil {
			continue
		}
		// A copy is past any test that the program makes of its machine, but a remembered choice will meet it.
		if model != usual {
			if t := q.restart(model, nil, startUp, 1, takeEffort); t.err != nil || t.m.Done() && t.m.Board().Frames().Count == 0 {
				continue
			}
		}
		c := q.retake(s, model, slowest, nil)
		hangs := len(c.frames) < len(s.base.frames)/2 && c.cadence.stopped(c.m.Now()-4*time.Second) && c.account.Looks[board.ForInput] <= int64(len(c.frames)+1) && !s.hooks(0x09)
		if c.m.Err() == nil && !hangs && (!c.m.Done() || s.exits) && !runsWild(c.m) {
			ladder = append(ladder, q.carriedRung(model, c))
		}
	}
	return ladder
}

// restart runs the program from power-on on a machine, until a time, so many of the scene's frames or an effort.
func (q *inquiry) restart(model board.Model, keys keyscript.Script, end time.Duration, frames int, most effort) *boot {
	t := &boot{settings: q.usual(), model: model}
	t.settings.Model = model
	t.m, t.err = run.New(t.settings, q.program)
	if t.err != nil {
		return t
	}
	t.m.Schedule(keys)
	t.m.Board().SetFrameMarks(q.scene.frame.Marks)
	t.m.Board().Observe(board.Observer{Frame: func(f board.FrameTime) {
		if keys == nil || q.scene.isAtDepth(t.m.Board()) {
			t.frames = append(t.frames, f)
		}
	}})
	q.play(t.m, end, func(spent effort) bool { return spent < most && len(t.frames) < frames })
	return t
}

// firstLap returns a moment just before the scene's loop first ran, from a snapshot on.
func (q *inquiry) firstLap(from *run.Snapshot) time.Duration {
	m, before := fork(from, q.usual().Model), from.Now()
	m.Board().SetFrameMarks(q.scene.frame.Marks)
	for m.Board().Frames().Count == 0 && m.Now() < q.scene.from.Now() && !m.Done() {
		before = m.Now()
		m.RunUntil(before + time.Millisecond)
	}
	return before
}
