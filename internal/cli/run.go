package cli

import (
	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/run"
)

func runCommand() *cobra.Command {
	j := newJob()
	var l launch
	cmd := &cobra.Command{
		Use:   "run GAME|FILE|FOLDER [flags] [-- ARGS]",
		Short: "Run a sample game, or a DOS program",
		Long: `Run a sample by name (see "retro list"), or a DOS .COM, .EXE, .BAT or boot sector.
Given a folder or a ZIP, it finds the one to start.
Flags override the config file, but an edit saved during the run applies at once.
Defaults are in brackets.`,
		Example: `  retro run bricks
  retro run bricks --hz 60 --pacing elapsed --machine xt
  retro run letter --headless --for 1h --json
  retro run bricks --headless --keys 1s:space,2s:+left,3s:-left --screenshot bricks.png
  retro run GAME.EXE --machine 286 -- /nosound
  retro run GAME.ZIP --program PLAY.EXE`,
	}
	l.equip(cmd, j, func(program run.Program) error {
		l.keepAnswer()
		if !j.Headless {
			l.remember(program)
		}
		return j.Start(cmd, program)
	})
	start := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return offerChoice(cmd, j, start(cmd, args)) }
	return cmd
}

// equipAnother is the command.Equip of the commands that take what "run" does.
func equipAnother(cmd *cobra.Command, start func(run.Program) error) *command.Job {
	j := newJob()
	new(launch).equip(cmd, j, start)
	return j
}

// equip gives a command the flags of a fresh run, and has it call start with the program that it names.
func (l *launch) equip(cmd *cobra.Command, j *command.Job, start func(run.Program) error) {
	cmd.Args, cmd.ValidArgsFunction = programArguments(`a game from "retro list", or a DOS program`), completeProgram
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		l.args = args[1:]
		program, err := l.find(args[0])
		if err != nil {
			return err
		}
		sayChoice(cmd, program)
		warnOfGameFlags(cmd, program)
		return start(program)
	}
	j.AddRunFlags(cmd, `"retro replay"`)
	l.addFlag(cmd)
	l.addSaveFlag(cmd)
	j.Settings.Register(cmd.Flags())
}

func warnOfGameFlags(cmd *cobra.Command, program run.Program) {
	if !program.X86 && cmd.Flags().Changed("fps") && cmd.Name() != "profile" { // there it is the budget
		command.Say(cmd.ErrOrStderr(), "warning: --fps is for DOS programs, and does nothing to a Go game: use --pacing or --hz")
	}
	for _, flag := range []string{"pacing", "clock", "bios-clock", "seed"} {
		if !program.Framed && cmd.Flags().Changed(flag) {
			command.Say(cmd.ErrOrStderr(), "warning: --%s is for Go games, and does nothing to a DOS program", flag)
		}
	}
}

// newJob returns a job whose window runs a file that is dropped on it, and whose long runs show their progress.
func newJob() *command.Job {
	return &command.Job{Progress: progressBar, Open: openDropped, Advise: advise}
}

// programArguments checks for one name, and then nothing but a DOS program's arguments.
func programArguments(what string) cobra.PositionalArgs {
	return cobra.MatchAll(command.Arguments(1, -1, what), func(cmd *cobra.Command, args []string) error {
		switch dash := cmd.ArgsLenAtDash(); {
		case len(args) == 1 || dash == 0 || dash == 1:
			return nil
		case args[1] == "true" || args[1] == "false":
			return command.Usagef("unexpected argument %q: a flag that is on or off stands alone, or takes =%[1]s with no space", args[1])
		}
		return command.Usagef("unexpected argument %.100q: a flag starts with --, and a DOS program's arguments follow a lone --", args[1])
	})
}
