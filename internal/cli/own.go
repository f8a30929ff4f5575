package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/catalog"
	"github.com/retro/retro/internal/recording"
)

// Own is the command line of a program that is one game: the flags of "retro
// run", and --replay. Unlike Main, it leaves its error for the caller to print.
func Own(game catalog.Game, args []string) error {
	defaults, err := game.Defaults()
	if err != nil {
		return fmt.Errorf("the Config of %s: %w", game.Name, err)
	}
	var (
		j      job
		replay string
		own    = target{program: game.Program(), defaults: defaults}
	)
	cmd := &cobra.Command{
		Use:               filepath.Base(os.Args[0]),
		Long:              game.Name + ". In its window, F1 lists the keys.",
		Args:              arguments(0, 0, ""),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if replay != "" {
				return j.playBack(cmd, replay, func(rec *recording.Recording) (target, error) {
					if rec.Program.Name != game.Name {
						return own, fmt.Errorf("%s is a recording of %.100q, not of %s", rec.Path, rec.Program.Name, game.Name)
					}
					return own, nil
				})
			}
			if err := j.loadConfig(); err != nil {
				return err
			}
			return j.start(cmd, own)
		},
	}
	cmd.SetFlagErrorFunc(flagError)
	j.addRunFlags(cmd, "--replay")
	fileFlag(cmd, &replay, "replay", "play back the recording in `FILE`, with its own settings and input")
	j.flags.Register(cmd.Flags())
	return errors.Join(execute(cmd, args))
}
