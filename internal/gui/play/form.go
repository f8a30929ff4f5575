package play

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
)

// fields are the settings that a page's form has. Only a Go game has the last.
func (d *Desktop) fields() []host.Field {
	return []host.Field{
		{Name: "divisor", Label: "Divisor"},
		{Name: "machine", Label: "Machine", Choices: host.Choices(d.layers.Models().Names())},
		{Name: "pacing", Label: "Pacing", Choices: host.Choices(config.Choices()["pacing"])},
	}
}

// Describe implements window.Form for the menu, whose settings are for whatever it starts.
func (d *Desktop) Describe(c *host.Controls) {
	given := d.layers.Given()
	for _, f := range d.fields() {
		if f.Value, f.Unset = given[f.Name], "its own"; f.Name == "machine" {
			f.Choices = append(f.Choices, host.Choice{Value: config.Auto})
		}
		c.Fields = append(c.Fields, f)
	}
	c.Command = []string{}
	for _, flag := range slices.Sorted(maps.Keys(given)) {
		c.Command = append(c.Command, "--"+flag+"="+given[flag])
	}
}

// Set implements window.Form.
func (d *Desktop) Set(flag, text string) (err error) {
	d.layers, err = d.layers.With(flag, text)
	return err
}

// shown returns the settings that make the picture what it is. How loud it is, and how large, is each viewer's own.
func (s *Scene) shown() config.Config {
	c, look := s.defaults, s.view.Settings().Look
	c.Machine, c.Video.CRT, c.Video.Blend = s.machine.Settings(), look.CRT, look.Blend
	return c
}

// running is shown, with the divisor that is in the timer: a program may have set its own.
func (s *Scene) running() config.Config {
	c := s.shown()
	if divisor := s.machine.Status().Divisor; divisor >= clock.MinDivisor {
		c.Machine.Divisor = divisor
	}
	return c
}

// flags returns those that give this run to anyone, whatever retro would choose or has remembered for them.
func (s *Scene) flags() []string {
	usual, standard := s.defaults, run.Defaults()
	chosen := s.desktop.Advise != nil && s.options.Program.X86 && (usual.Machine.Model != standard.Model || usual.Machine.FrameRate != standard.FrameRate)
	if chosen {
		usual.Machine.Model, usual.Machine.FrameRate = standard.Model, standard.FrameRate
	}
	flags := s.shown().FlagsFrom(usual)
	if chosen && !slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--machine=") }) {
		flags = append(flags, "--machine="+standard.Model.Name)
	}
	return flags
}

// Describe implements window.Form.
func (s *Scene) Describe(c *host.Controls) {
	program, running := s.options.Program, s.running()
	if s.options.Replay != nil {
		if c.Command = []string{"replay", s.options.Replay.Path}; s.session.Replaying() {
			return
		}
	}
	for _, f := range s.desktop.fields() {
		if f.Value = running.Flag(f.Name); !program.Locked && (f.Name != "pacing" || s.machine.Status().Game.Paced) {
			c.Fields = append(c.Fields, f)
		}
	}
	if s.tour != nil {
		l := &lessons[s.tour.step]
		c.Command, c.Caption = []string{"--lesson=" + strconv.Itoa(s.tour.step+1)}, l.title+"\n"+l.watch+"\n"+withKeys(l.try, s.view)
		return
	}
	if c.Played = true; s.options.Replay != nil { // which has been taken over
		return
	}
	c.Command = []string{"run", cmp.Or(program.Path, program.Name)}
	if program.Path != "" && filepath.Base(program.Path) != program.Name {
		c.Command = append(c.Command, "--program="+program.Name)
	}
	c.Command = append(c.Command, s.flags()...)
	if len(program.Args) > 0 {
		c.Command = slices.Concat(c.Command, []string{"--"}, program.Args)
	}
}

// Set implements window.Form. Like a key, it changes only this run.
func (s *Scene) Set(flag, text string) error {
	only, err := config.Layers{}.With(flag, text)
	from := s.running()
	for _, e := range run.Changes(from.Machine, only.Over(from).Machine) {
		s.change(e)
	}
	return err
}

// Describe implements window.Form, for a screen too small to read the report on.
func (r *reportScene) Describe(c *host.Controls) { c.Caption = r.text }

// Set implements window.Form. A report has no fields.
func (*reportScene) Set(string, string) error { return nil }
