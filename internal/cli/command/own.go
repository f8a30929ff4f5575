package command

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
)

// OwnCommand is the command line of a program that is one game: the flags of "retro run", and --replay.
func OwnCommand(game run.Program) *cobra.Command {
	var (
		j      Job
		replay string
	)
	cmd := &cobra.Command{
		Use:               filepath.Base(os.Args[0]),
		Long:              game.Name + ". In its window, F1 lists the keys.",
		Args:              Arguments(0, 0, ""),
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if replay == "" {
				return j.Start(cmd, game)
			}
			if flag, ok := j.Settings.Emulated(); ok {
				return Usagef("--%s cannot change a replay, which keeps its recorded settings: leave it out", flag)
			}
			return j.Replay(cmd, replay, func(rec *recording.Recording) (run.Program, error) {
				if rec.Program.Name != recording.Name(game.Name) {
					return game, fmt.Errorf("%s is a recording of %.100q, not of %s", rec.Path, rec.Program.Name, game.Name)
				}
				return game, nil
			})
		},
	}
	j.AddRunFlags(cmd, "--replay")
	FileFlag(cmd, &replay, "replay", "play back the recording in `FILE`, with its own settings and input")
	j.Settings.Register(cmd.Flags())
	return cmd
}

// OwnArgs returns the arguments that are ours in a user's program: all of them, or if it
// has parsed flags of its own, those that follow a lone "--".
func OwnArgs() []string {
	if !flag.Parsed() {
		return os.Args[1:]
	}
	if i := slices.Index(os.Args, "--"); i >= 0 {
		return os.Args[i+1:]
	}
	return nil
}
