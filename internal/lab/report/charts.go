//go:build !nocharts

package report

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A style tells one series from the others by colour, dash and mark alike, since lines often coincide.
type style struct {
	line  draw.LineStyle
	glyph draw.GlyphStyle
}

var (
	inks = [...]uint32{0x1F6FD0, 0xE07B00, 0x1E9A52, 0xC93C93, 0x7650D6, 0x0E9CA0, 0xD4333B, 0x8A8A00, 0x96552B, 0x4A5568,
		0x111111, 0x5FA8E8, 0x7A1F5C, 0x66B32E}

	guideLine = draw.LineStyle{Color: color.Gray{Y: 0xCC}, Width: 7}
	gridLine  = draw.LineStyle{Color: color.Gray{Y: 0xEA}, Width: 0.6}
	axisInk   = color.Gray{Y: 0x55}
)

func styleOf(series int) style {
	rgb := inks[series%len(inks)]
	ink := color.RGBA{R: byte(rgb >> 16), G: byte(rgb >> 8), B: byte(rgb), A: 0xFF}
	dashes := [][]vg.Length{nil, {9, 4}, {2, 3}, {5, 6}}
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}
	return style{
		draw.LineStyle{Color: ink, Width: 1.6, Dashes: dashes[series%len(dashes)]},
		draw.GlyphStyle{Color: ink, Radius: 3.4, Shape: shapes[series%len(shapes)]},
	}
}

// A key is an entry in a legend.
type key struct {
	name  string
	style style
}

// A curve is one series' points on one chart.
type curve struct {
	series int
	style  style
	points plotter.XYs
}

// A chart is a plot with the lab's look.
type chart struct{ *plot.Plot }

func newChart(title, x, y string) chart {
	c := chart{plot.New()}
	c.Title.Text, c.X.Label.Text, c.Y.Label.Text = title, x, y
	c.Title.Padding = 6
	sans(&c.Title.TextStyle, 13)
	for _, axis := range []*plot.Axis{&c.X, &c.Y} {
		sans(&axis.Label.TextStyle, 11)
		sans(&axis.Tick.Label, 11)
		axis.Color, axis.Tick.Color, axis.Label.TextStyle.Color, axis.Tick.Label.Color = axisInk, axisInk, axisInk, axisInk
		axis.Tick.Length, axis.Tick.Marker = 4, plot.TickerFunc(roundTicks)
	}
	c.Add(&plotter.Grid{Horizontal: gridLine})
	return c
}

func sans(s *draw.TextStyle, size vg.Length) { s.Font.Variant, s.Font.Size = "Sans", size }

// guide draws the broad grey line of what was intended.
func (c chart) guide(from, to plotter.XY) {
	c.Add(&plotter.Line{XYs: plotter.XYs{from, to}, LineStyle: guideLine})
}

func (c chart) lines(curves []curve) {
	for _, one := range curves {
		if len(one.points) > 1 {
			c.Add(&plotter.Line{XYs: one.points, LineStyle: one.style.line})
		} else {
			c.dots([]curve{one})
		}
	}
}

// traces draws lines with one mark on each, at a place of its own, so that lines which coincide can all be seen.
func (c chart) traces(curves []curve) {
	c.lines(curves)
	for i, one := range curves {
		if len(one.points) < 2 {
			continue
		}
		x := one.points[len(one.points)-1].X * (float64(i) + 0.5) / float64(len(curves))
		after := max(slices.IndexFunc(one.points, func(p plotter.XY) bool { return p.X > x }), 1)
		c.dots([]curve{{style: one.style, points: plotter.XYs{{X: x, Y: between(one.points[after-1], one.points[after], x)}}}})
	}
}

// between returns the height at x of the line through two points.
func between(a, b plotter.XY, x float64) float64 {
	if a.X == b.X {
		return a.Y
	}
	return a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)
}

func (c chart) dots(curves []curve) {
	for _, one := range curves {
		c.Add(marks{&plotter.Scatter{XYs: one.points, GlyphStyle: one.style.glyph}})
	}
}

// marks hides all of a scatter but its drawing, or the plot would make room for points that are off its scale.
type marks struct{ plot.Plotter }

// logY makes the y axis logarithmic, with a little room beyond the values.
func (c chart) logY(least, most float64) {
	c.Y.Scale, c.Y.Tick.Marker = plot.LogScale{}, plot.TickerFunc(logTicks)
	c.Y.Min, c.Y.Max = least/1.5, most*1.5
}

// roundTicks marks multiples of 1, 2 or 5 times a power of ten.
func roundTicks(least, most float64) (ticks []plot.Tick) {
	step := math.Pow(10, math.Floor(math.Log10((most-least)/6)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (most-least)/step > 6 {
			step *= factor
		}
	}
	for n := math.Ceil(least / step); n*step <= most+step/1e6; n++ {
		ticks = append(ticks, tick(n*step))
	}
	return ticks
}

func logTicks(least, most float64) (ticks []plot.Tick) {
	if most/least < 6 {
		return roundTicks(least, most)
	}
	factors := []float64{1}
	if most/least < 500 {
		factors = []float64{1, 2, 5}
	}
	for power := int(math.Floor(math.Log10(least))); math.Pow10(power) <= most; power++ {
		for _, factor := range factors {
			if v := factor * math.Pow10(power); v >= least && v <= most {
				ticks = append(ticks, tick(v))
			}
		}
	}
	return ticks
}

func tick(v float64) plot.Tick {
	return plot.Tick{Value: v, Label: strconv.FormatFloat(v+0, 'f', -1, 32)}
}

// categories labels the x axis with names, at 0, 1, 2 and so on.
func (c chart) categories(names []string) {
	var ticks plot.ConstantTicks
	for i, name := range names {
		if name = strings.ReplaceAll(name, ", ", "\n"); len(names) > 5 {
			name = strings.ReplaceAll(name, " ", "\n")
		}
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
	}
	c.X.Tick.Marker, c.X.Min, c.X.Max = ticks, -0.5, float64(len(names))-0.5
}

const sheetWidth = 760

// A sheet is charts of one kind, in rows under one legend.
type sheet struct {
	legend    []key
	guide     string // what the grey line is, if there is one
	charts    []chart
	rowHeight vg.Length
}

// svg draws the sheet. Its text is escaped, and it scales to the width that it is given.
func (s sheet) svg() string {
	columns := min(len(s.charts), 3)
	if len(s.charts) == 4 {
		columns = 2
	}
	rows := (len(s.charts) + columns - 1) / columns
	places, legendHeight := s.placeLegend()
	canvas := vgsvg.New(sheetWidth, legendHeight+vg.Length(rows)*s.rowHeight)
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	s.drawLegend(whole, places)
	tiles := draw.Tiles{Cols: columns, Rows: rows, PadX: 14, PadY: 12, PadTop: legendHeight, PadLeft: 6, PadRight: 10, PadBottom: 6}
	for i, c := range s.charts {
		c.Draw(tiles.At(whole, i%columns, i/columns))
	}
	var out strings.Builder
	_, _ = canvas.WriteTo(&out) // a Builder cannot fail
	_, drawing, _ := strings.Cut(out.String(), "<svg")
	// Liberation Sans has Arial's widths, so the layout holds on a system without it.
	return "<svg" + strings.ReplaceAll(drawing, "font-family:Liberation Sans", "font-family:Liberation Sans,Arial,Helvetica,sans-serif")
}

const (
	keyLength = 26
	keyPitch  = 18
)

func legendStyle() draw.TextStyle {
	text := newChart("", "", "").X.Tick.Label
	text.Color, text.XAlign, text.YAlign = color.Black, draw.XLeft, draw.YCenter
	return text
}

// placeLegend flows the entries into lines, and returns their offsets from the top left.
func (s sheet) placeLegend() (places []vg.Point, height vg.Length) {
	const left, widerFont = 10, 1.15 // the reader's system may have no font as narrow as Arial
	text, at := legendStyle(), vg.Point{X: left, Y: 14}
	for _, k := range s.keys() {
		width := keyLength + 16 + widerFont*text.Width(k.name)
		if at.X+width > sheetWidth {
			at = vg.Point{X: left, Y: at.Y + keyPitch}
		}
		places = append(places, at)
		at.X += width
	}
	return places, at.Y + keyPitch
}

func (s sheet) keys() []key {
	if s.guide == "" {
		return s.legend
	}
	return append(slices.Clone(s.legend), key{s.guide, style{line: guideLine}})
}

func (s sheet) drawLegend(c draw.Canvas, places []vg.Point) {
	for i, k := range s.keys() {
		x, y := places[i].X, c.Max.Y-places[i].Y
		c.StrokeLine2(k.style.line, x, y, x+keyLength, y)
		c.DrawGlyphNoClip(k.style.glyph, vg.Point{X: x + keyLength/2, Y: y})
		c.FillText(legendStyle(), vg.Point{X: x + keyLength + 5, Y: y + 1}, k.name)
	}
}
