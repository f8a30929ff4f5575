package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/atomicfile"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/session"
)

// run carries the job out, and prints its summary.
func (j *job) run(cmd *cobra.Command) error {
	if err := j.check(); err != nil {
		return usage(err)
	}
	j.options.Notify = func(message string) { say(cmd.ErrOrStderr(), "%s", message) }
	ctx, stop := interruptible(cmd)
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
		say(cmd.ErrOrStderr(), "warning: %s", *summary.Warning)
	}
	switch {
	case j.json:
		err = errors.Join(err, printJSON(cmd, summary))
	case j.headless && err == nil:
		printSummary(j.summaryWriter(cmd), m, j.options.Replay)
	}
	if dos := summary.DOSSummary; err == nil && j.headless && j.options.Replay == nil && dos != nil && dos.ExitCode != nil {
		return exitStatus(*dos.ExitCode)
	}
	return err
}

func (j *job) check() error {
	if j.writesToStdout() && (j.json || j.options.Program.DOS) {
		return errors.New("standard output is taken by the run's own results: give each capture a file")
	}
	return j.options.Check()
}

func (j *job) writesToStdout() bool {
	o := j.options.Outputs
	return slices.ContainsFunc([]string{o.Screenshot, o.GIF, o.WAV, o.Record}, func(path string) bool {
		return path != "" && path != os.DevNull && atomicfile.Same(path, "/dev/stdout")
	})
}

// summaryWriter returns standard output, unless a DOS program or a capture has it.
func (j *job) summaryWriter(cmd *cobra.Command) io.Writer {
	if j.options.Program.DOS || j.writesToStdout() {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}

// playHeadless runs the job to its end. The machine is nil if it never started.
func (j *job) playHeadless(ctx context.Context, cmd *cobra.Command) (*machine.Machine, error) {
	s, err := session.New(j.options)
	if err != nil {
		return nil, err
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	printed := bufio.NewWriter(cmd.OutOrStdout())
	if !j.json {
		s.Machine().SetOutput(printed)
	}
	s.Run(running, func(time.Duration) {
		if printed.Flush() != nil {
			cancel()
		}
	})
	early := !s.Done() && ctx.Err() != nil
	if err = errors.Join(s.Close(), printed.Flush()); err != nil || !early {
		return s.Machine(), err
	}
	if s.Replaying() {
		return s.Machine(), fmt.Errorf("interrupted at %s: the rest of the recording is not verified", span(s.Now()))
	}
	say(cmd.ErrOrStderr(), "interrupted at %s of %s", span(s.Now()), span(s.End()))
	return s.Machine(), nil
}
