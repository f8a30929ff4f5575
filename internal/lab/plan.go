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

// The limits of a plan.
const (
	MaxCases = 2000
	MaxFor   = 24 * time.Hour
	MinTime  = time.Microsecond
	MaxWork  = time.Minute
	MaxRate  = 1_000_000
)

// A Plan is an experiment with the user's choices laid over it.
type Plan struct {
	Experiment Experiment
	Grid       Grid             // each list that is given replaces the experiment's own
	For        time.Duration    // how long each run is measured, from its first frame: MinTime to MaxFor
	Work       time.Duration    // a frame's whole cost, MinTime to MaxWork; 0 leaves the modelled one
	Rate       int              // the sprite's pixels in a second of game time
	Program    *run.Program     // runs in place of the lab's sprite, if set
	Keys       keyscript.Script // played to every machine, from power-on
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

	naive []bool
}

// A Case is one combination.
type Case struct {
	Pacing    pacing.Choice
	Model     board.Model
	Divisor   clock.Divisor
	BIOSClock guest.BIOSClock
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
	return p.expand([]Grid{lanes})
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
	case p.Rate < 0 || p.Rate > MaxRate:
		return fmt.Errorf("--rate %d is out of range: use 0 to %d pixels a second", p.Rate, MaxRate)
	}
	return nil
}

func (p Plan) expand(grids []Grid) (all []Case, err error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	for _, grid := range grids {
		cases, err := p.Grid.Over(grid).Cases(p.defaults())
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	if all = distinct(all); len(all) > MaxCases {
		return nil, errTooMany
	}
	return all, nil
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
		naive: or(g.naive, under.naive...),
	}
}

// Cases lists the grid's combinations, the last list changing fastest. What the grid leaves open comes from base.
func (g Grid) Cases(base run.Settings) ([]Case, error) {
	var badMHz error
	cases := []Case{{base.Pacing, base.Model, base.Divisor, base.BIOSClock}}
	cases = cross(cases, g.Methods, func(c *Case, m pacing.MethodName) { c.Pacing = pacing.Choice{Method: m} })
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
