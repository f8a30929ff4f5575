package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/check"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/symbols"
)

type checkJob struct {
	options  check.Options
	launch   launch
	flags    config.Flags
	cards    command.Cards
	machines []string
	keys     command.File
	symbols  string
	show     check.Rule
	json     bool
}

func checkCommand() *cobra.Command {
	var j checkJob
	cmd := &cobra.Command{
		Use:   "check FILE [flags] [-- ARGS]",
		Short: "Find the timing bugs in a DOS program",
		Long: `Run a DOS program on every machine, on a very fast one and across midnight, with
no window, and name each timing bug with its cure. The status is 1 if there is one.
The program plays for a while after the last key of --keys, and is then sent Esc.
Files that it writes stay in memory.`,
		Example: `  retro check GAME.COM
  retro check GAME.EXE --keys 2s:enter --symbols GAME.MAP
  retro check GAME.COM --machine 286,486 --ignore midnight`,
		Args:              programArguments(`a DOS program, or an example from "retro list examples"`),
		ValidArgsFunction: completeFirst(exampleNames, cobra.ShellCompDirectiveDefault),
		RunE:              j.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	command.KeysFlag(cmd, &j.options.Keys, &j.keys)
	command.ForFlag(cmd, &j.options.Length, fmt.Sprintf("%s after the last key", check.DefaultLength))
	command.FileFlag(cmd, &j.symbols, "symbols", "take names from `FILE`, a map or a NASM listing (one beside the program)")
	flags.Func("ignore", "do not report this `RULE`, or these, parted by commas", func(names string) error {
		for name := range strings.SplitSeq(names, ",") {
			rule, err := check.ParseRule(name)
			if err != nil {
				return err
			}
			j.options.Ignore = append(j.options.Ignore, rule)
		}
		return nil
	})
	flags.Func("show", "list the instructions that break this `RULE`, with what each did", func(name string) (err error) {
		j.show, err = check.ParseRule(name)
		return err
	})
	flags.StringSliceVar(&j.machines, "machine", nil, "a `LIST` of the machines to try (all, and a Pentium at 1000 MHz)")
	flags.Func("video", "the `CARD` in every machine, vga or cga (vga)", j.cards.SetVideo)
	flags.Func("sound", command.SoundUsage, j.cards.SetSound)
	j.launch.addFlag(cmd)
	j.flags.RegisterMachines(flags)
	flags.BoolVar(&j.json, "json", false, "print the report as JSON")
	for _, name := range []string{"ignore", "show"} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(check.RuleNames(), cobra.ShellCompDirectiveNoFileComp)) // the flags exist
	}
	return cmd
}

func (j *checkJob) run(cmd *cobra.Command, args []string) error {
	if err := j.options.Check(); err != nil {
		return command.Usage(err)
	}
	j.launch.args = args[1:]
	program, err := j.launch.find(args[0])
	if err != nil {
		return err
	}
	if !program.X86 {
		return command.Usagef(`%s is a Go game, and check is for DOS programs: see its timing with "retro profile %[1]s"`, program.Name)
	}
	if err := j.configure(cmd, program); err != nil {
		return err
	}

	ctx, stop := command.Interruptible(cmd)
	defer stop()
	advance, done := progressBar(cmd.ErrOrStderr(), check.Total)
	j.options.Progress = advance
	report, err := check.Run(ctx, program, j.options)
	done()
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted")
	case err != nil:
		return fmt.Errorf("%s: %w", args[0], err)
	}
	report.SetCommands(func(verb string, flags []string) string { return j.line(cmd, args, verb, flags) })
	if j.json {
		err = command.PrintJSON(cmd, report)
	} else {
		report.Print(cmd.OutOrStdout(), j.show)
	}
	if err == nil && len(report.Findings) > 0 {
		return command.Failed
	}
	return err
}

func (j *checkJob) configure(cmd *cobra.Command, program run.Program) (err error) {
	o := &j.options
	o.Models, err = command.FindModels(cmd, j.flags, j.machines)
	if err != nil {
		return err
	}
	if len(o.Models) == 0 {
		o.Models = check.Models()
	}
	j.cards.Fit(o.Models)
	o.Symbols, err = symbols.Load(command.Files, program, j.symbols)
	if err == nil && o.Symbols.Warning != "" {
		command.Say(cmd.ErrOrStderr(), "warning: %s", o.Symbols.Warning)
	}
	return err
}

// line writes a command for the same program, with those of our own flags that it needs.
func (j *checkJob) line(cmd *cobra.Command, args []string, verb string, flags []string) string {
	words := []string{"retro", verb, args[0]}
	add := func(flag, value string) {
		if value != "" {
			words = append(words, "--"+flag, value)
		}
	}
	add("program", j.launch.program)
	add("config", cmd.Flag("config").Value.String())
	if verb == "check" || verb == "profile" {
		add("symbols", j.symbols)
	}
	words = append(words, flags...)
	if len(args) > 1 {
		words = slices.Concat(words, []string{"--"}, args[1:])
	}
	return command.Quote(words)
}
