package realtime

import "time"

// A Clock is the host's time, counted from any moment.
type Clock interface {
	Now() time.Duration
	// SleepUntil may return early, when there is input to see to.
	SleepUntil(t time.Duration)
}

// A Napper sleeps more exactly than Go's timers do, but cannot be woken.
type Napper interface{ Nap(time.Duration) }

// timerError is how late those timers can be.
const timerError = 1200 * time.Microsecond

// A WallClock is the real Clock.
type WallClock struct {
	Napper Napper // times the end of each sleep, if there is one

	start time.Time
	timer *time.Timer
	wake  chan struct{}
	woke  time.Duration // from the last sleep that was one
}

// NewWallClock returns a clock that starts at zero.
func NewWallClock() *WallClock {
	return &WallClock{start: time.Now(), timer: time.NewTimer(0), wake: make(chan struct{}, 1)}
}

// Now returns the time since the clock was made.
func (c *WallClock) Now() time.Duration { return time.Since(c.start) }

// SleepUntil returns at t, or on Wake.
func (c *WallClock) SleepUntil(t time.Duration) {
	began := c.Now()
	if c.Napper == nil {
		c.timer.Reset(t - began)
	} else {
		c.timer.Reset(t - began - timerError)
	}
	select {
	case <-c.timer.C:
		if rest := t - c.Now(); rest > 0 && c.Napper != nil {
			c.Napper.Nap(rest)
		}
		if t-began > 2*shortestSleep {
			c.woke = c.Now()
		}
	case <-c.wake:
	}
}

// Awake returns how long it is since a sleep that left the host time for other work.
func (c *WallClock) Awake() time.Duration { return c.Now() - c.woke }

// Wake ends the present sleep, or else the next. Any goroutine may call it.
func (c *WallClock) Wake() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}
