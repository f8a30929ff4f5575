package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
)

// playHeadless runs the job to its end. The machine is nil if it never started.
func (j *Job) playHeadless(ctx context.Context, cmd *cobra.Command) (*run.Machine, error) {
	s, err := session.New(j.options)
	if err != nil {
		return nil, err
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	printed := bufio.NewWriter(Raw(cmd.OutOrStdout()))
	if !j.json {
		s.Machine().SetOutput(printed)
	}
	advance, done := func(time.Duration) {}, func() {}
	if j.Progress != nil && (j.json || !j.options.Program.Console) { // a bar would draw over what the program prints
		advance, done = j.Progress(cmd.ErrOrStderr(), s.End())
	}
	var shown time.Duration
	s.Run(running, func(now time.Duration) {
		advance(now - shown)
		shown = now
		if printed.Flush() != nil {
			cancel()
		}
	})
	done()
	early := !s.Done() && ctx.Err() != nil
	if err = errors.Join(s.Close(), printed.Flush()); err != nil || !early {
		return s.Machine(), err
	}
	if s.Replaying() {
		return s.Machine(), fmt.Errorf("interrupted at %s: the rest of the recording is not verified", clock.Span(s.Now()))
	}
	Say(cmd.ErrOrStderr(), "interrupted at %s of %s", clock.Span(s.Now()), clock.Span(s.End()))
	return s.Machine(), nil
}
