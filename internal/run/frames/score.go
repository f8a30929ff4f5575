package frames

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/disasm"
)

// What a frame does once, and the loops inside and outside it do not, with the weight of each sign.
// To draw over the lap before outweighs the next two together, since a loop over sprites may do both of those.
const (
	redrawing = 3.0
	waiting   = 1.2 // for a clock, or in a delay loop
	polling   = 1.0
	looping   = 0.8 // a jump comes back to it, so it is not a branch that only some laps take

	leastScore   = waiting * 0.95 // to loop, or to look for input, is not enough
	certainScore = redrawing + looping*3/4
)

const (
	fewestLaps = 3
	plentyLaps = 12
	// scoredLaps is how many of a site's laps are looked at.
	scoredLaps = 256
	// longLap is how many times the median a lap may last. Longer ones are pauses, or another loop's turn.
	longLap = 8
	// quickestFrame is the period of the fastest screen. Nobody waits for less with nothing to show for it.
	quickestFrame = time.Second / 75
	// leastWork is the instructions in a frame, below which a lap is more likely a pixel.
	leastWork = 100
)

// A lap is the time from one visit of a site to the next.
type lap struct{ from, to time.Duration }

func (l lap) length() time.Duration { return l.to - l.from }

// A candidate is a site with its score as the end of a frame.
type candidate struct {
	*site
	score                  float64
	median                 time.Duration
	redraws, erases, waits bool
}

// once is 1 if something happened once in each lap, and less if it did so in fewer laps or more often.
type once struct{ laps, times int }

func (o *once) add(times int) { o.laps, o.times = o.laps+min(times, 1), o.times+times }

func (o once) in(laps int) float64 { return float64(o.laps) / float64(max(laps, o.times, 1)) }

// rate scores a site: the sum of its signs, times how far each of its laps could be a frame at all.
func (t *trace) rate(s *site) candidate {
	visits := s.visits[max(len(s.visits)-scoredLaps, 0)/2:]
	visits = visits[:min(len(visits), scoredLaps)]
	c := candidate{site: s, median: medianLap(visits)}
	var waits, delays, polls once
	var laps, drawn, redrawn, erased, idle int
	var earlier lap
	for i := 1; i < len(visits); i++ {
		l := lap{visits[i-1], visits[i]}
		if l.length() > longLap*c.median {
			continue
		}
		laps++
		waited, draws := t.waited(l.from, l.to), len(between(t.writes, l.from, l.to)) > 0
		if waited > 0 {
			waits.add(max(len(between(t.pauses, l.from+1, l.to+1)), 1))
		}
		delays.add(len(between(t.delays, l.from+1, l.to+1)))
		polls.add(len(between(t.polls, l.from, l.to)))
		if l.length() < quickestFrame && (waited == l.length() || !draws && 2*waited > l.length()) {
			idle++
		}
		if !draws {
			continue
		}
		drawn++
		if t.redraws(l, earlier, c.median*3/5) { // a sprite that was erased a moment ago has not been seen
			redrawn++
		}
		if t.redraws(l, lap{0, l.from}, c.median) {
			erased++
		}
		earlier = l
	}
	if drawn < fewestLaps {
		return c
	}
	share := func(n, of int) float64 { return float64(n) / float64(of) }
	c.redraws, c.erases, c.waits = 2*redrawn >= drawn-1, 2*erased >= drawn, 2*waits.laps > laps
	c.score = redrawing*share(redrawn, drawn-1) + waiting*max(waits.in(laps), delays.in(laps)) + polling*polls.in(laps)
	if s.loopHead {
		c.score += looping
	}
	c.score *= 1 - share(idle, laps)
	c.score *= 1 - share(s.switches, len(s.visits))      // a routine with several callers runs several times a frame
	c.score *= 1 + math.Log2(share(drawn, laps))/14      // a game may move nothing in some frames; one in 128 halves it
	c.score *= (1 + math.Sqrt(t.cover(s, c.median))) / 2 // the main loop fills the scene
	c.score *= min(float64(c.median)/float64(t.instructions(leastWork)), 1)
	c.score += math.Log2(float64(len(s.visits))) / 100 // of equals the busiest, since a loop over lives has every sign too
	c.score -= float64(s.depth) / 1000                 // and then the outermost, which other scenes do not call
	return c
}

func medianLap(visits []time.Duration) time.Duration {
	lengths := make([]time.Duration, len(visits)-1)
	for i := range lengths {
		lengths[i] = visits[i+1] - visits[i]
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}

// cover returns the share of the time since the first write that a site's ordinary laps take.
func (t *trace) cover(s *site, median time.Duration) float64 {
	var total time.Duration
	for i, at := range s.visits[1:] {
		if length := at - s.visits[i]; length <= longLap*median {
			total += length
		}
	}
	return min(float64(total)/float64(max(t.board.Now()-t.writes[0], 1)), 1)
}

// frame returns the best of the trace's loops, and reports whether a longer trace is needless.
func (t *trace) frame() (f Frame, certain bool) {
	var all []candidate
	f.ran = map[board.FrameMark]bool{}
	for i := range t.sites {
		if s := &t.sites[i]; len(s.visits) > fewestLaps && !disasm.FlowAt(t.board, s.at.Linear()).Delicate {
			all = append(all, t.rate(s))
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	if len(all) == 0 || all[0].score < leastScore {
		return t.handlerFrame(f), len(t.drawers) > plentyLaps && len(t.writes) == 0
	}
	best, peers := all[0], inStep(all[0], all)
	for _, c := range all {
		f.ran[c.mark()] = len(between(c.visits, best.visits[0], last(best.visits)+1)) >= fewestLaps
	}
	f.At, f.Since, f.Redraws = t.restingPlace(peers).at, best.visits[0], best.redraws
	f.score, f.laps, f.erases = best.score, len(best.visits), best.redraws || best.erases || best.waits
	f.Marks[0] = board.FrameMark(f.At.Linear())
	for _, c := range peers {
		f.inStep = append(f.inStep, c.mark())
	}
	// A twin is another loop that takes turns with it: the two together score better, and their laps are no shorter.
	for both, n := best, 1; n < len(f.Marks); n++ {
		i := slices.IndexFunc(all, func(c candidate) bool {
			if !c.loopHead || c.score < best.score/2 {
				return false
			}
			pair := t.rate(merged(both, c))
			return pair.score > both.score*1.02 && 10*pair.median > 9*min(both.median, c.median)
		})
		if i < 0 {
			break
		}
		both, f.Marks[n] = t.rate(merged(both, all[i])), t.restingPlace(inStep(all[i], all)).mark()
		f.ran[f.Marks[n]] = true
	}
	return f, best.score >= certainScore && len(best.visits) > plentyLaps
}

// handlerFrame fills in the frame of a program whose handlers do all the drawing, if it is one.
func (t *trace) handlerFrame(f Frame) Frame {
	if len(t.drawers) > fewestLaps {
		f.At, f.Since, f.Redraws, f.InHandler, f.score = t.drawers[len(t.drawers)/2].Entry, t.drawers[0].From, true, true, leastScore
		f.Marks[0] = board.FrameMark(f.At.Linear())
		f.inStep, f.ran[f.Marks[0]] = f.Marks[:1], true
	}
	return f
}

// inStep returns the sites that run once in each lap of one, in the same routine. What that calls may have other uses.
func inStep(anchor candidate, all []candidate) []candidate {
	return slices.DeleteFunc(slices.Clone(all), func(c candidate) bool {
		a, b := anchor.visits, c.visits
		if b[0] < a[0] {
			a, b = b, a
		}
		if len(a) != len(b) && len(a) != len(b)+1 || c.callers != anchor.callers {
			return true
		}
		for i := 1; i < len(b); i++ {
			if b[i-1] >= a[i] || b[i] < a[i] {
				return true
			}
		}
		return false
	})
}

// merged returns a site that has the visits of two.
func merged(a, b candidate) *site {
	return &site{visits: slices.Sorted(slices.Values(slices.Concat(a.visits, b.visits))), loopHead: true, switches: a.switches + b.switches}
}

// restingPlace picks one of the sites that run once a frame. In a frame that waits it takes the first after the wait.
// In another, the last before the drawn sprites are touched again. If it can, it avoids those with interrupts off,
// and those in a tight loop that makes one lap here, since that may make many on another machine.
func (t *trace) restingPlace(sites []candidate) candidate {
	const tight = 16 // bytes
	looped := func(c candidate) bool {
		return slices.ContainsFunc(sites, func(end candidate) bool {
			at, to := c.at.Linear(), end.at.Linear()
			return to-at <= tight && disasm.FlowAt(t.board, to).Transfer == disasm.Branch && int(to-at)+branchBytes <= -int(int8(t.board.Memory.Peek(to+1)))
		})
	}
	for _, avoid := range []func(candidate) bool{func(c candidate) bool { return c.masked }, looped} {
		if rest := slices.DeleteFunc(slices.Clone(sites), avoid); len(rest) > 0 {
			sites = rest
		}
	}
	by := func(sum func(candidate) int64) func(a, b candidate) int {
		return func(a, b candidate) int { return cmp.Compare(sum(a)/int64(len(a.visits)), sum(b)/int64(len(b.visits))) }
	}
	if sites[0].waits {
		return slices.MinFunc(sites, by(func(c candidate) int64 { return int64(c.awake) }))
	}
	ink := func(c candidate) float64 { return float64(c.ink) / float64(len(c.visits)) }
	byInk := func(a, b candidate) int { return cmp.Compare(ink(a), ink(b)) }
	least, most := ink(slices.MinFunc(sites, byInk)), ink(slices.MaxFunc(sites, byInk))
	drawn := slices.DeleteFunc(slices.Clone(sites), func(c candidate) bool { return ink(c) < most-max((most-least)/4, 0.5) })
	return slices.MaxFunc(drawn, by(func(c candidate) int64 { return int64(c.quiet) }))
}
