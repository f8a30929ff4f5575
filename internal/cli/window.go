package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/menu"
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

// addMenu makes the menu the root command's own job.
func addMenu(root *cobra.Command) {
	var j job
	root.Flags().SortFlags = false
	j.flags.RegisterWindow(root.Flags())
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := j.loadConfig(); err != nil {
			return err
		}
		ctx, stop := interruptible(cmd)
		defer stop()
		d := j.desktop(cmd)
		return d.Run(ctx, menu.New(append(menuEntries(d), experimentEntries(cmd)...)))
	}
}

func menuEntries(d *play.Desktop) (entries []menu.Entry) {
	for _, l := range listings() {
		for _, it := range l.items {
			if !slices.Contains(targetNames(), it.Name) {
				continue
			}
			section := "DOS programs"
			if l.kind == "games" {
				section = "Games"
			}
			entries = append(entries, menu.Entry{
				Section: section, Name: it.Name, About: it.About, Command: "retro run " + it.Name,
				Open: func() (window.Scene, error) { return d.Open(it.Name) },
				Preview: func() (menu.Preview, error) {
					t, err := findTarget(it.Name, nil, "")
					if err != nil {
						return nil, err
					}
					return menu.PreviewOf(t.defaults, t.program)
				},
			})
		}
	}
	return entries
}
