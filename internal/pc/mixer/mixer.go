// Package mixer turns what a PC's sources of sound do, each at its own rate and
// on emulated time, into one stream of samples. The sources are the speaker, the
// FM chip and the Sound Blaster's DAC, and all go through one low-pass filter.
//
// All arithmetic is in integers: the same input gives the same samples on any
// host, however the run is cut.
package mixer

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// SampleRate is the number of samples in a second, of one channel.
const SampleRate = 48000

// Clock converts between samples and emulated time: 48 in a millisecond.
var Clock = clock.Rate{Pulses: SampleRate / 1000, Per: time.Millisecond}

const (
	taps  = 32 // samples over which a filtered step rises; it is half done, and so heard, after 16
	terms = 6  // of the polynomial that gives each of those samples

	unitBits = 24 // the binary point of phases and coefficients
	fineBits = 10 // and of the sum of the sources
	leakBits = 9  // the output drifts back by 1/512 a sample, as a cone or a capacitor does: a high-pass at 15 Hz
)

// A Mixer is a board.Listener. The zero value is silent, and keeps the machine's own time.
type Mixer struct {
	speaker speaker
	fm      fm
	dac     dac
	skew    time.Duration

	taken   int64 // samples so far
	rest    int64 // the mean that is taken away, times 1<<leakBits
	limiter Limiter
	sum     []int32
	out     []int16
}

// Resume follows a jump in the machine's time, which is now behind the mixer's by skew.
func (m *Mixer) Resume(skew time.Duration) {
	m.skew = skew
	m.fm.setSkew(skew)
}

// Hush lets go of the speaker and the DAC before such a jump, at a moment of the mixer's time.
func (m *Mixer) Hush(at time.Duration) {
	m.speaker.move(at, false)
	m.dac.step(m.taken, at, 0, time.Second)
}

// Take returns the samples that lie before a moment of the mixer's time and were not yet taken.
// Every source must have played up to then. The slice is valid until the next call.
func (m *Mixer) Take(until time.Duration) []int16 {
	n := int(max(Clock.Count(until)-m.taken, 0))
	m.sum, m.out = extend(m.sum[:0], n), slices.Grow(m.out[:0], n)[:n]
	m.speaker.addTo(m.sum, m.taken)
	m.fm.addTo(m.sum, m.taken)
	m.dac.addTo(m.sum)
	m.taken += int64(n)
	for i, v := range m.sum {
		swing := int64(v) - m.rest>>leakBits
		m.rest += swing
		m.out[i] = m.limiter.Apply((swing + 1<<(fineBits-1)) >> fineBits)
	}
	return m.out[:n:n]
}

// extend adds zeros until there are n values.
func extend(values []int32, n int) []int32 {
	if had := len(values); had < n {
		values = slices.Grow(values, n-had)[:n]
		clear(values[had:])
	}
	return values
}

// drop takes away up to n values from the front.
func drop(values []int32, n int) []int32 {
	return values[:copy(values, values[min(n, len(values)):])]
}

// position returns the sample before a moment, and how far past it that is, in the given bits.
func position(at time.Duration, bits int) (sample, phase int64) {
	const per = int64(time.Millisecond)
	within := int64(at) % per * (SampleRate / 1000)
	return int64(at)/per*(SampleRate/1000) + within/per, within % per << bits / per
}

// A Limiter turns the whole sound down at once when the sources together would clip, and back
// up over a second or so. One source alone seldom reaches it, and the speaker never.
type Limiter struct{ cut int64 } // 1<<unitBits is all of the sound

const ceiling = 31000

// Apply returns the next sample, brought within range.
func (l *Limiter) Apply(v int64) int16 {
	const whole, recoveryBits = 1 << unitBits, 14
	size := max(v, -v)
	if l.cut == 0 && size <= ceiling {
		return int16(v)
	}
	l.cut = max(l.cut-l.cut>>recoveryBits-1, 0)
	if size*(whole-l.cut) > ceiling*whole {
		l.cut = whole - ceiling*whole/size
	}
	return int16(v * (whole - l.cut) / whole)
}
