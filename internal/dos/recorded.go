package dos

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/retro/retro/internal/files"
)

// A Recorded is how a recording names its program.
type Recorded struct {
	Name string
	// Start and Main are paths on drive C, of what was started and of the game's own
	// program. Without them, drive C was the program's own folder.
	Start, Main string
}

// At opens what the program may be, at a place where a file of its name, or of its ZIP's, has been found.
func (r Recorded) At(host files.System, place string) ([]*File, error) {
	b, err := OpenBundle(host, place)
	switch {
	case err != nil:
		return nil, err
	case b != nil:
		return r.in(b)
	case r.Main == "":
		return listOf(Open(host, place))
	}
	full, _ := host.Abs(place) // without it, the folders do not match
	root, ok := rootOf(filepath.ToSlash(full), r.Main)
	if !ok {
		return nil, nil
	}
	root = filepath.FromSlash(root)
	b = &Bundle{tree: host.Folder(root), path: root}
	return listOf(b.open(r.Start, path.Join(path.Dir(r.Main), filepath.Base(place))))
}

func listOf(f *File, err error) ([]*File, error) {
	if err != nil {
		return nil, err
	}
	return []*File{f}, nil
}

func (r Recorded) in(b *Bundle) (found []*File, err error) {
	for _, member := range append(b.Match(r.Name), b.Match(path.Base(r.Name))...) {
		start, main := r.Start, r.Main
		if r.Main == "" {
			start, main = path.Base(member), path.Base(member)
		}
		root, ok := rootOf(member, main)
		if !ok {
			continue
		}
		part := *b
		part.tree, _ = fs.Sub(b.tree, root) // it is a path
		f, err := part.open(start, main)
		if err != nil {
			return found, err
		}
		f.member, f.start = member, r.Start
		found = append(found, f)
	}
	return found, nil
}

// rootOf returns the folder from which one path is another, in any letter case.
func rootOf(full, inside string) (string, bool) {
	for range strings.Count(inside, "/") + 1 {
		if !strings.EqualFold(path.Base(full), path.Base(inside)) {
			return "", false
		}
		full, inside = path.Dir(full), path.Dir(inside)
	}
	return full, true
}
