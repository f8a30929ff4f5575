package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/files/typed"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/menu"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config"
	"github.com/retro/retro/internal/run/session"
)

// addMenu makes the menu the root command's own job.
func addMenu(root *cobra.Command) {
	j := newJob()
	root.Flags().SortFlags = false
	j.Settings.Register(root.Flags())
	var lesson int
	root.Flags().Func("lesson", "open the guided tour at step `N`, in place of the menu", func(text string) (err error) {
		lesson, err = typed.Between("step", text, 1, play.Lessons, fmt.Sprint("use 1 to ", play.Lessons))
		return err
	})
	_ = root.Flags().MarkHidden("lesson") // it is for links
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := j.LoadConfig(); err != nil {
			return err
		}
		ctx, stop := command.Interruptible(cmd)
		defer stop()
		d := j.Desktop(cmd)
		entries := func() []menu.Entry { return append(recentEntries(d), menuEntries(d)...) }
		m := menu.New(entries())
		m.Reload, m.Settings = entries, d
		first := window.Scene(m)
		if lesson > 0 {
			first = d.Tour(tourProgram(), lesson-1, d.Layers().FlagsOnly())
		}
		err := d.Run(ctx, first)
		if errors.Is(err, host.ErrNoWindow) {
			return fmt.Errorf(`%w (try "retro compare --headless")`, err)
		}
		return err
	}
}

func menuEntries(d *play.Desktop) (entries []menu.Entry) {
	var demonstrations []menu.Entry
	for _, game := range catalog.Games() {
		if catalog.IsDemonstration(game.Name) {
			demonstrations = append(demonstrations, programEntry(d, "Demonstrations", game.Name, game.About))
		} else {
			entries = append(entries, programEntry(d, "Games", game.Name, game.About))
		}
	}
	entries = append(append(entries, tourEntry(d)), demonstrations...)
	entries = append(entries, experimentEntries(d)...)
	for _, example := range examples.All() {
		entries = append(entries, programEntry(d, "DOS programs", example.Name, example.About))
	}
	return entries
}

func tourProgram() run.Program {
	letter, _ := catalog.Find("letter")
	return letter
}

func tourEntry(d *play.Desktop) menu.Entry {
	letter := tourProgram()
	return menu.Entry{
		Section: "Lesson", Name: "guided tour",
		About:   "Start here. Seven short steps, from a chip that counts to why old games ran too fast, and what to do today.",
		Open:    func() (window.Scene, error) { return d.Tour(letter, 0, config.Layers{}), nil },
		Preview: func() (menu.Preview, error) { return d.Preview(letter) },
	}
}

func programEntry(d *play.Desktop, section, name, about string) menu.Entry {
	e := launch{}.entry(d, name)
	e.Section, e.Name, e.About, e.Command = section, name, about, "retro run "+name
	return e
}

// entry returns the part of a menu's entry that starts a program, and previews it.
func (l launch) entry(d *play.Desktop, name string) menu.Entry {
	return menu.Entry{
		Open: func() (window.Scene, error) { return l.scene(d, name) },
		Preview: func() (menu.Preview, error) {
			program, err := (&launch{program: l.program, args: l.args}).find(name) // which must save nothing
			if err != nil {
				return nil, err
			}
			return d.Preview(program)
		},
	}
}

func (l launch) scene(d *play.Desktop, name string) (window.Scene, error) {
	program, err := l.find(name)
	if err != nil {
		return nil, err
	}
	l.keepAnswer()
	l.remember(program)
	return d.Scene(session.Options{Program: program}), nil
}

// openDropped plays what is dropped on the window, or lists the programs in it if there are several.
func openDropped(d *play.Desktop, path string) (window.Scene, error) {
	scene, err := launch{}.scene(d, path)
	if choice, several := errors.AsType[choiceError](err); several {
		return programMenu(d, choice), nil
	}
	return scene, err
}

// offerChoice answers a link to several programs with their list, since a page's user has no --program to add.
func offerChoice(cmd *cobra.Command, j *command.Job, err error) error {
	choice, several := errors.AsType[choiceError](err)
	if !several || !command.InPage || j.Headless {
		return err
	}
	if err := j.LoadConfig(); err != nil {
		return err
	}
	d := j.Desktop(cmd)
	return d.Run(cmd.Context(), programMenu(d, choice))
}

func programMenu(d *play.Desktop, choice choiceError) *menu.Menu {
	var entries []menu.Entry
	path := choice.path
	for _, program := range choice.programs {
		e := launch{program: program}.entry(d, path)
		e.Section, e.Name = titleOf(path), filepath.Base(program)
		e.About = fmt.Sprintf("%s, one of %d programs in %s", program, len(choice.programs), path)
		entries = append(entries, e)
	}
	m := menu.New(entries)
	m.Settings, m.Command = d, []string{"run", path}
	return m
}
