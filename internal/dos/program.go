// Package dos starts real PC programs on the board: .COM, .EXE and batch files under a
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

	"github.com/retro/retro/internal/dos/choose"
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

	place  string // the host's path for that, if it has one
	zipped bool
	path   string // of the ZIP, or else of the game's own program

	// In a bundle these are paths on the disk, of what is started and of the game's own program, which a batch file starts in turn.
	start, main string
	member      string // where that lies in a ZIP
	script      string // what a dosbox.conf starts with
	cycles      int

	hash string
	args []string
	tail []byte
}

// Open reads a program or a batch file from the host. Its disk is its own folder. Errors start with the path.
func Open(host files.System, path string) (*File, error) {
	folder := filepath.Dir(path)
	if isScript(path) {
		start := filepath.FromSlash(choose.Folder(filepath.ToSlash(path)))
		name, _ := filepath.Rel(start, path) // it is in there
		return openScript(&Bundle{path: start}, host.Folder(start), filepath.ToSlash(name))
	}
	f, err := read(host, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.path, f.place, f.Folder = path, folder, host.Folder(folder)
	return f, nil
}

// OpenIn is Open for a program in any tree of files.
func OpenIn(tree fs.FS, name string) (*File, error) {
	folder, err := fs.Sub(tree, path.Dir(name))
	if err == nil && isScript(name) {
		return openScript(new(Bundle), folder, path.Base(name))
	}
	f, err := read(tree, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f.Folder = folder
	return f, nil
}

func openScript(b *Bundle, folder fs.FS, name string) (*File, error) {
	if err := b.look(folder); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(b.path, name), files.Cause(err))
	}
	return b.Open(name)
}

func read(from fs.FS, path string) (*File, error) {
	data, err := readAll(from, path)
	if err != nil {
		return nil, err
	}
	return Parse(filepath.Base(path), data)
}

func readAll(from fs.FS, path string) ([]byte, error) {
	switch info, err := fs.Stat(from, path); {
	case err != nil:
		return nil, files.Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder, a device or a pipe, not a file")
	case info.Size() > loader.MaxFileSize:
		return nil, loader.ErrTooLarge
	}
	data, err := fs.ReadFile(from, path)
	return data, files.Cause(err)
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
// These are of the game's own program, even if a batch file starts it. For one in a ZIP, the path is the ZIP's, and the name says where it lies inside.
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

// Medium returns what the program came on.
func (f *File) Medium() drive.Medium {
	m := drive.Medium{Tree: f.Folder, Program: cmp.Or(f.main, f.Name), Place: f.place, Packed: f.zipped || f.Boots(), Floppy: f.Boots(), Start: f.start}
	if m.Packed {
		m.Place = f.path
	}
	return m
}

// Cycles returns the fixed speed at which the program's bundle has DOSBox run it, or 0.
func (f *File) Cycles() int { return f.cycles }

// Load starts the program on a machine at time 0. Saves may be nil. Wrap, if set, comes between its drive and the folders.
func (f *File) Load(m *machine.Machine, saves drive.Saves, wrap func(drive.Host) drive.Host) machine.Process {
	folders := drive.Folders{Saves: saves}
	if !f.Boots() {
		folders.Shipped = f.Folder
	}
	p, host := newProcess(m.Board()), drive.Host(folders)
	if wrap != nil {
		host = wrap(host)
	}
	if f.Boots() {
		p.boot(f.Image.Body, drive.New(host))
	} else {
		p.startDOS(f, m.Settings().Start, drive.New(host))
	}
	return p
}
