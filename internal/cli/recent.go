package cli

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/textfile"
	"github.com/retro/retro/internal/gui/menu"
	"github.com/retro/retro/internal/gui/play"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/recording"
)

// recentFile lists the DOS programs last played in a window, the latest first. It is only
// a convenience, so a run goes on without a word if it cannot be read or written.
const (
	recentFile = "recent.json"
	mostRecent = 5
)

// A recent is how one of them was started.
type recent struct {
	Path    recording.Name `json:"path"`
	Program recording.Name `json:"program,omitempty"`
	Args    []string       `json:"args,omitempty"`
	SaveDir recording.Name `json:"save_dir,omitempty"`
}

func loadRecent() (list []recent) {
	path, err := command.Files.UserFile(recentFile)
	if err != nil {
		return nil
	}
	if file, err := command.Files.Open(path); err == nil {
		if text, err := textfile.Read(file, 1<<20); err != nil || json.Unmarshal(text, &list) != nil {
			list = nil
		}
		_ = file.Close()
	}
	return list[:min(len(list), mostRecent)]
}

// remember puts a program that the launch has found at the head of the list, if it came from a file.
func (l *launch) remember(program run.Program) {
	file, _ := command.Files.UserFile(recentFile)
	if program.Path == "" || file == "" {
		return
	}
	absolute := func(path string) recording.Name {
		if path != "" {
			path, _ = command.Files.Abs(path)
		}
		return recording.Name(path)
	}
	latest := recent{Path: absolute(program.Path), Program: recording.Name(l.member), Args: l.args, SaveDir: absolute(l.saveDir)}
	if lock, err := command.Files.Lock(file); err == nil {
		defer func() { _ = lock.Close() }()
		list := slices.Insert(slices.DeleteFunc(loadRecent(), func(r recent) bool {
			return r.Path == latest.Path && r.Program == latest.Program && slices.Equal(r.Args, latest.Args)
		}), 0, latest)
		text, _ := json.MarshalIndent(list[:min(len(list), mostRecent)], "", "  ")
		_ = files.Write(command.Files, file, append(text, '\n'))
	}
}

// recentEntries puts in the menu those that are still there.
func recentEntries(d *play.Desktop) (entries []menu.Entry) {
	for _, r := range loadRecent() {
		if _, err := command.Files.Stat(string(r.Path)); err != nil {
			continue
		}
		l := launch{program: string(r.Program), args: r.Args, saveDir: string(r.SaveDir)}
		e := l.entry(d, string(r.Path))
		e.Section, e.About = "Recent", "From "+string(r.Path)
		e.Name = strings.Join(append([]string{filepath.Base(string(cmp.Or(r.Program, r.Path)))}, r.Args...), " ")
		if r.SaveDir != "" {
			e.About += ". It saves in " + string(r.SaveDir)
		}
		entries = append(entries, e)
	}
	return entries
}
