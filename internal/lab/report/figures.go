package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/retro/retro/internal/files/svg"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/lab"
)

//go:generate go run gen.go

// A Figure is one picture of the report.
type Figure struct {
	Name           string // for an anchor or a file
	Title, Caption string
	Sheet          svg.Sheet
}

func (f Figure) SVG(width int) string { return f.Sheet.SVG(f.Title, width) }

// The most curves on a chart, and charts in a figure. The table has every run.
const (
	mostSeries = svg.Pens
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

// legend gives each series its pen, and names the grey line if there is one. A method has the same pen in every report.
func (l layout) legend(guide string) (keys []svg.Key) {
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
		keys = append(keys, svg.Key{Name: name, Pen: svg.Pen(i)})
	}
	if guide != "" {
		keys = append(keys, svg.Key{Name: guide, Pen: svg.Guide})
	}
	return keys
}

// eachIn visits the runs in a panel.
func (l layout) eachIn(panel string, visit func(series int, pen svg.Pen, run lab.Run)) {
	for _, run := range l.runs {
		if series := slices.Index(l.series, l.by.Label(run.Case)); series >= 0 && l.rest.Label(run.Case) == panel {
			visit(series, l.legend("")[series].Pen, run)
		}
	}
}

// overTime makes a chart for each panel, with the run's time along the bottom, over what the base has.
// Each line has one mark, at a place of its own, so that lines which coincide can all be seen.
func (l layout) overTime(base svg.Chart, points func(lab.Run) []svg.Point) (charts []svg.Chart) {
	base.X = svg.Axis{Label: "seconds", Max: l.plan.For.Seconds()}
	for _, panel := range l.panels {
		c := base
		c.Title, c.Lines = panel, slices.Clone(base.Lines)
		l.eachIn(panel, func(series int, pen svg.Pen, run lab.Run) {
			line := points(run)
			c.Lines = append(c.Lines, svg.Curve{Pen: pen, Points: line})
			if len(line) > 1 {
				x := line[len(line)-1].X * (float64(series) + 0.5) / float64(len(l.series))
				after := max(slices.IndexFunc(line, func(p svg.Point) bool { return p.X > x }), 1)
				line = []svg.Point{{X: x, Y: between(line[after-1], line[after], x)}}
			}
			c.Marks = append(c.Marks, svg.Curve{Pen: pen, Points: line})
		})
		charts = append(charts, c)
	}
	return charts
}

// between returns the height at x of the line through two points.
func between(a, b svg.Point, x float64) float64 {
	if a.X == b.X {
		return a.Y
	}
	return a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)
}

// logAxis leaves a little room beyond the values.
func logAxis(label string, values []float64) svg.Axis {
	return svg.Axis{Label: label, Min: slices.Min(values) / 1.5, Max: slices.Max(values) * 1.5, Log: true}
}

func guide(from, to svg.Point) []svg.Curve {
	return []svg.Curve{{Pen: svg.Guide, Points: []svg.Point{from, to}}}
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
	base := svg.Chart{Y: svg.Axis{Label: unit, Max: 1.04 * top * scale}, Lines: guide(svg.Point{}, svg.Point{X: length, Y: length * scale})}
	charts := l.overTime(base, func(run lab.Run) (points []svg.Point) {
		for i, s := range run.Trace {
			// The sprite stood still during a long frame, and did not glide.
			if i > 0 && s.Longest > l.plan.For/50 {
				points = append(points, svg.Point{X: s.At.Seconds(), Y: points[len(points)-1].Y})
			}
			points = append(points, svg.Point{X: s.At.Seconds(), Y: s.Played * scale})
		}
		return thin(points, linear, top*scale/500)
	})
	return Figure{"position", "Position against time",
		"A steeper line is a faster game, and a flat one has stopped. Lines that leave at the top are more than twice too fast.",
		svg.Sheet{Legend: l.legend("intended"), Charts: charts}}
}

func (l layout) frameTimes() Figure {
	var times []float64
	charts := l.overTime(svg.Chart{}, func(run lab.Run) (points []svg.Point) {
		for i, s := range run.Trace {
			if ms := s.Longest.Seconds() * 1000; ms > 0 {
				points = append(points, svg.Point{X: run.Trace[i-1].At.Seconds(), Y: ms}, svg.Point{X: s.At.Seconds(), Y: ms})
				times = append(times, ms)
			}
		}
		return thin(points, math.Log, 0.01)
	})
	if len(times) == 0 {
		times = []float64{1}
	}
	for i := range charts {
		charts[i].Y = logAxis("ms", times)
	}
	return Figure{"frames", "Frame times",
		"The time from the start of one frame to the start of the next. Where many frames share a point, it shows the longest.",
		svg.Sheet{Legend: l.legend(""), Charts: charts}}
}

func (l layout) speeds() Figure {
	const floor = 0.01 // a logarithmic axis has no zero
	meaning, grey := "Game time over true time", "intended"
	if !l.plan.Framed() {
		meaning, grey = "How fast the program runs", "the first run"
	}
	c := svg.Chart{X: svg.Axis{Min: -0.5, Max: float64(len(l.panels)) - 0.5, Names: l.panels}, Marks: make([]svg.Curve, len(l.series))}
	speeds := []float64{1}
	for x, panel := range l.panels {
		l.eachIn(panel, func(series int, pen svg.Pen, run lab.Run) {
			// Each series stands a little to one side, so that equal speeds can all be seen.
			point := svg.Point{X: float64(x) + 0.45*((float64(series)+0.5)/float64(len(l.series))-0.5), Y: max(run.Speed, floor)}
			c.Marks[series] = svg.Curve{Pen: pen, Points: append(c.Marks[series].Points, point)}
			speeds = append(speeds, point.Y)
		})
	}
	c.Y, c.Lines = logAxis("speed", speeds), guide(svg.Point{X: c.X.Min, Y: 1}, svg.Point{X: c.X.Max, Y: 1})
	if len(l.rest) == 1 && (l.rest.Has(lab.ByMachine) || l.rest.Has(lab.ByDivisor) || l.rest.Has(lab.ByRefresh)) {
		c.Lines = append(c.Lines, c.Marks...)
	}
	against := "machine"
	if !l.rest.Has(lab.ByMachine) {
		against = string(cmp.Or(l.rest...))
	}
	return Figure{"speed", "Speed against " + against, meaning + ", on a logarithmic scale.", svg.Sheet{Legend: l.legend(grey), Charts: []svg.Chart{c}}}
}

func linear(y float64) float64 { return y }

// thin drops the points that a straight line on the given scale passes close to, which keeps the page small.
func thin(points []svg.Point, scale func(float64) float64, closeness float64) (kept []svg.Point) {
	drawn := func(p svg.Point) svg.Point { return svg.Point{X: p.X, Y: scale(p.Y)} }
	from := 0
	for i, p := range points {
		if i == 0 || i == len(points)-1 {
			kept = append(kept, p)
			continue
		}
		a, b := drawn(points[from]), drawn(points[i+1])
		if slices.ContainsFunc(points[from+1:i+1], func(q svg.Point) bool {
			return math.Abs(scale(q.Y)-between(a, b, q.X)) > closeness
		}) {
			kept, from = append(kept, p), i
		}
	}
	return kept
}
