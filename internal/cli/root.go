// Package cli is the retro command: one file for each subcommand.
//
// A command writes results to cmd.OutOrStdout() without checking for errors, which
// Main reports once, and messages to cmd.ErrOrStderr(). It fails by returning an
// error: status 1, or 2 if it is marked by usage.
package cli

import (
	"os"

	"github.com/spf13/cobra"
)

// Main runs the command line args and returns the exit status.
func Main(args []string) int {
	err, stdoutErr := execute(rootCommand(), args)
	return report(os.Stderr, err, stdoutErr)
}

// execute returns the command's error, and the first one from standard output.
func execute(root *cobra.Command, args []string) (err, stdoutErr error) {
	cobra.MousetrapHelpText = "" // a double click on Windows should open the window
	cobra.EnableCommandSorting = false
	surviveClosedPipes()

	stdout := &output{to: os.Stdout}
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	root.SetOut(stdout)
	err = root.Execute()
	return err, stdout.err
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "retro",
		Short: "An emulator of how DOS PCs kept time, and a runtime for games on that clock",
		Long: `Retro emulates how DOS PCs kept time: the 8253 timer, IRQ 0, the BIOS tick and the
VGA beam. It runs Go games and DOS programs on that clock, and shows it at work.
With no command it opens a window with a menu of games and experiments.`,
		Example: `  retro run bricks                        play at the PC's own 18.2 Hz
  retro run bricks --divisor 19886        the same game on a 60 Hz timer
  retro run letter --headless --for 1h    count an hour's ticks, with no window
  retro compare                           pacing methods side by side
  retro config init                       write a retro.toml to edit while you play`,
		Version:       version(),
		Args:          noSuchCommand,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("retro {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	addMenu(root)

	root.AddCommand(
		runCommand(),
		replayCommand(),
		compareCommand(),
		pitCommand(),
		rateCommand(),
		listCommand(),
		configCommand(),
		completionCommand(),
	)
	help := helpCommand()
	root.AddCommand(help)
	root.SetHelpCommand(help)
	return root
}

// helpCommand stands in for cobra's, which answers an unknown topic with status 0.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Show a command's flags and examples",
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			topic, _, _ := cmd.Root().Find(args)
			return commandNames(topic), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, _ := cmd.Root().Find(args)
			if len(rest) > 0 && topic.HasSubCommands() {
				return noSuchCommand(topic, rest)
			}
			topic.InitDefaultHelpFlag()
			topic.InitDefaultVersionFlag()
			return topic.Help()
		},
	}
}
