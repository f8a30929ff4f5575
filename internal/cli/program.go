package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/saves"
)

// A launch is how a DOS program is started. The zero value gives it no arguments and no save folder.
type launch struct {
	program string // which one, of those in a folder or a ZIP
	args    []string
	saveDir string
	lose    func(error) // told of each failure to write there; the program is too, and goes on
	member  string      // the program that was found in a ZIP
}

// find finds a sample by its name, or else a DOS program by its path.
func (l *launch) find(name string) (run.Program, error) {
	if l.program != "" && slices.Contains(programNames(), strings.ToLower(name)) {
		return run.Program{}, errNoBundle(name)
	}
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
	if _, err := command.Files.Stat(name); errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return run.Program{}, command.Usage(suggest.Unknown("game", name, programNames()))
	}
	return l.open(name)
}

func errNoBundle(name string) error {
	return command.Usagef("--program chooses from a folder or a ZIP, and %s is neither: leave it out", name)
}

// A choiceError is a folder or a ZIP with several programs that could be meant.
type choiceError struct {
	path     string
	programs []string
}

func (e choiceError) Error() string {
	return fmt.Sprintf("%s holds %d programs: choose one with --program (%s)", e.path, len(e.programs), someOf(e.programs))
}

func someOf(names []string) string {
	const most = 12
	if len(names) > most {
		names = append(names[:most:most], "...")
	}
	return strings.Join(names, ", ")
}

// open reads a DOS program from a file, a folder or a ZIP.
func (l *launch) open(path string) (run.Program, error) {
	bundle, err := dos.OpenBundle(command.Files, path)
	if err != nil {
		return run.Program{}, err
	}
	if bundle == nil {
		file, err := dos.Open(command.Files, path)
		if err == nil && l.program != "" {
			err = errNoBundle(path)
		}
		return l.ready(file, err)
	}
	switch found := bundle.Match(l.program); {
	case len(found) == 1:
		program, err := l.ready(bundle.Open(found[0]))
		if program.Path == path {
			l.member = found[0]
		}
		return program, err
	case len(found) > 1:
		return run.Program{}, command.Usage(choiceError{path, found})
	case len(bundle.Programs) == 0:
		return run.Program{}, fmt.Errorf("%s: no .COM, .EXE or disk image was found in it: name the one that holds the game", path)
	}
	return run.Program{}, command.Usagef("--program: there is no %.100q in %s: use one of %s", l.program, path, someOf(bundle.Programs))
}

// addFlag adds --program.
func (l *launch) addFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&l.program, "program", "", command.ProgramHelp)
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
		if err := command.Files.MkdirAll(l.saveDir); err != nil {
			return run.Program{}, fmt.Errorf("cannot use %s for --save-dir: %w", l.saveDir, files.Cause(err))
		}
		file.Saves, file.SaveFailed = command.Files.Folder(l.saveDir), l.lose
	case command.InPage && l.lose != nil && !file.Boots():
		_, path, _, _ := file.Identity()
		folder, _ := command.Files.UserFile(saves.Name(cmp.Or(path, file.Name)))
		file.Saves, file.SaveFailed = command.Files.Folder(folder), l.lose
		_ = command.Files.MkdirAll(folder) // a write would report it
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
