// Package job is one run or replay as a command line describes it: its flags, its
// config, the window or the headless runner, and the summary. It knows no game by
// name, so that someone else's game links none of ours.
package job

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/session"
)

// headlessLength is how long a headless run lasts unless --for says otherwise.
const headlessLength = 10 * time.Second

// A Job is what a command's flags ask for. Add them, then call Start or Replay.
type Job struct {
	// KeysFile is where --keys was read from, which no output may replace.
	KeysFile command.File
	// Settings holds the config's flags, which the command registers.
	Settings config.Flags
	// Open finds the program for a name, or for a file dropped on the window. It may be nil.
	Open func(name string) (session.Options, error)
	// Progress starts to show how far a headless run has come. It may be nil.
	Progress func(to io.Writer, total time.Duration) (advance func(time.Duration), done func())

	options        session.Options // with the program's own settings, until the config is laid over them
	headless, json bool
	layers         config.Layers
}

// LoadConfig reads the config file.
func (j *Job) LoadConfig() (err error) {
	j.layers, err = config.Load(atomicfile.OS, j.Settings)
	return command.Usage(err)
}

// ConfigFile returns the file that LoadConfig read, if any.
func (j *Job) ConfigFile() command.File {
	return command.File{Role: "the config", Path: j.layers.Path()}
}

// Start runs a program, given with its own Settings and any Path and Args, under the config.
func (j *Job) Start(cmd *cobra.Command, program session.Options) error {
	if err := j.LoadConfig(); err != nil {
		return err
	}
	if j.headless {
		j.options.For = cmp.Or(j.options.For, headlessLength)
		program.Settings = j.layers.Over(config.Defaults(program.Settings)).Machine
	}
	return j.run(cmd, program)
}

// Replay plays the recording at path, with the program that find gives for it.
func (j *Job) Replay(cmd *cobra.Command, path string, find func(*recording.Recording) (session.Options, error)) error {
	// Only the window's looks and sound can come from the config.
	if !j.headless {
		if err := j.LoadConfig(); err != nil {
			return err
		}
	}
	rec, err := recording.Load(atomicfile.OS, path)
	if err != nil {
		return err
	}
	defer rec.Close()
	program, err := find(rec)
	if err != nil {
		return err
	}
	j.options.Replay, program.Settings = rec, rec.Settings
	return j.run(cmd, program)
}

// run carries the job out, and prints its summary.
func (j *Job) run(cmd *cobra.Command, p session.Options) error {
	j.options.Files = atomicfile.OS
	j.options.Program, j.options.Settings, j.options.Path, j.options.Args = p.Program, p.Settings, p.Path, p.Args
	j.options.Mount = p.Mount
	if err := j.check(); err != nil {
		return err
	}
	j.options.Notify = command.Sayer(cmd)
	ctx, stop := command.Interruptible(cmd)
	defer stop()

	play := j.playInWindow
	if j.headless {
		play = j.playHeadless
	}
	m, err := play(ctx, cmd)
	if m == nil {
		return err
	}
	summary := m.Summary()
	if summary.Warning != nil {
		command.Say(cmd.ErrOrStderr(), "warning: %s", *summary.Warning)
	}
	switch {
	case j.json:
		err = errors.Join(err, command.PrintJSON(cmd, summary))
	case j.headless && err == nil:
		printSummary(j.summaryWriter(cmd), m, j.options.Replay)
	}
	if dos := summary.DOSSummary; err == nil && j.headless && j.options.Replay == nil && dos != nil && dos.ExitCode != nil {
		return command.Status(*dos.ExitCode)
	}
	return err
}

func (j *Job) check() error {
	if err := j.options.Check(); err != nil {
		return command.Usage(err)
	}
	inputs := []command.File{j.ConfigFile(), j.KeysFile, {Role: "the program", Path: j.options.Path}}
	if j.options.Replay != nil {
		inputs = append(inputs, command.File{Role: "the recording", Path: j.options.Replay.Path})
	}
	if err := command.CheckOutputs(j.outputs(), inputs...); err != nil || !j.json && !j.options.Program.DOS {
		return err
	}
	return command.CheckStdoutFree(j.outputs(), "the run's own results")
}

func (j *Job) outputs() (files []command.File) {
	for flag, path := range j.options.Outputs.Files {
		files = append(files, command.File{Role: flag, Path: path})
	}
	return files
}

// summaryWriter returns standard output, unless a DOS program or a capture has it.
func (j *Job) summaryWriter(cmd *cobra.Command) io.Writer {
	if j.options.Program.DOS {
		return cmd.ErrOrStderr()
	}
	return command.ResultWriter(cmd, j.outputs())
}
