package lab

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
)

type Result struct {
	Plan        Plan
	Runs        []Run
	Conclusions []string
}

func (r Result) Cases() (cases []Case) {
	for _, run := range r.Runs {
		cases = append(cases, run.Case)
	}
	return cases
}

// A Run is what was counted in one case. If it has an Err, it has no figures.
type Run struct {
	Case
	Figures
	Err    error
	Remark string // on how a DOS program ended
}

// Measure runs every case of the plan, on all cores. It calls progress, from any
// goroutine, with each stretch of emulated time done; they add up to For a case.
func (p Plan) Measure(ctx context.Context, progress func(time.Duration)) (Result, error) {
	cases, err := p.Cases()
	if err != nil {
		return Result{}, err
	}
	if err := p.CheckProgram(cases); err != nil {
		return Result{}, err
	}
	if !p.Framed() {
		return p.measureProgram(ctx, cases, progress)
	}
	runs := make([]Run, len(cases))
	Parallel(len(cases), func(i int) {
		if ctx.Err() == nil {
			rig := p.NewRig(cases[i])
			defer rig.Close()
			runs[i].Case = cases[i]
			runs[i].Figures, runs[i].Err = rig.Finish(ctx, progress)
			if p.Program != nil && runs[i].Err == nil {
				runs[i].KeyDelay = p.timeKey(ctx, cases[i])
			}
		}
	})
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if !slices.ContainsFunc(runs, func(r Run) bool { return !errors.Is(r.Err, errOwnPacing) }) {
		return Result{}, errOwnPacing
	}
	return Result{p, runs, conclude(p, runs, p.Experiment.conclude)}, nil
}

// Parallel calls do with each number from 0 up to n, on all cores.
func Parallel(n int, do func(int)) {
	next := make(chan int, n)
	for i := range n {
		next <- i
	}
	close(next)
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := range next {
				do(i)
			}
		})
	}
	workers.Wait()
}

const (
	// slice is how much emulated time passes between looks at a run.
	slice = 250 * time.Millisecond
	// frameTimeout is how long, besides its work, a run may take to draw a frame that is due.
	frameTimeout = 10 * time.Second
)

var (
	errNoFrame   = errors.New("no frame came in the first 10 s: use a larger divisor or a faster machine")
	errOwnPacing = errors.New("the game paces itself and marks no frames, so there are none to count: range over Frames, call MarkFrame in its loop, or get past its title with --keys")
)

// Finish runs the rig until it has been measured for the plan's length, and returns its figures.
// It calls progress with each stretch of emulated time done; they add up to that length.
func (r *Rig) Finish(ctx context.Context, progress func(time.Duration)) (Figures, error) {
	m := &r.meter
	var told time.Duration
	defer func() { progress(m.length - told) }()
	// Interrupts may take two thirds of the time before they count as starvation.
	wait := frameTimeout + 6*(r.plan.Work+(clock.Picos(r.Load)*r.Settings().Model.Instruction).Duration())
	status := r.Status()
	idleByEnd := status.Idle
	for r.finishing = true; !m.closed && !r.Done() && r.Now() < m.end()+wait && (m.frames > 0 || r.Now() < wait); {
		to := r.Now() + slice
		if r.Now() < m.end() {
			to = min(to, m.end())
		}
		r.RunUntil(to)
		if status = r.Status(); to <= m.end() {
			idleByEnd = status.Idle
		}
		if err := errors.Join(ctx.Err(), r.Fault(&status)); err != nil {
			return Figures{}, err
		}
		done := min(r.Now(), m.length)
		progress(done - told)
		told = done
	}
	switch {
	case m.frames == 0 && r.plan.Program != nil && !status.Game.Paced:
		return Figures{}, errOwnPacing
	case m.frames == 0:
		return Figures{}, errNoFrame
	}
	frozen, waited, idle := !m.closed && !r.Done(), time.Duration(0), m.idle[1]
	if frozen && m.last.Start < m.end() { // no frame came to close the meter, so the wait counts
		waited, idle = m.end()-m.last.Start, max(idleByEnd, idle)
		m.sample(m.length)
	}
	f := m.figures(waited, idle)
	f.Frozen, f.BIOSError = frozen, r.DayError(&status)
	return f, nil
}

// Figures returns the figures so far. The status is the rig's own.
func (r *Rig) Figures(s *run.Status) (f Figures) {
	if m := &r.meter; m.frames > 0 {
		f = m.figures(m.overdue(s.Now), m.idle[1])
	} else {
		f.Busy = busy(s.Idle-m.idle[0], s.Now-m.first.Start)
	}
	f.BIOSError = r.DayError(s)
	return f
}

// A Place is where the lab's sprite is, in seconds of game time.
type Place struct {
	Played float64
	Lead   float64 // as in Figures
	// Sway is what smooth motion would take away: a sprite gains with each jump, and loses until the next.
	Sway float64
}

// Place returns where the sprite is at a time that the rig has reached.
func (r *Rig) Place(now time.Duration) Place {
	m := &r.meter
	return Place{m.played, m.lead(m.overdue(now)), (m.period()/2 - min(now-m.drawn, m.period())).Seconds()}
}

// Remeasure starts the figures afresh, and lets them run for as long as the rig does.
func (r *Rig) Remeasure() {
	s := r.Status()
	r.meter = meter{first: guest.Frame{Start: s.Now}, idle: [2]time.Duration{s.Idle}}
}

// Timed reports whether the rig is being measured for the plan's length, so that it can Finish.
func (r *Rig) Timed() bool { return r.meter.length > 0 }

// DayError returns what the time of day has gained since the run began, until its length is up.
func (r *Rig) DayError(s *run.Status) time.Duration {
	switch {
	case r.dayLooks == 0:
		return 0
	case r.dayLooks == 1 || !r.Timed():
		return s.BIOSError() - r.dayErrors[0]
	}
	return r.dayErrors[1] - r.dayErrors[0]
}

// noteTimeOfDay runs to the start and the end of the measured time, if they come by t, and looks at the BIOS clock.
func (r *Rig) noteTimeOfDay(t time.Duration) {
	for ; r.dayLooks < len(r.dayErrors); r.dayLooks++ {
		at := r.plan.Start() + time.Duration(r.dayLooks)*r.plan.For
		if at > t {
			return
		}
		r.Machine.RunUntil(at)
		status := r.Status()
		r.dayErrors[r.dayLooks] = status.BIOSError()
	}
}
