package cli

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/run/session"
)

// A target is a program to run, with the settings that it asks for.
type target struct {
	program  machine.Program
	defaults machine.Settings
	path     string // a DOS program's file
	dos      *dos.File
	saves    *saves
	mount    func(func(drive.Host) drive.Host) machine.Program
}

// options returns the target as a job takes it.
func (t target) options(args []string) session.Options {
	return session.Options{Program: t.program, Settings: t.defaults, Path: t.path, Args: args, Mount: t.mount}
}

// findTarget finds a sample by its name, or else a DOS program by its path.
// A DOS program is given args, and may write in saveDir if that is not empty.
func findTarget(name string, args []string, saveDir string) (target, error) {
	if game, ok := catalog.Find(name); ok {
		if len(args) > 0 {
			return target{}, command.Usagef("unexpected argument %.100q: %s takes none, and settings are flags, such as --hz 60", args[0], game.Name)
		}
		if saveDir != "" {
			return target{}, command.Usagef("--save-dir is for a DOS program's files, and %s writes none: leave it out", game.Name)
		}
		defaults, err := game.Defaults()
		return target{program: game.Program(), defaults: defaults}, err
	}
	if file, ok := examples.Find(name); ok {
		return fileTarget(file, args, saveDir)
	}
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return target{}, command.Usage(suggest.Unknown("game", name, targetNames()))
	}
	return dosTarget(name, args, saveDir)
}

// targetNames lists what can be run by name.
func targetNames() []string { return append(gameNames(), exampleNames()...) }

func gameNames() (names []string) {
	for _, game := range catalog.Games() {
		names = append(names, game.Name)
	}
	return names
}

func exampleNames() (names []string) {
	for _, example := range examples.All() {
		names = append(names, example.Name)
	}
	return names
}
