package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/machine"
)

// An Axis is one of the ways in which two cases can differ.
type Axis string

const (
	ByMethod     Axis = "method"
	ByClock      Axis = "clock"
	ByMachine    Axis = "machine"
	ByDivisor    Axis = "divisor"
	ByBIOSClock  Axis = "BIOS clock"
	ByComparison Axis = "comparison"
	ByRefresh    Axis = "refresh rate"
)

// Axes is a set of axes, in the order that a label names them.
type Axes []Axis

// Of returns a case's place on the axis, in words that make sense alone.
// A method's own clock has no name here, so methods do not differ by that.
func (a Axis) Of(c Case) string {
	switch a {
	case ByMethod:
		if c.OwnLoop {
			return "own loop"
		}
		return string(c.Pacing.Method)
	case ByClock:
		return string(c.Pacing.Clock)
	case ByMachine:
		return c.Machine()
	case ByDivisor:
		return fmt.Sprintf("divisor %d", c.Divisor)
	case ByBIOSClock:
		return "BIOS clock " + string(c.BIOSClock)
	case ByRefresh:
		return fmt.Sprintf("%d Hz monitor", c.Refresh)
	default:
		return c.Comparison()
	}
}

// Values lists the places that the cases take on the axis.
func (a Axis) Values(cases []Case) []string { return Axes{a}.Labels(cases) }

func Varying(cases []Case) Axes {
	all := Axes{ByMethod, ByClock, ByMachine, ByDivisor, ByBIOSClock, ByComparison, ByRefresh}
	return slices.DeleteFunc(all, func(a Axis) bool { return len(a.Values(cases)) < 2 })
}

func (axes Axes) Has(a Axis) bool { return slices.Contains(axes, a) }

// Without returns the set less some axes.
func (axes Axes) Without(some ...Axis) Axes {
	return slices.DeleteFunc(slices.Clone(axes), Axes(some).Has)
}

// Label names a case by its places on the axes.
func (axes Axes) Label(c Case) string {
	var words []string
	for _, a := range axes {
		if word := a.Of(c); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, ", ")
}

// Labels lists the cases' labels, each once.
func (axes Axes) Labels(cases []Case) []string {
	labels := make([]string, len(cases))
	for i, c := range cases {
		labels[i] = axes.Label(c)
	}
	return distinct(labels)
}

// Machine names the case's machine, with its CPU clock unless it is one of ours at its own.
func (c Case) Machine() string {
	if stock, err := machine.FindModel(c.Model.Name); err == nil && stock.Hz == c.Model.Hz {
		return c.Model.Name
	}
	return fmt.Sprintf("%s at %g MHz", c.Model.Name, c.Model.Hz.MHz())
}

// Clock names the clock that was asked for, or else the method's own. It is empty if there is neither.
func (c Case) Clock() pacing.ClockName { return cmp.Or(c.Pacing.Clock, c.ClockInUse()) }

// ClockInUse names the clock that a method reads, if one does.
func (c Case) ClockInUse() pacing.ClockName {
	if c.OwnLoop {
		return ""
	}
	return c.Pacing.ClockInUse()
}

// Comparison names the way that the case compares two readings of its clock.
func (c Case) Comparison() string {
	if c.Pacing.Naive {
		return "naive"
	}
	return "subtraction"
}
