// Package dos runs real DOS programs from Go: .COM and .EXE files, and boot disks.
//
// [Load] reads one from any [fs.FS]. A [Machine] runs it with no window, as fast as
// the host can go and the same way every time, so DOS software can be tested with
// "go test", and [Check] finds its timing bugs. Package runtime/desktop gives it a window, and with an embed.FS a
// game then ships as one file.
package dos

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/retro/retro/internal/check"
	"github.com/retro/retro/internal/dos"
	"github.com/retro/retro/internal/game/handle"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/runtime"
)

// Load reads a program or a batch file, and gives it a command line. The folder that it is in
// becomes its drive C, which is never written: each run keeps its changes apart.
// Any number of machines may run the result at once.
func Load(fsys fs.FS, name string, args ...string) (*runtime.Executable, error) {
	if fsys == nil {
		return nil, errors.New("dos.Load needs a file system")
	}
	file, err := dos.OpenIn(fsys, path.Clean(name)) // an fs.FS knows no "./"
	if err != nil {
		return nil, err
	}
	if err := file.SetArgs(slices.Clone(args)); err != nil {
		return nil, err
	}
	program := new(runtime.Executable)
	p := run.DOS(file)
	p.FindStall = check.FindStall
	*handle.Slot(program) = &p
	return program, nil
}
