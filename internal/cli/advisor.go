package cli

import (
	"context"
	"strings"

	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/inspect"
)

// advise is the inspector as a play.Advisor.
func advise(ctx context.Context, q play.Question) (play.Advice, error) {
	options := inspect.Options{Keys: q.Keys, From: q.From, Background: q.From != nil && !q.Report}
	if !q.Report {
		choice, err := inspect.Choose(ctx, q.Program, options)
		return adviceOf(choice), err
	}
	report, err := inspect.Run(ctx, q.Program, options)
	if err != nil {
		return play.Advice{}, err
	}
	var text strings.Builder
	report.Print(&text)
	advice := adviceOf(report.Choice)
	advice.Report = text.String()
	return advice, nil
}

func adviceOf(c inspect.Choice) play.Advice {
	return play.Advice{Model: c.Model, Why: c.String(), Racing: c.Racing}
}
