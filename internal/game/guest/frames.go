package guest

import (
	"time"

	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/pc/board"
)

// loop runs the chosen pacing method and keeps count of its frames.
type loop struct {
	pacer   *pacing.Pacer
	restart bool // the method must start afresh after this frame
	depth   int  // Frames loops in progress

	counts    Status
	step      pacing.Step // of the frame in hand
	updated   int64       // the frames that have moved the game on, by which key presses age
	lastStart time.Duration
	longest   time.Duration // between the starts of two frames
	lag       int
	observer  func(Frame)

	interrupts time.Duration // the time in handlers, up to the end of the last frame

	marking bool      // the last frame was one that the game marked itself
	settled bool      // so was the one before
	mark    openFrame // that frame, until it is over
	endMark func()
}

// An openFrame is one whose work is going on.
type openFrame struct {
	Frame
	number, ticks int64 // counted from 1; the game clock at its start
}

// Frames calls frame as the chosen method paces it, until frame returns false.
// A method that fails ends the game with its error.
func (g *Guest) Frames(frame func(step time.Duration) bool) {
	l := &g.loop
	g.endMark()
	l.depth++
	l.counts.Paced, l.marking = true, false
	// A loop inside a frame, such as a pause screen, is no part of the outer loop's time.
	defer func() { l.depth, l.restart, l.marking = l.depth-1, true, false }()
	for more := true; more; {
		l.restart = false
		g.countRTC(g.choices.Pacing.ClockInUse() == pacing.RTC)
		l.lastStart = g.Now()
		first := true
		err := l.pacer.Run(g.choices.Pacing, func(step pacing.Step) bool {
			open := g.beginFrame(step, first)
			more = frame(step.Total)
			g.Poll() // the loop's own cost, so that even an empty frame takes time
			g.endFrame(open)
			l.mark, first, l.marking = openFrame{}, l.marking, false // marks in a frame are a loop of its own too
			return more && !l.restart
		})
		if err != nil {
			g.board.Stop(err)
		}
	}
}

// MarkFrame starts a frame of a loop that paces itself. Its work lasts until done is
// called, or else until the next frame.
func (g *Guest) MarkFrame(step time.Duration) (done func()) {
	l := &g.loop
	if l.endMark == nil {
		l.endMark = g.endMark
	}
	g.endMark()
	step = max(step, 0)
	// Such a loop starts wherever it is in a tick, so its first frame is short, and is not timed.
	timed := l.marking && l.settled
	l.mark = g.beginFrame(pacing.Step{Updates: 1, Total: step, Shown: step, Fraction: 1}, !timed)
	l.counts.Marked, l.settled, l.marking = true, l.marking, true
	return l.endMark
}

func (g *Guest) endMark() {
	if open := g.loop.mark; open.number != 0 {
		g.loop.mark = openFrame{}
		g.Poll()
		g.endFrame(open)
	}
}

func (g *Guest) beginFrame(step pacing.Step, first bool) openFrame {
	l, c := &g.loop, &g.loop.counts
	f := Frame{Start: g.Now(), Step: step.Shown, Period: step.Period, First: first, Handlers: g.board.InterruptTime() - l.interrupts}
	if !first {
		c.Played += step.Shown
		c.Span += f.Start - l.lastStart
		l.longest = max(l.longest, f.Start-l.lastStart)
	}
	if step.Updates > 0 {
		l.updated++
	}
	l.step, l.lastStart, c.Period = step, f.Start, step.Period
	c.Recent[c.Frames%RecentFrames] = f
	c.Frames++
	g.canvas.presenter.waited = 0
	g.board.Signal(board.FrameBegan, c.Frames)
	return openFrame{f, c.Frames, g.timer.ticks}
}

func (g *Guest) endFrame(f openFrame) {
	l, c := &g.loop, &g.loop.counts
	if c.Frames != f.number {
		return // it held a loop of its own
	}
	f.Work = g.Now() - f.Start - g.beamWait()
	c.Recent[(f.number-1)%RecentFrames].Work = f.Work
	l.lag = int(g.timer.ticks - f.ticks)
	if f.Period > 0 && f.Work > f.Period {
		c.Late++
		g.board.Signal(board.FrameLate, 0)
	}
	l.interrupts = g.board.InterruptTime()
	g.board.Signal(board.FrameEnded, 0)
	if l.observer != nil {
		l.observer(f.Frame)
	}
}

// Step returns what the method asked of the frame in hand.
func (g *Guest) Step() pacing.Step { return g.loop.step }

// Updates yields the step of the frame in hand, in as many equal parts as it has updates.
func (g *Guest) Updates(update func(time.Duration) bool) {
	left := g.loop.step.Total
	for n := time.Duration(g.loop.step.Updates); n > 0 && update(left/n); n-- {
		left -= left / n
	}
}

// Lag returns how many ticks came during the last frame's work.
func (g *Guest) Lag() int { return g.loop.lag }

// ObserveFrames has observer told of each frame when its work is over.
func (g *Guest) ObserveFrames(observer func(Frame)) { g.loop.observer = observer }

// frameStatus measures speed from the start of one frame to the start of
// another, so that where a run is cut does not matter. But if frames have
// stopped coming, the time since the last one counts against it.
func (g *Guest) frameStatus() Status {
	l := &g.loop
	s := l.counts
	if waited := g.Now() - l.lastStart; (l.depth > 0 || l.marking) && waited > 2*l.longest {
		s.Span += waited
	}
	return s
}
