//go:build !nocharts

package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/lab"
)

//go:generate go run gen.go

// A Figure is one picture of the report.
type Figure struct {
	Name           string // for an anchor or a file
	Title, Caption string
	SVG            string
}

// The most curves on a chart, and charts in a figure. The table has every run.
const (
	mostSeries = len(inks)
	mostPanels = 9
)

// A layout sorts runs into series, along the axis with the most values, and into panels by all else.
type layout struct {
	plan           lab.Plan
	runs           []lab.Run
	by, rest       lab.Axes
	series, panels []string
	cut            bool // some runs are left out
}

func layOut(r lab.Result) layout {
	l := layout{plan: r.Plan, by: lab.Axes{lab.ByMethod}}
	for _, run := range r.Runs {
		if run.Err == nil && (r.Plan.Framed() || run.Speed > 0) && !slices.ContainsFunc(l.runs, func(drawn lab.Run) bool { return looksTheSame(run, drawn) }) {
			l.runs = append(l.runs, run)
		}
	}
	cases := lab.Result{Runs: l.runs}.Cases()
	varying := lab.Varying(cases)
	if others := varying.Without(lab.ByMachine); len(others) > 0 && r.Plan.Framed() {
		l.by[0] = slices.MaxFunc(others, func(a, b lab.Axis) int { return len(a.Values(cases)) - len(b.Values(cases)) })
	}
	if l.rest = varying.Without(l.by...); len(l.rest) == 0 {
		l.rest = lab.Axes{lab.ByMachine}
	}
	l.series, l.panels = l.by.Labels(cases), l.rest.Labels(cases)
	l.cut = len(l.series) > mostSeries || len(l.panels) > mostPanels
	l.series, l.panels = l.series[:min(len(l.series), mostSeries)], l.panels[:min(len(l.panels), mostPanels)]
	return l
}

// looksTheSame reports whether two runs differ only in a BIOS clock that their method does not follow.
func looksTheSame(a, b lab.Run) bool {
	b.BIOSClock = a.BIOSClock
	return a.Case == b.Case && !a.Pacing.FollowsBIOS()
}

// legend gives each series its style. A method has the same one in every report.
func (l layout) legend() (keys []key) {
	for i, name := range l.series {
		if l.by.Has(lab.ByMethod) && !l.plan.Framed() {
			name = l.plan.Subject()
		} else if l.by.Has(lab.ByMethod) {
			known := pacing.MethodNames()
			for _, own := range l.plan.Unlisted() {
				known = append(known, own.Name)
			}
			i = max(slices.Index(known, name), 0)
		}
		keys = append(keys, key{name, styleOf(i)})
	}
	return keys
}

// curves gives the points of each run in a panel.
func (l layout) curves(panel string, points func(lab.Run) plotter.XYs) (curves []curve) {
	for _, run := range l.runs {
		if series := slices.Index(l.series, l.by.Label(run.Case)); series >= 0 && l.rest.Label(run.Case) == panel {
			curves = append(curves, curve{series, l.legend()[series].style, points(run)})
		}
	}
	return curves
}

// overTime makes a chart for each panel, with the run's time along the bottom.
func (l layout) overTime(y, guide string, fill func(c chart, panel string)) string {
	s := sheet{legend: l.legend(), guide: guide, rowHeight: 215}
	if len(l.panels) < 3 {
		s.rowHeight = 280
	}
	for _, panel := range l.panels {
		c := newChart(panel, "seconds", y)
		fill(c, panel)
		c.X.Min, c.X.Max = 0, l.plan.For.Seconds()
		s.charts = append(s.charts, c)
	}
	return s.svg()
}

// Figures draws a result's charts. There are none if every run failed.
func Figures(r lab.Result) []Figure {
	l := layOut(r)
	if len(l.runs) == 0 {
		return nil
	}
	figures := []Figure{l.speeds()}
	switch {
	case !r.Plan.Framed(): // it has no frames
	case r.Plan.Experiment.Trouble == lab.NoTrouble:
		figures = append(figures, l.positions(), l.frameTimes())
	default: // what happens along the way matters most
		figures = append([]Figure{l.positions(), l.frameTimes()}, figures...)
	}
	for i := range figures {
		if l.cut {
			figures[i].Caption += fmt.Sprintf(" Only the first %d series and %d groups are drawn; the table has every run.", mostSeries, mostPanels)
		}
	}
	return figures
}

func (l layout) positions() Figure {
	unit, scale := "pixels", float64(l.plan.Rate)
	if l.plan.Program != nil || scale == 0 {
		unit, scale = "seconds of game time", 1
	}
	length := l.plan.For.Seconds()
	top := length
	for _, run := range l.runs {
		top = min(max(top, run.Speed*length), 2*length)
	}
	return Figure{"position", "Position against time",
		"A steeper line is a faster game, and a flat one has stopped. Lines that leave at the top are more than twice too fast.",
		l.overTime(unit, "intended", func(c chart, panel string) {
			c.guide(plotter.XY{}, plotter.XY{X: length, Y: length * scale})
			c.traces(l.curves(panel, func(run lab.Run) (points plotter.XYs) {
				for i, s := range run.Trace {
					// The sprite stood still during a long frame, and did not glide.
					if i > 0 && s.Longest > l.plan.For/50 {
						points = append(points, plotter.XY{X: s.At.Seconds(), Y: points[len(points)-1].Y})
					}
					points = append(points, plotter.XY{X: s.At.Seconds(), Y: s.Played * scale})
				}
				return thin(points, linear, top*scale/500)
			}))
			c.Y.Min, c.Y.Max = 0, 1.04*top*scale
		})}
}

func (l layout) frameTimes() Figure {
	var times []float64
	points := func(run lab.Run) (points plotter.XYs) {
		for i, s := range run.Trace {
			if ms := s.Longest.Seconds() * 1000; ms > 0 {
				points = append(points, plotter.XY{X: run.Trace[i-1].At.Seconds(), Y: ms}, plotter.XY{X: s.At.Seconds(), Y: ms})
				times = append(times, ms)
			}
		}
		return thin(points, math.Log, 0.01)
	}
	curves := map[string][]curve{}
	for _, panel := range l.panels {
		curves[panel] = l.curves(panel, points)
	}
	if len(times) == 0 {
		times = []float64{1}
	}
	return Figure{"frames", "Frame times",
		"The time from the start of one frame to the start of the next. Where many frames share a point, it shows the longest.",
		l.overTime("ms", "", func(c chart, panel string) {
			c.traces(curves[panel])
			c.logY(slices.Min(times), slices.Max(times))
		})}
}

func (l layout) speeds() Figure {
	const floor = 0.01 // a logarithmic axis has no zero
	meaning, guide := "Game time over true time", "intended"
	if !l.plan.Framed() {
		meaning, guide = "How fast the program runs", "the first run"
	}
	c := newChart("", "", "speed")
	c.guide(plotter.XY{X: -0.5, Y: 1}, plotter.XY{X: float64(len(l.panels)) - 0.5, Y: 1})
	joined := make([]curve, len(l.series))
	least, most := 1.0, 1.0
	for x, panel := range l.panels {
		for _, one := range l.curves(panel, func(run lab.Run) plotter.XYs { return plotter.XYs{{Y: max(run.Speed, floor)}} }) {
			// Each series stands a little to one side, so that equal speeds can all be seen.
			point := one.points[0]
			point.X = float64(x) + 0.45*((float64(one.series)+0.5)/float64(len(l.series))-0.5)
			joined[one.series] = curve{one.series, one.style, append(joined[one.series].points, point)}
			least, most = min(least, point.Y), max(most, point.Y)
		}
	}
	if len(l.rest) == 1 && (l.rest.Has(lab.ByMachine) || l.rest.Has(lab.ByDivisor) || l.rest.Has(lab.ByRefresh)) {
		c.lines(joined)
	}
	c.dots(joined)
	c.categories(l.panels)
	c.logY(least, most)
	against := "machine"
	if !l.rest.Has(lab.ByMachine) {
		against = string(cmp.Or(l.rest...))
	}
	return Figure{"speed", "Speed against " + against, meaning + ", on a logarithmic scale.",
		sheet{legend: l.legend(), guide: guide, charts: []chart{c}, rowHeight: 320}.svg()}
}

func linear(y float64) float64 { return y }

// thin drops the points that a straight line on the given scale passes close to, which keeps the page small.
func thin(points plotter.XYs, scale func(float64) float64, closeness float64) (kept plotter.XYs) {
	drawn := func(p plotter.XY) plotter.XY { return plotter.XY{X: p.X, Y: scale(p.Y)} }
	from := 0
	for i, p := range points {
		if i == 0 || i == len(points)-1 {
			kept = append(kept, p)
			continue
		}
		a, b := drawn(points[from]), drawn(points[i+1])
		if slices.ContainsFunc(points[from+1:i+1], func(q plotter.XY) bool {
			return math.Abs(scale(q.Y)-between(a, b, q.X)) > closeness
		}) {
			kept, from = append(kept, p), i
		}
	}
	return kept
}
