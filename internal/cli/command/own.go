package command

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/gui/host"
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
		Use:               ownName(),
		Long:              game.Name + "." + keysHint(game.Traits),
		Args:              Arguments(0, 0, ""),
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		// The site that shows a game may add to its link, which a player cannot mend.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: InPage},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if lobby, ok := Host.(host.Lobby); ok {
				lobby.AwaitPlayer(game.Name)
			}
			if replay == "" && (j.options.Resume || cmd.Flags().Changed("from")) {
				return Usagef("--from and --resume need a recording: add --replay FILE")
			}
			if replay == "" {
				return j.Start(cmd, game)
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
	if InPage {
		cmd.AddCommand(ownSaves(game))
	}
	return cmd
}

// An Equip gives a command the flags of a fresh run, and has it call start with the program to run. It returns the flags' Job.
type Equip func(cmd *cobra.Command, start func(run.Program) error) *Job

// OwnEquip is the Equip for the other commands of a program that is one game.
func OwnEquip(game run.Program) Equip {
	return func(cmd *cobra.Command, start func(run.Program) error) *Job {
		var j Job
		cmd.Use, cmd.Args, cmd.Example = cmd.Name(), Arguments(0, 0, ""), ""
		cmd.RunE = func(*cobra.Command, []string) error { return start(game) }
		j.AddRunFlags(cmd, "--replay")
		j.Settings.RegisterOwn(cmd.Flags(), game)
		return &j
	}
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
