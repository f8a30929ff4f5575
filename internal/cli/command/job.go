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
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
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
	Advise play.Advisor
	// Progress starts to show how far a headless run has come. It may be nil.
	Progress func(to io.Writer, total time.Duration) (advance func(time.Duration), done func())

	options session.Options
	another File
	json    bool
	layers  config.Layers
}

// LoadConfig reads the config file.
func (j *Job) LoadConfig() (err error) {
	j.layers, err = config.Load(Files, j.Settings)
	return Usage(err)
}

// ConfigFile returns the file that LoadConfig read, if any.
func (j *Job) ConfigFile() File {
	return File{Role: "the config", Path: j.layers.Path()}
}

// configure reads the config for a fresh run of a program.
func (j *Job) configure(cmd *cobra.Command, program run.Program, inWindow bool) error {
	if program.NeedsVGA && j.Settings.AsksForCGA() {
		return ErrNeedsVGA
	}
	err := j.LoadConfig()
	if err == nil && !inWindow { // which asks for itself
		program = j.Advise.Auto(cmd.Context(), j.layers, program, j.options.Keys, Sayer(cmd))
	}
	j.options.Settings = j.layers.Over(config.Defaults(program.Defaults)).Machine // a window makes its own
	return err
}

// Start runs a program under the config.
func (j *Job) Start(cmd *cobra.Command, program run.Program) error {
	if err := j.configure(cmd, program, !j.Headless); err != nil {
		return err
	}
	if j.Headless {
		j.options.For = cmp.Or(j.options.For, headlessLength)
	}
	return j.run(cmd, program)
}

// Prepare is Start for a command that runs the session itself, with no window, and prints
// results of its own. It may have another output. It reports whether --json was given.
func (j *Job) Prepare(cmd *cobra.Command, program run.Program, another File) (o session.Options, json bool, err error) {
	if err := j.configure(cmd, program, false); err != nil {
		return o, false, err
	}
	j.options.Program, j.options.Files, j.another = program, Files, another
	return j.options, j.json, cmp.Or(j.check(), CheckStdoutFree(j.outputs(), "the command's own results"))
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
		o.For = cmp.Or(o.For, o.From+headlessLength)
	}
	return j.run(cmd, program)
}

// run carries the job out, and prints its summary.
func (j *Job) run(cmd *cobra.Command, program run.Program) error {
	j.options.Program, j.options.Files = program, Files
	if err := j.check(); err != nil {
		return err
	}
	j.options.Notify = Sayer(cmd)
	ctx, stop := Interruptible(cmd)
	defer stop()

	play := j.playInWindow
	if j.Headless {
		play = j.playHeadless
	}
	m, err := play(ctx, cmd)
	if m == nil {
		return err
	}
	summary := m.Summary()
	if flags := cmd.Flags(); flags.Changed("pacing") || flags.Changed("clock") { // even if they name the game's own
		summary.Warning = cmp.Or(summary.Warning, m.UnusedPacing())
	}
	if summary.Warning != nil {
		Say(cmd.ErrOrStderr(), "warning: %s", *summary.Warning)
	}
	switch {
	case j.json:
		err = errors.Join(err, PrintJSON(cmd, summary))
	case j.Headless && err == nil:
		printSummary(j.summaryWriter(cmd), m, j.options)
	}
	if dos := summary.DOSSummary; err == nil && j.Headless && (j.options.Replay == nil || j.options.Resume) && dos != nil && dos.ExitCode != nil {
		return Status(*dos.ExitCode)
	}
	return err
}

// Desktop returns the window under the user's settings, which must have been loaded.
func (j *Job) Desktop(cmd *cobra.Command) *play.Desktop {
	d := play.NewDesktop(Host, j.layers, Sayer(cmd))
	if d.Advise = j.Advise; j.Open != nil {
		d.Open = func(path string) (window.Scene, error) { return j.Open(d, path) }
	}
	return d
}

// playInWindow is playHeadless with a window, which closes when ctx ends.
func (j *Job) playInWindow(ctx context.Context, cmd *cobra.Command) (*run.Machine, error) {
	d := j.Desktop(cmd)
	scene := d.Scene(j.options)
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
	return append(files, j.another)
}

// summaryWriter returns standard output, unless a DOS program or a capture has it.
func (j *Job) summaryWriter(cmd *cobra.Command) io.Writer {
	if j.options.Program.Console {
		return cmd.ErrOrStderr()
	}
	return ResultWriter(cmd, j.outputs())
}
