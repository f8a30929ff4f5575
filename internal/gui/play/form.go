package play

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/config/action"
	"github.com/retro/retro/internal/run/session"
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

func (d *Desktop) Set(flag, text string) (err error) {
	d.layers, err = d.layers.With(flag, text)
	return err
}

// ShowPanels opens the panels that a page's link names: the timer's figures, and the timeline.
func (d *Desktop) ShowPanels(figures, timeline bool) {
	d.panels.figures, d.panels.timeline = figures, timeline
}

// lasting is the desktop's part of host.Controls.Lasting.
func (d *Desktop) lasting() map[string]string {
	volume := ""
	if d.sound.Volume != config.Defaults(run.Defaults()).Sound.Volume {
		volume = strconv.Itoa(d.sound.Volume)
	}
	return map[string]string{
		"mute": host.Toggle(d.sound.Mute), "volume": volume,
		"show-timer": host.Toggle(d.panels.figures), "show-timeline": host.Toggle(d.panels.timeline),
	}
}

// shown returns the machine's settings as they stand.
func (s *Scene) shown() config.Config {
	c := s.defaults
	c.Machine = s.machine().Settings()
	return c
}

// running is shown, with the divisor that is in the timer: a program may have set its own.
func (s *Scene) running() config.Config {
	c := s.shown()
	if divisor := s.machine().Status().Divisor; divisor >= clock.MinDivisor {
		c.Machine.Divisor = divisor
	}
	return c
}

// flags returns those that give this run to anyone, whatever is remembered for them. A machine that is auto's is left to theirs.
func (s *Scene) flags() []string {
	usual, shown := s.defaults, s.shown()
	if !s.hasAuto() {
		return shown.FlagsFrom(usual)
	}
	own := s.speed.own
	usual.Machine.Model, usual.Machine.FrameRate = own.Model, own.FrameRate
	if s.speed.automatic {
		shown.Machine.Model = own.Model.WithCardsOf(shown.Machine.Model)
	}
	flags := shown.FlagsFrom(usual)
	byFlags := s.speed.remembered == nil && s.desktop.chooser().Open(s.options.Program) && s.desktop.layers.SetsSpeed() // which keep auto off too
	if !s.speed.automatic && !byFlags && shown.Machine.Model.Name == own.Model.Name {
		flags = append(flags, "--machine="+own.Model.Name)
	}
	return flags
}

// hasAuto reports whether the machine can be left to auto.
func (s *stage) hasAuto() bool {
	return s.desktop.Advise != nil && s.options.Program.X86 && s.options.Replay == nil
}

// command returns the arguments that have a subcommand open the scene's program.
func (s *stage) command(verb string, flags ...string) []string {
	program := s.options.Program
	path, member := program.Source()
	args := []string{verb, cmp.Or(path, program.Name)}
	if member != "" {
		args = append(args, "--program="+member)
	}
	args = append(args, flags...)
	if len(program.Args) > 0 {
		args = slices.Concat(args, []string{"--"}, program.Args)
	}
	return args
}

// course returns the flags that say where the run starts and ends, and what is played to it.
func (s *Scene) course() (flags []string) {
	o := s.options
	exactly := strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace
	if o.From > 0 && (!o.Resume || o.From != o.Replay.Length) || o.From == 0 && o.Resume {
		flags = append(flags, "--from="+exactly(o.From.String()))
	}
	if o.Resume {
		flags = append(flags, "--resume")
	}
	if o.For > 0 {
		flags = append(flags, "--for="+exactly(o.For.String()))
	}
	if s.Script != "" {
		flags = append(flags, "--keys="+s.Script)
	}
	return flags
}

// unsaved reports whether something would be lost if the scene were never closed. A game does not say when it is
// between matches, nor a DOS program what it holds only in memory, so any that is being played counts.
func (s *Scene) unsaved() bool {
	o := s.options
	played := s.input.touched && (o.Program.KeepsScores || o.Program.X86) || o.Program.Path != ""
	capturing := s.session.Captures().Filming() || o.Outputs != session.Outputs{}
	return capturing || s.session.Unsaved() || played && s.tour == nil && s.ending.note == "" && !s.session.Replaying()
}

func (s *Scene) Describe(c *host.Controls) {
	program, running := s.options.Program, s.running()
	c.Recording, c.Unsaved = s.options.Record != "", s.unsaved()
	if s.options.Replay != nil {
		c.Command = append([]string{"replay", s.options.Replay.Path}, s.course()...)
	}
	if s.session.Replaying() {
		return
	}
	for _, f := range s.desktop.fields() {
		f.Value = running.Flag(f.Name)
		if f.Name == "machine" && s.hasAuto() {
			f.Choices = append(f.Choices, host.Choice{Value: config.Auto})
		}
		if f.Name == "machine" && s.speed.automatic && running.Machine.Model.Name == s.speed.own.Model.Name {
			f.Value = config.Auto
		}
		if !program.Locked && (f.Name != "pacing" || s.machine().Status().Game.Paced) {
			c.Fields = append(c.Fields, f)
		}
	}
	if s.tour != nil {
		s.tour.describe(c, s.flags())
		return
	}
	if c.Played = true; s.options.Replay != nil { // which has been taken over
		return
	}
	c.Command = s.command("run", append(s.flags(), s.course()...)...)
	if s.speed.offer != nil {
		c.Shortcuts = []string{action.RightSpeed.Info().Name}
	}
}

// Set implements window.Form. Like a key, it changes only this run.
func (s *Scene) Set(flag, text string) error {
	only, err := config.Layers{}.With(flag, text)
	if only.Auto() && s.hasAuto() {
		s.speed.handOver()
		return nil
	}
	if only.Sets("machine") {
		s.speed.settle() // even on the one that it has
	}
	from := s.running()
	for _, e := range run.Changes(from.Machine, only.Over(from).Machine) {
		s.dials.change(e)
	}
	return err
}

// Describe implements window.Form, for a screen too small to read the report on.
func (r *reportScene) Describe(c *host.Controls) {
	c.Caption = strings.TrimSpace(r.text + "\n\n" + r.advice)
}

// Set implements window.Form. A report has no fields.
func (*reportScene) Set(string, string) error { return nil }
