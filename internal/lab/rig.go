package lab

import (
	"errors"
	"fmt"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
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
	*machine.Machine
	Load    int         // instructions to add to each frame
	Stalled bool        // the next frame is to be held up
	Paint   *Paint      // the scene's colours, read as it starts
	OnFrame func(Frame) // told of each frame when its work is over

	plan      Plan
	began     time.Duration
	nextStall time.Duration // counted from then
}

// A Frame is one pass of the game's loop.
type Frame struct {
	machine.Frame
	Late    bool // its work outlasted the method's period
	Lag     int  // the ticks that came during its work
	Stalled bool
}

// NewRig powers on one of the plan's Cases or Lanes, which have been checked. Call Close when done.
func (p Plan) NewRig(c Case) *Rig {
	base, _ := p.defaults()
	settings := c.Over(base)
	settings.Rate = p.Rate
	if p.Experiment.Trouble == Wrap {
		settings = settings.WithTimeOfDay(24*time.Hour - p.WrapTime())
		settings.Uptime = pacing.UptimeWrap - p.WrapTime()
	}
	r := &Rig{plan: p, nextStall: p.For / 3}
	var err error
	if r.Machine, err = machine.New(settings, r.program(c.Pacing, base.Divisor.Period())); err != nil {
		panic(fmt.Sprintf("lab: a case was not checked: %v", err))
	}
	return r
}

func (r *Rig) program(choice pacing.Choice, design time.Duration) machine.Program {
	var config guest.Config
	switch {
	case r.plan.DOS != nil:
		return *r.plan.DOS
	case r.plan.Game != nil:
		config = guest.Config(r.plan.Game.Config)
	}
	return guest.Program(r.plan.Subject(), config, func(g *guest.Guest) error {
		pacer := pacing.NewPacer(g, pacing.Params{Design: design})
		g.ObserveFrames(func(f machine.Frame) { r.finish(g, f, pacer.Period(choice)) })
		return r.play(g)
	})
}

// RunUntil runs the machine, and presses the plan's keys on the way.
func (r *Rig) RunUntil(t time.Duration) {
	for keys := &r.plan.Keys; len(*keys) > 0 && (*keys)[0].At <= t; *keys = (*keys)[1:] {
		step := (*keys)[0]
		r.Machine.RunUntil(step.At)
		_ = r.Apply(machine.Event{Kind: machine.SetKey, Key: step.Key, Down: step.Down}) // a script holds only real keys
	}
	r.Machine.RunUntil(t)
}

// Began returns when the first frame started, or 0 until that frame is over.
func (r *Rig) Began() time.Duration { return r.began }

// WrapTime returns when, after power-on, the rollover experiment's clocks wrap.
func (p Plan) WrapTime() time.Duration { return WarmUp + p.For/2 }

func (r *Rig) play(g *guest.Guest) error {
	if r.plan.Game != nil {
		return guest.Bind(r.plan.Game.Play)(g)
	}
	if r.Paint != nil {
		g.SetPalette(0, r.Paint[:])
	}
	g.Sleep(WarmUp)
	(&scene{Guest: g, rate: r.plan.Rate, free: r.plan.Work > 0}).play()
	return nil
}

// finish adds the plan's work and trouble to a frame that the game has just drawn.
func (r *Rig) finish(g *guest.Guest, f machine.Frame, period time.Duration) {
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
		stalled, r.nextStall = true, r.nextStall+max(r.plan.For, 3*StallTime)
	}
	if stalled {
		g.Spin(g.Now() + StallTime)
		r.Stalled = false
	}
	ticksAfter, _ := g.GameClock()
	f.Work = g.Now() - f.Start
	r.OnFrame(Frame{f, period > 0 && f.Work > period, g.Lag() + int(ticksAfter-ticks), stalled})
}

// Fault explains why the case cannot run, if it cannot. The status is the rig's own.
func (r *Rig) Fault(s *machine.Status) error {
	const fairSample = 200 * time.Millisecond
	choice := s.Settings.Pacing
	switch {
	case r.Err() != nil:
		return r.Err()
	case s.Game.Since >= fairSample && s.Game.Starved():
		return errors.New(s.Starvation())
	case r.plan.DOS == nil && choice.FollowsBIOS() && s.BIOSAdvance == 0 && s.Now >= WarmUp:
		return fmt.Errorf("%s waits for a clock that never moves, because no tick is passed on to the BIOS: "+
			"use --bios-clock kept, or a clock other than the BIOS's", choice.Method)
	}
	return nil
}
