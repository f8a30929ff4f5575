package play

import (
	"time"

	"github.com/retro/retro/internal/pc/clock"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/scores"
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
	if path, err := scores.DefaultPath(d.host.Files()); err == nil && program.KeepsScores {
		table, _ := scores.Store{Files: d.host.Files(), Path: path, Notify: d.say}.Load(program.Name)
		m.Game().Scores.Table = table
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
