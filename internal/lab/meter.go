package lab

import "time"

// traceLength is how many samples a run's trace is thinned to.
const traceLength = 240

// A Sample is one point of a run's trace.
type Sample struct {
	At      time.Duration // since the first frame
	Played  float64       // seconds of game time by then
	Longest time.Duration // of the frames since the sample before
}

// A meter measures a run from the start of one frame to the start of another, so
// that neither start-up nor the place where the run is cut bends a rate. It
// closes at the first frame that moves the sprite once its time is up.
type meter struct {
	length time.Duration

	frames      int64
	first, last Frame
	times       histogram
	closed      bool

	// Game time is counted from the first move, as an accumulator's may come late.
	// It is a float, since a day flat out plays more than a Duration holds.
	moves               int64
	firstMove, lastMove time.Duration
	played              float64
	longestStep         time.Duration

	late       int64
	firstLate  Frame
	worstLag   int
	afterStall time.Duration // the step that followed it

	trace   []Sample
	longest time.Duration
}

func (m *meter) add(f Frame) {
	if m.frames++; m.frames == 1 {
		m.first = f
	} else {
		m.account(m.last, f)
	}
	m.last = f
	if f.Step > 0 {
		m.move(f)
	}
	at := f.Start - m.first.Start
	m.closed = at >= m.length && f.Step > 0 && m.moves > 1
	if n := len(m.trace); n == 0 || m.closed || m.slot(at) > m.slot(m.trace[n-1].At) {
		m.trace = append(m.trace, Sample{at, m.played / float64(time.Second), m.longest})
		m.longest = 0
	}
}

func (m *meter) slot(at time.Duration) time.Duration {
	return min(at, m.length) * traceLength / m.length
}

// account counts a frame, now that the next has shown how long it lasted.
func (m *meter) account(f, next Frame) {
	m.times.add(next.Start - f.Start)
	m.longest = max(m.longest, next.Start-f.Start)
	m.worstLag = max(m.worstLag, f.Lag)
	if f.Late {
		if m.late++; m.late == 1 {
			m.firstLate = f
		}
	}
	if f.Stalled {
		m.afterStall = next.Step
	}
}

func (m *meter) move(f Frame) {
	if m.moves++; m.moves == 1 {
		m.firstMove = f.Start
	} else {
		m.played += float64(f.Step)
		m.longestStep = max(m.longestStep, f.Step)
	}
	m.lastMove = f.Start
}

// end returns when the meter's time is up. The first frame must have come.
func (m *meter) end() time.Duration { return m.first.Start + m.length }
