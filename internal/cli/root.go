// Package cli is the retro command: one file for each subcommand.
package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/cli/measure"
)

// Main runs the command line args and returns the exit status.
func Main(args []string) int { return command.Main(rootCommand(), args) }

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false // help lists them as they are added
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
		Version: version(),
		Args:    rootArguments,
	}
	root.SetVersionTemplate("retro {{.Version}}\n")
	addMenu(root)

	root.AddCommand(
		runCommand(),
		replayCommand(),
		savesCommand(),
		compareCommand(),
		measure.Trace(equipAnother),
		inspectCommand(),
	)
	root.AddCommand(measure.Profile(equipAnother)...)
	root.AddCommand(
		checkCommand(),
		pitCommand(),
		rateCommand(),
		accuracyCommand(),
		listCommand(),
		configCommand(),
	)
	root.AddCommand(shipCommands()...)
	addShadow(root)
	help := helpCommand()
	root.AddCommand(completionCommand(), help)
	root.SetHelpCommand(help)
	completeFlags(root)
	return root
}

// rootArguments refuses any. "retro bricks" and "retro GAME.EXE" lack only their verb.
func rootArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		if args[0] == "version" {
			return command.Usagef(`unknown command "version": use "retro --version"`)
		}
		if info, err := command.Files.Stat(args[0]); slices.Contains(programNames(), args[0]) || err == nil && !info.IsDir() {
			return command.Usagef(`unknown command %.100q: to run it, use "retro run %.100s"`, args[0], args[0])
		}
	}
	return command.NoSuch(cmd, args)
}

// helpCommand stands in for cobra's, which answers an unknown topic with status 0.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Show a command's flags and examples",
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			topic, _, _ := cmd.Root().Find(args)
			return command.Names(topic), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, _ := cmd.Root().Find(args)
			if len(rest) > 0 && topic.HasSubCommands() {
				return command.NoSuch(topic, rest)
			}
			topic.InitDefaultHelpFlag()
			topic.InitDefaultVersionFlag()
			return topic.Help()
		},
	}
}
