package lab

import (
	"strings"

	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
)

// An Experiment is a set of runs that answers one question.
type Experiment struct {
	Name    string
	Title   string
	Watch   string // a sentence on what to look for
	Why     string // a sentence on what it takes to hold the intended speed
	Trouble Trouble

	grids        []Grid
	lanes, panes Grid // what the window shows of the lab's scene, and of a game
	extra        Grid // a further lane, if the user names no method or clock
	conclude     func(findings) []string
	remark       func(findings) []string // what a Verdict adds to the speeds; may be nil
}

// Trouble is what an experiment does to each run.
type Trouble int

const (
	NoTrouble Trouble = iota
	Growth            // the scene grows steadily, by twice the XT's budget in all
	Stall             // one frame, a third of the way in, is held up for a second
	Wrap              // half way through come both midnight and 49.7 days of uptime
)

func Experiments() []Experiment {
	var (
		all      = methods(pacing.MethodNames()...)
		four     = methods("delay-loop", "tick", "retrace", "elapsed")
		paced    = methods("calibrated-delay", "tick", "double-tick", "retrace", "frame-cap", "wm-timer", "elapsed", "accumulator", "fixed-step")
		loaded   = methods("delay-loop", "tick", "double-tick", "retrace", "frame-cap", "elapsed", "fixed-step")
		elapsed  = methods("elapsed")
		divisors = []clock.Divisor{clock.DefaultDivisor, 19886, 1193} // 18.2, 60 and 1000 Hz
		mistakes = []guest.BIOSClock{guest.Fast, guest.Stopped}
		clocks   = convert[pacing.ClockName](pacing.ClockNames())
		wrapping = []pacing.ClockName{pacing.BIOS, pacing.DOS, pacing.GetLocalTime, pacing.GetTickCount, pacing.TimeGetTime}
		beamed   = methods(pacing.Retrace70.Name, "retrace", "fixed-step")
		monitors = []Refresh{Refresh70, Refresh60}
		bothWays = []bool{false, true}
	)
	return []Experiment{{
		Name: "speed", Title: "Keeping speed on any machine",
		Watch:    "Watch which methods keep the intended speed as the machine gets faster.",
		Why:      "A game keeps its speed when a clock sets its pace, and not the CPU.",
		grids:    []Grid{{Methods: all, Models: board.Models()}},
		lanes:    Grid{Methods: all, Models: models("286")},
		extra:    Grid{Methods: elapsed, Clocks: []pacing.ClockName{pacing.TimeGetTime}, Models: models("286")},
		panes:    Grid{Methods: four, Models: models("286")},
		conclude: concludeSpeed,
	}, {
		Name: "divisor", Title: "A faster tick",
		Watch:    "Watch which methods speed up with the timer, and what becomes of the time of day.",
		Why:      "A faster tick speeds up only a game that takes every tick for the same step, and the time of day stays right only if the BIOS gets 18.2 of them a second.",
		grids:    []Grid{{Methods: all, Divisors: divisors}, {Methods: methods("tick"), Divisors: divisors, BIOSClocks: mistakes}},
		lanes:    Grid{Methods: methods("tick", "retrace", "elapsed"), Divisors: divisors[1:2], BIOSClocks: append([]guest.BIOSClock{guest.Kept}, mistakes...)},
		panes:    Grid{Methods: methods("tick", "elapsed"), Divisors: divisors[:2]},
		conclude: concludeDivisor,
	}, {
		Name: "overload", Title: "A scene that outgrows the XT", Trouble: Growth,
		Watch:    "Watch the lag monitor as a frame passes the XT's budget of 262,144 CPU clocks a tick.",
		Why:      whyLate,
		grids:    []Grid{{Methods: loaded, Models: models("xt", "386")}},
		lanes:    Grid{Methods: loaded, Models: models("xt")},
		panes:    Grid{Methods: four, Models: models("xt")},
		conclude: concludeOverload,
	}, {
		Name: "clocks", Title: "Resolution against smoothness",
		Watch:    "Watch how far the sprite jumps at a time: the coarser its clock, the further.",
		Why:      "A game that moves by the time that has passed has the same speed on any clock, and is as smooth as that clock is fine.",
		grids:    []Grid{{Methods: methods("elapsed", "frame-cap", "fixed-step"), Clocks: clocks}},
		lanes:    Grid{Methods: elapsed, Clocks: clocks},
		panes:    Grid{Methods: elapsed, Clocks: []pacing.ClockName{pacing.Game, pacing.DOS, pacing.Mac, pacing.TimeGetTime}},
		conclude: concludeClocks, remark: jumps,
	}, {
		Name: "stall", Title: "Drawing stops for a second", Trouble: Stall,
		Watch:    "Watch who catches up afterwards, who makes up only a part, and who stays a second behind for good.",
		Why:      "Only a game that reads how much time has passed knows that it has a second to make up.",
		grids:    []Grid{{Methods: paced}},
		lanes:    Grid{Methods: paced},
		panes:    Grid{Methods: methods("tick", "frame-cap", "elapsed", "fixed-step")},
		conclude: concludeStall,
	}, {
		Name: "rollover", Title: "Midnight, and 49.7 days of uptime", Trouble: Wrap,
		Watch:    "Watch the moment when the clocks wrap: subtraction carries on, and a naive comparison freezes.",
		Why:      "A clock that wraps starts again from 0: subtracting still gives the time that has passed, but a larger reading never comes.",
		grids:    []Grid{{Methods: elapsed, Clocks: wrapping, naive: bothWays}},
		lanes:    Grid{Methods: elapsed, Clocks: wrapping, naive: bothWays},
		panes:    Grid{Methods: elapsed, Clocks: []pacing.ClockName{pacing.BIOS, pacing.GetTickCount}, naive: bothWays},
		conclude: concludeRollover,
	}, {
		Name: "refresh", Title: "One game at 70 Hz and at 60",
		Watch:    "Watch the game that counts retraces: on the slower monitor it loses a second in every seven.",
		Why:      "A game that waits for the monitor keeps its speed only if it moves by what a refresh really lasts.",
		grids:    []Grid{{Methods: beamed, refresh: monitors}},
		lanes:    Grid{Methods: beamed, refresh: monitors},
		panes:    Grid{Methods: beamed[:2], refresh: monitors},
		conclude: concludeRefresh,
	}}
}

func ExperimentNames() (names []string) {
	for _, e := range Experiments() {
		names = append(names, e.Name)
	}
	return names
}

// FindExperiment finds an experiment by its name, in any letter case.
func FindExperiment(name string) (Experiment, error) {
	for _, e := range Experiments() {
		if strings.EqualFold(e.Name, name) {
			return e, nil
		}
	}
	return Experiment{}, suggest.Unknown("experiment", name, ExperimentNames())
}

func methods(names ...string) []pacing.MethodName { return convert[pacing.MethodName](names) }

func convert[T ~string](names []string) (list []T) {
	for _, name := range names {
		list = append(list, T(name))
	}
	return list
}

func models(names ...string) (list []board.Model) {
	for _, name := range names {
		model, _ := machine.FindModel(name) // a wrong name fails the plan's check
		list = append(list, model)
	}
	return list
}
