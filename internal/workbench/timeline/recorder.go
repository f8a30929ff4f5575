package timeline

import (
	"slices"
	"time"

	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/pc/x86"
)

// A Recorder collects a board's events. Use it only between runs of the board.
type Recorder struct {
	board         *board.Board
	stopObserving func()
	events        []*Event // in order of their starts

	irq, wait, frame, drawing *Event     // the last of each
	waited                    board.Wait // the program's latest
	lastWrite                 time.Duration
	retrace                   time.Duration // the next whose scan has not begun
	noted                     bool          // it has come, and has its event
	handlers
}

// pause is the least gap between two frames of an x86 program.
const pause = time.Millisecond

// Record starts to follow a board.
func Record(b *board.Board) *Recorder {
	r := &Recorder{board: b, stopObserving: func() {}, retrace: b.VGA.NextRetrace(b.Now())}
	b.Trace((*tap)(r))
	if b.Resident != nil {
		r.stopObserving = b.Observe(board.Observer{Exact: true, Draw: r.draw, Wait: func(w board.Wait) { r.waited = w }})
	}
	return r
}

// Stop leaves the board as it was.
func (r *Recorder) Stop() {
	r.board.Trace(nil)
	r.stopObserving()
}

// Events returns what has happened, in order. Call it every few milliseconds
// of the run, since it is then that the beam is looked at.
func (r *Recorder) Events() []*Event {
	b := r.board
	for r.retrace <= b.Now() {
		if !r.noted {
			r.moment(Retrace, r.retrace, 0)
		}
		from, to := b.ScanAfter(r.retrace)
		if r.noted = from > b.Now(); r.noted {
			break
		}
		r.moment(Scan, from, 0).End = to
		r.retrace = b.VGA.NextRetrace(r.retrace)
	}
	if r.retrace == clock.Never {
		r.retrace = b.VGA.NextRetrace(b.Now())
	}
	r.endDrawing()
	return r.events
}

// Drain hands over and forgets the events that can no longer change, in order. It passes
// over a span that is still open only when too many are waiting behind it.
func (r *Recorder) Drain(take func(*Event)) {
	const mostWaiting = 100_000
	crowded, blocked := len(r.Events()) > mostWaiting, false
	r.events = slices.DeleteFunc(r.events, func(e *Event) bool {
		open := e.End == clock.Never || e == r.irq && r.wait.End == clock.Never
		if blocked = blocked || open && !crowded; open || blocked {
			return false
		}
		take(e)
		return true
	})
}

// Forget drops the events that were over before t.
func (r *Recorder) Forget(t time.Duration) {
	r.events = slices.DeleteFunc(r.events, func(e *Event) bool { return e.End < t })
}

// InHandler reports whether the CPU is in a handler that is being followed.
func (r *Recorder) InHandler() bool { return (*tap)(r).Stepping() }

func (r *Recorder) moment(kind Kind, at time.Duration, n int64) *Event {
	e := &Event{Kind: kind, At: at, End: at, N: n}
	i := len(r.events)
	for i > 0 && r.events[i-1].At > at {
		i--
	}
	r.events = slices.Insert(r.events, i, e)
	return e
}

// inHandler is moment for something that a handler does.
func (r *Recorder) inHandler(kind Kind, at time.Duration, n int64) *Event {
	e := r.moment(kind, at, n)
	e.Depth = len(r.open)
	return e
}

func (r *Recorder) ifInHandler(kind Kind, at time.Duration, n int64) {
	if r.InHandler() {
		r.inHandler(kind, at, n)
	}
}

func begin(e *Event) *Event {
	e.End = clock.Never
	return e
}

// finish ends a span, if there is one and it lasts still.
func finish(e *Event, at time.Duration) {
	if e != nil && e.End == clock.Never {
		e.End = max(at, e.At)
	}
}

// tap is the recorder as the board sees it.
type tap Recorder

func (t *tap) Signal(what board.Signal, at time.Duration, n int64) {
	r := (*Recorder)(t)
	r.noteBIOSCount()
	switch what {
	case board.TickLost:
		r.moment(Lost, at, n).Bad = true
		if r.irq != nil && r.wait.End == clock.Never {
			r.irq.Bad, r.wait.Bad = true, true
		}
	case board.TickCame:
		finish(r.wait, at)
		if n != 0 {
			r.moment(Zero, at, n).Divisor = r.board.Divisor()
		}
		r.irq, r.wait = r.moment(IRQ, at, n), begin(r.moment(Wait, at, r.reason()))
		r.wait.Where = r.board.IP()
	case board.KeyPressed:
		r.moment(Key, at, n)
	case board.Interrupted:
		if n>>8 == 0 {
			finish(r.wait, at)
		}
		r.interrupt(at, n>>8, byte(n))
	case board.Ended:
		r.inHandler(EOI, at, n)
		r.steps = 0 // the return cannot be far off
	case board.Chained:
		if len(r.open) > 0 {
			r.enter(Handler, at, r.board.IP(), chained, r.board.CPU.Reg[x86.SP])
		}
	case board.CardRaised:
		r.moment(CardIRQ, at, n)
	case board.CardAcknowledged:
		r.ifInHandler(CardAcknowledged, at, n)
	case board.FMWritten:
		r.ifInHandler(FMWrite, at, n)
	case board.DSPWritten:
		r.ifInHandler(DSPWrite, at, n)
	case board.GameTicked:
		if len(r.open) > 0 {
			r.open[len(r.open)-1].Owner = runtime
		}
		r.inHandler(GameClock, at, n)
	case board.ListenerCalled:
		r.inHandler(Listener, at, n)
	case board.FrameBegan:
		finish(r.frame, at) // it holds a loop of its own
		r.frame = begin(r.moment(Frame, at, n))
	case board.FrameLate:
		if r.frame != nil {
			r.frame.Bad = true
		}
	case board.FrameEnded:
		finish(r.frame, at)
	}
}

// reason says what stands between a request that comes now and the CPU.
func (r *Recorder) reason() int64 {
	chip := r.board.Controller()
	asked := chip
	asked.Set(0, false)
	asked.Set(0, true)
	_, irq, granted := asked.Acknowledge()
	switch {
	case chip.Masked(0):
		return masked
	case chip.InService(0):
		return noEOI
	case !granted || irq != 0:
		return outranked
	case r.board.CPU.Flags()&x86.FlagIF == 0:
		return disabled
	}
	return free
}

func (r *Recorder) draw(board.Stroke) {
	r.endDrawing()
	if r.drawing == nil {
		r.drawing = begin(r.moment(Drawing, r.board.Now(), 0))
	}
	r.drawing.N, r.lastWrite = r.drawing.N+1, r.board.Now()
}

func (r *Recorder) endDrawing() {
	if r.drawing != nil && r.board.Now() > r.lastWrite+pause {
		r.drawing.End, r.drawing = r.lastWrite, nil
	}
}
