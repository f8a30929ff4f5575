package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/store"
)

func replayCommand() *cobra.Command {
	j := newJob()
	var l launch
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
			if resume, _ := cmd.Flags().GetBool("resume"); !resume && l.saveDir != "" {
				return command.Usagef("a replay saves nothing: leave out --save-dir, or add --resume")
			}
			return j.Replay(cmd, args[0], l.recorded)
		},
	}
	j.AddReplayFlags(cmd)
	l.addSaveFlag(cmd)
	j.Settings.RegisterWindow(cmd.Flags())
	return cmd
}

func (l *launch) recorded(rec *recording.Recording) (run.Program, error) {
	l.args = rec.Program.Args
	switch name := string(rec.Program.Name); {
	case rec.Program.Path != "":
		return l.ready(locate(rec))
	case slices.Contains(programNames(), name):
		program, err := l.find(name)
		return catalog.AsRecorded(program, rec.Program.Revision), err
	default:
		return run.Program{}, fmt.Errorf("%s is a recording of %.100q, which is not one of retro's games: replay it with the program that made it", rec.Path, name)
	}
}

// locate finds a recorded DOS program. Many games share a name, and some a program, so it looks for the one
// with the recorded hash and data files. Failing that it gives the nearest match, and the replay says what differs.
func locate(rec *recording.Recording) (*dos.File, error) {
	var sameProgram, sameName *dos.File
	var failure error
	recorded := dos.Recorded{Name: string(rec.Program.Name), Start: string(rec.Program.Start), Main: string(rec.Program.Main)}
	for place := range rec.Places(store.Open(command.Files, nil).LastSeen(rec.Program.Revision)) {
		found, err := recorded.At(command.Files, place)
		failure = cmp.Or(failure, err)
		for _, file := range found {
			_, _, hash, _ := file.Identity()
			switch {
			case hash != rec.Program.Revision:
				sameName = cmp.Or(sameName, file)
			case rec.Fits(file.Folder):
				return file, nil
			default:
				sameProgram = cmp.Or(sameProgram, file)
			}
		}
	}
	if file := cmp.Or(sameProgram, sameName); file != nil {
		return file, nil
	}
	return nil, cmp.Or(failure, rec.NotFound())
}
