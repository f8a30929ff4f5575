package report

import (
	"bufio"
	_ "embed" // for the page's template
	"html/template"
	"io"
	"slices"

	"github.com/retro/retro/internal/files/svg"
	"github.com/retro/retro/internal/game/pacing"
	"github.com/retro/retro/internal/lab"
)

//go:embed page.html
var pageTemplate string

// A Page is everything that --report shows.
type Page struct {
	Heading, Watch string
	Command        string       // that reproduces it
	Picture        template.URL // of what was judged, if anything
	Table          Table
	Figures        []Figure
	Methods        []*pacing.Method
}

// NewPage draws a result's charts and gathers the rest.
func NewPage(r lab.Result, command string) Page {
	p := Page{Heading: r.Plan.Experiment.Title, Watch: watch(r.Plan), Command: command, Table: Tabulate(r), Figures: Figures(r)}
	if !r.Plan.Framed() {
		p.Heading = r.Plan.Subject()
		return p
	}
	for _, c := range r.Cases() {
		if m := c.Pacing.Describe(); !c.OwnLoop && !slices.Contains(p.Methods, m) {
			p.Methods = append(p.Methods, m)
		}
	}
	return p
}

// Write writes the page as one HTML file that needs no other, and no script.
func (p Page) Write(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"desk":  func(f Figure) template.HTML { return template.HTML(f.SVG(svg.DeskWidth)) },  //nolint:gosec // the canvas escapes its text
		"phone": func(f Figure) template.HTML { return template.HTML(f.SVG(svg.PhoneWidth)) }, //nolint:gosec // the canvas escapes its text
		"span":  func(line Line) int { return len(p.Table.Columns) + 1 - len(line.Cells) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // a template writes a few bytes at a time
	if err := page.Execute(out, p); err != nil {
		return err
	}
	return out.Flush()
}
