package board

import (
	"slices"
	"time"
)

// FrameTimes are frames in order. Every tool's frame rates and late frames are worked out here.
type FrameTimes []FrameTime

// Typical returns the median length, or 0 if there are no frames.
func (all FrameTimes) Typical() time.Duration {
	if len(all) == 0 {
		return 0
	}
	lengths := make([]time.Duration, len(all))
	for i, f := range all {
		lengths[i] = f.Length()
	}
	slices.Sort(lengths)
	return lengths[len(all)/2]
}

// WithoutPauses leaves out any pause, as after a lost life. Long frames that come round regularly
// are no pauses, and then only whole rounds are given.
func (all FrameTimes) WithoutPauses() FrameTimes {
	const heavy, shortestPause = 8, time.Second / 4 // times the typical frame
	typical := all.Typical()
	var long []int
	for i, f := range all {
		if f.Length() > heavy*typical {
			long = append(long, i)
		}
	}
	regular := len(long) >= 2
	for i := 2; i < len(long); i++ {
		regular = regular && long[i]-long[i-1] == long[1]-long[0]
	}
	if regular && (len(long) > 2 || long[0] < long[1]-long[0] && len(all)-long[1] <= long[1]-long[0]) {
		return all[long[0]:long[len(long)-1]]
	}
	pause := max(heavy/2*typical, min(shortestPause, heavy*heavy*typical))
	return slices.DeleteFunc(slices.Clone(all), func(f FrameTime) bool { return f.Length() > pause })
}

func (all FrameTimes) total() (length, work time.Duration) {
	for _, f := range all {
		length, work = length+f.Length(), work+f.Work()
	}
	return max(length, 1), work
}

// PerSecond returns their rate, without the pauses.
func (all FrameTimes) PerSecond() float64 {
	frames := all.WithoutPauses()
	length, _ := frames.total()
	return float64(len(frames)) / length.Seconds()
}

// Busy returns the share of their time in which the program did not wait.
func (all FrameTimes) Busy() float64 {
	length, work := all.total()
	return float64(work) / float64(length)
}

// Period returns the time that a program's clock allows a frame: the typical length of those that
// waited. It is 0 if few did. On a machine that never keeps up, it is a multiple of the true one.
func (all FrameTimes) Period() time.Duration {
	waited := slices.DeleteFunc(slices.Clone(all), func(f FrameTime) bool { return f.Waited == 0 })
	if 2*len(waited) < len(all) {
		return 0
	}
	return waited.Typical()
}

// Late counts those whose work outlasted a period. With no period, none is late.
func (all FrameTimes) Late(period time.Duration) (late int64) {
	for _, f := range all {
		if period > 0 && f.Work() > period {
			late++
		}
	}
	return late
}
