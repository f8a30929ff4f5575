package play

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/retro/retro/internal/gui/host"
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
		f.Value, f.Unset = given[f.Name], "its own"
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

// Describe implements window.Form.
func (s *Scene) Describe(c *host.Controls) {
	program, shown := s.options.Program, s.shown()
	if s.options.Replay != nil {
		c.Command = []string{"replay", s.options.Replay.Path}
		return
	}
	for _, f := range s.desktop.fields() {
		if f.Value = shown.Flag(f.Name); !program.Locked && (f.Name != "pacing" || s.machine.Status().Game.Paced) {
			c.Fields = append(c.Fields, f)
		}
	}
	if s.tour != nil {
		l := &lessons[s.tour.step]
		c.Command, c.Caption = []string{"--lesson=" + strconv.Itoa(s.tour.step+1)}, l.title+"\n"+l.watch+"\n"+withKeys(l.try, s.view)
		return
	}
	c.Played, c.Command = true, []string{"run", cmp.Or(program.Path, program.Name)}
	if program.Path != "" && filepath.Base(program.Path) != program.Name {
		c.Command = append(c.Command, "--program="+program.Name)
	}
	c.Command = append(c.Command, shown.FlagsFrom(s.defaults)...)
	if len(program.Args) > 0 {
		c.Command = slices.Concat(c.Command, []string{"--"}, program.Args)
	}
}

// Set implements window.Form. Like a key, it changes only this run.
func (s *Scene) Set(flag, text string) error {
	only, err := config.Layers{}.With(flag, text)
	for _, e := range run.Changes(s.machine.Settings(), only.Over(s.shown()).Machine) {
		s.change(e)
	}
	return err
}
