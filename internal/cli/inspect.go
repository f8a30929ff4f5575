package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/inspect"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run/config"
)

func inspectCommand() *cobra.Command {
	var (
		options  inspect.Options
		l        launch
		asJSON   bool
		flags    config.Flags
		card     command.Card
		machines []string
	)
	cmd := &cobra.Command{
		Use:   "inspect FILE [flags] [-- ARGS]",
		Short: "Find out how a DOS program keeps time",
		Long: `Run a DOS program on every machine, with no window, and say what sets its speed,
what it does to the timer, and what to run it with. It is judged by what it does
after the last key of --keys. Files that it writes stay in memory.`,
		Example: `  retro inspect timer30
  retro inspect GAME.EXE --keys 2s:space
  retro inspect GAME.COM --json -- /nosound`,
		Args:              programArguments(`a DOS program, or an example from "retro list examples"`),
		ValidArgsFunction: completeFirst(exampleNames, cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := options.Check(); err != nil {
				return command.Usage(err)
			}
			l.args = args[1:]
			program, err := l.find(args[0])
			if err != nil {
				return err
			}
			if !program.X86 {
				return command.Usagef(`%s is a Go game, and inspect is for DOS programs: see its figures with "retro run %[1]s --headless"`, program.Name)
			}
			if options.Models, err = inspectedModels(cmd, flags, machines); err != nil {
				return err
			}
			card.Fit(options.Models)
			ctx, stop := command.Interruptible(cmd)
			defer stop()
			report, err := inspect.Run(ctx, program, options)
			switch {
			case errors.Is(err, context.Canceled):
				return errors.New("interrupted")
			case err != nil:
				return fmt.Errorf("%s: %w", args[0], err)
			case asJSON:
				return command.PrintJSON(cmd, report)
			}
			report.Print(cmd.OutOrStdout())
			return nil
		},
	}
	cmd.Flags().SortFlags = false
	command.KeysFlag(cmd, &options.Keys, new(command.File))
	command.ForFlag(cmd, &options.Length, fmt.Sprintf("%s after the last key", inspect.DefaultLength))
	cmd.Flags().StringSliceVar(&machines, "machine", nil, "a `LIST` of your own machines, to try beside ours (all of them)")
	cmd.Flags().Func("video", "the `CARD` in every machine, vga or cga (vga)", card.Set)
	l.addFlag(cmd)
	flags.RegisterMachines(cmd.Flags())
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	return cmd
}

// inspectedModels returns all of our machines, which the verdict needs, and those of the user's that are asked for.
func inspectedModels(cmd *cobra.Command, flags config.Flags, names []string) (config.Models, error) {
	models, err := command.UserModels(cmd, flags)
	if err != nil || len(names) == 0 {
		return models, err
	}
	named, err := command.FindModels(cmd, flags, names)
	return slices.DeleteFunc(models, func(m board.Model) bool { return config.IsOwn(m) && !slices.Contains(named, m) }), err
}
