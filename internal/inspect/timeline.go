package inspect

import (
	"math/bits"
	"slices"
	"time"
)

// A timeline records when a run first reached each of its states. It keeps a sample
// of them, chosen by their hashes, so that two runs keep the same ones.
type timeline struct {
	marks []mark // in order of time
	mask  uint64 // the bits that are clear in the hash of a state that is kept
}

type mark struct {
	hash uint64
	at   time.Duration
}

const mostMarks = 1 << 12

// scramble is a bijection that spreads every bit of x over all of its result.
func scramble(x uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15 // 2^64 over the golden ratio
	x = (x + 1) * golden
	x = (x ^ x>>29) * golden
	return x ^ x>>32
}

func (t *timeline) keeps(hash uint64) bool { return hash&t.mask == 0 }

// add appends a state that is new, and reports whether the sample had to be thinned.
func (t *timeline) add(hash uint64, now time.Duration) (thinned bool) {
	if t.marks = append(t.marks, mark{hash, now}); len(t.marks) <= mostMarks {
		return false
	}
	t.mask = t.mask<<1 | 1
	t.marks = t.sample(t.mask)
	return true
}

func (t *timeline) sample(mask uint64) []mark {
	return slices.DeleteFunc(slices.Clone(t.marks), func(m mark) bool { return m.hash&mask != 0 })
}

// eighths counts the eighths of a span in which the timeline has a mark.
func (t *timeline) eighths(from, to time.Duration) int {
	var busy uint8
	for _, m := range t.marks {
		busy |= 1 << min((m.at-from)*8/max(to-from, 1), 7)
	}
	return bits.OnesCount8(busy)
}

// A milestone is one point of a program's progress, and when each of two runs got there.
type milestone struct{ a, b time.Duration }

// sameStates pairs the states that both runs reached. It returns nil unless they came in the same order.
func sameStates(a, b *timeline) (pairs []milestone) {
	when := make(map[uint64]time.Duration, len(b.marks))
	for _, m := range b.marks {
		when[m.hash] = m.at
	}
	for _, m := range a.marks {
		if at, ok := when[m.hash]; ok {
			pairs = append(pairs, milestone{m.at, at})
		}
	}
	// Two runs of a cycle start at different places in it. Then one step goes back, and the longer side is used.
	var longest []milestone
	for start, end, breaks := 0, 1, 0; end <= len(pairs); end++ {
		if end < len(pairs) && pairs[end].b >= pairs[end-1].b {
			continue
		}
		if breaks++; breaks > 3 {
			return nil
		}
		if end-start > len(longest) {
			longest = pairs[start:end]
		}
		start = end
	}
	return longest
}

// sameCounts pairs each run's first new state, then its second, and so on. It serves where chance makes the states differ.
func sameCounts(a, b *timeline) (pairs []milestone) {
	first, second := a.sample(a.mask|b.mask), b.sample(a.mask|b.mask)
	for i := range min(len(first), len(second)) {
		pairs = append(pairs, milestone{first[i].at, second[i].at})
	}
	return pairs
}

func span(pairs []milestone) time.Duration {
	if len(pairs) == 0 {
		return 0
	}
	return pairs[len(pairs)-1].a - pairs[0].a
}

// speedup returns how many times as fast the second run passed the milestones.
// The answer must be about the same whichever run's time it is averaged over.
func speedup(pairs []milestone, leastMoments int) (float64, bool) {
	const tolerance = 1.5
	swapped := make([]milestone, len(pairs))
	for i, p := range pairs {
		swapped[i] = milestone{p.b, p.a}
	}
	ratio, ok := medianSpeedup(pairs, leastMoments)
	inverse, inverseOK := medianSpeedup(swapped, leastMoments)
	return ratio, ok && inverseOK && ratio*inverse < tolerance && ratio*inverse > 1/tolerance
}

// medianSpeedup takes the median over long stretches of the first run, so that neither
// a start-up nor the bursts in which programs draw can sway it. It needs activity at several moments.
func medianSpeedup(pairs []milestone, leastMoments int) (float64, bool) {
	const grid = 48
	var points []milestone
	step := span(pairs)/grid + 1
	for _, p := range pairs {
		if len(points) == 0 || p.a >= points[len(points)-1].a+step {
			points = append(points, p)
		}
	}
	var ratios []float64
	for i, p := range points[len(points)/2:] {
		if p.b > points[i].b {
			ratios = append(ratios, float64(p.a-points[i].a)/float64(p.b-points[i].b))
		}
	}
	if len(points) < leastMoments {
		return 0, false
	}
	return median(ratios)
}
