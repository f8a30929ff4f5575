package command

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/saves"
)

// OwnCommand is the command line of a program that is one game: the flags of "retro run", and --replay.
func OwnCommand(load run.Loader) *cobra.Command {
	var (
		j      Job
		replay string
		game   = load(nil, nil)
	)
	cmd := &cobra.Command{
		Use:               ownName(),
		Long:              game.Name + "." + keysHint(game.Traits),
		Args:              Arguments(0, 0, ""),
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		// The site that shows a game may add to its link, which a player cannot mend.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: InPage},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if replay == "" && (j.options.Resume || cmd.Flags().Changed("from")) {
				return Usagef("--from and --resume need a recording: add --replay FILE")
			}
			if replay == "" {
				return j.startOwn(cmd, load)
			}
			if flag, ok := j.Settings.Emulated(); ok {
				return Usagef("--%s cannot change a replay, which keeps its recorded settings: leave it out", flag)
			}
			return j.Replay(cmd, replay, func(rec *recording.Recording) (run.Program, error) {
				if rec.Program.DOS != game.X86 || !game.X86 && !rec.IsOf(game.Name) {
					return game, fmt.Errorf("%s is a recording of %.100q, not of %s", rec.Path, rec.Program.Name, game.Name)
				}
				return game, nil
			})
		},
	}
	j.AddRunFlags(cmd, "--replay")
	FileFlag(cmd, &replay, "replay", "play back the recording in `FILE`, with its own settings and input")
	j.addSeekFlags(cmd)
	j.Settings.RegisterOwn(cmd.Flags(), game)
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

// BrokenCommand stands in for an OwnCommand that cannot be made, and fails with err.
func BrokenCommand(err error) *cobra.Command {
	return &cobra.Command{Use: ownName(), DisableFlagParsing: true, RunE: func(*cobra.Command, []string) error { return err }}
}

// ownName is the program's file, with no spaces: cobra takes what follows one for arguments.
func ownName() string { return strings.ReplaceAll(filepath.Base(os.Args[0]), " ", "\u00A0") }

func keysHint(t run.Traits) string {
	switch {
	case t.Bare:
		return ""
	case t.AllKeys:
		return " In its window, Ctrl+F1 lists the keys."
	}
	return " In its window, F1 lists the keys."
}

// startOwn gives a DOS program in a window a folder for the files that it writes.
func (j *Job) startOwn(cmd *cobra.Command, load run.Loader) error {
	game := load(nil, nil)
	if j.Headless || !game.X86 {
		return j.Start(cmd, game)
	}
	folder, err := Files.UserFile(saves.Name(game.Name))
	if err == nil {
		err = Files.MkdirAll(folder)
	}
	if err != nil {
		Say(cmd.ErrOrStderr(), "the game's files will not be saved: %v", err)
		return j.Start(cmd, game)
	}
	var lost error // the program is told too, and goes on
	err = j.Start(cmd, load(Files.Folder(folder), func(err error) { lost = cmp.Or(lost, err) }))
	return errors.Join(err, lost)
}
