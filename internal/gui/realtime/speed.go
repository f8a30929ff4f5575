package realtime

import (
	"strconv"
	"time"
)

// A Speed is emulated time over host time, as a power of two: 0 is real time.
type Speed int

// The range of speeds: 1/16 to 16 times real time.
const (
	Slowest Speed = -4
	Fastest Speed = 4
)

// Factor returns emulated time over host time.
func (s Speed) Factor() float64 { return s.Emulated(time.Second).Seconds() }

// Append adds the speed to a text, as "4×" or "1/4×".
func (s Speed) Append(text []byte) []byte {
	if s < 0 {
		text, s = append(text, "1/"...), -s
	}
	return append(strconv.AppendInt(text, 1<<s, 10), "×"...)
}

// Emulated converts a span of host time, rounding down.
func (s Speed) Emulated(d time.Duration) time.Duration {
	if s < 0 {
		return d >> -s
	}
	return d << s
}

// host converts a span of emulated time, rounding up.
func (s Speed) host(d time.Duration) time.Duration { return -(-s).Emulated(-d) }
