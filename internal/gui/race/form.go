package race

import (
	"slices"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run/config"
)

// values lists one setting of every lane, once each.
func values(cases []lab.Case, of func(lab.Case) string) (list []string) {
	for _, c := range cases {
		if !slices.Contains(list, of(c)) {
			list = append(list, of(c))
		}
	}
	return list
}

// Describe implements window.Form. What sets the lanes apart has no field.
func (r *Race) Describe(c *host.Controls) {
	c.Played, c.Caption = !r.hasTracks(), r.facts
	if r.hasTracks() {
		c.Caption = r.plan.Experiment.Title + "\n" + r.plan.Experiment.Watch
	}
	c.Command = append([]string{"compare"}, r.options.Args...)
	if len(c.Command) == 1 || strings.HasPrefix(c.Command[1], "--") {
		c.Command = slices.Insert(c.Command, 1, r.plan.Experiment.Name)
	}
	planned, _ := r.plan.Lanes() // New has checked them
	for _, s := range []struct {
		field host.Field
		rival string // the other flag that sets it
		of    func(lab.Case) string
	}{
		{host.Field{Name: "divisor", Label: "Divisor"}, "hz", func(c lab.Case) string { return strconv.Itoa(int(c.Divisor)) }},
		{host.Field{Name: "machine", Label: "Machine", Choices: host.Choices(config.Models(board.Models()).Names())}, "mhz", func(c lab.Case) string { return c.Model.Name }},
	} {
		now := values(r.cases, s.of)
		if s.field.Value = now[0]; len(now) == 1 {
			c.Fields = append(c.Fields, s.field)
		}
		if !slices.Equal(now, values(planned, s.of)) {
			c.Command = append(slices.DeleteFunc(c.Command, func(arg string) bool {
				return strings.HasPrefix(arg, "--"+s.field.Name+"=") || strings.HasPrefix(arg, "--"+s.rival+"=")
			}), "--"+s.field.Name+"="+strings.Join(now, ","))
		}
	}
}

// Set implements window.Form.
func (r *Race) Set(flag, text string) error {
	only, err := config.Layers{}.With(flag, text)
	if err != nil || text == "" {
		return err
	}
	to := only.Over(config.Config{}).Machine
	r.change(func(c *lab.Case) {
		switch flag {
		case "divisor":
			c.Divisor = to.Divisor
		case "machine":
			to.Model.Video = c.Model.Video
			c.Model = to.Model
		}
	})
	return nil
}
