package command

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/auto"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/run/store"
)

// headlessLength is how long a headless run lasts unless --for says otherwise.
const headlessLength = 10 * time.Second

// A Job is what a command's flags ask for. Add them, then call Start or Replay.
type Job struct {
	// KeysFile is where --keys was read from, which no output may replace.
	KeysFile File
	// Settings holds the config's flags, which the command registers.
	Settings config.Flags
	// Headless is the flag of that name.
	Headless bool
	// Open makes a scene of what is dropped on the window. It may be nil.
	Open func(d *play.Desktop, path string) (window.Scene, error)
	// Advise inspects a DOS program, for --machine auto and the window. It may be nil.
	Advise auto.Advisor
	// Progress starts to show how far a headless run has come. It may be nil.
	Progress func(to io.Writer, total time.Duration) (advance func(time.Duration), done func())

	options  session.Options
	script   string // as --keys gave it
	others   []File
	json     bool
	layers   config.Layers
	stall    *run.Stall // where a DOS program was when it was stopped, if it was stuck
	mustExit bool       // nothing is asked for but a DOS program's output, as of a test
}

func (j *Job) LoadConfig() (err error) {
	j.layers, err = config.Load(Files, j.Settings)
	return Usage(err)
}

// ConfigFile returns the file that LoadConfig read, if any.
func (j *Job) ConfigFile() File {
	return File{Role: "the config", Path: j.layers.Path()}
}

// configure reads the config for a fresh run of a program.
func (j *Job) configure(cmd *cobra.Command, program run.Program) error {
	if program.NeedsVGA && j.Settings.AsksForCGA() {
		return ErrNeedsVGA
	}
	if program.X86 && j.Advise == nil && j.Settings.AsksForAuto() {
		return Usagef("--machine auto needs retro itself, and %s comes with its own machine: leave it out, or name another", program.Name)
	}
	err := j.LoadConfig()
	j.options.Settings = j.layers.Over(config.Defaults(program.Defaults)).Machine // a window makes its own
	return err
}

// Start runs a program under the config.
func (j *Job) Start(cmd *cobra.Command, program run.Program) error {
	if err := j.configure(cmd, program); err != nil {
		return err
	}
	if j.Headless {
		j.limitLength(cmd)
	}
	return j.run(cmd, program)
}

// limitLength gives a headless run its default length, which counts from where a recording is resumed.
func (j *Job) limitLength(cmd *cobra.Command) {
	o := &j.options
	j.mustExit = o.For == 0 && !j.json && !cmd.Flags().Changed("keys") && o.Outputs == session.Outputs{}
	o.For = cmp.Or(o.For, o.From+headlessLength)
}

// Prepare is Start for a command that runs the session itself, with no window, and prints
// results of its own. It may have other outputs. It reports whether --json was given.
func (j *Job) Prepare(cmd *cobra.Command, program run.Program, others ...File) (o session.Options, json bool, err error) {
	if err := j.configure(cmd, program); err != nil {
		return o, false, err
	}
	j.options.Program, j.options.Files, j.others = program, Files, others
	if err := cmp.Or(j.check(), CheckStdoutFree(j.outputs(), "the command's own results")); err != nil {
		return o, false, err
	}
	j.plan(cmd.Context(), cmd, max(j.options.For, j.options.Keys.End()+headlessLength)) // its --for may count from later
	return j.options, j.json, nil
}

// Replay plays the recording at path, with the program that find gives for it.
func (j *Job) Replay(cmd *cobra.Command, path string, find func(*recording.Recording) (run.Program, error)) error {
	// Only the window's looks and sound can come from the config.
	if !j.Headless {
		if err := j.LoadConfig(); err != nil {
			return err
		}
	}
	rec, err := recording.Load(Files, path)
	if err != nil {
		return err
	}
	defer rec.Close()
	program, err := find(rec)
	if err != nil {
		return err
	}
	o := &j.options
	if o.Replay = rec; o.Resume && !cmd.Flags().Changed("from") || clock.Span(o.From) == clock.Span(rec.Length) { // its length as we print it
		o.From = rec.Length
	}
	if o.Resume && j.Headless {
		j.limitLength(cmd)
	}
	return j.run(cmd, program)
}

// run carries the job out, and prints its summary.
func (j *Job) run(cmd *cobra.Command, program run.Program) error {
	j.options.Program, j.options.Files = program, Files
	if err := j.check(); err != nil {
		return err
	}
	j.options.Notify, j.options.Saves = Sayer(cmd), store.Apart // a window has its own use
	ctx, stop := Interruptible(cmd)
	defer stop()
	j.options.Interrupted = func() bool { return ctx.Err() != nil }

	play := j.playInWindow
	if j.Headless {
		play = j.playHeadless
	}
	m, err := play(ctx, cmd)
	if m == nil {
		return err
	}
	summary := m.Summary()
	if summary.DOSSummary != nil {
		summary.Stuck = j.stall
	}
	if flags := cmd.Flags(); flags.Changed("pacing") || flags.Changed("clock") { // even if they name the game's own
		summary.Warning = cmp.Or(summary.Warning, m.UnusedPacing())
	}
	if j.json && m.Status().DOS.Cut {
		cut := "output holds only the first 1 MiB that the program printed: for all of it, run with --headless and no --json"
		if summary.Warning != nil {
			cut = *summary.Warning + "; " + cut
		}
		summary.Warning = &cut
	}
	if summary.Warning != nil {
		Say(cmd.ErrOrStderr(), "warning: %s", *summary.Warning)
	}
	switch {
	case j.json:
		err = errors.Join(err, PrintJSON(cmd, summary))
	case j.Headless && err == nil:
		printSummary(j.summaryWriter(cmd), m, summary, j.options)
	}
	switch dos := summary.DOSSummary; {
	case err != nil || dos == nil || !j.Headless || j.options.Replay != nil && !j.options.Resume:
	case dos.ExitCode != nil && *dos.ExitCode != 0:
		return Status(*dos.ExitCode)
	case dos.ExitCode == nil && j.mustExit && m.Now() >= j.options.For:
		Say(cmd.ErrOrStderr(), "%s had not exited after %s: if it is meant to run on, say how long with --for", program.Name, clock.Span(headlessLength))
		return StillRunning
	}
	return err
}

// Desktop returns the window under the user's settings, which must have been loaded.
func (j *Job) Desktop(cmd *cobra.Command) *play.Desktop {
	d := play.NewDesktop(Host, j.layers, Sayer(cmd))
	linked.applyTo(d)
	if d.Advise = j.Advise; j.Open != nil {
		d.Open = func(path string) (window.Scene, error) { return j.Open(d, path) }
	}
	return d
}

// playInWindow is playHeadless with a window, which closes when ctx ends.
func (j *Job) playInWindow(ctx context.Context, cmd *cobra.Command) (*run.Machine, error) {
	d := j.Desktop(cmd)
	scene := d.Scene(j.options)
	scene.Script = j.script
	err := d.Run(ctx, scene)
	return scene.Machine(), err
}

func (j *Job) check() error {
	if err := j.options.Check(); err != nil {
		return Usage(err)
	}
	inputs := []File{j.ConfigFile(), j.KeysFile, {Role: "the program", Path: j.options.Program.Path}}
	if j.options.Replay != nil {
		inputs = append(inputs, File{Role: "the recording", Path: j.options.Replay.Path})
	}
	if err := CheckOutputs(j.outputs(), inputs...); err != nil || !j.json && !j.options.Program.Console {
		return err
	}
	return CheckStdoutFree(j.outputs(), "the run's own results")
}

func (j *Job) outputs() (files []File) {
	for flag, path := range j.options.Outputs.Files {
		files = append(files, File{Role: flag, Path: path})
	}
	return append(files, j.others...)
}

// summaryWriter returns standard output, unless a DOS program or a capture has it.
func (j *Job) summaryWriter(cmd *cobra.Command) io.Writer {
	if j.options.Program.Console {
		return cmd.ErrOrStderr()
	}
	return ResultWriter(cmd, j.outputs())
}
