package inspect

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/run/frames"
)

// A metric is what a program's speed is measured by.
type metric uint8

const (
	byNothing  metric = iota
	byFrames          // how long the same frames take
	byPictures        // how soon the same pictures come, in a program that moves by elapsed time
	byExit            // how soon it ends
)

// agreement is the factor within which two measures of one thing agree.
const agreement = 1.15

func within(ratio, factor float64) bool { return ratio <= factor && ratio >= 1/factor }

// timed reports whether a timing, which may be nil, has shown enough to be compared.
func (q *inquiry) timed(t *timing) bool {
	if t == nil || t.err != nil {
		return false
	}
	return q.metric == byExit && t.exited || len(t.laps) >= fewestLaps
}

// speedup returns how many times as fast the program went in b as in a.
func (q *inquiry) speedup(a, b *timing) (float64, bool) {
	switch {
	case !q.timed(a) || !q.timed(b):
		return 0, false
	case q.metric == byExit:
		return float64(a.looks.to-a.looks.from) / float64(max(b.looks.to-b.looks.from, 1)), true
	case q.metric == byPictures:
		return samePictures(a, b)
	}
	return sameFrames(a, b, 0, min(len(a.laps), len(b.laps))), true
}

func sameFrames(a, b *timing, from, to int) float64 {
	return perSecond(b.laps[from:to]) / perSecond(a.laps[from:to])
}

// samePictures compares the time from the first to the last of the pictures that both runs showed.
func samePictures(a, b *timing) (float64, bool) {
	inB := map[uint64]time.Duration{}
	for _, m := range slices.Backward(b.moves) {
		inB[m.picture] = m.at
	}
	var atA, atB []time.Duration
	for _, m := range a.moves {
		if at, ok := inB[m.picture]; ok && (len(atB) == 0 || at > atB[len(atB)-1]) {
			atA, atB = append(atA, m.at), append(atB, at)
		}
	}
	if len(atA) < fewestLaps {
		return 0, false
	}
	spanA, spanB := (atA[len(atA)-1] - atA[1]).Seconds(), (atB[len(atB)-1] - atB[1]).Seconds()
	// A picture is seen up to a frame late, so a smaller difference than that is none.
	if max(spanA-spanB, spanB-spanA) <= 1/perSecond(a.laps)+1/perSecond(b.laps) {
		return 1, true
	}
	return spanA / spanB, true
}

// A figure is how the program did on one machine. What could not be measured is 0.
type figure struct {
	speed, fps float64
	laps, all  []time.Duration // that fps was counted from, and that were run
	disputed   bool            // two measures disagreed
}

// figures returns one for each timing, with a speed of 1 for the first that has any.
func (q *inquiry) figures(timings []*timing) []figure {
	all, timed := make([]figure, len(timings)), slices.DeleteFunc(slices.Clone(timings), func(t *timing) bool { return !q.timed(t) })
	if len(timed) == 0 {
		return all
	}
	first, common := timed[0], len(slices.MinFunc(timed, func(a, b *timing) int { return len(a.laps) - len(b.laps) }).laps)
	// A fast machine gets further. If that takes it to another scene, only the frames that all ran are counted.
	movesOn := q.metric == byFrames && slices.ContainsFunc(timed, func(t *timing) bool {
		return !within(perSecond(t.laps)/perSecond(first.laps)/sameFrames(first, t, 0, common), agreement)
	})
	var unit, last float64
	for i, t := range timings {
		if !q.timed(t) {
			continue
		}
		f := figure{laps: t.laps, all: t.laps}
		if movesOn {
			f.laps = t.laps[:common]
			f.disputed = common >= 2*fewestLaps && !within(sameFrames(first, t, 0, common/2)/sameFrames(first, t, common/2, common), agreement*agreement)
		}
		if f.speed, f.fps = perSecond(f.laps), perSecond(f.laps); q.metric != byFrames {
			f.speed, _ = q.speedup(q.reference(first), t)
		}
		if q.frame.Kind > frames.Repainting {
			f.fps, f.laps = 0, nil
			// Notes are of any length, so a faster machine that seems slower has been heard in another tune.
			f.disputed = f.disputed || t.model.Instruction < first.model.Instruction && f.speed*agreement < last
			last = max(last, f.speed)
		}
		if f.disputed {
			f = figure{all: t.laps, disputed: true}
		}
		if unit == 0 {
			unit = f.speed
		}
		if f.speed > 0 {
			f.speed /= unit
		}
		all[i] = f
	}
	return all
}

// gain returns how many times as fast the program is with one figure as with another, or 0 if that
// is not known. It goes by the quick frames, since a crash or a tune may take as long on both.
func (q *inquiry) gain(from, to figure) float64 {
	quick := func(f figure) float64 {
		lengths := slices.Sorted(slices.Values(frameTimes(f.all)))
		return float64(max(lengths[len(lengths)/4], 1))
	}
	switch {
	case q.metric == byFrames && from.all != nil && to.all != nil:
		return quick(from) / quick(to)
	case from.speed > 0:
		return to.speed / from.speed
	}
	return 0
}

// reference is the run to compare with. The base has seen every picture, where a slow machine has not.
func (q *inquiry) reference(first *timing) *timing {
	if q.metric == byPictures {
		return q.base
	}
	return first
}
