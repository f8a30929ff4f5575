package play

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/store"
)

// A Preview is a program that is left to itself, with no sound, for the menu to show.
type Preview struct{ *run.Machine }

// Preview starts a program as Scene would. It sees the saved scores, and saves none.
func (d *Desktop) Preview(program run.Program) (Preview, error) {
	m, err := run.New(d.layers.Over(config.WindowDefaults(program.Defaults, time.Now())).Machine, program)
	if err != nil {
		return Preview{}, err
	}
	// Trouble with the scores is reported when the game is played.
	if program.KeepsScores {
		m.Game().Scores.Table, _ = store.Open(d.host.Files(), d.say).Scores(program.Name)
	}
	return Preview{m}, nil
}

// RunUntil is as for a window.Scene.
func (p Preview) RunUntil(t time.Duration) time.Duration {
	p.Watch(t)
	if p.Machine.RunUntil(t); p.Done() {
		return clock.Never
	}
	return p.Board().VGA.NextRetrace(t)
}
