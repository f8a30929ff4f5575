// Package dos starts real PC programs on the board: .COM and .EXE files under a
// small DOS, and boot disks under none.
//
// DOS is built as the BIOS is, from x86 stubs in ROM whose traps run Go
// routines, so programs can hook and chain its vectors. What a program may look
// at (memory blocks, PSPs, handle tables) lives in emulated memory.
package dos

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/dos/loader"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/internal/pc/board"
)

// A File is a program that has been read and found fit to run.
type File struct {
	Name   string // without its folder
	Folder fs.FS  // what the program sees as its disk; nil is an empty one
	Image  loader.Image
	sum    [sha256.Size]byte
}

// Open reads a program from the host. Its errors start with the path.
func Open(host files.System, path string) (*File, error) {
	data, err := readProgram(host, path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	var f *File
	if err == nil {
		f, err = Parse(filepath.Base(path), data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.Folder = host.Folder(filepath.Dir(path))
	return f, nil
}

func readProgram(host files.System, path string) ([]byte, error) {
	switch info, err := host.Stat(path); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder: name the .COM or .EXE inside it")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a device or a pipe, not a file")
	case info.Size() > loader.MaxFileSize:
		return nil, loader.ErrTooLarge
	}
	return fs.ReadFile(host, path)
}

// Parse is Open for a program that is already in memory, and has no folder.
func Parse(name string, data []byte) (*File, error) {
	image, err := loader.Parse(name, data)
	if err != nil {
		return nil, err
	}
	if need, _ := memoryWanted(image); need > memoryTop-firstPSP {
		return nil, fmt.Errorf("the program is too large: it needs %d KB of memory, and DOS has %d KB free",
			(need+63)/64, (memoryTop-firstPSP)/64)
	}
	return &File{Name: name, Image: image, sum: sha256.Sum256(data)}, nil
}

// Boots reports whether the file is a disk, which runs with no DOS.
func (f *File) Boots() bool { return f.Image.Kind == loader.Boot }

// Options are the choices for one run of a File.
type Options struct {
	// Tail is the command line after the program's name, from CommandTail.
	Tail []byte
	// Saves, if set, is where changed files are kept. SaveFailed is told of each that cannot be.
	Saves      files.Folder
	SaveFailed func(error)
	// Wrap, if set, comes between the drive and its folders.
	Wrap func(drive.Host) drive.Host
}

// CommandTail joins arguments as DOS passes them.
func CommandTail(args []string) ([]byte, error) {
	const longest = 126
	if len(args) == 0 {
		return nil, nil
	}
	tail, err := charmap.CodePage437.NewEncoder().String(" " + strings.Join(args, " "))
	switch {
	case err != nil:
		return nil, errors.New("the program's arguments have a character that DOS lacks: keep to code page 437")
	case len(tail) > longest:
		return nil, fmt.Errorf("the program's arguments are %d characters long: DOS takes at most %d", len(tail)-1, longest-1)
	}
	return []byte(tail), nil
}

// Program returns the file in the form that a machine runs.
func (f *File) Program(options Options) machine.Program {
	return machine.Program{
		Name: f.Name, Revision: hex.EncodeToString(f.sum[:]), DOS: true,
		Load: func(m *machine.Machine) machine.Process {
			p := newProcess(m)
			if f.Boots() {
				p.boot(f.Image.Body)
			} else {
				p.startDOS(f, options.Tail, m.Settings().Start, f.mount(options, p.board.Model()))
			}
			return p
		},
	}
}

func (f *File) mount(options Options, model board.Model) *drive.Drive {
	host := drive.Host(drive.Folders{Shipped: f.Folder, Saves: options.Saves})
	if options.Wrap != nil {
		host = options.Wrap(host)
	}
	if model.Release1 {
		host = drive.Release1{Host: host}
	}
	return drive.New(host, options.SaveFailed)
}
