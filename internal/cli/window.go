package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/play"
	"github.com/retro/retro/internal/session"
	"github.com/retro/retro/internal/window"
)

// desktop returns the window under the user's settings.
func (j *job) desktop(cmd *cobra.Command) *play.Desktop {
	d := play.NewDesktop(j.layers, func(message string) { say(cmd.ErrOrStderr(), "%s", message) })
	d.Open = func(name string) (window.Scene, error) {
		t, err := findTarget(name, nil, "")
		if err != nil {
			return nil, err
		}
		return d.Scene(session.Options{Program: t.program, Settings: t.defaults, Path: t.path}), nil
	}
	return d
}

// playInWindow is playHeadless with a window, which closes when ctx ends.
func (j *job) playInWindow(ctx context.Context, cmd *cobra.Command) (*machine.Machine, error) {
	d, o := j.desktop(cmd), j.options
	o.Settings = j.defaults.Machine
	scene := d.Scene(o)
	err := d.Run(ctx, scene)
	return scene.Machine(), err
}
