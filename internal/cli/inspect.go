package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/inspect"
	labreport "github.com/retro/retro/internal/lab/report"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/capture"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
)

// An inspection is what the flags of "retro inspect" ask for.
type inspection struct {
	options  inspect.Options
	launch   launch
	flags    config.Flags
	cards    command.Cards
	machines []string

	json                   bool
	keys, screenshot, page command.File
}

func inspectCommand() *cobra.Command {
	in := inspection{screenshot: command.File{Role: "--screenshot"}, page: command.File{Role: "--report"}}
	cmd := &cobra.Command{
		Use:   "inspect FILE [flags] [-- ARGS]",
		Short: "Find out how a DOS program keeps time",
		Long: `Run a DOS program on every machine, with no window, and say what sets its speed,
what it does to the timer, and what to run it with. It is judged by what it does
after the last key of --keys or, given a recording, after the end of that.
Files that it writes stay in memory.`,
		Example: `  retro inspect timer30
  retro inspect GAME.EXE --keys 2s:space --screenshot judged.png
  retro inspect played.rec --report game.html
  retro inspect GAME.COM --json -- /nosound`,
		Args:              programArguments(`a DOS program, a recording of one, or an example from "retro list examples"`),
		ValidArgsFunction: completeFirst(exampleNames, cobra.ShellCompDirectiveDefault),
		RunE:              in.run,
	}
	cmd.Flags().SortFlags = false
	command.KeysFlag(cmd, &in.options.Keys, &in.keys)
	command.ForFlag(cmd, &in.options.Length, fmt.Sprintf("%s after the last key", inspect.DefaultLength))
	cmd.Flags().StringSliceVar(&in.machines, "machine", nil, "a `LIST` of machines to report on; it is judged on the first (all; the 486)")
	cmd.Flags().Func("video", "the `CARD` in every machine, vga or cga (vga)", in.cards.SetVideo)
	cmd.Flags().Func("sound", command.SoundUsage, in.cards.SetSound)
	in.launch.addFlag(cmd)
	in.flags.RegisterMachines(cmd.Flags())
	command.FileFlag(cmd, &in.screenshot.Path, "screenshot", "save the scene that was judged in `FILE`, as a PNG")
	command.FileFlag(cmd, &in.page.Path, "report", "write the report to `FILE`, as an HTML page")
	cmd.Flags().BoolVar(&in.json, "json", false, "print the report as JSON")
	return cmd
}

func (in *inspection) run(cmd *cobra.Command, args []string) error {
	if err := in.options.Check(); err != nil {
		return command.Usage(err)
	}
	program, rec, err := in.find(cmd, args)
	if rec != nil {
		defer rec.Close()
	}
	if err != nil {
		return err
	}
	if !program.X86 {
		return command.Usagef(`%s is a Go game, and inspect is for DOS programs: see its figures with "retro run %[1]s --headless"`, program.Name)
	}
	if err := in.configure(cmd); err != nil {
		return err
	}

	outputs := []command.File{in.screenshot, in.page}
	err = command.CheckOutputs(outputs, in.keys, command.File{Role: "the program", Path: program.Path}, command.File{Role: "the input", Path: args[0]})
	if err == nil && in.json {
		err = command.CheckStdoutFree(outputs, "--json")
	}
	opened := make([]files.Output, len(outputs))
	for i, out := range outputs {
		if err == nil && out.Path != "" {
			if opened[i], err = command.Files.Create(out.Path); err == nil {
				defer opened[i].Abort()
			}
		}
	}
	if err != nil {
		return err
	}

	ctx, stop := command.Interruptible(cmd)
	defer stop()
	report, err := in.inspect(ctx, cmd, program, rec)
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted")
	case err != nil:
		return fmt.Errorf("%s: %w", args[0], err)
	case in.json:
		err = command.PrintJSON(cmd, report)
	default:
		report.Print(command.ResultWriter(cmd, outputs))
	}
	if screenshot := opened[0]; screenshot != nil {
		err = errors.Join(err, capture.WritePNG(screenshot, report.Screen))
	}
	if page := opened[1]; page != nil {
		err = errors.Join(err, writeInspection(page, program, report))
	}
	return err
}

// find returns the program that is named, or that a recording is of.
func (in *inspection) find(cmd *cobra.Command, args []string) (run.Program, *recording.Recording, error) {
	if !strings.EqualFold(filepath.Ext(args[0]), ".rec") {
		in.launch.args = args[1:]
		program, err := in.launch.find(args[0])
		return program, nil, err
	}
	for _, flag := range []string{"keys", "video", "sound", "program"} {
		if cmd.Flags().Changed(flag) {
			return run.Program{}, nil, command.Usagef("--%s cannot change a recording, which has its own: leave it out", flag)
		}
	}
	if len(args) > 1 {
		return run.Program{}, nil, command.Usagef("unexpected argument %.100q: a recording has its own", args[1])
	}
	rec, err := recording.Load(command.Files, args[0])
	if err != nil {
		return run.Program{}, nil, err
	}
	program, err := new(launch).recorded(rec)
	return program, rec, err
}

// inspect plays the recording to its end, if there is one, and judges from there.
func (in *inspection) inspect(ctx context.Context, cmd *cobra.Command, program run.Program, rec *recording.Recording) (*inspect.Report, error) {
	if rec != nil {
		s, err := session.New(session.Options{Program: program, Replay: rec, Files: command.Files, Notify: command.Sayer(cmd)})
		if err != nil {
			return nil, err
		}
		s.Run(ctx, nil)
		in.options.From, in.options.Keys = s.Machine().Snapshot(nil), s.KeysSoFar()
		if err := cmp.Or(ctx.Err(), s.Close()); err != nil {
			return nil, err
		}
		in.options.DivisorFrom = "the recording"
		if in.options.From == nil {
			return nil, errors.New("the program has ended by the end of the recording: record it again, and close the window while it plays")
		}
		if len(in.machines) > 0 {
			m := in.options.From.Restore()
			_ = m.Apply(machine.Event{Kind: machine.SetMachine, Model: in.options.Settings.Model}) // it has been checked
			in.options.From = m.Snapshot(nil)
		}
	}
	advance, done := progressBar(cmd.ErrOrStderr(), in.options.Total())
	defer done()
	in.options.Progress = advance
	return inspect.Run(ctx, program, in.options)
}

func writeInspection(to files.Output, program run.Program, r *inspect.Report) error {
	page, err := labreport.InspectionPage(program, r, command.Line(append([]string{"retro"}, os.Args[1:]...)))
	if err == nil {
		err = page.Write(to)
	}
	if err != nil {
		return err
	}
	return to.Commit()
}

// configure takes the machines and the divisor from the config, and from --machine the one to judge on and those to show.
func (in *inspection) configure(cmd *cobra.Command) error {
	layers, err := command.UserLayers(cmd, in.flags)
	if err != nil {
		return err
	}
	named, err := command.FindModels(cmd, in.flags, in.machines)
	if err != nil {
		return err
	}
	o := &in.options
	o.Settings, o.DivisorFrom = run.Defaults(), layers.DivisorSource()
	o.Settings.Divisor = layers.Over(config.Defaults(o.Settings)).Machine.Divisor
	// The advice needs all of our machines, whichever are shown.
	o.Models = slices.DeleteFunc(layers.Models(), func(m board.Model) bool { return len(named) > 0 && config.IsOwn(m) && !slices.Contains(named, m) })
	if slices.ContainsFunc(named, func(m board.Model) bool { return !config.IsOwn(m) }) {
		o.Shown = named.Names()
	}
	judged := append(named, o.Settings.Model)[:1]
	in.cards.Under(layers)
	in.cards.Fit(judged)
	in.cards.Fit(o.Models)
	o.Settings.Model = judged[0]
	return nil
}
