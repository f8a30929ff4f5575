package cli

import (
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/run/config"
)

// completionCommand stands in for cobra's, which answers an unknown shell with status 0.
func completionCommand() *cobra.Command {
	writers := map[string]func(*cobra.Command, io.Writer) error{
		"bash":       func(root *cobra.Command, w io.Writer) error { return root.GenBashCompletionV2(w, true) },
		"fish":       func(root *cobra.Command, w io.Writer) error { return root.GenFishCompletion(w, true) },
		"powershell": (*cobra.Command).GenPowerShellCompletionWithDesc,
		"zsh":        (*cobra.Command).GenZshCompletion,
	}
	shells := slices.Sorted(maps.Keys(writers))
	return &cobra.Command{
		Use:   "completion " + strings.Join(shells, "|"),
		Short: "Print a script that completes commands, flags and names in your shell",
		Example: `  source <(retro completion bash)
  retro completion zsh > "${fpath[1]}/_retro"
  retro completion fish > ~/.config/fish/completions/retro.fish
  retro completion powershell | Out-String | Invoke-Expression`,
		Args:      command.Arguments(1, 1, "a shell ("+suggest.List(shells)+")"),
		ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			write, ok := writers[strings.ToLower(args[0])]
			if !ok {
				return command.Usage(suggest.Unknown("shell", args[0], shells))
			}
			return write(cmd.Root(), cmd.OutOrStdout())
		},
	}
}

// completeFirst offers names for a command's first argument.
func completeFirst(names func() []string, otherwise cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		// A shell offers files only if no name fits.
		return slices.DeleteFunc(names(), func(name string) bool { return !strings.HasPrefix(name, typed) }), otherwise
	}
}

func completeProgram(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	return completeFirst(programNames, cobra.ShellCompDirectiveDefault)(cmd, args, typed)
}

// completeFlags says what to offer for the value of each flag of cmd and the commands under it.
func completeFlags(cmd *cobra.Command) {
	choices := config.Choices()
	choices["game"] = gameNames()
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		takes, _ := pflag.UnquoteUsage(f)
		complete := func(cmd *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
			names, before := choices[f.Name], ""
			if f.Name == "machine" {
				names = command.MachineNames(cmd)
			}
			if takes == "LIST" { // the part after the last comma
				before = typed[:strings.LastIndex(typed, ",")+1]
			}
			for _, name := range names {
				offers = append(offers, before+name)
			}
			return offers, cobra.ShellCompDirectiveNoFileComp
		}
		switch takes {
		case "FILE":
			return
		case "FOLDER":
			complete = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
		}
		_ = cmd.RegisterFlagCompletionFunc(f.Name, complete) // the flag exists, and has none yet
	})
	for _, sub := range cmd.Commands() {
		completeFlags(sub)
	}
}
