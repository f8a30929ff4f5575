// Package speaker turns the exact times at which the PC speaker's input
// changes into sound.
//
// Each edge adds a low-pass filtered step, so nothing above the audible range
// folds back into it. That one model plays tones, clicks and the pulse widths
// of sampled sound. All arithmetic is in integers: the same edges give the same
// samples on any host, however the run is cut.
package speaker

import (
	"math"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// SampleRate is the number of samples in a second, of one channel.
const SampleRate = 48000

// Swing is the size of one edge, in sample units: half of full scale leaves
// room for a step's overshoot in either direction.
const Swing = 1 << swingBits

// Clock converts between samples and emulated time: 48 in a millisecond.
var Clock = clock.Rate{Pulses: SampleRate / 1000, Per: time.Millisecond}

const (
	taps  = 32 // samples over which a step rises; it is half done, and so heard, after 16
	terms = 6  // of the polynomial that gives each of those samples

	unitBits  = 24 // the binary point of phases, coefficients and levels
	swingBits = 14
	leakBits  = 9 // the cone drifts back by 1/512 a sample: a high-pass at 15 Hz
)

// A Speaker makes sound from edges. The zero value is at rest with a low input.
//
// A step's effect on each of the next samples is a polynomial in its phase,
// the edge's place between two samples. So an edge only adds the powers of its
// phase to a sum, and the filter runs once a sample however many edges came:
// the 1.2 million a second of a count of 2 stay cheap.
type Speaker struct {
	level  int64        // the input, 0 or 1
	made   int64        // samples so far; new edges fall after the last of them
	powers [terms]int64 // signed sums over the edges since that sample
	lag    [taps]int64  // by sample number: how far the steps in progress trail level
	rest   int64        // the mean that is taken away, times 1<<leakBits
	out    []int16      // samples up to made
	given  int          // how many of out the last Take returned
}

// Move sets the speaker's input. Calls come in order of time.
func (s *Speaker) Move(at time.Duration, high bool) {
	var level int64
	if high {
		level = 1
	}
	if level == s.level {
		return
	}
	const per = int64(time.Millisecond)
	within := int64(at) % per * (SampleRate / 1000)
	sample := int64(at)/per*(SampleRate/1000) + within/per
	phase := within % per << unitBits / per
	if sample < s.made {
		phase = 0 // too late for its own sample, so as early as can be
	}
	s.render(sample)
	power := int64(1) << unitBits
	for i := range s.powers {
		s.powers[i] += (level - s.level) * power
		power = power * phase >> unitBits
	}
	s.level = level
}

// Take returns the samples that lie before time until and were not yet taken.
// Every edge before until must have been given. The slice is valid until the
// next call of Take.
func (s *Speaker) Take(until time.Duration) []int16 {
	s.out = s.out[:copy(s.out, s.out[s.given:])]
	due := Clock.Count(until)
	s.render(due)
	s.given = int(max(0, int64(len(s.out))-(s.made-due)))
	return s.out[:s.given:s.given]
}

// render makes samples until there are n.
func (s *Speaker) render(n int64) {
	if s.made >= n {
		return
	}
	if s.powers != [terms]int64{} {
		for tap := range stepLag {
			c, p := &stepLag[tap], &s.powers
			sum := c[0]*p[0] + c[1]*p[1] + c[2]*p[2] + c[3]*p[3] + c[4]*p[4] + c[5]*p[5]
			s.lag[(uint64(s.made)+uint64(tap))%taps] += sum >> unitBits
		}
		s.powers = [terms]int64{}
	}
	for ; s.made < n; s.made++ {
		lag := &s.lag[uint64(s.made)%taps]
		cone := s.level<<unitBits - *lag - s.rest>>leakBits
		s.rest += cone
		*lag = 0
		const drop = unitBits - swingBits
		s.out = append(s.out, int16(min(max((cone+1<<(drop-1))>>drop, math.MinInt16), math.MaxInt16)))
	}
}
