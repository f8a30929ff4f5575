package command

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/retro/retro/internal/files/suggest"
)

// Arguments accepts from least to most arguments (any number if most is negative).
// What names the first, as in "a game or a file".
func Arguments(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return Usagef("%s needs %s: see %s", cmd.Name(), what, HelpFor(cmd))
		case most >= 0 && len(args) > most:
			return Usagef("unexpected argument %.100q: see %s", args[most], HelpFor(cmd))
		}
		return nil
	}
}

// NoSuch is the check on the arguments of a command that only has subcommands.
func NoSuch(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return Usage(suggest.Unknown("command", args[0], Names(cmd)))
}

// Names lists the subcommands that a user can type.
func Names(parent *cobra.Command) (names []string) {
	for _, c := range parent.Commands() {
		if c.IsAvailableCommand() || c.Name() == "help" {
			names = append(names, c.Name())
		}
	}
	return names
}

// FlagError words the flag parser's errors as ours are worded.
func FlagError(cmd *cobra.Command, err error) error {
	// In "retro rnu --headless" the flag is not the mistake.
	if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
		return cmd.ValidateArgs(args)
	}
	if e, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return unknownFlag(cmd, e)
	}
	if e, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		_, about := pflag.UnquoteUsage(e.GetFlag())
		return Usagef("--%s needs a value: %s", e.GetFlag().Name, about)
	}
	if e, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if e.GetFlag().Value.Type() == "bool" { // whose own error names a Go function
			return Usagef("--%s: %.100q is not true or false: give the flag with no value", e.GetFlag().Name, e.GetValue())
		}
		return Usagef("--%s: %w", e.GetFlag().Name, e.Unwrap())
	}
	return Usagef("%w: see %s", err, HelpFor(cmd))
}

func unknownFlag(cmd *cobra.Command, e *pflag.NotExistError) error {
	name, dashes := e.GetSpecifiedName(), "--"
	if letters := e.GetSpecifiedShortnames(); letters != "" {
		name, _, _ = strings.Cut(letters, "=")
		dashes = "-"
		if cmd.Flags().Changed("help") { // the h of -headless
			name = "h" + name
		}
	}
	for _, sub := range cmd.Commands() {
		if sub.Flags().Lookup(name) != nil && dashes == "--" {
			return Usagef(`--%s needs a command that takes it, such as %s: see %s`, name, sub.Name(), HelpFor(sub))
		}
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if near, ok := suggest.Nearest(name, names); ok {
		return Usagef("unknown flag %s%.100s: did you mean --%s?", dashes, name, near)
	}
	return Usagef("unknown flag %s%.100s: see %s", dashes, name, HelpFor(cmd))
}

// HelpFor quotes the command line that shows the help for cmd.
func HelpFor(cmd *cobra.Command) string { return `"` + cmd.CommandPath() + ` --help"` }
