package video

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A step is 16 dots of the beam's path, counted from power-on. Every mode has a
// whole number of bytes or cells in a step, and blanking starts on one.
type step int64

// stepClock is the 25.175 MHz dot clock divided by 16.
var stepClock = clock.Rate{Pulses: 1007, Per: 640 * time.Microsecond}

// The frame: 449 lines of 800 dots, of which 400 lines of 640 show.
const (
	lineSteps  = 800 / 16
	shownSteps = 640 / 16
	shownLines = 400

	pictureEnd   = shownLines * lineSteps
	retraceStart = 412 * lineSteps
	retraceEnd   = 414 * lineSteps
	frameSteps   = 449 * lineSteps
)

// The bits of port 3DAh.
const (
	statusBlank   = 1 << 0
	statusRetrace = 1 << 3
)

func stepAt(t time.Duration) step { return step(stepClock.Count(max(t, 0))) }

func (s step) time() time.Duration { return stepClock.Time(int64(s)) }

// next returns the first step after s that is at the given place in a frame.
func (s step) next(place step) step {
	n := s - s%frameSteps + place
	if n <= s {
		n += frameSteps
	}
	return n
}

// lastFrame returns the start of the last frame whose picture was complete by
// s. It is negative until there has been one.
func (s step) lastFrame() step { return s.next(pictureEnd) - pictureEnd - frameSteps }

func (s step) status() byte {
	switch place := s % frameSteps; {
	case place >= retraceStart && place < retraceEnd:
		return statusBlank | statusRetrace
	case place >= pictureEnd || place%lineSteps >= shownSteps:
		return statusBlank
	}
	return 0
}

// nextBlankChange returns the first step after s at which blanking starts or ends.
func (s step) nextBlankChange() step {
	line := s - s%lineSteps
	switch {
	case s.status() == 0:
		return line + shownSteps
	case line%frameSteps+lineSteps < pictureEnd:
		return line + lineSteps
	}
	return s.next(0)
}

// NextRetrace returns when the next vertical retrace pulse starts, after now.
func (c *Card) NextRetrace(now time.Duration) time.Duration {
	return stepAt(now).next(retraceStart).time()
}

// NextStatusChange returns the first time after now at which one of the bits in
// mask changes in port 3DAh, so that a loop which polls it can be skipped. Only
// bit 0 (blanking) and bit 3 (retrace) ever do; for a mask with neither, the
// result is the largest Duration.
func (c *Card) NextStatusChange(now time.Duration, mask byte) time.Duration {
	s, next := stepAt(now), clock.Never
	if mask&statusRetrace != 0 {
		next = min(s.next(retraceStart), s.next(retraceEnd)).time()
	}
	if mask&statusBlank != 0 {
		next = min(next, s.nextBlankChange().time())
	}
	return next
}
