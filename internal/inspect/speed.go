package inspect

import "slices"

// A measure is what speed is judged by: an activity in a phase.
type measure struct {
	channel channel
	phase   int
}

// lively reports whether an activity went on through much of a phase, as drawing a title does not.
func (t *trial) lively(m measure, leastEighths int) bool {
	p := &t.phases[m.phase]
	return t.status.Now > p.from && p.activity[m.channel].changes.eighths(p.from, t.status.Now) >= leastEighths
}

func (t *trial) activity(m measure) *activity { return &t.phases[m.phase].activity[m.channel] }

// A metric compares two trials of one program. The zero value goes by how soon they exit.
type metric struct {
	measure
	active bool
}

// speedup returns how many times as fast the program went in b as in a.
func (by metric) speedup(a, b *trial) (float64, bool) {
	if by.active {
		for phase := by.phase; phase >= early; phase-- {
			m := measure{by.channel, phase}
			if phase == late && (!a.lively(m, someEighths) || !b.lively(m, 1)) {
				continue
			}
			if ratio, ok := a.activity(m).compare(b.activity(m)); ok {
				return ratio, true
			}
		}
	}
	if from := a.phases[early].from; a.exited() && b.exited() && min(a.status.Now, b.status.Now) > from {
		return float64(a.status.Now-from) / float64(b.status.Now-from), true
	}
	return 0, false
}

// How lively a program must be on the usual machine, and on a slower one where even a title takes long to draw.
const someEighths, mostEighths = 3, 6

// chooseMetric finds the best measure of speed that one of the trials offers,
// and makes that trial the base. It prefers the last.
func (q *inquiry) chooseMetric(fit []*trial) {
	last := fit[len(fit)-1]
	q.base = last
	for c := range channels {
		for _, t := range slices.Backward(fit) {
			least := mostEighths
			if t == last {
				least = someEighths
			} else if last.exited() || last.evidence().waited > 0 {
				break // its end can be timed there; and the XT, which has no INT 15h wait, would mislead
			}
			for _, phase := range []int{late, early} {
				if m := (measure{c, phase}); t.lively(m, least) && (c != keyLooks || t.looksOnceALap(m)) {
					q.base, q.metric = t, metric{m, true}
					return
				}
			}
		}
	}
}

// looksOnceALap reports whether looks at the keyboard mark the laps of a main loop.
// A program that only waits for a key looks without a pause, or halts between looks.
func (t *trial) looksOnceALap(m measure) bool {
	looks := t.activity(m)
	halts := t.status.Idle > t.status.Now/2 && t.evidence().waited == 0 && !t.sets(0)
	return !t.exited() && !halts && 10*looks.bursts[0].count > 9*looks.changes.count
}

// speeds returns the speed of each trial that can be timed, with 1 for the first of them.
// Trials are compared with their neighbours, since the ends of the range share too little
// of a run, and outwards from the base, which is known to move.
func (q *inquiry) speeds(fit []*trial) map[*trial]float64 {
	base := slices.Index(fit, q.base)
	if base < 0 {
		return nil
	}
	speeds, first, last := map[*trial]float64{q.base: 1}, q.base, q.base
	for _, t := range slices.Backward(fit[:base]) {
		if ratio, ok := q.speedup(t, first); ok {
			speeds[t], first = speeds[first]/ratio, t
		}
	}
	for _, t := range fit[base+1:] {
		if ratio, ok := q.speedup(last, t); ok {
			speeds[t], last = speeds[last]*ratio, t
		}
	}
	if len(speeds) == 1 {
		return map[*trial]float64{fit[0]: 1}
	}
	unit := speeds[first]
	for t := range speeds {
		speeds[t] /= unit
	}
	return speeds
}
