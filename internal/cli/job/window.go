package job

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/gui/host/native"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/machine"
)

// Desktop returns the window under the user's settings, which must have been loaded.
func (j *Job) Desktop(cmd *cobra.Command) *play.Desktop {
	d := play.NewDesktop(native.Host{}, j.layers, command.Sayer(cmd))
	if j.Open != nil {
		d.Open = func(name string) (window.Scene, error) {
			program, err := j.Open(name)
			if err != nil {
				return nil, err
			}
			return d.Scene(program), nil
		}
	}
	return d
}

// playInWindow is playHeadless with a window, which closes when ctx ends.
func (j *Job) playInWindow(ctx context.Context, cmd *cobra.Command) (*machine.Machine, error) {
	d := j.Desktop(cmd)
	scene := d.Scene(j.options)
	err := d.Run(ctx, scene)
	return scene.Machine(), err
}
