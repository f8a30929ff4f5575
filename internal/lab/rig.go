package lab

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run"
)

const (
	// WarmUp is when the scene starts on every machine. Setting the video mode takes an XT 400 ms.
	WarmUp = 500 * time.Millisecond
	// StallTime is how long a stall holds a frame up.
	StallTime = time.Second
	// Budget is the instructions that an XT runs in a standard tick: 262,144 CPU clocks.
	Budget = 13_182
)

// A Rig is one case running on a machine of its own, with the means to load and stall it.
// Its fields may be set between calls to RunUntil.
type Rig struct {
	*run.Machine
	Load    int         // instructions to add to each frame
	Stalled bool        // the next frame is to be held up
	OnFrame func(Frame) // if set, told of each frame when its work is over

	plan      Plan
	refresh   Refresh // for a game, what is still to be set
	began     time.Duration
	nextStall time.Duration // counted from then

	meter     meter
	finishing bool             // the machine is to stop when the meter closes
	dayErrors [2]time.Duration // at the start and the end of the measured time
	dayLooks  int              // how many of those have come
}

// A Frame is one pass of the game's loop.
type Frame struct {
	guest.Frame
	Late    bool // its work outlasted the method's period
	Lag     int  // the ticks that came during its work
	Stalled bool
	Played  float64 // seconds of game time so far
}

// NewRig powers on one of the plan's Cases or Lanes, which have been checked. Call Close when done.
func (p Plan) NewRig(c Case) *Rig {
	settings := c.Over(p.defaults())
	settings.Rate = p.Rate
	if p.Experiment.Trouble == Wrap {
		settings = settings.WithTimeOfDay(24*time.Hour - p.WrapTime())
		settings.Uptime = pacing.UptimeWrap - p.WrapTime()
	}
	r := &Rig{Load: p.Load, plan: p, refresh: c.Refresh, nextStall: p.For / 3, meter: meter{length: p.For}}
	program := p.Program
	if program == nil {
		sprite, _ := run.Game(string(c.Pacing.Method), run.GameConfig{}, r.playSprite) // it asks for nothing
		program = &sprite
	}
	var err error
	if r.Machine, err = run.New(settings, *program); err != nil {
		panic(fmt.Sprintf("lab: a case was not checked: %v", err))
	}
	if g := r.Game(); g != nil {
		g.ObserveFrames(func(f guest.Frame) { r.finishFrame(g, f) })
	}
	r.Schedule(p.Keys)
	return r
}

// RunUntil runs the machine, and looks at its time of day on the way.
func (r *Rig) RunUntil(t time.Duration) {
	r.noteTimeOfDay(t)
	r.Machine.RunUntil(t)
}

// Began returns when the first frame started, or 0 until that frame is over.
func (r *Rig) Began() time.Duration { return r.began }

// WrapTime returns when, after power-on, the rollover experiment's clocks wrap.
func (p Plan) WrapTime() time.Duration { return WarmUp + p.For/2 }

func (r *Rig) playSprite(g *guest.Guest) error {
	r.refresh.set(g)
	g.Sleep(WarmUp)
	(&scene{Guest: g, rate: r.plan.Rate, free: r.plan.Work > 0}).play()
	return nil
}

// finishFrame adds the plan's work and trouble to a frame that the game has just drawn.
func (r *Rig) finishFrame(g *guest.Guest, f guest.Frame) {
	if r.plan.Program != nil && r.refresh != Refresh70 { // by now it has set its video mode
		r.refresh.set(g)
		r.refresh = Refresh70
		return
	}
	if r.meter.draw(f, g.Now(), g.Board().IdleTime()); r.meter.closed && r.finishing {
		g.Board().Stop(nil)
	}
	if r.began == 0 {
		r.began = f.Start
	}
	ticks, _ := g.GameClock()
	into, load := f.Start-r.began, r.Load
	switch {
	case r.plan.Work > 0:
		g.Board().WorkFor(r.plan.Work - f.Work)
	case r.plan.Experiment.Trouble == Growth:
		load += int(2 * Budget * (into % r.plan.For) / r.plan.For)
	}
	g.Spend(load)
	stalled := r.Stalled
	if r.plan.Experiment.Trouble == Stall && into >= r.nextStall {
		stalled, r.nextStall = true, r.nextStall+r.plan.stallPeriod()
	}
	if stalled {
		g.Spin(g.Now() + StallTime)
		r.Stalled = false
	}
	ticksAfter, _ := g.GameClock()
	f.Work = g.Now() - f.Start
	if r.plan.Program == nil && g.Step().Updates > 0 && !r.meter.closed {
		r.meter.delay.add(g.Board(), f.Start)
	}
	done := Frame{f, f.Period > 0 && f.Work > f.Period, g.Lag() + int(ticksAfter-ticks), stalled, r.meter.played}
	if r.meter.finish(done); r.OnFrame != nil {
		r.OnFrame(done)
	}
}

// Fault explains why the case cannot run, if it cannot. The status is the rig's own.
func (r *Rig) Fault(s *run.Status) error {
	const fairSample = 200 * time.Millisecond
	choice := s.Settings.Pacing
	switch {
	case errors.Is(r.Err(), machine.ErrStuck) && r.plan.Program == nil:
		return fmt.Errorf("the method %s is in a loop where no emulated time passes: call Frame, Draw or one of the Pacer's waits in it", choice.Method)
	case r.Err() != nil && strings.ContainsAny(r.Err().Error(), "\n\t"): // a user's own, which must fit its row
		return errors.New(strings.Join(strings.Fields(r.Err().Error()), " "))
	case r.Err() != nil:
		return r.Err()
	case s.Game.Since >= fairSample && s.Game.Starved():
		return errors.New(s.Starvation())
	case r.plan.Framed() && choice.FollowsBIOS() && s.BIOSAdvance == 0 && s.Now >= WarmUp:
		return fmt.Errorf("%s waits for a clock that never moves, because no tick is passed on to the BIOS: "+
			"use --bios-clock kept, or a clock other than the BIOS's", choice.Method)
	}
	return nil
}
