package clock

import (
	"fmt"
	"math"
	"time"
)

// A Divisor is the number of timer pulses in one tick.
type Divisor int

// The divisors that give a periodic tick. The slowest is the BIOS's own.
const (
	MinDivisor     Divisor = 2
	DefaultDivisor Divisor = 65536
)

// NewDivisor checks a divisor as a user gives it: 0 means 65536, as on the chip.
func NewDivisor(n int64) (Divisor, error) {
	switch {
	case n == 0:
		return DefaultDivisor, nil
	case n < int64(MinDivisor) || n > int64(DefaultDivisor):
		return 0, fmt.Errorf("divisor %d is out of range: use 2 to 65536 (65536 gives 18.2 Hz)", n)
	}
	return Divisor(n), nil
}

// NearestDivisor returns the divisor whose rate is closest to hz. The slowest
// rate, 18.2065 Hz, is known as 18.2, so that is taken to mean it.
func NearestDivisor(hz float64) (Divisor, error) {
	switch {
	case math.IsNaN(hz) || hz < 18.2:
		return 0, fmt.Errorf("rate %g Hz is too slow: the slowest is 18.2 Hz (divisor 65536)", hz)
	case hz > math.Ceil(MinDivisor.Hz()):
		return 0, fmt.Errorf("rate %g Hz is too fast: the fastest is %.0f Hz (divisor 2)", hz, MinDivisor.Hz())
	}
	d := min(max(Divisor(PIT.Hz()/hz), MinDivisor), DefaultDivisor)
	if d < DefaultDivisor && hz-(d+1).Hz() < d.Hz()-hz {
		d++
	}
	return d, nil
}

// Hz returns the tick rate for display.
func (d Divisor) Hz() float64 { return PIT.Hz() / float64(d) }

// Period returns the length of one tick, rounded up to a nanosecond.
func (d Divisor) Period() time.Duration { return PIT.Time(int64(d)) }
