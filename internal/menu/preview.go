package menu

import (
	"image"
	"time"

	"github.com/retro/retro/internal/clock"
	"github.com/retro/retro/internal/machine"
)

// A Preview is a silent picture of an entry, which may move.
type Preview interface {
	// RunUntil is as for a window.Scene.
	RunUntil(t time.Duration) (redraw time.Duration)
	Picture() (img *image.RGBA, serial uint64)
	Close()
}

// PreviewOf runs a program that is left to itself.
func PreviewOf(settings machine.Settings, program machine.Program) (Preview, error) {
	m, err := machine.New(settings, program)
	return unattended{m}, err
}

type unattended struct{ *machine.Machine }

func (m unattended) RunUntil(t time.Duration) time.Duration {
	m.Watch(t)
	if m.Machine.RunUntil(t); m.Done() {
		return clock.Never
	}
	return m.Board().VGA.NextRetrace(t)
}
