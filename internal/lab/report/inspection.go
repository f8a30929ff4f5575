package report

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image/png"
	"strings"

	"github.com/retro/retro/internal/inspect"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

func InspectionPage(program run.Program, r *inspect.Report, command string) (Page, error) {
	var picture bytes.Buffer
	err := png.Encode(&picture, r.Screen)
	p := Page{
		Heading: r.Headline(), Watch: r.Explanation, Command: command,
		Picture: template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(picture.Bytes())), //nolint:gosec // it is our own PNG
		Table:   Table{Columns: []Column{{"machine", false}, {"speed", true}, {"fps", true}}, Conclusions: []string{r.Advice}},
	}
	for _, fact := range r.Facts() {
		p.Table.Conclusions = append(p.Table.Conclusions, fact.Label+": "+strings.Join(fact.Lines, "; ")+".")
	}
	timed := lab.Result{Plan: lab.Plan{Program: &program}}
	for _, m := range r.Machines {
		speed, fps, note := m.Cells()
		p.Table.Lines = append(p.Table.Lines, Line{Cells: []string{m.Machine, speed, fps}, Note: note})
		if m.RelativeSpeed != nil {
			one := lab.Run{Figures: lab.Figures{Speed: *m.RelativeSpeed}}
			one.Model = board.Model{Name: m.Machine}
			timed.Runs = append(timed.Runs, one)
		}
	}
	if len(timed.Runs) > 1 {
		p.Figures = Figures(timed)
	}
	return p, err
}
