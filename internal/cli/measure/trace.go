package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
	"github.com/retro/retro/internal/workbench/timeline"
)

type tracing struct {
	at      time.Duration
	svgPath string

	options session.Options
	json    bool
}

func Trace(equip command.Equip) *cobra.Command {
	var (
		t tracing
		j *command.Job
	)
	cmd := &cobra.Command{
		Use:   "trace GAME|FILE|FOLDER [flags] [-- ARGS]",
		Short: "Follow one tick from the timer to the screen",
		Long: `Follow one tick of a Go game or a DOS program: counter 0, IRQ 0, the 8259, the handlers
of INT 8, the frame and the beam, each with its time. It opens no window.
With --keys it also measures the delay from each key to the pixel that answers it.`,
		Example: `  retro trace letter
  retro trace timer30 --machine xt --at 2s --svg tick.svg
  retro trace bricks --keys 1s:space
  retro trace letter --hz 50 --for 1s --json > trace.json    for ui.perfetto.dev`,
	}
	flags := cmd.Flags()
	command.TimeFlag(cmd, &t.at, "at", "start at this `TIME` after power-on (the first key, or else 1s; 0 with --json)")
	command.FileFlag(cmd, &t.svgPath, "svg", "draw the timeline in `FILE`")
	j = equip(cmd, func(program run.Program) (err error) {
		if t.options, t.json, err = j.Prepare(cmd, program, command.File{Role: "--svg", Path: t.svgPath}); err != nil {
			return err
		}
		ctx, stop := command.Interruptible(cmd)
		defer stop()
		return t.run(ctx, cmd)
	})
	flags.Lookup("for").Usage = "the `TIME` from there that --json or --svg covers (1s; four ticks)"
	flags.Lookup("json").Usage = "print every event in the Trace Event Format, in place of one tick in words"
	hideWindowFlags(cmd)
	return cmd
}

const (
	// patience is how long a tick, and then its frame, are waited for.
	patience = 2 * time.Second
	// mostKept bounds the events that the words and the picture are made from.
	mostKept = 200_000
)

func (t *tracing) run(ctx context.Context, cmd *cobra.Command) (err error) {
	if !cmd.Flags().Changed("at") && !t.json {
		t.at = t.usualStart()
	}
	o, length := t.options, t.options.For
	to, keysTo := t.at+max(length, patience), clock.Never
	if o.For, o.Notify = 0, command.Sayer(cmd); t.json {
		to = t.at + cmp.Or(length, time.Second)
		o.For, keysTo = to, to
	}
	if t.at > run.MaxLength-length {
		return command.Usagef("--at %s is out of range: end the trace within %s (a year)", clock.Span(t.at), clock.Span(run.MaxLength))
	}
	var picture files.Output
	if t.svgPath != "" {
		if picture, err = o.Files.Create(t.svgPath); err != nil {
			return err
		}
		defer picture.Abort()
	}
	s, err := session.New(o)
	if err != nil {
		return err
	}
	var answers []*timeline.Event
	if o.Program.SaveDir == "" {
		answers = timeline.Answers(ctx, o, t.at, keysTo)
	} else if len(o.Keys) > 0 {
		o.Notify("the delay of a key is not measured with --save-dir, since it takes several runs: leave that out")
	}

	var (
		kept []*timeline.Event
		path timeline.Path
		all  *timeline.JSON
	)
	model := o.Settings.Model
	title := fmt.Sprintf("%s on the %s at %g MHz", o.Program.Name, model.Name, model.Hz.MHz())
	if t.json {
		all = timeline.NewJSON(cmd.OutOrStdout(), title)
	}
	waiting := slices.DeleteFunc(slices.Clone(answers), func(e *timeline.Event) bool { return e.End == clock.Never })
	take := func(e *timeline.Event) {
		if all != nil {
			all.Add(e, to)
		}
		if len(kept) < mostKept {
			kept = append(kept, e)
		}
	}
	drawnTo := func() time.Duration {
		return max(path.Tick.At+4*s.Machine().Board().Divisor().Period(), path.Events[len(path.Events)-1].At+time.Second/60)
	}
	timeline.Trace(ctx, s, t.at, to, func(e *timeline.Event) {
		for ; len(waiting) > 0 && waiting[0].At <= e.At; waiting = waiting[1:] {
			take(waiting[0])
		}
		take(e)
	}, func() bool {
		if all != nil {
			return all.Err() == nil
		}
		if !path.Whole() {
			path = timeline.Follow(kept, t.at)
		}
		return len(kept) < mostKept && (!path.Whole() || picture != nil && s.Now() < max(drawnTo(), t.at+length))
	})
	ended, reached := s.Machine().Done(), s.Now()
	if err = s.Close(); ctx.Err() != nil {
		err = errors.Join(err, fmt.Errorf("interrupted at %s", clock.Span(reached)))
	}
	if all != nil {
		_ = all.Close() // command.Main reports a failed write
	}

	path = timeline.Follow(kept, t.at)
	switch {
	case all != nil && picture == nil && reached > t.at, path.Tick == nil && err != nil:
		return err
	case path.Tick == nil && ended:
		return fmt.Errorf("%s ends at %s, with no tick after %s: give an earlier --at", o.Program.Name, timeline.Length(reached), clock.Span(t.at))
	case path.Tick == nil:
		return fmt.Errorf("counter 0 gives no tick from %s to %s: try another --at, or a longer --for", clock.Span(t.at), clock.Span(reached))
	}
	title = fmt.Sprintf("%s: tick %d, at %.6f s", title, path.Tick.N, path.Tick.At.Seconds())
	if all == nil {
		out, divisor := cmd.OutOrStdout(), path.Events[0].Divisor
		fmt.Fprintf(out, "%s (divisor %d, %.2f Hz)\n\n", title, divisor, divisor.Hz())
		path.Tell(out)
		for i, e := range answers {
			fmt.Fprintf(out, "%s%s\n", map[bool]string{true: "\n"}[i == 0], e.Sentence())
		}
	}
	if picture != nil {
		if length > 0 {
			reached = min(reached, t.at+length)
		}
		if len(kept) == mostKept && kept[mostKept-1].At < max(reached, t.at+length) {
			reached = kept[mostKept-1].At
			o.Notify(fmt.Sprintf("the picture ends at %s, after %d events: give a shorter --for, or use --json", timeline.Length(reached), mostKept))
		}
		_ = timeline.WriteSVG(picture, title, kept, t.at, reached, &path) // Commit reports it
		err = errors.Join(err, picture.Commit())
	}
	return err
}

// usualStart is late enough for a program to have started, but not so late that it has ended.
func (t *tracing) usualStart() time.Duration {
	const usual = time.Second
	if len(t.options.Keys) > 0 {
		return t.options.Keys[0].At
	}
	m, err := run.New(t.options.Settings, t.options.Program)
	if err != nil || t.options.Program.SaveDir != "" { // a trial must not write there
		return usual
	}
	defer m.Close()
	if m.RunUntil(usual + usual/4); m.Done() && m.Err() == nil {
		return m.Now() / 2
	}
	return usual
}
