package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/auto"
	"github.com/retro/retro/internal/run/session"
)

// playHeadless runs the job to its end. The machine is nil if it never started.
func (j *Job) playHeadless(ctx context.Context, cmd *cobra.Command) (*run.Machine, error) {
	j.plan(ctx, cmd, j.options.For)
	s, err := session.New(j.options)
	if err != nil {
		return nil, err
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	stdout := Raw(cmd.OutOrStdout())
	screen := &terminal{to: stdout}
	if term.IsTerminal(int(os.Stdout.Fd())) {
		stdout = screen
	}
	printed := bufio.NewWriter(stdout)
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
	screen.reset()
	early := !s.Done() && ctx.Err() != nil
	if find := j.options.Program.FindStall; find != nil {
		j.stall = find(s.Machine())
	}
	err = errors.Join(s.Close(), printed.Flush())
	if err != nil || !early {
		return s.Machine(), err
	}
	if s.Replaying() {
		return s.Machine(), fmt.Errorf("interrupted at %s: the rest of the recording is not verified", clock.Span(s.Now()))
	}
	Say(cmd.ErrOrStderr(), "interrupted at %s of %s", clock.Span(s.Now()), clock.Span(s.End()))
	return s.Machine(), nil
}

// plan carries out --machine auto for a run with no window, up to a time.
func (j *Job) plan(ctx context.Context, cmd *cobra.Command, until time.Duration) {
	if j.layers.Auto() && j.options.Replay == nil {
		auto.Chooser{Advise: j.Advise, Layers: j.layers, Say: Sayer(cmd)}.Plan(ctx, &j.options, until)
	}
}
