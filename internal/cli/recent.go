package cli

import (
	"path/filepath"
	"strings"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/dos/choose"
	"github.com/retro/retro/internal/gui/menu"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/gui/window"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
	"github.com/retro/retro/internal/run/store"
)

// remember puts a program that the launch has found at the head of the menu, if it came from a file.
func (l *launch) remember(program run.Program) {
	if path, member := program.Source(); path != "" {
		store.Open(command.Files, nil).AddRecent(store.Recent{
			Path: recording.Name(path), Program: recording.Name(member), Args: l.args, SaveDir: recording.Name(l.saveDir),
		})
	}
}

// recentEntries puts in the menu those that are still there.
func recentEntries(d *play.Desktop) (entries []menu.Entry) {
	for _, r := range store.Open(command.Files, nil).Recent() {
		if _, err := command.Files.Stat(string(r.Path)); err != nil {
			continue
		}
		l := launch{program: string(r.Program), args: r.Args, saveDir: string(r.SaveDir)}
		e := l.entry(d, string(r.Path))
		e.Section, e.About = "Recent", "From "+string(r.Path)
		e.Name = strings.Join(append([]string{recentName(r)}, r.Args...), " ")
		if r.SaveDir != "" {
			e.About += ". It saves in " + string(r.SaveDir)
		}
		entries = append(entries, e)
		if len(entries) == 1 && r.Program != "" {
			entries = append(entries, othersEntry(d, string(r.Path))...)
		}
	}
	return entries
}

// recentName is a program's own name, or its bundle's if it is started by a file that many games have.
func recentName(r store.Recent) string {
	if name := string(r.Program); name != "" && !choose.IsBatch(name) && !choose.IsConf(name) {
		return filepath.Base(name)
	}
	return filepath.Base(string(r.Path))
}

// othersEntry leads to the list of all that a folder or a ZIP holds, if that is more than one program.
func othersEntry(d *play.Desktop, path string) []menu.Entry {
	bundle, _ := dos.OpenBundle(command.Files, path) // the program's own entry would say what is wrong
	if bundle == nil || len(bundle.Programs) < 2 {
		return nil
	}
	return []menu.Entry{{
		Section: "Recent", Name: "other programs", About: "Pick any of the programs in " + path + ", such as its set-up.",
		Open: func() (window.Scene, error) { return programMenu(d, choiceError{path, bundle.Programs}), nil },
	}}
}
