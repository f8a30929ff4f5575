package pacing

import (
	"errors"
	"fmt"
	"time"

	"github.com/retro/retro/internal/game/handle"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/runtime/pacing"
)

// A Step is what a method asks of one frame.
type Step struct {
	Updates  int
	Total    time.Duration // of the updates
	Fraction float64       // how far through the last update to draw
	Shown    time.Duration // the game time between the last picture and this
	Period   time.Duration // what the frame's work may last; 0 if the method has no limit
}

// A Frame runs one frame of the game, and reports whether to go on.
type Frame func(Step) bool

// A Pacer runs methods on one PC.
type Pacer struct {
	pc           PC
	params       Params
	latest       int64 // the furthest that the pit clock has read
	loopsPerTick int   // as counted at start-up
}

// NewPacer returns a Pacer for pc.
func NewPacer(pc PC, params Params) *Pacer { return &Pacer{pc: pc, params: params} }

// A run is one call of a method's loop. It does the work of the public Pacer, which documents it.
type run struct {
	*Pacer
	public pacing.Pacer
	method *Method
	clock  *Clock
	naive  bool
	frame  Frame

	next          Step
	last, unshown time.Duration // the last update, and the part of it that was not drawn
	looked        time.Duration // what Now last gave
	over          bool
	misused       error
}

// Run calls frame as a choice paces it, until frame returns false or the method fails.
func (p *Pacer) Run(choice Choice, frame Frame) (err error) {
	r := &run{Pacer: p, method: choice.Describe(), clock: findClock(choice.ClockInUse()), naive: choice.Naive, frame: frame, looked: -1}
	*handle.Slot(&r.public) = r
	defer func() {
		if r.misused != nil {
			_ = recover()
			err = fmt.Errorf("the method %s %w", choice.Method, r.misused)
		}
	}()
	loop := r.method.Loop
	if p.params.DelayLoops != 0 && choice.Method == DelayLoop {
		loop = delayOf(p.params.DelayLoops)
	}
	if err = loop(&r.public); err == nil && !r.over {
		r.misused = errors.New("returned before the game was over: loop until Frame or Draw returns false")
	}
	return err
}

// refuse unwinds a loop that has broken a rule, since it may never return by itself.
func (r *run) refuse(format string, args ...any) {
	r.misused = fmt.Errorf(format, args...)
	panic(r.misused)
}

func (r *run) Update(step time.Duration) {
	if step < 0 {
		r.refuse("asked for a step of %v: subtract readings with Between, which is never negative", step)
	}
	r.next.Updates, r.next.Total, r.last = r.next.Updates+1, r.next.Total+step, step
}

func (r *run) Draw(fraction float64) bool {
	switch {
	case r.over:
		r.refuse("went on after the game was over: return when Frame or Draw returns false")
	case !(fraction >= 0 && fraction <= 1):
		r.refuse("asked to draw a fraction of %g: use 0 to 1", fraction)
	}
	step, unshown := r.next, time.Duration(float64(r.last)*(1-fraction))
	step.Fraction, step.Shown = fraction, step.Total+r.unshown-unshown
	if r.next, r.unshown = (Step{}), unshown; r.method.Period != nil {
		step.Period = r.method.Period(&r.public)
	}
	r.over = !r.frame(step)
	return !r.over
}

func (r *run) DesignStep() time.Duration { return r.params.Design }
func (r *run) PixelsPerSecond() int      { return r.params.Rate }

func (r *run) ownClock() *Clock {
	if r.clock == nil {
		r.refuse(`reads a clock, but names none: set its Clock, to "game" or "timegettime" for instance`)
	}
	return r.clock
}

// Read pays first and looks last, so that no tick can slip in between a reading and the Halt that follows it.
func (r *run) Read() pacing.Reading {
	r.pc.Spend(readCost)
	return r.ownClock().read(r.Pacer)
}

func (r *run) Next(old pacing.Reading) pacing.Reading {
	now := r.Read()
	for ; now.Moves == old.Moves || r.naive && now.Time < old.Time; now = r.Read() {
		r.clock.wait(r.Pacer, 0)
	}
	return now
}

func (r *run) After(old pacing.Reading, d time.Duration) pacing.Reading {
	now := r.Read()
	for ; r.Between(old, now) < d; now = r.Read() {
		r.clock.wait(r.Pacer, d-r.Between(old, now))
	}
	return now
}

// Between survives the clock wrapping. To a naive comparison, no time has passed until the reading is larger.
func (r *run) Between(old, now pacing.Reading) time.Duration {
	if now.Time < old.Time && !r.naive {
		return max(now.Time-old.Time+r.ownClock().wrap, 0)
	}
	return max(now.Time-old.Time, 0)
}

func (r *run) Resolution() time.Duration { return r.ownClock().step(r.pc) }

// Now is free, but for a second look at the same moment, so that a loop which only looks still ends.
func (r *run) Now() time.Duration {
	if r.pc.Now() == r.looked {
		r.pc.Spend(readCost)
	}
	r.looked = r.pc.Now()
	return r.looked
}

func (r *run) SleepUntil(t time.Duration) { r.pc.Sleep(t) }

func (r *run) WaitRetrace()                 { r.pc.Spin(r.pc.NextRetrace()) }
func (r *run) RefreshPeriod() time.Duration { return r.pc.FramePeriod() }

func (r *run) Delay(loops int)           { r.pc.Burn(board.EmptyLoop, loops) }
func (r *run) CalibratedDelay(loops int) { r.pc.Burn(board.TickLoop, loops) }

func (r *run) LoopsPerTick() int {
	if r.loopsPerTick == 0 {
		r.loopsPerTick = r.countLoops()
	}
	return r.loopsPerTick
}

// countLoops counts the passes between two ticks.
// It looks less often as the count grows, which is wrong by under 1 part in 8000.
func (r *run) countLoops() (loops int) {
	for old := r.pc.BIOSTicks(); r.pc.BIOSTicks() == old; {
		r.pc.Halt()
	}
	for old := r.pc.BIOSTicks(); r.pc.BIOSTicks() == old; {
		batch := 1 + loops/8192
		r.CalibratedDelay(batch)
		loops += batch
	}
	return loops
}

// delayOf is delayLoop with another count. The two share no code, since the lab shows delayLoop for copying.
func delayOf(loops int) func(*pacing.Pacer) error {
	return func(p *pacing.Pacer) error {
		for p.Frame(p.DesignStep()) {
			p.Delay(loops)
		}
		return nil
	}
}
