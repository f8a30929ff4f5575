package compare

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/gui/race"
	"github.com/retro/retro/internal/lab"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
)

// ForWindow returns the plan and options of a race under the user's settings.
func ForWindow(plan lab.Plan, layers config.Layers, say func(string)) (lab.Plan, race.Options) {
	lanes, _ := plan.Lanes() // race.New reports what is wrong with them
	options := race.Options{Say: say, Models: layers.Models()}
	plan, options.Note = personal(plan, layers, lanes)
	return plan, options
}

// personalise lays the config over a table's plan. It is not read if the flags leave it nothing to choose.
func (c *comparison) personalise(cmd *cobra.Command) error {
	if c.plan.Grid.Models != nil && c.plan.Grid.Divisors != nil {
		return nil
	}
	layers, err := config.Load(command.Files, c.job.Settings)
	switch {
	case err != nil && cmd.Flags().Changed("config"):
		return command.Usage(err)
	case err != nil:
		command.Say(cmd.ErrOrStderr(), "warning: your settings are left out: %v", err)
		return nil
	}
	cases, _ := c.plan.Cases() // run has checked them
	plan, note := personal(c.plan, layers, cases)
	if note != "" {
		command.Say(cmd.ErrOrStderr(), "%s: %s", layers.Path(), note)
	}
	c.plan = plan
	return nil
}

// personal returns the plan with the divisor and machine of the config or the menu, where its flags name none,
// and a line that says which of them apply, and why the rest do not. Shown is the plan's Cases or its Lanes.
func personal(plan lab.Plan, layers config.Layers, shown []lab.Case) (_ lab.Plan, note string) {
	user, varied, grid := layers.Over(config.Defaults(run.Defaults())), lab.Varying(shown), &plan.Grid
	var said []string
	applies := func(flag, what string, flagged bool, objection string) bool {
		switch {
		case flagged || !layers.Sets(flag) || flag == "machine" && layers.Auto():
			return false
		case objection != "":
			said = append(said, fmt.Sprintf("Your %s (%s) is left out, as %s.", what, user.Flag(flag), objection))
			return false
		}
		said = append(said, fmt.Sprintf("Your %s (%s) applies.", what, user.Flag(flag)))
		return true
	}
	compares := func(axis lab.Axis) string {
		switch {
		case axis == lab.ByMachine && plan.Experiment.Trouble == lab.Growth:
			return "this experiment is about the XT"
		case varied.Has(axis):
			return fmt.Sprintf("this compares %ss", axis)
		}
		return ""
	}
	if applies("divisor", "divisor", grid.Divisors != nil, compares(lab.ByDivisor)) {
		grid.Divisors = []clock.Divisor{user.Machine.Divisor}
	}
	if applies("mhz", "CPU clock", grid.Models != nil || grid.MHz != nil, compares(lab.ByMachine)) {
		grid.MHz = []float64{user.Machine.Model.Hz.MHz()}
	}
	if applies("machine", "machine", grid.Models != nil, compares(lab.ByMachine)) {
		model, _ := layers.Models().Find(user.Machine.Model.Name) // at its own clock
		model.Video = shown[0].Model.Video
		grid.Models = []board.Model{model}
	}
	if plan.Program != nil && applies("sound", "sound card", plan.Sound != nil, "") {
		plan.Sound = layers.SoundCard()
	}
	applies("pacing", "pacing method", grid.Methods != nil || !plan.Framed(), "the experiment chooses those")
	return plan, strings.Join(said, " ")
}
