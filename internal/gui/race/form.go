package race

import (
	"strconv"
	"strings"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run/config"
)

// Describe implements window.Form. What sets the lanes apart has no field.
func (r *Race) Describe(c *host.Controls) {
	c.Played, c.Caption = !r.hasTracks(), r.facts
	if r.result.lead != "" {
		c.Caption = strings.TrimSpace(r.plan.Experiment.Title + ": the result\n" + r.result.lead + "\n" + r.result.rest)
	} else if r.hasTracks() {
		c.Caption = r.plan.Experiment.Title + "\n" + r.plan.Experiment.Watch
	}
	c.Command = []string{"compare", r.options.Subject}
	for _, f := range append(r.plan.Flags(), r.options.Flags...) {
		c.Command = append(c.Command, "--"+f.Name+"="+f.Value)
	}
	if divisors := r.divisors(); len(divisors) == 1 {
		c.Fields = append(c.Fields, host.Field{Name: "divisor", Label: "Divisor", Value: strconv.Itoa(int(divisors[0]))})
	}
	if models := r.models(); len(models) == 1 {
		c.Fields = append(c.Fields, host.Field{Name: "machine", Label: "Machine", Value: models[0].Name, Choices: host.Choices(r.options.Models.Names())})
	}
}

func (r *Race) Set(flag, text string) error {
	switch {
	case text == "":
	case flag == "divisor":
		only, err := config.Layers{}.With(flag, text)
		if err != nil {
			return err
		}
		r.change(func(p *lab.Plan) { p.Grid.Divisors = []clock.Divisor{only.Over(config.Config{}).Machine.Divisor} })
	case flag == "machine":
		model, err := r.options.Models.Find(text)
		if err != nil {
			return err
		}
		r.setModels([]board.Model{model})
	}
	return nil
}
