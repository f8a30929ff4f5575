package lab

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/run"
)

// A Result is what a plan found.
type Result struct {
	Plan        Plan
	Runs        []Run
	Conclusions []string
}

// Cases lists the runs' cases.
func (r Result) Cases() (cases []Case) {
	for _, run := range r.Runs {
		cases = append(cases, run.Case)
	}
	return cases
}

// A Run is what was counted in one case. If it has an Err, it has no figures.
// A DOS program has only Speed (0 if unknown), Busy and BIOSError.
type Run struct {
	Case
	Err error

	FPS              float64
	Speed            float64 // game time over true time
	Lead             float64 // seconds of game time ahead at the end
	LongestStep      time.Duration
	P50, P99, Jitter time.Duration // of the time from one frame to the next
	Busy             float64       // the share of the time not halted or asleep
	BIOSError        time.Duration // when the machine has been on for the plan's length

	CanBeLate bool // the method has a period to miss
	Late      int64
	FirstLate guest.Frame // its Start counts from the first frame
	WorstLag  int

	AfterStall time.Duration // the step that followed the stall
	Frozen     bool          // the sprite stopped for good, at FrozeAt
	FrozeAt    time.Duration

	Trace  []Sample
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
	Parallel(len(cases), func(i int) { runs[i] = p.measure(ctx, cases[i], progress) })
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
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
	errOwnPacing = errors.New("the game does its own pacing, so it has no frames to count: choose another")
)

// A trial is a run in progress.
type trial struct {
	rig       *Rig
	meter     meter
	idle      [2]time.Duration // by the first frame and by the last
	idleByEnd time.Duration    // when the meter's time was up
	biosError time.Duration
}

func (p Plan) measure(ctx context.Context, c Case, progress func(time.Duration)) Run {
	if ctx.Err() != nil {
		return Run{Case: c, Err: ctx.Err()}
	}
	rig := p.NewRig(c)
	defer rig.Close()
	t := &trial{rig: rig, meter: meter{length: p.For}}
	rig.OnFrame = t.onFrame

	var told time.Duration
	defer func() { progress(p.For - told) }()
	// Interrupts may take two thirds of the time before they count as starvation.
	wait := frameTimeout + 6*p.Work
	for !rig.Done() && rig.Now() < t.meter.end()+wait {
		status := t.advance()
		if err := errors.Join(ctx.Err(), rig.Fault(&status)); err != nil {
			return Run{Case: c, Err: err}
		}
		if t.meter.frames == 0 && rig.Now() >= wait {
			break
		}
		done := min(rig.Now(), p.For)
		progress(done - told)
		told = done
	}
	switch {
	case t.meter.frames > 0:
		return t.figures(c)
	case p.Program != nil && !rig.Status().Game.Paced:
		return Run{Case: c, Err: errOwnPacing}
	}
	return Run{Case: c, Err: errNoFrame}
}

func (t *trial) onFrame(f Frame) {
	t.idle[1] = t.rig.Board().IdleTime()
	if t.meter.add(f); t.meter.frames == 1 {
		t.idle[0] = t.idle[1]
	}
	if t.meter.closed {
		t.rig.Board().Stop(nil)
	}
}

// advance runs a slice, or up to the next moment at which a figure is taken.
func (t *trial) advance() run.Status {
	from := t.rig.Now()
	to := from + slice
	for _, stop := range []time.Duration{t.meter.length, t.meter.end()} {
		if stop > from {
			to = min(to, stop)
		}
	}
	t.rig.RunUntil(to)
	status := t.rig.Status()
	if to <= t.meter.length {
		t.biosError = status.BIOSError()
	}
	if to <= t.meter.end() {
		t.idleByEnd = status.Idle
	}
	return status
}

func (t *trial) figures(c Case) Run {
	m, game := &t.meter, t.rig.Status().Game
	r := Run{
		Case: c, LongestStep: m.longestStep, BIOSError: t.biosError,
		P50: m.times.percentile(50), P99: m.times.percentile(99), Jitter: m.times.deviation(),
		CanBeLate: game.Period > 0, Late: m.late, FirstLate: m.firstLate.Frame, WorstLag: m.worstLag,
		AfterStall: m.afterStall, Frozen: !t.rig.Done(), Trace: m.trace,
	}
	r.FirstLate.Start = max(r.FirstLate.Start-m.first.Start, 0)
	played, end, idle := m.played/float64(time.Second), m.last.Start, t.idle[1]
	if r.Frozen {
		r.FrozeAt = max(m.lastMove-m.first.Start, 0)
	}
	if r.Frozen && end < m.end() { // no frame came to close the meter, so the wait counts
		end, idle = m.end(), max(t.idleByEnd, idle)
		r.Trace = append(r.Trace, Sample{At: m.length, Played: played})
	}
	span, moving := max(end-m.first.Start, 1).Seconds(), max(end-m.firstMove, 1).Seconds()
	r.FPS, r.Busy = float64(m.frames-1)/span, min(max(1-(idle-t.idle[0]).Seconds()/span, 0), 1)
	r.Speed, r.Lead = played/moving, played-moving
	if t.rig.plan.Program != nil && !r.Frozen {
		// A game draws each new scene between two loops, where no method is in
		// charge. The runtime leaves that time out, as it does for "retro run".
		r.Speed = game.Speed()
	}
	return r
}
