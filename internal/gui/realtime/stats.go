package realtime

import "time"

// A meter measures the share of the asked speed that the host delivers.
type meter struct {
	from  Due
	share float64
}

func (m *meter) note(l *Loop, host time.Duration) {
	span := host - m.from.Host
	if span < time.Second {
		return
	}
	m.share = min(1, float64(l.speed.host(l.now-m.from.Emulated))/float64(span))
	m.from = Due{Emulated: l.now, Host: host}
}

// Achieved returns emulated time over host time in the last second or so, and
// whether that falls short of the speed asked for.
func (l *Loop) Achieved() (factor float64, short bool) {
	return l.meter.share * l.speed.Factor(), l.Running() && l.meter.share < 0.9
}

// ticks is a histogram of how late on the host each tick was run.
type ticks struct {
	next, period time.Duration // emulated
	counts       *[buckets]int64
	total        int64
	worst        time.Duration
}

const (
	bucket  = 20 * time.Microsecond
	buckets = MaxCatchUp/bucket + 1
)

// ExpectTicks says when the emulated timer next ticks, and how often after that
// (0 for only once). The loop wakes for each tick and measures how late it was.
func (l *Loop) ExpectTicks(next, period time.Duration) { l.ticks.next, l.ticks.period = next, period }

// note counts the ticks that had been run by the given host time.
func (t *ticks) note(l *Loop, host time.Duration) {
	if t.period <= 0 {
		t.period = 24 * time.Hour
	}
	for t.next <= l.now {
		if t.counts == nil {
			t.counts = new([buckets]int64)
		}
		// Ticks that share a bucket are counted together.
		n := min(l.speed.Emulated(bucket), l.now-t.next)/t.period + 1
		late := max(host-l.hostTime(t.next), 0)
		t.counts[min(late/bucket, buckets-1)] += int64(n)
		t.total += int64(n)
		t.worst = max(t.worst, late)
		t.next += n * t.period
	}
}

// percentile returns a lateness that the given share of ticks did not exceed.
func (t *ticks) percentile(percent int64) time.Duration {
	if t.total == 0 {
		return 0
	}
	left := (t.total*percent + 99) / 100
	for i, n := range t.counts[:buckets-1] {
		if left -= n; left <= 0 {
			return min(time.Duration(i+1)*bucket, t.worst)
		}
	}
	return t.worst
}

// Stats says how steadily a loop has kept time.
type Stats struct {
	Ticks              int64
	Median, P99, Worst time.Duration // how long after it was due each tick had been run
	Drift              time.Duration // how far emulated time is behind the host's, pauses apart
}

// Stats returns the figures so far.
func (l *Loop) Stats() Stats {
	return Stats{
		Ticks: l.ticks.total, Median: l.ticks.percentile(50), P99: l.ticks.percentile(99), Worst: l.ticks.worst,
		Drift: l.dropped + l.behind,
	}
}
