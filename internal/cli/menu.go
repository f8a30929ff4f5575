package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/gui/menu"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/session"
)

// addMenu makes the menu the root command's own job.
func addMenu(root *cobra.Command) {
	j := newJob()
	root.Flags().SortFlags = false
	j.Settings.Register(root.Flags())
	var lesson int
	root.Flags().Func("lesson", "open the guided tour at step `N`, in place of the menu", func(text string) (err error) {
		if lesson, err = strconv.Atoi(text); err != nil || lesson < 1 || lesson > play.Lessons {
			return fmt.Errorf("there is no step %.40q: use 1 to %d", text, play.Lessons)
		}
		return nil
	})
	_ = root.Flags().MarkHidden("lesson") // it is for links
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := j.LoadConfig(); err != nil {
			return err
		}
		ctx, stop := command.Interruptible(cmd)
		defer stop()
		d := j.Desktop(cmd)
		entries := func() []menu.Entry { return append(recentEntries(d), menuEntries(cmd, d)...) }
		m := menu.New(entries())
		m.Reload, m.Settings = entries, d
		first := window.Scene(m)
		if lesson > 0 {
			first = d.Tour(tourProgram(), lesson-1)
		}
		err := d.Run(ctx, first)
		if errors.Is(err, host.ErrNoWindow) {
			return fmt.Errorf(`%w (try "retro compare --headless")`, err)
		}
		return err
	}
}

func menuEntries(cmd *cobra.Command, d *play.Desktop) (entries []menu.Entry) {
	var demonstrations []menu.Entry
	for _, game := range catalog.Games() {
		if catalog.IsDemonstration(game.Name) {
			demonstrations = append(demonstrations, programEntry(d, "Demonstrations", game.Name, game.About))
		} else {
			entries = append(entries, programEntry(d, "Games", game.Name, game.About))
		}
	}
	entries = append(append(entries, tourEntry(d)), demonstrations...)
	entries = append(entries, experimentEntries(cmd)...)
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
		About:   "Five short steps: why games ran too fast, the tick, changing the divisor, what that does to the time of day, and what to do today.",
		Open:    func() (window.Scene, error) { return d.Tour(letter, 0), nil },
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
	l.lose = func(err error) { d.Say(err.Error()) }
	program, err := l.find(name)
	if err != nil {
		return nil, err
	}
	l.remember(program)
	return d.Scene(session.Options{Program: program}), nil
}

// openDropped plays what is dropped on the window, or lists the programs in it if there are several.
func openDropped(d *play.Desktop, path string) (window.Scene, error) {
	scene, err := launch{}.scene(d, path)
	choice, several := errors.AsType[choiceError](err)
	if !several {
		return scene, err
	}
	var entries []menu.Entry
	for _, program := range choice.programs {
		e := launch{program: program}.entry(d, path)
		e.Section, e.Name = filepath.Base(path), filepath.Base(program)
		e.About = fmt.Sprintf("%s, one of %d programs in %s", program, len(choice.programs), path)
		entries = append(entries, e)
	}
	return menu.New(entries), nil
}
