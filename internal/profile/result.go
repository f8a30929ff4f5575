package profile

import (
	"cmp"
	"maps"
	"slices"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

// profile sums up a ledger that is closed.
func (l *ledger) profile(m *run.Machine) *Profile {
	model := m.Board().Model()
	p := &Profile{
		Program: m.Program().Name, Machine: model.Name, MHz: model.Hz.MHz(), x86: m.Program().X86, hz: model.ClockRate().Hz(),
		Seconds: m.Now().Seconds(), Clocks: l.end - l.from, LongestHandler: l.handler, InterruptsOff: l.off,
		WorstSpent: []Part{}, bars: l.frames.bars, barWidth: 1 << l.frames.halved, frames: l.frames.list,
		waitsFor: board.Causes,
	}
	for cause, waited := range l.waitedFor {
		if 2*l.clocks(waited) > l.waiting.Self {
			p.waitsFor = board.Cause(cause)
		}
	}
	p.From = float64(l.from) / p.hz
	p.WaitingShare = float64(l.waiting.Self) / float64(max(p.Clocks, 1))
	p.sites = slices.DeleteFunc(l.sites, func(s *site) bool { return s.clocks == 0 })
	for _, s := range p.sites {
		inFrames := s.node.inFrames // which goes with the node's first site
		s.node.routine.inFrames, s.node.inFrames = s.node.routine.inFrames+inFrames, 0
		var seen []*Routine // one that is reached from itself is charged once
		for n := s.node; n.routine != nil; n = n.parent {
			if !slices.Contains(seen, n.routine) {
				seen = append(seen, n.routine)
				n.routine.Total += s.clocks
				n.routine.totalInFrames += inFrames
			}
		}
	}
	p.Routines = slices.DeleteFunc(l.routines, func(r *Routine) bool { return r.Total == 0 && r.Calls == 0 })
	slices.SortStableFunc(p.Routines, func(a, b *Routine) int { return cmp.Compare(b.Self, a.Self) })
	p.sumUpFrames()
	l.waiting.Total = l.waiting.Self
	p.Routines = append(p.Routines, &l.waiting)
	return p
}

func (p *Profile) sumUpFrames() {
	p.Frames = len(p.frames) - 1
	if p.Frames == 0 {
		return
	}
	var works []Clocks
	late := 0
	for _, f := range p.frames[:p.Frames] {
		works = append(works, f.work)
		if f.isLate() {
			late++
		}
	}
	worst := slices.MaxFunc(p.bars, byWork)
	p.Typical, p.Worst, p.WorstAt = new(median(works)), &worst.work, new(float64(p.frames[worst.frame].from)/p.hz)
	p.WorstSpent = append(p.WorstSpent, worst.parts...)
	slices.SortStableFunc(p.WorstSpent, func(a, b Part) int { return cmp.Compare(b.Clocks, a.Clocks) })
	whole := p.Frames
	if whole > 1 && p.frames[whole].cut {
		whole--
	}
	p.rate = float64(whole) * p.hz / float64(max(p.frames[whole].from-p.frames[0].from, 1))
	budget := p.usualBudget()
	if budget == 0 {
		return
	}
	p.Budget, p.LateFrames = &budget, &late
	for _, r := range p.Routines {
		all := float64(p.Frames) * float64(budget)
		r.SelfShare, r.TotalShare = new(float64(r.inFrames)/all), new(float64(r.totalInFrames)/all)
	}
}

// usualBudget returns the median over time, since a menu that nothing paces can have more frames than all the play.
func (p *Profile) usualBudget() Clocks {
	lasted := map[Clocks]Clocks{}
	for i, f := range p.frames[:p.Frames] {
		lasted[f.budget] += p.frames[i+1].from - f.from
	}
	left := (p.frames[p.Frames].from - p.frames[0].from) / 2
	for _, budget := range slices.Sorted(maps.Keys(lasted)) {
		left -= lasted[budget]
		if left < 0 {
			return budget
		}
	}
	return 0
}

func median(values []Clocks) Clocks { return slices.Sorted(slices.Values(values))[len(values)/2] }

// A line is an instruction, or a Go game's call to the runtime, by whatever way it was reached.
type line struct {
	site   *site // the first
	clocks Clocks
	runs   int64
}

// lines returns a routine's, or with nil everyone's, the costliest first.
func (p *Profile) lines(of *Routine) (lines []line) {
	type place struct {
		routine *Routine
		at      board.Address
		taking  bool
		line    int
		call    string
	}
	index := map[place]int{}
	for _, s := range p.sites {
		if of != nil && s.node.routine != of {
			continue
		}
		at := place{s.node.routine, s.at, s.takesInterrupt(), s.line, s.call}
		if _, ok := index[at]; !ok {
			index[at], lines = len(lines), append(lines, line{site: s})
		}
		lines[index[at]].clocks += s.clocks
		lines[index[at]].runs += s.runs
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.clocks, a.clocks) })
	return lines
}
