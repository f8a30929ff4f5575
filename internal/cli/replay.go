package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/config"
	"github.com/retro/retro/internal/recording"
)

func replayCommand() *cobra.Command {
	var j job
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Play a recording back, or verify it",
		Long: `Play back what "retro run --record FILE" recorded, with its own settings and input.
If the run stops matching the recording, replay says when, and exits 1.`,
		Example: `  retro run bricks --record best.rec
  retro replay best.rec
  retro replay best.rec --headless --json
  retro replay best.rec --headless --for 20s --gif best.gif`,
		Args: arguments(1, 1, `a file made by "retro run --record"`),
		RunE: func(cmd *cobra.Command, args []string) error {
			return j.playBack(cmd, args[0], recordedTarget)
		},
	}
	cmd.Flags().SortFlags = false
	j.addFlags(cmd, "the whole recording")
	j.flags.RegisterWindow(cmd.Flags())
	return cmd
}

// playBack plays the recording at path, with the program that find gives for it.
func (j *job) playBack(cmd *cobra.Command, path string, find func(*recording.Recording) (target, error)) error {
	// Only the window's looks and sound can come from the config.
	if !j.headless {
		if err := j.loadConfig(); err != nil {
			return err
		}
	}
	rec, err := recording.Load(path)
	if err != nil {
		return err
	}
	t, err := find(rec)
	if err != nil {
		return err
	}
	j.options.Replay, j.options.Program, j.options.Path, j.options.Args = rec, t.program, t.path, rec.Program.Args
	j.defaults = config.Defaults(rec.Settings)
	return j.run(cmd)
}

func recordedTarget(rec *recording.Recording) (target, error) {
	switch name := rec.Program.Name; {
	case rec.Program.Path != "":
		path, err := rec.Locate()
		if err != nil {
			return target{}, err
		}
		return dosTarget(path, rec.Program.Args, "")
	case slices.Contains(targetNames(), name):
		return findTarget(name, rec.Program.Args, "")
	default:
		return target{}, fmt.Errorf("%s is a recording of %.100q, which is not one of retro's games: replay it with the program that made it", rec.Path, name)
	}
}
