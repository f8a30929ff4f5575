// Package clock converts between emulated time and the pulses of a clock.
//
// Emulated time is a time.Duration since power-on, and every clock is an exact
// ratio to it. Convert totals, never the step just taken: dropping the
// remainder of each step loses seconds a day.
package clock

import (
	"math"
	"math/bits"
	"time"
)

// Never is later than any emulated event.
const Never = time.Duration(math.MaxInt64)

// A Rate is a clock that gives Pulses pulses in exactly Per.
type Rate struct {
	Pulses int64
	Per    time.Duration
}

// PIT is the timer's input: the 315/22 MHz crystal divided by 12.
var PIT = Rate{Pulses: pitPulses, Per: pitPer}

const pitPulses, pitPer = 105, 88 * time.Microsecond

// Count returns how many whole pulses have come by time t, which must not be negative.
func (r Rate) Count(t time.Duration) int64 {
	if r == (Rate{pitPulses, pitPer}) && t < math.MaxInt64/pitPulses {
		return int64(uint64(t) * pitPulses / uint64(pitPer)) // constants need no division, and programs poll this one
	}
	n, _ := mulDiv(uint64(t), uint64(r.Pulses), uint64(r.Per))
	return n
}

// Time returns the first moment at which Count gives at least n.
func (r Rate) Time(n int64) time.Duration {
	t, exact := mulDiv(uint64(n), uint64(r.Per), uint64(r.Pulses))
	if !exact && t < math.MaxInt64 {
		t++
	}
	return time.Duration(t)
}

// Hz returns the rate for display. Nothing emulated may depend on it.
func (r Rate) Hz() float64 { return float64(r.Pulses) / r.Per.Seconds() }

// mulDiv returns a*b/c rounded down, or the largest int64 if that is too small.
func mulDiv(a, b, c uint64) (quotient int64, exact bool) {
	hi, lo := bits.Mul64(a, b)
	if hi >= c {
		return math.MaxInt64, true
	}
	q, rem := bits.Div64(hi, lo, c)
	return int64(min(q, math.MaxInt64)), rem == 0
}

// Picos is a cost in picoseconds. A fast CPU's instruction lasts only a few
// nanoseconds, too few to round to a time.Duration.
type Picos int64

// Nanosecond is one time.Duration unit.
const Nanosecond Picos = 1000

// PicosOf converts a span of up to 106 days.
func PicosOf(d time.Duration) Picos { return Picos(d) * Nanosecond }

// Duration returns the whole nanoseconds in p.
func (p Picos) Duration() time.Duration { return time.Duration(p / Nanosecond) }
