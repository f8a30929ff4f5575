// Package realtime keeps emulated time in step with the host's clock.
//
// Every deadline is worked out from one fixed pair of host and emulated times,
// so a late wake-up is never carried into the next. The monitor has no part in it.
package realtime

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

const (
	// MaxCatchUp is the longest stall that is made up for. A longer one counts as a pause.
	MaxCatchUp = 250 * time.Millisecond

	// turn is how long a host that has fallen behind runs before it sees to the user.
	turn = 16 * time.Millisecond
	// shortestSleep is the shortest time between wake-ups, however fast the ticks come. See soonestWake.
	shortestSleep = time.Millisecond
	// longestSleep is the longest sleep while time runs.
	longestSleep = time.Second
)

// Work is what a Loop drives.
type Work interface {
	// RunUntil runs to emulated time t.
	RunUntil(t time.Duration)
	// Attend takes input and shows the result. It returns when it next has
	// something to do, or false to leave the loop.
	Attend() (Due, bool)
}

// Due is when the work next needs a turn, by either clock. Either may be clock.Never.
type Due struct{ Emulated, Host time.Duration }

// A Loop runs one emulated timeline. Only the goroutine that runs it may use it.
type Loop struct {
	clock    Clock
	now      time.Duration // emulated
	end      time.Duration // time stops here
	origin   Due           // a moment by both clocks
	speed    Speed
	paused   bool
	held     bool
	skipTo   time.Duration // where a paused loop is to get to
	slice    time.Duration // emulated time that the host can run in a few milliseconds
	wakeAt   time.Duration // host time at which the last sleep should have ended
	lastTurn time.Duration // host time
	dropped  time.Duration // host time lost for good
	behind   time.Duration // host time still to be made up
	meter    meter
	ticks    ticks
}

// New returns a loop at emulated time zero.
func New(c Clock) *Loop {
	return &Loop{clock: c, end: clock.Never, slice: shortestSleep, meter: meter{share: 1}, ticks: ticks{next: clock.Never}}
}

// Run drives w until it asks to leave. Time stands still between runs.
func (l *Loop) Run(w Work) {
	l.rebase()
	for {
		began := l.clock.Now()
		caughtUp := l.catchUp(w, began)
		due, more := w.Attend()
		if !more {
			return
		}
		if caughtUp && l.now >= l.skipTo {
			l.wakeAt = max(min(due.Host, l.deadline(due.Emulated)), l.soonestWake(began))
			l.clock.SleepUntil(l.wakeAt)
			l.wakeAt = min(l.wakeAt, l.clock.Now())
		}
	}
}

// hostTime returns when an emulated moment is due.
func (l *Loop) hostTime(t time.Duration) time.Duration {
	return l.origin.Host + l.speed.host(t-l.origin.Emulated)
}

func (l *Loop) deadline(next time.Duration) time.Duration {
	if !l.Running() {
		return clock.Never
	}
	return l.hostTime(min(next, l.ticks.next, l.end, l.now+l.speed.Emulated(longestSleep)))
}

// soonestWake keeps wake-ups apart, but makes no tick wait unless the ticks themselves come that fast.
func (l *Loop) soonestWake(last time.Duration) time.Duration {
	if l.ticks.period < l.speed.Emulated(2*shortestSleep) {
		return last + shortestSleep
	}
	return max(min(last+shortestSleep, l.deadline(clock.Never)), last+shortestSleep/16)
}

// catchUp runs towards the emulated time that is due, for one turn at most.
func (l *Loop) catchUp(w Work, began time.Duration) bool {
	target, running := l.skipTo, l.Running()
	if running {
		l.dropLag(began)
		target = l.origin.Emulated + l.speed.Emulated(began-l.origin.Host)
	}
	target = min(target, l.end)
	for at := began; l.now < target && at-began < turn; {
		step := min(l.slice, target-l.now)
		l.now += step
		w.RunUntil(l.now)
		done := l.clock.Now()
		switch took := done - at; {
		case took > turn/2:
			l.slice = max(step/(4*took/turn), shortestSleep/16)
		case took < turn/8 && step == l.slice:
			l.slice = min(2*step, Fastest.Emulated(turn))
		}
		if at = done; running {
			l.ticks.note(l, done)
		}
		target = min(target, l.end)
	}
	if running {
		host := l.clock.Now()
		l.behind = host - l.hostTime(l.now)
		l.meter.note(l, host)
	}
	return l.now >= target
}

// dropLag gives up on time that is not to be made up.
func (l *Loop) dropLag(host time.Duration) {
	lag, lost := host-l.hostTime(l.now), time.Duration(0)
	switch {
	case host-max(l.wakeAt, l.lastTurn) > MaxCatchUp: // one long stall
		lost = lag
	case min(lag, host-l.wakeAt) > MaxCatchUp: // a slow host, which is kept busy
		lost = lag - MaxCatchUp
	}
	l.dropped, l.origin.Host, l.lastTurn = l.dropped+lost, l.origin.Host+lost, host
}

// rebase makes the present the origin of all deadlines.
func (l *Loop) rebase() {
	l.origin = Due{Emulated: l.now, Host: l.clock.Now()}
	l.wakeAt = l.origin.Host
	l.meter = meter{from: l.origin, share: 1}
}

// Now returns the emulated time reached.
func (l *Loop) Now() time.Duration { return l.now }

// Speed returns the speed asked for.
func (l *Loop) Speed() Speed { return l.speed }

// SetSpeed changes the speed, within its range.
func (l *Loop) SetSpeed(s Speed) {
	l.speed = min(max(s, Slowest), Fastest)
	l.rebase()
}

// Paused reports whether the user has stopped time.
func (l *Loop) Paused() bool { return l.paused }

// SetPaused stops or restarts time for the user.
func (l *Loop) SetPaused(on bool) {
	l.paused = on
	l.rebase()
}

// Hold stops or restarts time for any other reason, and leaves Paused as it is.
func (l *Loop) Hold(on bool) {
	if on != l.held {
		l.held = on
		l.rebase()
	}
}

// Running reports whether time is passing.
func (l *Loop) Running() bool { return !l.paused && !l.held && l.now < l.end }

// StepTo pauses, and then runs to emulated time t as fast as it can.
func (l *Loop) StepTo(t time.Duration) { l.paused, l.skipTo = true, min(t, l.end) }

// StopAt stops time for good at t, or now if that has passed.
func (l *Loop) StopAt(t time.Duration) { l.end, l.skipTo = t, min(l.skipTo, t) }

// Jump says that the work has gone to emulated time t by itself. It is not for RunUntil to call.
func (l *Loop) Jump(t time.Duration) {
	l.now, l.skipTo, l.ticks.next = t, 0, clock.Never
	l.rebase()
}
