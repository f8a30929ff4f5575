package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
)

func replayCommand() *cobra.Command {
	j := newJob()
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Play a recording back, or verify it",
		Long: `Play back what "retro run --record FILE" recorded, with its own settings and input.
If the run stops matching the recording, replay says when, and exits 1.`,
		Example: `  retro run bricks --record best.rec
  retro replay best.rec
  retro replay best.rec --headless --json
  retro replay best.rec --headless --for 20s --gif best.gif`,
		Args: command.Arguments(1, 1, `a file made by "retro run --record"`),
		RunE: func(cmd *cobra.Command, args []string) error {
			return j.Replay(cmd, args[0], func(rec *recording.Recording) (session.Options, error) {
				t, err := recordedTarget(rec)
				return t.options(rec.Program.Args), err
			})
		},
	}
	j.AddReplayFlags(cmd)
	j.Settings.RegisterWindow(cmd.Flags())
	return cmd
}

func recordedTarget(rec *recording.Recording) (target, error) {
	switch name := string(rec.Program.Name); {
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
