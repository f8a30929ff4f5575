package play

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
)

// dials make the live changes to the machine.
type dials struct {
	*stage
	input    *input
	ending   *ending
	turned   func()          // is told of each
	divisors []clock.Divisor // what the keys step through
}

// presets are divisors for 18.2, 30, 36.4, 60, 70, 100, 140 and 291 Hz, then
// 1, 4, 8, 22 and 100 kHz, and the fastest of all.
var presets = [...]clock.Divisor{65536, 39773, 32768, 19886, 17045, 11932, 8523, 4096, 1193, 298, 149, 54, 12, 2}

// stepDivisor goes to the next preset, or to a divisor that was in force earlier.
func (d *dials) stepDivisor(by int) {
	now := d.machine().Settings().Divisor
	if running := d.machine().Status().Divisor; running >= clock.MinDivisor {
		now = running // the program may have set its own
	}
	d.divisors = append(append(d.divisors, now), presets[:]...)
	slices.Sort(d.divisors)
	d.divisors = slices.Compact(d.divisors)
	next := d.divisors[min(max(slices.Index(d.divisors, now)+by, 0), len(d.divisors)-1)]
	if next == now {
		d.view.Toast(rate(now) + " is as far as the timer goes")
		return
	}
	d.change(machine.Event{Kind: machine.SetDivisor, Divisor: next})
}

// beside returns the neighbour, going round, of the item that is picked out.
func beside[T any](list []T, by int, current func(T) bool) T {
	return list[(slices.IndexFunc(list, current)+by+len(list))%len(list)]
}

func (d *dials) stepMachine(by int) {
	now := d.machine().Settings()
	next := beside(d.desktop.layers.Models(), by, func(m board.Model) bool { return m.Name == now.Model.Name })
	d.change(machine.Event{Kind: machine.SetMachine, Model: next, Chip: now.Chip})
}

// stepCPU moves the CPU's clock by about a tenth. The steps are counted from the machine's own, so they lead back to it.
func (d *dials) stepCPU(by int) {
	const ratio = 1.1
	now := d.machine().Settings()
	own, err := d.desktop.layers.Models().Find(now.Model.Name)
	if err != nil {
		own = now.Model // it has gone from the config
	}
	mhz := own.Hz.MHz()
	if steps := math.Round(math.Log(now.Model.Hz.MHz()/mhz)/math.Log(ratio)) + float64(by); steps != 0 {
		mhz, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", mhz*math.Pow(ratio, steps)), 64)
	}
	next, err := own.WithMHz(mhz)
	if err != nil {
		d.view.Toast(fmt.Sprintf("%g MHz is as far as the CPU goes", now.Model.Hz.MHz()))
		return
	}
	d.change(machine.Event{Kind: machine.SetMachine, Model: next, Chip: now.Chip})
}

// frameRates are those that the keys step through. Beyond the last there is no limit.
var frameRates = [...]board.FrameRate{2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 25, 30, 35, 40, 50, 60, 70}

func (d *dials) stepFrameRate(by int) {
	now, next := d.machine().Settings().FrameRate, board.FrameRate(0)
	above := slices.IndexFunc(frameRates[:], func(r board.FrameRate) bool { return r*board.FPS > now })
	switch {
	case by > 0 && now > 0 && above >= 0:
		next = frameRates[above] * board.FPS
	case by < 0:
		next = now
		for _, r := range frameRates {
			if r*board.FPS < now || now == 0 {
				next = r * board.FPS
			}
		}
	}
	d.change(machine.Event{Kind: machine.SetFrameRate, FrameRate: next})
}

func (d *dials) stepPacing(by int) {
	if !d.machine().Status().Game.Paced {
		d.view.Toast("This game does its own pacing")
		return
	}
	choice := d.machine().Settings().Pacing
	choice.Method = pacing.MethodName(beside(pacing.MethodNames(), by, func(name string) bool { return name == string(choice.Method) }))
	d.change(machine.Event{Kind: machine.SetOwn, Own: choice})
}

// change makes a live change, and says what it was.
func (d *dials) change(e machine.Event) {
	if d.ending.note == "" && d.input.apply(e) {
		d.view.Toast(describe(e))
		d.turned()
	}
}

func describe(e machine.Event) string {
	switch e.Kind {
	case machine.SetDivisor:
		return "Timer: " + rate(e.Divisor)
	case machine.SetFrameRate:
		if e.FrameRate == 0 {
			return "Frames: no limit"
		}
		return fmt.Sprintf("Frames: held to %g a second", e.FrameRate.PerSecond())
	case machine.SetMachine:
		return fmt.Sprintf("Machine: %s at %g MHz", e.Model.Name, e.Model.Hz.MHz())
	}
	method := e.Own.(pacing.Choice).Describe()
	return fmt.Sprintf("Pacing: %s (%s)", method.Name, method.About)
}
