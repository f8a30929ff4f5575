package cli

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/inspect"
	"github.com/retro/retro/internal/run/auto"
	"github.com/retro/retro/internal/run/store"
)

// advise is the inspector as an auto.Advisor.
func advise(ctx context.Context, q auto.Question) (auto.Advice, error) {
	options := inspect.Options{Keys: q.Keys, From: q.From, DivisorFrom: q.DivisorFrom}
	if q.From != nil && q.Progress == nil {
		from, inputs := q.Scene()
		if from == nil {
			return auto.Advice{}, nil
		}
		options.From, options.Length, options.Background = from, q.End-q.Begin, true
		return inspect.Judge(ctx, q.Program, options, inputs, q.Home)
	}
	options.Settings = q.Program.Defaults
	options.Settings.Model = q.Home
	if q.Progress != nil {
		var done atomic.Int64
		total := options.Total()
		options.Progress = func(d time.Duration) { q.Progress(float64(done.Add(int64(d))) / float64(total)) }
	}
	report, err := inspect.Run(ctx, q.Program, options)
	if err != nil {
		return auto.Advice{}, err
	}
	var text strings.Builder
	report.Advice = "" // it names flags
	report.Print(&text)
	c := report.Choice
	return auto.Advice{Racing: c.Racing, Unfit: q.From == nil && report.Machine != q.Home.Name, Model: c.Model, Warning: c.Warning, Report: text.String(), Why: c.Why}, nil
}

// addShadow gives a page the command by which a second worker experiments for the first.
func addShadow(root *cobra.Command) {
	forker, ok := command.Host.(host.Forker)
	if !ok {
		return
	}
	var l launch
	cmd := &cobra.Command{
		Use: "shadow FILE", Hidden: true, Args: programArguments("a DOS program"),
		RunE: func(cmd *cobra.Command, args []string) error {
			l.args = args[1:]
			program, err := l.find(args[0])
			if err != nil {
				return err
			}
			program.Saves = store.Open(command.Files, nil).Peek(program)
			shadow := auto.Shadow{Program: program, Advise: advise}
			return forker.Serve(func(question []byte) ([]byte, error) { return shadow.Answer(cmd.Context(), question) })
		},
	}
	l.addFlag(cmd)
	root.AddCommand(cmd)
}
