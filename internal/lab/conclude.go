package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// findings is the runs that gave figures, and what it takes to name them.
type findings struct {
	plan Plan
	runs []Run
	axes Axes // on which the plan's runs differ

	someFailed bool
}

const (
	// tolerance is how far two speeds may differ and still be called the same.
	tolerance = 0.02
	// mostNamed is how many things a sentence lists, and mostSaid how many sentences there are.
	mostNamed, mostSaid = 8, 12
)

func conclude(p Plan, runs []Run, draw func(findings) []string) []string {
	f := findings{plan: p, axes: Varying(Result{Runs: runs}.Cases())}
	var failed []string
	for _, r := range runs {
		if r.Err == nil {
			f.runs = append(f.runs, r)
		} else {
			failed = append(failed, f.name(r))
		}
	}
	f.someFailed = len(failed) > 0
	said := draw(f)
	if len(said) == 0 { // the user's lists have left the experiment nothing to compare
		said = concludeSpeed(f)
	}
	said = said[:min(len(said), mostSaid)]
	if p.Framed() && len(f.runs) > 1 {
		said = append(said, f.why())
	}
	if len(failed) > 0 {
		said = append(said, fmt.Sprintf("%d of %d failed, for the reason in the row: %s.", len(failed), len(runs), list(failed)))
	}
	return said
}

// name tells a run from the others, but for the axes left out: "tick (mac, xt)".
func (f findings) name(r Run, leftOut ...Axis) string {
	if !f.plan.Framed() {
		return cmp.Or(f.axes.Label(r.Case), r.Machine())
	}
	if rest := f.axes.Without(ByMethod).Without(leftOut...).Label(r.Case); rest != "" {
		return fmt.Sprintf("%s (%s)", ByMethod.Of(r.Case), rest)
	}
	return ByMethod.Of(r.Case)
}

// A series is the runs that differ on one axis only.
type series struct {
	name string
	runs []Run
}

func (f findings) along(axis Axis) (all []series) {
	for _, r := range f.runs {
		name := f.name(r, axis)
		i := slices.IndexFunc(all, func(s series) bool { return s.name == name })
		if i < 0 {
			i, all = len(all), append(all, series{name: name})
		}
		all[i].runs = append(all[i].runs, r)
	}
	return all
}

// where keeps some of the runs, and names them by what they still differ in.
func (f findings) where(keep func(Run) bool) findings {
	f.runs = slices.DeleteFunc(slices.Clone(f.runs), func(r Run) bool { return !keep(r) })
	f.axes = Varying(Result{Runs: f.runs}.Cases())
	return f
}

// extremes returns the runs with the least and the most of a figure. There must be one.
func extremes(runs []Run, figure func(Run) float64) (least, most Run) {
	order := func(a, b Run) int { return cmp.Compare(figure(a), figure(b)) }
	return slices.MinFunc(runs, order), slices.MaxFunc(runs, order)
}

func speed(r Run) float64 { return r.Speed }

func dayErrorSize(r Run) float64 { return r.BIOSError.Abs().Seconds() }

func alike(a, b float64) bool { return math.Abs(a-b) <= tolerance*max(a, b) }

// distance words a stretch of game time: in pixels, if it is the lab's own sprite that moves.
func (f findings) distance(seconds float64) string {
	if f.plan.Program != nil || f.plan.Rate == 0 {
		return Figure(seconds*1000) + " ms of play"
	}
	pixels := seconds * float64(f.plan.Rate)
	switch {
	case pixels < 0.95:
		return "under a pixel"
	case pixels < 1.5:
		return "a pixel"
	}
	return fmt.Sprintf("%.0f pixels", pixels)
}

// sentences collects conclusions.
type sentences []string

func (s *sentences) add(format string, args ...any) { *s = append(*s, fmt.Sprintf(format, args...)) }

// about adds a sentence that ends in a list, unless the list is empty.
func (s *sentences) about(lead string, names []string) {
	if len(names) > 0 {
		s.add("%s: %s.", lead, list(names))
	}
}

func list(names []string) string {
	if len(names) > mostNamed+1 {
		names = append(slices.Clone(names[:mostNamed]), fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Figure writes a number with its Places.
func Figure(v float64) string {
	if math.Abs(v) < 0.005 {
		return "0.00" // and never -0.00
	}
	return fmt.Sprintf("%.*f", Places(v), v)
}

// Places returns the decimals that a figure is shown with: two, or fewer once it has four digits without them.
func Places(v float64) int {
	switch size := math.Abs(v); {
	case size < 99.995:
		return 2
	case size < 999.95:
		return 1
	}
	return 0
}
