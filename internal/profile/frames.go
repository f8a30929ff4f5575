package profile

import (
	"cmp"
	"slices"
)

// A frame lasts until the next one starts.
type frame struct {
	from, work Clocks
	budget     Clocks // 0 if nothing paces it

	judged, late bool // by a Go game's runtime, whose count the profile keeps to
	cut          bool // it is no frame, but the run's end within the one before
}

func (f frame) isLate() bool { return f.late || !f.judged && f.budget > 0 && f.work > f.budget }

// A bar is a frame with what it spent its time on.
type bar struct {
	frame int
	work  Clocks
	parts []Part
}

// mostBars is as many as a chart can show. Beyond that, each is the heaviest of several frames.
const mostBars = 1500

// A frameLog is told when frames start as they do, and of their work when that is charged.
type frameLog struct {
	list    []frame
	started int // those that the charges have reached
	busy    []*node
	bars    []bar
	halved  int // how often the bars have been
	// unfinished says that the last of the list is only the end of the one before.
	unfinished bool
}

func (l *ledger) startFrame(f frame) {
	f.from = l.now()
	if f.from >= l.from {
		l.frames.list = append(l.frames.list, f)
	}
}

// forget drops the frames so far.
func (f *frameLog) forget(sites []*site) {
	*f = frameLog{}
	for _, s := range sites {
		s.node.thisFrame, s.node.inFrames = 0, 0
	}
}

func (f *frameLog) charge(at Clocks, n *node, work Clocks) {
	f.reach(at)
	if work > 0 && f.started > 0 {
		if n.thisFrame == 0 {
			f.busy = append(f.busy, n)
		}
		n.thisFrame += work
	}
}

func (f *frameLog) reach(at Clocks) {
	for f.started < len(f.list) && f.list[f.started].from <= at {
		f.endFrame()
		f.started++
	}
}

func (f *frameLog) endFrame() {
	if f.started == 0 {
		return
	}
	b := bar{frame: f.started - 1}
	for _, n := range f.busy {
		b.work += n.thisFrame
	}
	f.list[b.frame].work = b.work
	if b.frame>>f.halved == mostBars {
		for i := range mostBars / 2 {
			f.bars[i] = slices.MaxFunc(f.bars[2*i:][:2], byWork)
		}
		f.bars, f.halved = f.bars[:mostBars/2], f.halved+1
	}
	if b.frame>>f.halved == len(f.bars) {
		f.bars = append(f.bars, bar{work: -1})
	}
	if last := &f.bars[len(f.bars)-1]; b.work > last.work {
		index := map[*Routine]int{}
		for _, n := range f.busy {
			if _, ok := index[n.routine]; !ok {
				index[n.routine], b.parts = len(b.parts), append(b.parts, Part{Name: n.routine.Name, routine: n.routine})
			}
			b.parts[index[n.routine]].Clocks += n.thisFrame
		}
		*last = b
	}
	for _, n := range f.busy {
		n.inFrames, n.thisFrame = n.inFrames+n.thisFrame, 0
	}
	f.busy = f.busy[:0]
}

func byWork(a, b bar) int { return cmp.Compare(a.work, b.work) }

// finish leaves the list with one more entry than there are frames, which is where the last of those ends.
func (f *frameLog) finish(end Clocks) {
	if !f.unfinished || len(f.list) == 0 {
		f.list = append(f.list, frame{from: end, cut: true})
	}
	f.reach(end)
}
