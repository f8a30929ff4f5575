package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/menu"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/gui/window"
)

// addMenu makes the menu the root command's own job.
func addMenu(root *cobra.Command) {
	j := newJob()
	root.Flags().SortFlags = false
	j.Settings.Register(root.Flags())
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := j.LoadConfig(); err != nil {
			return err
		}
		ctx, stop := command.Interruptible(cmd)
		defer stop()
		d := j.Desktop(cmd)
		err := d.Run(ctx, menu.New(menuEntries(cmd, d)))
		if errors.Is(err, host.ErrNoWindow) {
			return fmt.Errorf(`%w (try "retro compare --headless")`, err)
		}
		return err
	}
}

func menuEntries(cmd *cobra.Command, d *play.Desktop) (entries []menu.Entry) {
	for _, game := range catalog.Games() {
		entries = append(entries, programEntry(d, "Games", game.Name, game.About))
	}
	entries = append(entries, experimentEntries(cmd)...)
	for _, example := range examples.All() {
		entries = append(entries, programEntry(d, "DOS programs", example.Name, example.About))
	}
	return entries
}

func programEntry(d *play.Desktop, section, name, about string) menu.Entry {
	return menu.Entry{
		Section: section, Name: name, About: about, Command: "retro run " + name,
		Open: func() (window.Scene, error) { return d.Open(name) },
		Preview: func() (menu.Preview, error) {
			program, err := findProgram(name)
			if err != nil {
				return nil, err
			}
			return d.Preview(program)
		},
	}
}
