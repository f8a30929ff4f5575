//go:build !js

package measure

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/profile"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/run/store"
	"github.com/retro/retro/internal/run/symbols"
)

// AddTo gives both commands to a program that is one game.
func AddTo(own *cobra.Command, game run.Program) {
	profile := Profile(command.OwnEquip(game))[0]
	profile.Flags().Lookup("symbols").Hidden = true
	own.AddCommand(profile, Trace(command.OwnEquip(game)))
}

type profiling struct {
	job                    *command.Job
	from                   time.Duration
	rate                   board.FrameRate
	symbols, report, pprof string
}

// usualLength is how long a profile lasts unless --for says otherwise.
const usualLength = 10 * time.Second

func Profile(equip command.Equip) []*cobra.Command {
	var p profiling
	cmd := &cobra.Command{
		Use:   "profile GAME|FILE|FOLDER [flags] [-- ARGS]",
		Short: "Count what each routine costs against a frame's budget",
		Long: `Run a Go game or a DOS program with no window, and count where its CPU clocks go:
the budget of a frame, the typical and the worst frame, and what each routine costs.
The budget is the period of whatever paces the frames, or of --fps.`,
		Example: `  retro profile GAME.COM --machine xt --symbols game.map
  retro profile GAME.EXE --keys 2s:enter --from 3s --report game.html
  retro profile caverns --machine 286 --pprof caverns.pprof`,
	}
	flags := cmd.Flags()
	command.FileFlag(cmd, &p.symbols, "symbols", "take a DOS program's names from `FILE`: NASM's map or listing, or a linker's .MAP (the one beside it)")
	command.FileFlag(cmd, &p.report, "report", "write a page in `FILE`, with a bar for each frame and the costliest instructions")
	command.FileFlag(cmd, &p.pprof, "pprof", `write the profile in `+"`FILE`"+`, for "go tool pprof"`)
	command.TimeFlag(cmd, &p.from, "from", "leave out what comes before this `TIME`, such as loading and menus")
	p.job = equip(cmd, func(program run.Program) error { return p.run(cmd, program) })
	if flags.Lookup("fps") == nil { // a Go game's own program has no frame limit
		flags.Func("fps", "take the budget from this `RATE` of frames a second", func(text string) error {
			perSecond, err := typed.Real(text)
			if err == nil {
				p.rate, err = board.NewFrameRate(perSecond)
			}
			return err
		})
	}
	flags.Lookup("for").Usage = "stop at this emulated `TIME` after power-on (10s after --from)"
	flags.Lookup("json").Usage = "print the profile as JSON"
	hideWindowFlags(cmd)
	return []*cobra.Command{cmd}
}

func (p *profiling) run(cmd *cobra.Command, program run.Program) error {
	if p.symbols != "" && !program.X86 {
		return command.Usagef("--symbols is for DOS programs, and %s has its Go names: leave it out", program.Name)
	}
	names, err := symbols.Load(command.Files, program, p.symbols)
	if err != nil {
		return command.Usage(err)
	}
	outputs := []command.File{{Role: "--report", Path: p.report}, {Role: "--pprof", Path: p.pprof}}
	if err := command.CheckOutputs(outputs, command.File{Role: "the symbols", Path: p.symbols}); err != nil {
		return err
	}
	o, json, err := p.job.Prepare(cmd, program, outputs...)
	if err != nil {
		return err
	}
	o.For, o.Notify, o.Saves = cmp.Or(o.For, min(p.from, run.MaxLength-usualLength)+usualLength), command.Sayer(cmd), store.Apart
	if o.For <= p.from {
		return command.Usagef("--for %s ends the run before --from %s: give a longer one, since it counts from power-on", clock.Span(o.For), clock.Span(p.from))
	}
	var opened [2]files.Output
	for i, out := range outputs {
		if out.Path == "" {
			continue
		}
		if opened[i], err = o.Files.Create(out.Path); err != nil {
			return err
		}
		defer opened[i].Abort()
	}
	if names.Warning != "" {
		command.Say(cmd.ErrOrStderr(), "warning: %s", names.Warning)
	}

	result, err := p.measure(cmd, o, names)
	if result == nil {
		return err
	}
	if json {
		err = errors.Join(err, command.PrintJSON(cmd, result))
	} else {
		result.Tell(cmd.OutOrStdout())
	}
	line := command.Line(append([]string{cmd.Root().Name()}, os.Args[1:]...))
	writers := [...]func(io.Writer) error{func(w io.Writer) error { return result.WritePage(w, line) }, result.WritePprof}
	for i, file := range opened {
		if file != nil {
			_ = writers[i](file) // Commit reports it
			err = errors.Join(err, file.Commit())
		}
	}
	return err
}

// measure returns as much of the profile as there is, if the run fails or is interrupted.
func (p *profiling) measure(cmd *cobra.Command, o session.Options, names *symbols.Table) (*profile.Profile, error) {
	ctx, stop := command.Interruptible(cmd)
	defer stop()
	o.Interrupted = func() bool { return ctx.Err() != nil }
	s, err := session.New(o)
	if err != nil {
		return nil, err
	}
	options, done := profile.Options{Symbols: names, From: p.from}, func() {}
	for _, change := range o.Changes { // auto's: one profile counts one CPU's clocks, the last one's
		options.From, options.Model = max(p.from, change.At), change.Event.Model
	}
	if cmd.Flags().Changed("fps") {
		options.Budget = cmp.Or(p.rate, o.Settings.FrameRate).Time(1)
	}
	if p.job.Progress != nil {
		options.Progress, done = p.job.Progress(cmd.ErrOrStderr(), o.For)
	}
	result := profile.Run(ctx, s, options)
	done()
	err = s.Close()
	if ctx.Err() != nil {
		command.Say(cmd.ErrOrStderr(), "interrupted at %s of %s", clock.Span(s.Now()), clock.Span(o.For))
	}
	if warning := s.Machine().Summary().Warning; warning != nil {
		command.Say(cmd.ErrOrStderr(), "warning: %s", *warning)
	}
	if s.Now() <= p.from && p.from > 0 {
		return nil, cmp.Or(err, fmt.Errorf("%s ends at %s, before --from: give an earlier time", o.Program.Name, clock.Span(s.Now())))
	}
	return result, err
}
