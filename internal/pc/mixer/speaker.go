package mixer

import "time"

// Swing is the size of one edge of the speaker, in sample units: half of full
// scale leaves room for a step's overshoot in either direction.
const Swing = 1 << (unitBits - fineBits)

// A speaker makes sound from edges. Each adds a low-pass filtered step, so nothing above the audible
// range folds back into it. That one model plays tones, clicks and the pulse widths of sampled sound.
//
// A step's effect on each of the next samples is a polynomial in its phase,
// the edge's place between two samples. So an edge only adds the powers of its
// phase to a sum, and the filter runs once a sample however many edges came:
// the 1.2 million a second of a count of 2 stay cheap.
type speaker struct {
	level  int64        // the input, 0 or 1
	made   int64        // samples so far; new edges fall after the last of them
	powers [terms]int64 // signed sums over the edges since that sample
	lag    [taps]int64  // by sample number: how far the steps in progress trail level
	out    []int32      // the samples up to made that have not been taken
}

// Move sets the speaker's input. Calls come in order of time.
func (m *Mixer) Move(at time.Duration, high bool) { m.speaker.move(at+m.skew, high) }

func (s *speaker) move(at time.Duration, high bool) {
	var level int64
	if high {
		level = 1
	}
	if level == s.level {
		return
	}
	sample, phase := position(at, unitBits)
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

func (s *speaker) addTo(sum []int32, first int64) {
	s.render(first + int64(len(sum)))
	for i, v := range s.out[:len(sum)] {
		sum[i] += v
	}
	s.out = drop(s.out, len(sum))
}

// render makes samples until there are n.
func (s *speaker) render(n int64) {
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
		s.out = append(s.out, int32(s.level<<unitBits-*lag))
		*lag = 0
	}
}
