package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/lab/accuracy"
	"github.com/retro/retro/internal/machine"
)

func accuracyCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "accuracy [MACHINE]",
		Short: "Compare the machines' speed with times measured on real PCs",
		Long: `Run short programs that Michael Abrash timed on an IBM PC, an AT clone and a 486,
and show his time, ours and the error. A positive error means that ours is slower.`,
		Example: `  retro accuracy
  retro accuracy xt
  retro accuracy --json`,
		Args:              command.Arguments(0, 1, ""),
		ValidArgsFunction: completeFirst(machine.ModelNames, cobra.ShellCompDirectiveNoFileComp),
		RunE: func(cmd *cobra.Command, args []string) error {
			machines, err := accuracy.Measure()
			if err == nil && len(args) == 1 {
				machines, err = onlyMachine(machines, args[0])
			}
			if err != nil {
				return err
			}
			if asJSON {
				return command.PrintJSON(cmd, map[string][]accuracy.Machine{"machines": machines})
			}
			for i, m := range machines {
				if i > 0 {
					fmt.Fprintln(cmd.OutOrStdout())
				}
				m.WriteTable(cmd.OutOrStdout())
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the times as JSON")
	return cmd
}

func onlyMachine(machines []accuracy.Machine, name string) ([]accuracy.Machine, error) {
	model, err := machine.FindModel(name)
	if err != nil {
		return nil, command.Usage(err)
	}
	machines = slices.DeleteFunc(machines, func(m accuracy.Machine) bool { return m.Name != model.Name })
	if len(machines) == 0 {
		return nil, command.Usagef(`none of these programs was timed on a real %s: "retro accuracy" shows the machines that have times`, model.Name)
	}
	return machines, nil
}
