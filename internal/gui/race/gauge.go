package race

import (
	"time"

	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/run"
)

// The strip shows the last few seconds, a bar for each slot of time.
const (
	slotTime = 100 * time.Millisecond
	slots    = 27
)

// A gauge turns a lane's frames into live figures.
type gauge struct {
	bars [slots]bar
	last lab.Frame

	total      mark
	marks      [3]mark // when the figures were last worked out, the latest first
	fps, speed float64
	frameTime  time.Duration
}

type bar struct {
	slot    int64
	longest time.Duration
	late    bool
}

// A mark is the totals at the start of a frame.
type mark struct {
	at     time.Duration
	frames int64
	played float64 // seconds
}

// sampleTime is how often the figures change. Any faster and they could not be read.
const sampleTime = 500 * time.Millisecond

func (g *gauge) add(f lab.Frame) {
	if g.total.frames > 0 {
		g.total.played += f.Step.Seconds()
		g.frameTime = f.Start - g.last.Start
		g.draw(g.last, f.Start)
	}
	g.total.at, g.last = f.Start, f
	if g.total.frames++; g.total.frames == 1 {
		g.marks = [...]mark{g.total, g.total, g.total}
	}
	if g.total.at-g.marks[0].at >= sampleTime && f.Step > 0 {
		from := g.marks[2]
		span := g.total.at - from.at
		g.fps = float64(g.total.frames-from.frames) / span.Seconds()
		g.speed = (g.total.played - from.played) / span.Seconds()
		g.marks = [...]mark{g.total, g.marks[0], g.marks[1]}
	}
}

// draw raises the bars that a frame spans.
func (g *gauge) draw(f lab.Frame, end time.Duration) {
	last := int64(end / slotTime)
	for slot := max(int64(f.Start/slotTime), last-slots+1); slot <= last; slot++ {
		b := &g.bars[slot%slots]
		if b.slot != slot {
			*b = bar{slot: slot}
		}
		b.longest, b.late = max(b.longest, end-f.Start), b.late || f.Late
	}
}

// barAt returns a slot's bar. A frame that has been long in coming counts as it goes.
func (g *gauge) barAt(slot int64, now time.Duration) bar {
	if g.stopped(now) && slot >= int64(g.last.Start/slotTime) {
		return bar{slot, now - g.last.Start, true}
	}
	if b := g.bars[slot%slots]; b.slot == slot {
		return b
	}
	return bar{}
}

// stopped reports whether the next frame is well overdue.
func (g *gauge) stopped(now time.Duration) bool {
	return g.total.frames > 0 && now-g.last.Start > 2*(g.frameTime+g.last.Work)+sampleTime/2
}

// figures returns the frame rate and speed, or false if it is too early to say.
func (g *gauge) figures(now time.Duration) (fps, speed float64, ok bool) {
	if g.stopped(now) {
		return 0, 0, true
	}
	return g.fps, g.speed, g.fps > 0
}

// lead returns the seconds of game time by which the lane is ahead of a race that began at start.
func (g *gauge) lead(start, now time.Duration) float64 {
	if !g.stopped(now) {
		now = max(g.last.Start, start)
	}
	return g.total.played - (now - start).Seconds()
}

// A cpuGauge gives the figures that any program has, frames or no.
type cpuGauge struct {
	at, idle     time.Duration
	instructions int64

	mips, busy float64
}

func (g *cpuGauge) note(s *run.Status) {
	if span := (s.Now - g.at).Seconds(); s.Now-g.at >= sampleTime {
		*g = cpuGauge{
			at: s.Now, idle: s.Idle, instructions: s.Instructions,
			mips: float64(s.Instructions-g.instructions) / span / 1e6,
			busy: 1 - (s.Idle-g.idle).Seconds()/span,
		}
	}
}
