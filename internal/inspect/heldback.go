package inspect

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

// review says whether a scene is play that keeps its own time on the home machine, and is held back where it is.
func (q *inquiry) review(from *run.Snapshot, since []machine.Input, home board.Model) Judgement {
	stay := Judgement{Choice: Choice{Model: from.Settings().Model}, PacedBy: Unknown}
	// The scene is found on the slow machine, since in the same time a fast one would be through a whole game.
	all := q.survey(from, q.end)
	q.scene = last(all)
	if q.scene.base.best() != moves && q.scene.base.share(board.ForInput) > 0.5 {
		stay.PacedBy = Input
	}
	all = slices.DeleteFunc(all, func(s *stretch) bool { return !s.lasts })
	if len(all) == 0 || q.scene.rank() < playing || slices.ContainsFunc(all, func(s *stretch) bool { return !q.isHeldBack(s, home) }) {
		return stay
	}
	q.scene = all[0]
	stay.Title = q.isTitle(since)
	if stay.Title {
		return stay
	}
	// It must not be seen to race at home, or the change would be undone as soon as it is made.
	began, m, options := q.firstLap(from), from.Restore(), q.Options
	m.RunUntil(began)
	options.From = movedTo(home, m.Snapshot(from))
	j, err := Judge(q.ctx, q.program, options, slices.DeleteFunc(slices.Clone(since), func(in machine.Input) bool { return in.At <= began }), home)
	if err != nil || j.Sure || j.PacedBy == CPU {
		return stay
	}
	return Judgement{Choice: Choice{Model: home}, Sure: true, HeldBack: true, Since: began, PacedBy: j.PacedBy}
}

// movedTo returns a snapshot whose settings have another machine.
func movedTo(model board.Model, from *run.Snapshot) *run.Snapshot {
	m := from.Restore()
	_ = m.Apply(machine.Event{Kind: machine.SetMachine, Model: model, Chip: from.Settings().Chip}) // the program's own is a good one
	return m.Snapshot(from)
}

// isHeldBack reports whether a stretch surely follows a clock on a faster machine, and falls short of that pace on its own.
func (q *inquiry) isHeldBack(s *stretch, home board.Model) bool {
	fast := q.newStretch(s.frame, movedTo(home, s.from), s.from.Now()+time.Second)
	if s.base.frames.PerSecond() >= keepsUp*fast.base.frames.PerSecond() || fast.base.frames.PerSecond() > fastestScreen {
		return false
	}
	q.experiment(fast)
	againstFlicker := fast.pacer == Retrace && s.era().fps < egaEra.fps // or snow
	return fast.sure && fast.cpu < hardly && fast.pacer != CPU && fast.pacer != Input && !againstFlicker
}
