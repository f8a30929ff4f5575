package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/run"
)

// A launch is how a DOS program is started. The zero value gives it no arguments and no save folder.
type launch struct {
	args    []string
	saveDir string
	lost    error // the first failure to write there; the program is told too, and goes on
}

func findProgram(name string) (run.Program, error) { return new(launch).find(name) }

// find finds a sample by its name, or else a DOS program by its path.
func (l *launch) find(name string) (run.Program, error) {
	if game, ok := catalog.Find(name); ok {
		switch {
		case len(l.args) > 0:
			return game, command.Usagef("unexpected argument %.100q: %s takes none, and settings are flags, such as --hz 60", l.args[0], game.Name)
		case l.saveDir != "":
			return game, command.Usagef("--save-dir is for a DOS program's files, and %s writes none: leave it out", game.Name)
		}
		return game, nil
	}
	if file, ok := examples.Find(name); ok {
		return l.ready(file, nil)
	}
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return run.Program{}, command.Usage(suggest.Unknown("game", name, programNames()))
	}
	return l.ready(dos.Open(atomicfile.OS, name))
}

// ready takes the outcome of opening a DOS program, and gives it its arguments and save folder.
func (l *launch) ready(file *dos.File, err error) (run.Program, error) {
	if err == nil {
		err = command.Usage(file.SetArgs(l.args))
	}
	switch {
	case err != nil:
		return run.Program{}, err
	case l.saveDir != "" && file.Boots():
		return run.Program{}, command.Usagef("--save-dir is for a DOS program's files, and %s is a boot disk: leave it out", file.Name)
	case l.saveDir != "":
		if err := os.MkdirAll(l.saveDir, 0o777); err != nil {
			return run.Program{}, fmt.Errorf("cannot use %s for --save-dir: %w", l.saveDir, files.Cause(err))
		}
		file.Saves, file.SaveFailed = atomicfile.Folder(l.saveDir), func(err error) { l.lost = cmp.Or(l.lost, err) }
	}
	return run.DOS(file), nil
}

// programNames lists what can be run by name.
func programNames() []string { return append(gameNames(), exampleNames()...) }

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
