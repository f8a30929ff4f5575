package symbols

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/retro/retro/internal/dos/loader"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/textfile"
	"github.com/retro/retro/internal/run"
)

const maxSize = 16 << 20

// usualStart is where DOS loads its first program. Table.In moves the labels of one that lies elsewhere.
const usualStart = 0x8100

var (
	errUnknown = errors.New("it is not a NASM map or listing, or a linker's .MAP: make one with nasm -l game.lst")
	errStale   = errors.New("it was made from another build of the program: build both again")
)

// Load reads a DOS program's labels from the host's file of that name. With no name, it looks
// beside the program for a .MAP or .LST of the same name, and has no labels if there is none.
// Table.In places them in a machine.
func Load(host files.System, program run.Program, name string) (*Table, error) {
	l, err := layoutOf(program)
	if name == "" && err != nil {
		return &Table{}, nil
	}
	if name == "" {
		return l.beside(program.Medium.Tree, program.Medium.Program), nil
	}
	var t *Table
	if err == nil {
		t, err = l.read(host, name)
	}
	if err != nil {
		return nil, fmt.Errorf("--symbols %s: %w", name, err)
	}
	return t, nil
}

// A layout is a program's file, and where that is loaded.
type layout struct {
	loader.Image
	file   []byte
	header int    // how many of its bytes come before those that are loaded
	start  uint32 // the linear address of the first that is
	origin uint32 // what its source calls that, unless it is an .EXE
}

func layoutOf(program run.Program) (l layout, err error) {
	medium := program.Medium
	if !program.X86 || medium.Tree == nil || program.Path == "" {
		return l, fmt.Errorf("%s is built in: leave it out", program.Name)
	}
	if l.file, err = fs.ReadFile(medium.Tree, medium.Program); err != nil {
		return l, files.Cause(err)
	}
	if l.Image, err = loader.Parse(medium.Program, l.file); err != nil {
		return l, err
	}
	const headerParagraphsAt, comOrigin, bootOrigin = 8, 0x100, 0x7C00
	l.start = usualStart
	switch l.Kind {
	case loader.EXE:
		l.header = 16 * int(binary.LittleEndian.Uint16(l.file[headerParagraphsAt:]))
	case loader.COM:
		l.origin = comOrigin
	default: // what else a boot disk loads, and where, is its own affair
		l.start, l.origin, l.Body = bootOrigin, bootOrigin, l.Body[:512]
	}
	return l, nil
}

// at returns the linear address of a byte of the file, or of memory that follows it.
func (l layout) at(offset int) uint32 { return l.start + uint32(offset-l.header) }

// beside looks in the program's folder. A file of another kind is passed over, as a game may well keep its levels in a .MAP.
func (l layout) beside(tree fs.FS, program string) *Table {
	none := &Table{}
	folder, stem := path.Dir(program), strings.TrimSuffix(path.Base(program), path.Ext(program))
	entries, _ := fs.ReadDir(tree, folder) // what cannot be listed has no labels
	for _, extension := range []string{".map", ".lst"} {
		for _, entry := range entries {
			if !strings.EqualFold(entry.Name(), stem+extension) {
				continue
			}
			switch t, err := l.read(tree, path.Join(folder, entry.Name())); {
			case err == nil:
				return t
			case !errors.Is(err, errUnknown) && !errors.Is(err, textfile.ErrNotText):
				none.Warning = fmt.Sprintf("%s was not used: %v.", entry.Name(), err)
			}
		}
	}
	return none
}

func (l layout) read(tree fs.FS, name string) (*Table, error) {
	raw, err := textfile.Load(tree, name, maxSize)
	if err != nil {
		return nil, err
	}
	var symbols []Symbol
	text, fits := string(raw), true
	switch {
	case strings.Contains(text, "- NASM Map file -"):
		symbols, err = l.nasmMap(text)
	case listingCode.MatchString(text):
		symbols, err = l.nasmListing(text)
	case linkerHeading.MatchString(text):
		symbols, fits, err = l.linkerMap(text)
	default:
		err = errUnknown
	}
	if err != nil {
		return nil, err
	}
	t := newTable(name, symbols, l.start, l.start+uint32(len(l.Body)))
	if !fits {
		t.Warning = name + " gives another entry point than the program has. Unless that is packed, the names may be wrong: link it again."
	}
	return t, nil
}
