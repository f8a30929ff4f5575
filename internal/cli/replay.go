package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
)

func replayCommand() *cobra.Command {
	j := newJob()
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Play a recording back, verify it, or play on from it",
		Long: `Play back what "retro run --record FILE" recorded, with its own settings and input.
If the run stops matching the recording, replay says when, and exits 1.
With --resume a recording is a saved game: you take over where it ends.`,
		Example: `  retro run bricks --record best.rec
  retro replay best.rec
  retro replay best.rec --headless --json
  retro replay best.rec --headless --for 20s --gif best.gif
  retro replay best.rec --from 90s
  retro replay best.rec --resume --record better.rec`,
		Args: command.Arguments(1, 1, `a file made by "retro run --record"`),
		RunE: func(cmd *cobra.Command, args []string) error {
			if resume, _ := cmd.Flags().GetBool("resume"); !resume && cmd.Flags().Changed("record") {
				return command.Usagef("a replay is recorded already: leave out --record, or add --resume")
			}
			return j.Replay(cmd, args[0], recordedProgram)
		},
	}
	j.AddReplayFlags(cmd)
	j.Settings.RegisterWindow(cmd.Flags())
	return cmd
}

func recordedProgram(rec *recording.Recording) (run.Program, error) {
	l := launch{args: rec.Program.Args}
	switch name := string(rec.Program.Name); {
	case rec.Program.Path != "":
		path, err := rec.Locate()
		if err != nil {
			return run.Program{}, err
		}
		switch bundle, err := dos.OpenBundle(command.Files, path); {
		case err != nil:
			return run.Program{}, err
		case bundle != nil:
			return l.ready(bundle.Open(name))
		}
		return l.ready(dos.Open(command.Files, path))
	case slices.Contains(programNames(), name):
		return l.find(name)
	default:
		return run.Program{}, fmt.Errorf("%s is a recording of %.100q, which is not one of retro's games: replay it with the program that made it", rec.Path, name)
	}
}
