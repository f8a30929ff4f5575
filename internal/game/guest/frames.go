package guest

import (
	"time"

	"github.com/retro/retro/internal/game/pacing"
)

// loop runs the chosen pacing method and keeps count of its frames.
type loop struct {
	pacer   *pacing.Pacer
	restart bool // the method must start afresh after this frame
	depth   int  // Frames loops in progress

	counts    Status
	lastStart time.Duration
	longest   time.Duration // between the starts of two frames
	lag       int
	observer  func(Frame)
}

// Frames calls frame as the chosen method paces it, until frame returns false.
// A method that fails ends the game with its error.
func (g *Guest) Frames(frame func(step time.Duration) bool) {
	l := &g.loop
	l.depth++
	l.counts.Paced = true
	// A loop inside a frame, such as a pause screen, is no part of the outer loop's time.
	defer func() { l.depth, l.restart = l.depth-1, true }()
	for more := true; more; {
		l.restart = false
		l.lastStart = g.Now()
		choice, first := g.choices.Pacing, true
		err := l.pacer.Run(choice, func(step time.Duration) bool {
			l.counts.Period = l.pacer.Period(choice)
			more = g.runFrame(frame, step, first)
			first = false
			return more && !l.restart
		})
		if err != nil {
			g.board.Stop(err)
		}
	}
}

func (g *Guest) runFrame(frame func(time.Duration) bool, step time.Duration, first bool) (more bool) {
	l, c := &g.loop, &g.loop.counts
	start, ticks := g.Now(), g.timer.ticks
	if !first {
		c.Played += step
		c.Span += start - l.lastStart
		l.longest = max(l.longest, start-l.lastStart)
	}
	l.lastStart = start
	number := c.Frames
	c.Frames++
	record := &c.Recent[number%RecentFrames]
	*record = Frame{Start: start, Step: step}

	more = frame(step)
	g.Poll() // the loop's own cost, so that even an empty frame takes time

	if c.Frames != number+1 {
		return more // it held a loop of its own
	}
	record.Work = g.Now() - start
	l.lag = int(g.timer.ticks - ticks)
	if c.Period > 0 && record.Work > c.Period {
		c.Late++
	}
	if l.observer != nil {
		l.observer(*record)
	}
	return more
}

// Lag returns how many ticks came during the last frame's work.
func (g *Guest) Lag() int { return g.loop.lag }

// Period returns what a frame's work may last, or 0 if the method runs flat out.
func (g *Guest) Period() time.Duration { return g.loop.pacer.Period(g.choices.Pacing) }

// ObserveFrames has observer told of each frame when its work is over.
func (g *Guest) ObserveFrames(observer func(Frame)) { g.loop.observer = observer }

// frameStatus measures speed from the start of one frame to the start of
// another, so that where a run is cut does not matter. But if frames have
// stopped coming, the time since the last one counts against it.
func (g *Guest) frameStatus() Status {
	l := &g.loop
	s := l.counts
	if waited := g.Now() - l.lastStart; l.depth > 0 && waited > 2*l.longest {
		s.Span += waited
	}
	return s
}
