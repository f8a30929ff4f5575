package session

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/frames"
)

// A limiter holds a DOS program to its frame rate, by keeping its frame marked, and counts its frames.
type limiter struct {
	frames.Keeper
	tally tally
}

// plan comes before each run of the machine, and returns when that must stop.
// It stops at each scripted key, so that the key is acted on at the same time in every run.
func (l *limiter) plan(m *run.Machine, replaying bool, report *reporter) time.Duration {
	if l.Count || m.Settings().FrameRate > 0 && m.Program().X86 {
		l.tally.attend(m)
	} else {
		l.tally.follow(nil)
	}
	if warning := l.Attend(m, replaying); warning != "" {
		report.notify("%s", warning)
	}
	if l.Next() == clock.Never {
		return clock.Never
	}
	return min(l.Next(), m.NextScheduled())
}
