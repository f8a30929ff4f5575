package inspect

import (
	"context"
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

// A Judgement says whether a scene races.
type Judgement struct {
	// Choice is the machine and the card to use, among those on which a copy plays on. If Racing is 0, the scene
	// does not race, and nothing need change. Warning is set if a divisor hurries it.
	Choice
	// Sure says that it races beyond doubt, so that the machine may be changed unasked.
	Sure bool
	// Title says that a key would leave the scene for another, so that it is not play, however it is paced.
	Title bool
	// Since is when the racing began, as far back as the snapshot.
	Since   time.Duration
	PacedBy Pacer
}

// Judge plays some input from Options.From, and says whether any scene races within Options.Length, which should
// reach a second or two past the present. The result depends only on its arguments. Options.Keys, which lead from power-on
// to the scene, are needed only to tell that a delay loop was calibrated.
func Judge(ctx context.Context, program run.Program, options Options, since []machine.Input) (Judgement, error) {
	q, err := newInquiry(ctx, program, options)
	if err != nil {
		return Judgement{}, err
	}
	usual := q.usual()
	m := fork(q.From, usual.Model)
	m.Schedule(since)
	from := m.Snapshot(q.From)
	if from == nil {
		return Judgement{Choice: Choice{Model: usual.Model, Guess: true, Why: "it has ended"}, PacedBy: Unknown}, nil
	}
	q.verdict = q.judge(q.survey(from, q.end))
	j := Judgement{Choice: Choice{Model: usual.Model, Guess: !q.sure, Why: "it does not race here", Warning: q.divisorWarning()}, PacedBy: q.pacer}
	if !q.scene.mayBePlay() || q.pacer == Input || q.pacer == Unknown || q.pacer != CPU && q.scene.era() != cgaEra {
		return j, ctx.Err()
	}
	j.Title = q.isTitle(since)
	if j.Title {
		return j, ctx.Err()
	}
	if q.pacer == CPU {
		q.tryCalibration()
	}
	ladder := q.carriedLadder()
	here := slices.IndexFunc(ladder, func(r rung) bool { return r.model == usual.Model })
	if here < 0 {
		return j, ctx.Err()
	}
	if c := q.choose(ladder, ladder[here]); c.Racing > 0 {
		j.Choice, j.Since = c, q.firstLap(from)
		plain := !c.Guess || c.Racing >= beyondDoubt || ladder[here].fps > fastestScreen
		// If a game for the first PCs is that far out, it does not matter which of the two holds it back.
		known := q.sure || q.scene.era() == cgaEra && !c.Model.AT && c.Racing >= beyondDoubt
		j.Sure = known && q.scene.rank() == playing && (q.pacer == CPU && plain || q.pacer == Retrace)
	}
	return j, ctx.Err()
}

// mayBePlay is false for a screen that is only being drawn, however long that takes and however much it draws over, or that only blinks.
func (s *stretch) mayBePlay() bool {
	moved := len(s.base.beats[moves])
	steps := moved >= plentyBeats/2 && 2*moved >= len(s.base.beats[repaints])
	return s.rank() >= showing && s.frame.Found() && s.base.news >= fewestBeats && (s.frame.Redraws || 3*s.base.restores >= s.base.changes) && (s.lasts || steps)
}

// carriedLadder returns the machines, up to the one that was judged, on which a copy of the scene plays on.
func (q *inquiry) carriedLadder() (ladder []rung) {
	type copied struct {
		model board.Model
		*take
	}
	var copies []*copied
	usual, s := q.usual().Model, q.scene
	for _, settings := range q.machines() {
		// An 8086 would run on through what it lacks, so it is ruled out by what the program has run so far.
		if model := settings.Model; model.Instruction >= usual.Instruction && (model.AT || needs80186(s.base.m) == nil) {
			copies = append(copies, &copied{model: model})
		}
	}
	each(q, copies, func(c *copied) {
		if c.model == usual || q.startsOn(c.model) {
			c.take = q.retake(s, c.model, slowest, nil)
		}
	})
	for _, c := range copies {
		if c.take == nil {
			continue
		}
		hangs := len(c.frames) < len(s.base.frames)/2 && c.cadence.stopped(c.m.Now()-4*time.Second) && c.account.Looks[board.ForInput] <= int64(len(c.frames)+1) && !s.hooks(0x09)
		if c.m.Err() == nil && !hangs && (!c.m.Done() || s.exits) && (c.model.AT || needs80186(c.m) == nil) {
			ladder = append(ladder, q.carriedRung(c.model, c.take))
		}
	}
	return ladder
}

// startsOn is false for a machine that the program turns down as it starts. A copy is past that test, but a remembered choice will meet it.
func (q *inquiry) startsOn(model board.Model) bool {
	const startUp = 2 * time.Second
	settings := q.usual()
	settings.Model = model
	m, err := run.New(settings, q.program)
	if err != nil {
		return false
	}
	m.Board().SetFrameMarks(q.scene.frame.Marks)
	q.play(m, startUp, func(spent effort) bool { return spent < takeEffort && m.Board().Frames().Count == 0 })
	return !m.Done() || m.Board().Frames().Count > 0
}

// tryCalibration starts the program again on a slower CPU, to see whether its pace is the same there.
func (q *inquiry) tryCalibration() {
	const slower = 4
	settings := q.usual()
	model, err := settings.Model.WithMHz(settings.Model.Hz.MHz() / slower)
	if err != nil {
		return
	}
	settings.Model = model
	m, err := run.New(settings, q.program)
	if err != nil {
		return
	}
	t := &boot{model: model}
	m.Schedule(q.Keys)
	m.Board().SetFrameMarks(q.scene.frame.Marks)
	m.Board().Observe(board.Observer{Frame: func(f board.FrameTime) { t.frames = append(t.frames, f) }})
	q.play(m, q.scene.from.Now()+DefaultLength/2, func(spent effort) bool { return spent < framesEffort && len(t.frames) < 2*plentyBeats })
	q.boots = []*boot{t}
	q.calibrated = q.calibrates()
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
