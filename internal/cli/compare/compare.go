// Package compare is the command "retro compare", which runtime/lab gives to users' programs too.
package compare

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/race"
	"github.com/retro/retro/internal/lab"
	labreport "github.com/retro/retro/internal/lab/report"
	"github.com/retro/retro/internal/pc/board"
	"github.com/retro/retro/internal/run"
)

type comparison struct {
	job      *command.Job // for the window's settings
	programs *Programs    // nil in a user's program, which has its own or none
	plan     lab.Plan

	headless, json        bool
	csv, page, screenshot outputFile
	member                string // as --program names it
	cards                 command.Cards
	machines              []string   // as --machine names them
	subject               string     // the argument, if there is one
	typed                 []lab.Flag // the flags that shape the result, but for the plan's own
}

// An outputFile is a file that a flag asks for. It is nil until it has been opened.
type outputFile struct {
	flag, path string
	files.Output
}

// Programs finds what can run in place of the lab's sprite.
type Programs struct {
	Find     func(name, member string) (run.Program, error) // for an argument that names no experiment
	FindGame func(name string) (run.Program, error)         // for --game
}

func Command(job *command.Job, programs Programs) *cobra.Command {
	return newComparison(job, &programs).newCommand()
}

func newComparison(job *command.Job, programs *Programs) *comparison {
	return &comparison{job: job, programs: programs, plan: lab.NewPlan(lab.Experiments()[0])}
}

func (c *comparison) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [EXPERIMENT|FILE] [flags]",
		Short: "Run pacing methods side by side, or a DOS program on several machines",
		Long:  compareHelp(),
		Example: `  retro compare                          watch the methods race
  retro compare --game bricks            play one game under four of them at once
  retro compare --headless               every method on every machine, as a table
  retro compare stall --report stall.html
  retro compare --pacing tick,retrace --machine xt,486 --work 20ms --json
  retro compare GAME.EXE                 one DOS program on five machines`,
		Args: command.Arguments(0, 1, ""),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				if err := c.choose(cmd, args[0]); err != nil {
					return err
				}
			}
			if c.member != "" && c.plan.Framed() {
				return command.Usagef("--program chooses from a folder or a ZIP: name one, or leave it out")
			}
			return c.run(cmd)
		},
	}
	c.addFlags(cmd)
	return cmd
}

func compareHelp() string {
	var help strings.Builder
	help.WriteString(`Run the same scene under each pacing method, each on an emulated PC of its own, in a window
or as a table. A flag that takes a LIST takes several values with commas between them. It
replaces the experiment's own choice, and every combination is run. The experiments are:
`)
	for _, e := range lab.Experiments() {
		help.WriteString("\n  " + e.Name + strings.Repeat(" ", 10-len(e.Name)) + e.Title)
	}
	return help.String()
}

// choose takes the argument as an experiment, a sample game or a DOS program.
func (c *comparison) choose(cmd *cobra.Command, name string) error {
	c.subject = name
	if e, err := lab.FindExperiment(name); err == nil || c.programs == nil {
		c.plan.Experiment = e
		return command.Usage(err)
	}
	program, err := c.programs.Find(name, c.member)
	switch {
	case err != nil:
		return err
	case c.plan.Program != nil:
		return command.Usagef("--game %s and %s are two things to run: give one of them", c.plan.Program.Name, program.Name)
	}
	for _, flag := range []string{"pacing", "clock", "bios-clock", "work", "load", "rate"} {
		if !program.Framed && cmd.Flags().Changed(flag) {
			return command.Usagef("--%s does not apply to a DOS program, which paces itself: vary --machine, --mhz or --divisor", flag)
		}
	}
	c.plan.Program = &program
	return nil
}

func (c *comparison) run(cmd *cobra.Command) (err error) {
	if c.plan.Grid.Models, err = command.FindModels(cmd, c.job.Settings, c.machines); err != nil {
		return err
	}
	switch {
	case c.plan.Framed() && c.cards.IsCGA():
		return command.ErrNeedsVGA
	case c.cards.IsCGA() && c.machines == nil:
		c.plan.Grid.Models = board.Models()
	}
	c.cards.Fit(c.plan.Grid.Models)
	if c.plan, err = c.plan.Fit(); err != nil {
		return command.Usage(err)
	}
	if err := c.checkFiles(); err != nil {
		return err
	}
	for _, f := range c.files() {
		if f.Output, err = command.Files.Create(f.path); err != nil {
			return err
		}
		defer f.Abort()
	}
	ctx, stop := command.Interruptible(cmd)
	defer stop()
	if !c.headless && !c.json && c.csv.Output == nil && c.page.Output == nil {
		err := c.showRace(ctx, cmd)
		if !errors.Is(err, host.ErrNoWindow) {
			return err
		}
		command.Say(cmd.ErrOrStderr(), "no window can be opened here, so this is what --headless prints")
	}
	if err := c.personalise(cmd); err != nil {
		return err
	}
	err = c.measure(ctx, cmd)
	if err == nil {
		err = c.photograph(ctx)
	}
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted before the runs were over: use a shorter --for, or fewer combinations")
	}
	return err
}

func (c *comparison) files() []*outputFile {
	return slices.DeleteFunc([]*outputFile{&c.csv, &c.page, &c.screenshot}, func(f *outputFile) bool { return f.path == "" })
}

func (c *comparison) outputs() (outputs []command.File) {
	for _, f := range c.files() {
		outputs = append(outputs, command.File{Role: "--" + f.flag, Path: f.path})
	}
	return outputs
}

func (c *comparison) checkFiles() error {
	program := cmp.Or(c.plan.Program, new(run.Program))
	if err := command.CheckOutputs(c.outputs(), c.job.KeysFile, command.File{Role: "the program", Path: program.Path}); err != nil || !c.json {
		return err
	}
	return command.CheckStdoutFree(c.outputs(), "--json")
}

// save fills the file and puts it in place, if it was asked for.
func (f *outputFile) save(write func(io.Writer) error) error {
	if f.Output == nil {
		return nil
	}
	if err := write(f.Output); err != nil {
		return err
	}
	return f.Commit()
}

func (c *comparison) showRace(ctx context.Context, cmd *cobra.Command) error {
	if err := c.job.LoadConfig(); err != nil {
		return err
	}
	if err := command.CheckOutputs(c.outputs(), c.job.ConfigFile()); err != nil {
		return err
	}
	desktop := c.job.Desktop(cmd)
	plan, options := ForWindow(c.plan, desktop.Layers(), command.Sayer(cmd))
	options.Subject, options.Flags = c.subject, c.typed
	if cmd.Flags().Changed("for") {
		options.End = c.plan.For
	}
	r, err := race.New(plan, options)
	if err != nil {
		return command.Usage(err)
	}
	if err = errors.Join(desktop.Run(ctx, r), r.Close()); errors.Is(err, host.ErrNoWindow) {
		return err
	}
	return errors.Join(err, c.screenshot.save(r.Screenshot))
}

// photograph runs the window's race with no window, for --screenshot.
func (c *comparison) photograph(ctx context.Context) error {
	if c.screenshot.Output == nil {
		return nil
	}
	r, err := race.New(c.plan, race.Options{End: c.plan.For})
	if err != nil {
		return command.Usage(err)
	}
	const step = 100 * time.Millisecond
	for t := c.plan.For % step; t <= c.plan.For && ctx.Err() == nil; t += step {
		r.RunUntil(t)
	}
	r.Finish(ctx)
	if err := errors.Join(r.Close(), ctx.Err()); err != nil {
		return err
	}
	return c.screenshot.save(r.Screenshot)
}

func (c *comparison) measure(ctx context.Context, cmd *cobra.Command) error {
	cases, _ := c.plan.Cases() // run has checked them
	if err := c.plan.CheckProgram(cases); err != nil {
		return command.Usage(err)
	}
	progress, done := func(time.Duration) {}, func() {}
	if c.job.Progress != nil {
		progress, done = c.job.Progress(cmd.ErrOrStderr(), time.Duration(len(cases))*c.plan.For)
	}
	result, err := c.plan.Measure(ctx, progress)
	if done(); err != nil {
		return err
	}
	summary := labreport.Summarise(result)
	if c.json {
		err = command.PrintJSON(cmd, summary)
	} else {
		labreport.Tabulate(result).Print(command.ResultWriter(cmd, c.outputs()))
	}
	return errors.Join(err, c.csv.save(summary.CSV), c.page.save(func(w io.Writer) error {
		return labreport.NewPage(result, c.commandLine(cmd)).Write(w)
	}))
}
