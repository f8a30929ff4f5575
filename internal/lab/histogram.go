package lab

import (
	"math"
	"math/bits"
	"time"
)

// octaveBits makes each bucket less than 1% wide.
const octaveBits = 7

// A histogram sums up any number of frame times in a fixed space.
type histogram struct {
	buckets [(64 - octaveBits) << octaveBits]struct {
		count int64
		total time.Duration
	}
	count         int64
	mean, squares float64 // Welford's running sums
}

func (h *histogram) add(d time.Duration) {
	shift := max(bits.Len64(uint64(d))-1-octaveBits, 0)
	b := &h.buckets[shift<<octaveBits+int(d>>shift)]
	b.count++
	b.total += d

	h.count++
	off := float64(d) - h.mean
	h.mean += off / float64(h.count)
	h.squares += off * (float64(d) - h.mean)
}

// percentile returns the mean of the bucket that holds the time of that rank,
// which is exact when the frames there are all alike.
func (h *histogram) percentile(percent int64) time.Duration {
	rank := (h.count*percent + 99) / 100
	for i := range h.buckets {
		b := &h.buckets[i]
		if rank -= b.count; rank <= 0 && b.count > 0 {
			return b.total / time.Duration(b.count)
		}
	}
	return 0
}

func (h *histogram) deviation() time.Duration {
	return time.Duration(math.Sqrt(h.squares / float64(max(h.count, 1))))
}
