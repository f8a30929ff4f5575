package video

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
)

// A tick is a pulse of a card's master clock, of which every dot lasts a whole number.
type tick int64

// vgaClock is 9 times 25.175 MHz and 8 times 28.321875 MHz. The second crystal
// is sold as 28.322 MHz, and is there to fit 9 dots in the time of 8.
var vgaClock = clock.Rate{Pulses: 9063, Per: 40 * time.Microsecond}

// The bits of the status port.
const (
	statusBlank   = 1 << 0
	statusRetrace = 1 << 3
)

// A raster is the beam's path. Across, it counts characters, which is the
// field's word for the dots that one fetch from memory gives, in any mode.
type raster struct {
	char                       tick
	stepChars                  int // the painter follows it by this many at a time, some 16 dots
	chars, shownChars          int
	lines, shownLines          int
	retraceStart, retraceLines int // no retrace comes if it starts beyond the last line
}

// possible makes any register values into a raster with some blanking each way.
func (r raster) possible() raster {
	r.chars, r.lines = max(r.chars, 2), max(r.lines, 2)
	r.shownChars, r.shownLines = min(r.shownChars, r.chars-1), min(r.shownLines, r.lines-1)
	r.retraceLines = min(r.retraceLines, r.lines-1)
	return r
}

func (r *raster) lineTicks() tick { return tick(r.chars) * r.char }

// A frame is a frame's number, from 0 at power-on.
type frame int64

// A spot is where the beam is.
type spot struct {
	frame frame
	line  int
	x     tick // since the line began
}

// A beam is a raster placed in time.
type beam struct {
	raster
	clock  clock.Rate
	first  frame // the frame in which the raster last changed
	origin tick  // when that frame would have begun, had it had this raster throughout
}

func (b *beam) spotAt(t time.Duration) spot {
	ticks := max(tick(b.clock.Count(max(t, 0)))-b.origin, 0)
	lines := ticks / b.lineTicks()
	return spot{b.first + frame(lines/tick(b.lines)), int(lines % tick(b.lines)), ticks % b.lineTicks()}
}

// timeOf returns when the beam reaches s, whose line may run on into later frames.
func (b *beam) timeOf(s spot) time.Duration {
	lines := tick(s.frame-b.first)*tick(b.lines) + tick(s.line)
	return b.clock.Time(int64(max(b.origin+lines*b.lineTicks()+s.x, 0)))
}

// setRaster changes the path under the beam, which keeps its line. If the frame
// no longer has that line, the next frame begins.
func (b *beam) setRaster(now time.Duration, r raster) {
	var s spot
	if b.raster != (raster{}) {
		s = b.spotAt(now)
	}
	if s.line >= r.lines {
		s.frame, s.line = s.frame+1, 0
	}
	b.raster, b.first = r, s.frame
	b.origin = tick(b.clock.Count(max(now, 0))) - tick(s.line)*r.lineTicks() - min(s.x, r.lineTicks()-1)
}

// next returns where a line next begins, after s.
func (s spot) next(line int) spot {
	if line <= s.line {
		s.frame++
	}
	return spot{frame: s.frame, line: line}
}

// lastFrame returns the last frame whose picture was complete at s. It is
// negative until there has been one.
func (r *raster) lastFrame(s spot) frame { return s.next(r.shownLines).frame - 1 }

func (r *raster) blank(s spot) bool {
	return s.line >= r.shownLines || s.x >= tick(r.shownChars)*r.char
}

func (r *raster) retraces() bool { return r.retraceStart < r.lines }

func (r *raster) status(s spot) (bits byte) {
	if r.blank(s) {
		bits = statusBlank
	}
	since := s.line - r.retraceStart
	if since < 0 {
		since += r.lines
	}
	if r.retraces() && since < r.retraceLines {
		bits |= statusRetrace
	}
	return bits
}

// nextBlankChange returns where blanking next starts or ends, after s.
func (r *raster) nextBlankChange(s spot) spot {
	switch {
	case !r.blank(s):
		return spot{s.frame, s.line, tick(r.shownChars) * r.char}
	case s.line+1 < r.shownLines:
		return s.next(s.line + 1)
	}
	return s.next(0)
}

// FramePeriod returns how long a frame lasts, rounded down.
func (c *Card) FramePeriod() time.Duration {
	b := &c.beam
	return time.Duration(b.lineTicks()*tick(b.lines)) * b.clock.Per / time.Duration(b.clock.Pulses)
}

// NextRetrace returns when the next vertical retrace starts, after now. That is
// clock.Never while the registers put it beyond the frame's end.
func (c *Card) NextRetrace(now time.Duration) time.Duration {
	if !c.beam.retraces() {
		return clock.Never
	}
	return c.beam.timeOf(c.beam.spotAt(now).next(c.beam.retraceStart))
}

// NextStatusChange returns the first time after now at which one of the bits in
// mask changes in the status port, or clock.Never.
func (c *Card) NextStatusChange(now time.Duration, mask byte) time.Duration {
	b := &c.beam
	s, next := b.spotAt(now), clock.Never
	if mask&statusRetrace != 0 && b.retraces() {
		end := (b.retraceStart + b.retraceLines) % b.lines
		next = min(b.timeOf(s.next(b.retraceStart)), b.timeOf(s.next(end)))
	}
	if mask&statusBlank != 0 && b.shownLines > 0 && b.shownChars > 0 {
		next = min(next, b.timeOf(b.nextBlankChange(s)))
	}
	return next
}
