package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/machine"
)

// dosTarget reads a DOS program from a file.
func dosTarget(path string, args []string, saveDir string) (target, error) {
	file, err := dos.Open(atomicfile.OS, path)
	if err != nil {
		return target{}, err
	}
	t, err := fileTarget(file, args, saveDir)
	t.path = path
	return t, err
}

func fileTarget(file *dos.File, args []string, saveDir string) (target, error) {
	tail, err := dos.CommandTail(args)
	switch {
	case err != nil:
		return target{}, command.Usage(err)
	case file.Boots() && len(args) > 0:
		return target{}, command.Usagef("unexpected argument %.100q: %s is a boot disk, which takes none", args[0], file.Name)
	case file.Boots() && saveDir != "":
		return target{}, command.Usagef("--save-dir is for a DOS program's files, and %s is a boot disk: leave it out", file.Name)
	case saveDir != "":
		if err := os.MkdirAll(saveDir, 0o777); err != nil {
			return target{}, fmt.Errorf("cannot use %s for --save-dir: %w", saveDir, command.Cause(err))
		}
	}
	s := new(saves)
	options := dos.Options{Tail: tail, SaveFailed: s.fail}
	if saveDir != "" {
		options.Saves = atomicfile.Folder(saveDir)
	}
	mount := func(wrap func(drive.Host) drive.Host) machine.Program {
		options.Wrap = wrap
		return file.Program(options)
	}
	return target{program: mount(nil), mount: mount, defaults: machine.Defaults(), dos: file, saves: s}, nil
}

// saves keeps the first failure to write in --save-dir. The program is told too, and goes on.
type saves struct{ err error }

func (s *saves) fail(err error) { s.err = cmp.Or(s.err, err) }

// after returns the outcome of a run that is over, in which lost work outranks the program's exit code.
func (s *saves) after(err error) error {
	if s == nil {
		return err
	}
	return cmp.Or(s.err, err)
}
