package profile

import (
	"cmp"
	_ "embed" // for the page's style
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/retro/retro/internal/files/svg"
	"github.com/retro/retro/internal/files/typed"
)

// The page is not made from a template, since that package would add megabytes to every game.

//go:embed page.css
var pageStyle string

const (
	hottest   = 8  // the routines that have a colour, and whose instructions are shown
	mostLines = 60 // of each
	mostRows  = 200
)

// WritePage writes the profile as one HTML file that needs no other, and no script. Command is what reproduces it.
func (p *Profile) WritePage(w io.Writer, command string) error {
	var page strings.Builder
	add := func(format string, words ...string) {
		escaped := make([]any, len(words))
		for i, word := range words {
			escaped[i] = html.EscapeString(word)
		}
		fmt.Fprintf(&page, format+"\n", escaped...)
	}
	add(`<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s · retro profile</title>
<link rel="icon" href="data:,">`, p.Program)
	fmt.Fprintf(&page, "<style>\n%s</style>\n</head>\n<body>\n", pageStyle)
	add(`<header><div><small>retro profile</small><h1>%s</h1><p>%s</p></div></header><main><dl>`, p.Program, p.title())
	for _, fact := range p.facts() {
		add("<dt>%s</dt><dd>%s</dd>", fact[0], fact[1])
	}
	add("</dl>")

	if p.Frames > 0 {
		about := "Each bar is the work of one frame."
		if p.barWidth > 1 {
			about = fmt.Sprintf("Each bar is the work of the heaviest frame among %d.", p.barWidth)
		}
		add(`<h2 id="frames">Frames</h2><p class="about">%s Waiting is left out.</p>`, about)
		sheet := p.chart()
		fmt.Fprintf(&page, `<figure class="desk">%s</figure><figure class="phone">%s</figure>`,
			sheet.SVG("Clocks in each frame", svg.DeskWidth), sheet.SVG("Clocks in each frame", svg.PhoneWidth))
	}

	add(`<h2 id="routines">Routines</h2><p class="about">A routine's total takes in those that it calls, but no interrupt handler. ` +
		`Each is followed by its share of a frame's budget or, with no budget, of the run.</p><div class="wide"><table class="routines">`)
	for i, row := range p.table(mostRows, func(name string) string { return name }) {
		cell := "<td>%s</td>"
		if i == 0 {
			cell = "<th>%s</th>"
		}
		add("<tr>"+strings.Repeat(cell, len(row))+"</tr>", row...)
	}
	add("</table></div>")
	if !p.x86 {
		add(`<p class="about">%s</p>`, goCalls)
	}
	add(`<h2 id="code">The costliest routines</h2>`)
	own := slices.DeleteFunc(slices.Clone(p.Routines), func(r *Routine) bool { return r.Kind == System || r.Kind == Waiting })
	for _, r := range own[:min(hottest, len(own))] {
		p.list(r, add)
	}
	add(`<h2 id="command">To reproduce this page</h2><pre><code>%s</code></pre></main></body></html>`, command)
	_, err := io.WriteString(w, page.String())
	return err
}

// list adds a routine's costliest lines, in their own order.
func (p *Profile) list(r *Routine, add func(format string, words ...string)) {
	lines, note := p.lines(r), ""
	if len(lines) == 0 {
		return
	}
	if len(lines) > mostLines {
		lines, note = lines[:mostLines], fmt.Sprintf("; the costliest %d of its %d lines", mostLines, len(lines))
	}
	most := lines[0].clocks
	order := func(l line) int {
		if l.site.takesInterrupt() {
			return -1
		}
		return int(l.site.at.Linear()) + l.site.line
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(order(a), order(b)) })
	add(`<h3>%s <span>%s clocks, %s of all work%s</span></h3><div class="wide"><table class="code">`,
		r.Name, r.Self.String(), percent(float64(r.Self)/float64(p.work())), note)
	if p.x86 {
		add(`<tr><th>Address</th><th>Instruction</th><th>Runs</th><th>Each</th><th>Clocks</th><th></th></tr>`)
	} else {
		add(`<tr><th>Line</th><th>Call</th><th>Clocks</th><th></th></tr>`)
	}
	for _, l := range lines {
		place, does := p.describe(l.site)
		if label, ok := p.symbols.Label(l.site.at.Linear()); ok && label.At == l.site.at.Linear() && label.Name != r.Name && place != "" {
			add(`<tr><td></td><td class="label" colspan="5">%s:</td></tr>`, label.Name)
		}
		add("<tr><td>%s</td><td>%s</td>", place, does)
		if p.x86 {
			add("<td>%s</td><td>%s</td>", typed.Grouped(l.runs), fmt.Sprintf("%.1f", float64(l.clocks)/float64(max(l.runs, 1))))
		}
		add(`<td>%s</td><td class="heat"><i style="width:%s%%"></i></td></tr>`, l.clocks.String(), fmt.Sprint(int64(100*l.clocks/most)))
	}
	add("</table></div>")
}

// chart has a bar for each frame, split among the routines that take most of the frames' time or of the worst one's.
func (p *Profile) chart() svg.Sheet {
	peak := map[*Routine]Clocks{}
	for _, b := range p.bars {
		for _, part := range b.parts {
			peak[part.routine] = max(peak[part.routine], part.Clocks)
		}
	}
	shown := slices.DeleteFunc(slices.Clone(p.Routines), func(r *Routine) bool { return peak[r] == 0 })
	slices.SortStableFunc(shown, func(a, b *Routine) int {
		return cmp.Compare(peak[b]/10+b.inFrames/Clocks(p.Frames), peak[a]/10+a.inFrames/Clocks(p.Frames))
	})
	others := len(shown) > hottest
	shown = shown[:min(len(shown), hottest)]
	slices.SortStableFunc(shown, func(a, b *Routine) int { return cmp.Compare(b.inFrames, a.inFrames) })

	const unit = 1000
	var sheet svg.Sheet
	seconds := func(frame int) float64 { return float64(p.frames[min(frame, p.Frames)].from) / p.hz }
	top := *p.Worst
	if p.Budget != nil {
		top = max(top, *p.Budget)
	}
	chart := svg.Chart{
		X: svg.Axis{Label: "seconds since power-on", Min: seconds(0), Max: max(seconds(p.Frames), seconds(0)+1e-6)},
		Y: svg.Axis{Label: "thousands of clocks", Max: float64(max(top, 1)) * 1.05 / unit},
	}
	for i, r := range shown {
		sheet.Legend = append(sheet.Legend, svg.Key{Name: shorten(r.Name), Pen: svg.Pen(i), Bar: true})
	}
	if others {
		sheet.Legend = append(sheet.Legend, svg.Key{Name: "others", Pen: hottest + 1, Bar: true})
	}
	for i, b := range p.bars {
		heights := make([]float64, hottest+2)
		for _, part := range b.parts {
			pen := slices.Index(shown, part.routine)
			if pen < 0 {
				pen = hottest + 1 // which is grey
			}
			heights[pen] += float64(part.Clocks) / unit
		}
		chart.Bars = append(chart.Bars, svg.Bar{From: seconds(i * p.barWidth), To: seconds((i + 1) * p.barWidth), Heights: heights})
	}
	if p.Budget != nil {
		const black = svg.Pen(10)
		budget := svg.Curve{Pen: black}
		for i, f := range p.frames[:p.Frames] {
			if i == 0 || f.budget != p.frames[i-1].budget {
				budget.Points = append(budget.Points, svg.Point{X: seconds(i), Y: float64(f.budget) / unit}, svg.Point{Y: float64(f.budget) / unit})
			}
			budget.Points[len(budget.Points)-1].X = seconds(i + 1)
		}
		chart.Lines, sheet.Legend = []svg.Curve{budget}, append(sheet.Legend, svg.Key{Name: "budget", Pen: black})
	}
	sheet.Charts = []svg.Chart{chart}
	return sheet
}
