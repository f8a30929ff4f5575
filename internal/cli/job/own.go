package job

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
)

// Own is the command line of a program that is one game: the flags of "retro
// run", and --replay. It leaves its error for the caller to print.
func Own(game machine.Program, defaults machine.Settings, args []string) error {
	var (
		j      Job
		replay string
		own    = session.Options{Program: game, Settings: defaults}
	)
	cmd := &cobra.Command{
		Use:               filepath.Base(os.Args[0]),
		Long:              game.Name + ". In its window, F1 lists the keys.",
		Args:              command.Arguments(0, 0, ""),
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if replay == "" {
				return j.Start(cmd, own)
			}
			if flag, ok := j.Settings.Emulated(); ok {
				return command.Usagef("--%s cannot change a replay, which keeps its recorded settings: leave it out", flag)
			}
			return j.Replay(cmd, replay, func(rec *recording.Recording) (session.Options, error) {
				if rec.Program.Name != recording.Name(game.Name) {
					return own, fmt.Errorf("%s is a recording of %.100q, not of %s", rec.Path, rec.Program.Name, game.Name)
				}
				return own, nil
			})
		},
	}
	j.AddRunFlags(cmd, "--replay")
	command.FileFlag(cmd, &replay, "replay", "play back the recording in `FILE`, with its own settings and input")
	j.Settings.Register(cmd.Flags())
	return command.Run(cmd, args)
}
