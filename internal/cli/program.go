package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/check"
	"github.com/retro/retro/internal/cli/catalog"
	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/dos/examples"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/suggest"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/store"
)

// A launch is how a DOS program is started. The zero value gives it no arguments and no save folder.
type launch struct {
	program string // which one, of those in a folder or a ZIP
	args    []string
	saveDir string
	answer  func() // remembers which program was named, if that settles a toss-up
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
	chosen, note, err := l.choose(bundle, path)
	if err != nil {
		return run.Program{}, err
	}
	program, err := l.ready(bundle.Open(chosen))
	program.Chosen = note
	return program, err
}

func (l *launch) addSaveFlag(cmd *cobra.Command) {
	command.FileFlag(cmd, &l.saveDir, "save-dir", "keep a DOS program's saves in `FOLDER`, in place of retro's own")
}

func (l *launch) addFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&l.program, "program", "", command.ProgramHelp)
}

// ready takes the outcome of opening a DOS program, and gives it its arguments and save folder.
func (l *launch) ready(file *dos.File, err error) (run.Program, error) {
	if err == nil {
		err = command.Usage(file.SetArgs(l.args))
	}
	if err != nil {
		return run.Program{}, err
	}
	program := run.DOS(file)
	program.FindStall = check.FindStall
	if l.saveDir != "" {
		if err := command.Files.MkdirAll(l.saveDir); err != nil {
			return program, fmt.Errorf("cannot use %s for --save-dir: %w", l.saveDir, files.Cause(err))
		}
		program.SaveDir = l.saveDir
		program.Saves = store.Open(command.Files, nil).Peek(program)
	}
	return program, nil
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
