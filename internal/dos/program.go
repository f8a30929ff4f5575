// Package dos starts real PC programs on the board: .COM and .EXE files under a
// small DOS, and boot disks under none.
//
// DOS is built as the BIOS is, from x86 stubs in ROM whose traps run Go
// routines, so programs can hook and chain its vectors. What a program may look
// at (memory blocks, PSPs, handle tables) lives in emulated memory.
package dos

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/dos/loader"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/machine"
)

// A File is a program that has been read and found fit to run.
type File struct {
	Name  string // without its folder
	Image loader.Image

	Folder fs.FS // what the program sees as its disk; nil is an empty one
	// Saves, if set, is where changed files are kept. SaveFailed is told of each that cannot be.
	Saves      files.Folder
	SaveFailed func(error)

	path, hash string
	member     string // its path inside that, if it is a ZIP
	args       []string
	tail       []byte
}

// Open reads a program from the host. Its errors start with the path.
func Open(host files.System, path string) (*File, error) {
	f, err := read(host, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.path, f.Folder = path, host.Folder(filepath.Dir(path))
	return f, nil
}

// OpenIn is Open for a program in any tree of files.
func OpenIn(tree fs.FS, name string) (*File, error) {
	f, err := read(tree, name)
	if err == nil {
		f.Folder, err = fs.Sub(tree, path.Dir(name))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

func read(from fs.FS, path string) (*File, error) {
	switch info, err := fs.Stat(from, path); {
	case err != nil:
		return nil, files.Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder, a device or a pipe, not a file")
	case info.Size() > loader.MaxFileSize:
		return nil, loader.ErrTooLarge
	}
	data, err := fs.ReadFile(from, path)
	if err != nil {
		return nil, files.Cause(err)
	}
	return Parse(filepath.Base(path), data)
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
	return &File{Name: name, Image: image, hash: fmt.Sprintf("%x", sha256.Sum256(data))}, nil
}

// Boots reports whether the file is a disk, which runs with no DOS.
func (f *File) Boots() bool { return f.Image.Kind == loader.Boot }

// Identity returns the program's name, its path unless it is built in, its SHA-256 and its arguments.
// For one in a ZIP, the path is the ZIP's, and the name says where it lies inside.
func (f *File) Identity() (name, path, hash string, args []string) {
	return cmp.Or(f.member, f.Name), f.path, f.hash, f.args
}

// SetArgs gives the program a command line, if DOS can pass it.
func (f *File) SetArgs(args []string) error {
	const longest = 126
	tail, err := charmap.CodePage437.NewEncoder().String(strings.Join(append([]string{""}, args...), " "))
	switch {
	case f.Boots() && len(args) > 0:
		return fmt.Errorf("unexpected argument %.100q: %s is a boot disk, which takes none", args[0], f.Name)
	case err != nil:
		return errors.New("the program's arguments have a character that DOS lacks: keep to code page 437")
	case len(tail) > longest:
		return fmt.Errorf("the program's arguments are %d characters long: DOS takes at most %d", len(tail)-1, longest-1)
	}
	f.args, f.tail = args, []byte(tail)
	return nil
}

// Load starts the program on a machine at time 0. Wrap, if set, comes between its drive and the folders.
func (f *File) Load(m *machine.Machine, wrap func(drive.Host) drive.Host) machine.Process {
	p := newProcess(m.Board())
	if f.Boots() {
		p.boot(f.Image.Body)
		return p
	}
	host := drive.Host(drive.Folders{Shipped: f.Folder, Saves: f.Saves})
	if wrap != nil {
		host = wrap(host)
	}
	if p.board.Model().Release1 {
		host = drive.Release1{Host: host}
	}
	p.startDOS(f, m.Settings().Start, drive.New(host, f.SaveFailed))
	return p
}
