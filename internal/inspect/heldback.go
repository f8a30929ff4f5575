package inspect

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/auto"
)

// review says whether a scene is play that keeps its own time on the home machine, and is held back where it is.
func (q *inquiry) review(from *run.Snapshot, since []machine.Input, home board.Model) auto.Advice {
	// The scene is found on the slow machine, since in the same time a fast one would be through a whole game.
	all := q.survey(from, q.end)
	q.scene = last(all)
	all = slices.DeleteFunc(all, func(s *stretch) bool { return !s.lasts })
	if len(all) == 0 || q.scene.rank() < playing || slices.ContainsFunc(all, func(s *stretch) bool { return !q.isHeldBack(s, home) }) {
		return auto.Advice{Still: q.scene.base.waitsForKey()}
	}
	q.scene = all[0]
	if q.isTitle(since) {
		return auto.Advice{Title: true}
	}
	// It must not be seen to race at home, or the change would be undone as soon as it is made.
	began, m := q.firstLap(from), from.Restore()
	m.RunUntil(began)
	q.From = movedTo(home, m.Snapshot(from))
	q.from, q.end = q.stretch()
	if q.findRacing(q.From, slices.DeleteFunc(slices.Clone(since), func(in machine.Input) bool { return in.At <= began })).Sure || q.pacer == CPU {
		return auto.Advice{}
	}
	return auto.Advice{Model: home, Sure: true, HeldBack: true, Since: began}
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
