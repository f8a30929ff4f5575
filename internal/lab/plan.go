// Package lab runs pacing methods side by side, each on a board of its own, and
// counts what they do. Package report writes the results down, and package race
// shows the same runs live.
package lab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/keyscript"
)

// What a plan takes unless it is told otherwise.
const (
	DefaultFor  = 10 * time.Second
	DefaultRate = 200
)

const (
	MaxCases = 4000 // an experiment that gains rows must leave room for the lists that it took before
	MaxFor   = 24 * time.Hour
	MinTime  = time.Microsecond
	MaxWork  = time.Minute
	MaxRate  = 1_000_000
	MaxLoad  = 10_000_000

	maxTimedKey = time.Minute // each case is run up to it two dozen times
)

// A Plan is an experiment with the user's choices laid over it.
type Plan struct {
	Experiment Experiment
	Grid       Grid             // each list that is given replaces the experiment's own
	For        time.Duration    // how long each run is measured, from its first frame: MinTime to MaxFor
	Work       time.Duration    // a frame's whole cost, MinTime to MaxWork; 0 leaves the modelled one
	Load       int              // instructions added to each frame, up to MaxLoad
	Rate       int              // the sprite's pixels in a second of game time
	Sound      *board.SoundCard // in every machine, if set
	Program    *run.Program     // runs in place of the lab's sprite, if set
	Keys       keyscript.Script // played to every machine, from power-on
	TimedKey   *keyscript.Step  // a press whose answer in the Program is to be timed
	Own        []*pacing.Method // the user's, which run beside the experiment's

	ownLoop bool // the game paces itself
}

// NewPlan returns the plan that runs an experiment as it stands.
func NewPlan(e Experiment) Plan { return Plan{Experiment: e, For: DefaultFor, Rate: DefaultRate} }

// Framed reports whether what the plan runs has frames to pace and count.
func (p Plan) Framed() bool { return p.Program == nil || p.Program.Framed }

// A Grid stands for every combination of its lists. An empty list means the default.
type Grid struct {
	Methods    []pacing.MethodName
	Clocks     []pacing.ClockName
	Models     []board.Model
	MHz        []float64
	Divisors   []clock.Divisor
	BIOSClocks []guest.BIOSClock

	naive   []bool
	refresh []Refresh
	own     []*pacing.Method // what Methods may name besides ours
}

// A Case is one combination.
type Case struct {
	Pacing    pacing.Choice
	Model     board.Model
	Divisor   clock.Divisor
	BIOSClock guest.BIOSClock
	Refresh   Refresh
	OwnLoop   bool // the game paces itself, so Pacing has no effect
}

// Cases lists the combinations to measure, or reports what is wrong with the plan.
func (p Plan) Cases() ([]Case, error) {
	if !p.Framed() {
		return p.Lanes()
	}
	return p.expand(p.Experiment.grids)
}

// Lanes lists the combinations to show live. Where the user has left the choice
// open they are fewer than the Cases, since keys change the rest.
func (p Plan) Lanes() ([]Case, error) {
	lanes := p.Experiment.lanes
	switch {
	case !p.Framed():
		lanes = Grid{Models: board.Models()}
	case p.Program != nil:
		lanes = p.Experiment.panes
	}
	if p.Program != nil || len(p.Grid.Methods)+len(p.Grid.Clocks) > 0 || p.Experiment.extra.Methods == nil {
		return p.expand([]Grid{lanes})
	}
	cases, err := p.expand([]Grid{lanes, p.Experiment.extra})
	order := ByMethod.Values(cases)
	slices.SortStableFunc(cases, func(a, b Case) int { return slices.Index(order, ByMethod.Of(a)) - slices.Index(order, ByMethod.Of(b)) })
	return cases, err
}

// Start returns when, after power-on, the runs begin to count.
func (p Plan) Start() time.Duration {
	if p.Program != nil {
		return 0
	}
	return WarmUp
}

// Fit returns the plan as it suits its game, which it plays briefly to see whether that paces
// itself. If so no method can make a difference, and the plan varies only the rest.
func (p Plan) Fit() (Plan, error) {
	if _, err := p.Cases(); err != nil || p.Program == nil || !p.Framed() {
		return p, err
	}
	base := p.defaults()
	rig := p.NewRig(caseOf(base))
	defer rig.Close()
	end := DefaultFor
	if len(p.Keys) > 0 {
		end += p.Keys[len(p.Keys)-1].At
	}
	for rig.Now() < end && !rig.Done() && !rig.Status().Game.Paced {
		rig.RunUntil(rig.Now() + slice)
	}
	game := rig.Status().Game
	if p.ownLoop = game.Marked && !game.Paced; p.ownLoop && len(p.Grid.Methods)+len(p.Grid.Clocks)+len(p.Own) > 0 {
		return p, fmt.Errorf("%s paces itself, so no method or clock can be chosen for it: vary --machine, --mhz or --divisor", p.Subject())
	}
	return p, nil
}

// Subject names what the plan runs: a game, a DOS program, or else the experiment.
func (p Plan) Subject() string {
	if p.Program != nil {
		return p.Program.Name
	}
	return p.Experiment.Name
}

func (p Plan) check() error {
	switch {
	case len(p.Keys) > 0 && p.Program == nil:
		return errors.New("--keys is for a game or a DOS program, and the lab's sprite takes none: add --game, or leave it out")
	case p.TimedKey != nil && p.Program == nil:
		return errors.New("--time-key is for a game or a DOS program, and the lab's sprite has its delay without it: add --game, or leave it out")
	case p.TimedKey != nil && p.TimedKey.At > maxTimedKey:
		return fmt.Errorf("--time-key may come up to %s into the run: choose an earlier moment", clock.Span(maxTimedKey))
	case p.Rate < 0 || p.Rate > MaxRate:
		return fmt.Errorf("--rate %d is out of range: use 0 to %d pixels a second", p.Rate, MaxRate)
	case p.Load < 0 || p.Load > MaxLoad:
		return fmt.Errorf("--load %d is out of range: use 0 to %d instructions", p.Load, MaxLoad)
	}
	return nil
}

func (p Plan) expand(grids []Grid) (all []Case, err error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	for i, grid := range grids {
		if p.ownLoop {
			grid = grid.withoutPacing()
		} else if i == 0 {
			grid.Methods = append(p.ownNames(), grid.Methods...)
		}
		grid = p.Grid.Over(grid)
		grid.own = p.Unlisted()
		cases, err := grid.Cases(p.defaults())
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	for i := range all {
		all[i].OwnLoop = p.ownLoop
		if p.Sound != nil {
			all[i].Model.Sound = *p.Sound
		}
	}
	if all = distinct(all); len(all) > MaxCases {
		return nil, errTooMany
	}
	return all, nil
}

// Unlisted returns the methods that the plan knows, besides those of "retro list".
func (p Plan) Unlisted() []*pacing.Method { return append(slices.Clip(p.Own), pacing.Retrace70) }

func (p Plan) ownNames() (names []pacing.MethodName) {
	for _, m := range p.Own {
		names = append(names, pacing.MethodName(m.Name))
	}
	return names
}

// withoutPacing returns what is left of an experiment's grid for a game that paces itself: the machines, if nothing else.
func (g Grid) withoutPacing() Grid {
	if g.Methods, g.Clocks, g.naive = nil, nil, nil; len(g.Models) < 2 && len(g.Divisors) < 2 && len(g.refresh) < 2 {
		g.Models = board.Models()
	}
	return g
}

func caseOf(s run.Settings) Case {
	return Case{Pacing: s.Pacing, Model: s.Model, Divisor: s.Divisor, BIOSClock: s.BIOSClock, Refresh: Refresh70}
}

var errTooMany = fmt.Errorf("that is more than %d combinations: shorten a list, or split the work over several runs", MaxCases)

func (p Plan) defaults() run.Settings {
	if p.Program != nil {
		return p.Program.Defaults
	}
	return run.Defaults()
}

// Over returns the grid with its empty lists taken from another.
func (g Grid) Over(under Grid) Grid {
	return Grid{
		Methods: or(g.Methods, under.Methods...), Clocks: or(g.Clocks, under.Clocks...),
		Models: or(g.Models, under.Models...), MHz: or(g.MHz, under.MHz...),
		Divisors: or(g.Divisors, under.Divisors...), BIOSClocks: or(g.BIOSClocks, under.BIOSClocks...),
		naive: or(g.naive, under.naive...), refresh: or(g.refresh, under.refresh...),
	}
}

// Cases lists the grid's combinations, the last list changing fastest. What the grid leaves open comes from base.
func (g Grid) Cases(base run.Settings) ([]Case, error) {
	var badMHz error
	cases := []Case{caseOf(base)}
	cases = cross(cases, g.Methods, func(c *Case, m pacing.MethodName) {
		c.Pacing = pacing.Choice{Method: m}
		if i := slices.IndexFunc(g.own, func(own *pacing.Method) bool { return own.Name == string(m) }); i >= 0 {
			c.Pacing.Own = g.own[i]
		}
	})
	cases = cross(cases, g.Clocks, func(c *Case, name pacing.ClockName) { c.Pacing.Clock = name })
	cases = cross(cases, g.Models, func(c *Case, m board.Model) { c.Model = m })
	cases = cross(cases, g.MHz, func(c *Case, mhz float64) {
		var err error
		c.Model, err = c.Model.WithMHz(mhz)
		badMHz = cmp.Or(badMHz, err)
	})
	cases = cross(cases, g.Divisors, func(c *Case, d clock.Divisor) { c.Divisor = d })
	cases = cross(cases, g.BIOSClocks, func(c *Case, b guest.BIOSClock) { c.BIOSClock = b })
	cases = cross(cases, g.naive, func(c *Case, naive bool) { c.Pacing.Naive = naive })
	cases = cross(cases, g.refresh, func(c *Case, hz Refresh) { c.Refresh = hz })
	if len(cases) > MaxCases {
		return nil, errTooMany
	}
	for _, c := range cases {
		if err := cmp.Or(badMHz, c.Over(base).Check()); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// Over returns the settings with the case's choices in place of their own.
func (c Case) Over(s run.Settings) run.Settings {
	s.Pacing, s.Model, s.Divisor, s.BIOSClock = c.Pacing, c.Model, c.Divisor, c.BIOSClock
	return s
}

// cross gives each case each value. It stops as soon as there are too many.
func cross[T comparable](cases []Case, values []T, set func(*Case, T)) (crossed []Case) {
	if values = distinct(values); len(values) == 0 {
		return cases
	}
	for _, c := range cases {
		for _, v := range values {
			one := c
			set(&one, v)
			if crossed = append(crossed, one); len(crossed) > MaxCases {
				return crossed
			}
		}
	}
	return crossed
}

func or[T any](list []T, fallback ...T) []T {
	if len(list) > 0 {
		return list
	}
	return fallback
}

// distinct returns the values in the order that each first appears.
func distinct[T comparable](values []T) []T {
	seen := make(map[T]bool)
	return slices.DeleteFunc(slices.Clone(values), func(v T) bool {
		again := seen[v]
		seen[v] = true
		return again
	})
}
