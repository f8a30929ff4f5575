package lab

import (
	"time"

	"github.com/retro/retro/internal/game/guest"
)

// Figures are what has been counted in a run. The window, the picture, the table
// and the JSON all show these. A DOS program has Busy and BIOSError, and FPS, Speed and frame times (0 if unknown).
type Figures struct {
	FPS              float64
	Speed            float64 // game time over true time
	Lead             float64 // seconds of game time ahead
	LongestStep      time.Duration
	P50, P99, Jitter time.Duration // of the time from one frame to the next
	Busy             float64       // the share of the time not halted or asleep
	BIOSError        time.Duration // what the time of day has gained
	KeyDelay         time.Duration // from a key to the pixel that answers it, on average; 0 if unknown

	CanBeLate bool // the method has a period to miss
	Late      int64
	FirstLate guest.Frame // its Start counts from the first frame
	WorstLag  int

	BeforeStall, AfterStall time.Duration // the steps on each side of the stall
	Frozen                  bool          // the sprite stopped for good, at FrozeAt
	FrozeAt                 time.Duration

	Trace []Sample
}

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
	length time.Duration // 0 if it never closes
	closed bool
	counts Figures // those that need no arithmetic

	frames      int64
	first, last guest.Frame
	idle        [2]time.Duration // by the first frame and by the last
	drawn       time.Duration    // when the last was
	times       histogram
	delay       delayMeter
	recent      [2]time.Duration // the last two of those times
	stalled     bool             // the last frame was

	// A game draws each new scene between two loops, where no method is in charge.
	// Paced is the rest of the time from the first frame to the last.
	paced time.Duration

	// Game time is counted from the first move, as an accumulator's may come late.
	// It is a float, since a day flat out plays more than a Duration holds.
	moves     int64
	firstMove time.Duration // as paced was then
	played    float64       // seconds

	longest time.Duration // since the trace's last sample
}

// draw counts a frame as soon as the game has drawn it.
func (m *meter) draw(f guest.Frame, now, idle time.Duration) {
	if m.closed {
		return
	}
	if m.frames++; m.frames == 1 {
		m.first, m.idle[0] = f, idle
	} else if took := f.Start - m.last.Start; !f.First {
		m.times.add(took)
		m.paced, m.longest, m.recent = m.paced+took, max(m.longest, took), [...]time.Duration{took, m.recent[0]}
	}
	if m.stalled {
		m.counts.BeforeStall, m.counts.AfterStall = m.last.Step, f.Step
	}
	m.last, m.drawn, m.idle[1], m.stalled, m.counts.CanBeLate = f, now, idle, false, f.Period > 0
	at := f.Start - m.first.Start
	if f.Step != 0 {
		if m.moves++; m.moves == 1 {
			m.firstMove = m.paced
		} else if !f.First {
			m.played += f.Step.Seconds()
			m.counts.LongestStep = max(m.counts.LongestStep, f.Step)
		}
		m.counts.FrozeAt = at
	}
	if m.length > 0 {
		m.closed = at >= m.length && f.Step != 0 && m.moves > 1
		m.sample(at)
	}
}

func (m *meter) sample(at time.Duration) {
	slot := func(at time.Duration) time.Duration { return min(at, m.length) * traceLength / m.length }
	if trace := m.counts.Trace; len(trace) == 0 || m.closed || slot(at) > slot(trace[len(trace)-1].At) {
		m.counts.Trace, m.longest = append(trace, Sample{at, m.played, m.longest}), 0
	}
}

// finish counts the last frame's work, once the plan has added its own.
func (m *meter) finish(f Frame) {
	if m.closed || m.frames == 0 {
		return
	}
	c := &m.counts
	c.WorstLag, m.stalled = max(c.WorstLag, f.Lag), f.Stalled
	if f.Late {
		if c.Late++; c.Late == 1 {
			c.FirstLate = guest.Frame{Start: f.Start - m.first.Start, Work: f.Work, Step: f.Step}
		}
	}
}

// end returns when the meter's time is up. The first frame must have come.
func (m *meter) end() time.Duration { return m.first.Start + m.length }

// period returns the usual time from one frame to the next, which one stall does not change.
func (m *meter) period() time.Duration { return min(m.recent[0], m.recent[1]) }

// overdue returns how long the next frame has been waited for, past any ordinary wait.
func (m *meter) overdue(now time.Duration) time.Duration {
	if m.closed || m.frames == 0 {
		return 0
	}
	return max(now-m.drawn-m.period()*3/2-20*time.Millisecond, 0)
}

// lead returns the seconds by which game time is ahead, if the run has waited so long since its last frame.
func (m *meter) lead(waited time.Duration) float64 {
	return m.played - (m.paced + waited - m.firstMove).Seconds()
}

// figures works the rates out. The run has waited so long since its last frame, and idled so long in all.
func (m *meter) figures(waited, idle time.Duration) Figures {
	f := m.counts
	f.P50, f.P99, f.Jitter = m.times.percentile(50), m.times.percentile(99), m.times.deviation()
	f.FPS = float64(m.times.count) / max(m.paced+waited, 1).Seconds()
	f.Speed, f.Lead = m.played/max(m.paced+waited-m.firstMove, 1).Seconds(), m.lead(waited)
	f.KeyDelay = m.delay.mean()
	f.Busy = busy(idle-m.idle[0], m.last.Start+waited-m.first.Start)
	return f
}

func busy(idle, span time.Duration) float64 {
	return min(max(1-idle.Seconds()/max(span, 1).Seconds(), 0), 1)
}
