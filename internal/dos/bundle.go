package dos

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retro/retro/internal/files"
)

// A Bundle is a folder or a ZIP with programs in it.
type Bundle struct {
	// Programs are the paths inside it of those that were found, the shallowest first.
	Programs []string

	host   files.System
	path   string
	tree   fs.FS
	zipped bool
}

// A search for programs looks no further than this, since a folder may be someone's whole home.
const (
	searchDepth = 4
	searchNames = 20_000
)

// OpenBundle finds the programs in a folder or a ZIP. For any other path it returns nil. Its errors start with the path.
func OpenBundle(host files.System, path string) (*Bundle, error) {
	b := &Bundle{host: host, path: path}
	switch info, err := host.Stat(path); {
	case err == nil && info.IsDir():
		b.tree = host.Folder(path)
	case err == nil && info.Mode().IsRegular() && isZIP(host, path):
		b.zipped = true
		if b.tree, err = readZIP(host, path, info.Size()); err != nil {
			return nil, fmt.Errorf("%s: %w", path, files.Cause(err))
		}
	default:
		return nil, nil
	}
	if err := b.search(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, files.Cause(err))
	}
	return b, nil
}

func (b *Bundle) search() error {
	for queue, seen := []string{"."}, 0; len(queue) > 0 && seen < searchNames; queue = queue[1:] {
		entries, err := fs.ReadDir(b.tree, queue[0])
		if err != nil && queue[0] == "." {
			return err
		}
		seen += len(entries)
		for _, entry := range entries {
			switch name := path.Join(queue[0], entry.Name()); {
			case strings.HasPrefix(entry.Name(), "."): // macOS keeps a ._GAME.EXE beside each file
			case entry.IsDir() && strings.Count(name, "/") < searchDepth:
				queue = append(queue, name)
			case !entry.IsDir() && slices.Contains([]string{".com", ".exe", ".img", ".ima"}, strings.ToLower(path.Ext(name))):
				b.Programs = append(b.Programs, name)
			}
		}
	}
	// Beside a program, an .IMG is far more often a picture than a disk.
	if code := slices.DeleteFunc(slices.Clone(b.Programs), func(name string) bool { return strings.EqualFold(path.Ext(name)[:3], ".im") }); len(code) > 0 {
		b.Programs = code
	}
	return nil
}

// Match returns the programs that a name could mean: by path, by file name, or by that
// with no extension, in any letter case. The empty name means them all.
func (b *Bundle) Match(name string) []string {
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
	if name == "" {
		return b.Programs
	}
	if info, err := fs.Stat(b.tree, name); err == nil && !info.IsDir() {
		return []string{name}
	}
	stem := func(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
	for _, spelling := range []func(string) string{path.Clean, path.Base, stem} {
		if found := slices.DeleteFunc(slices.Clone(b.Programs), func(file string) bool { return !strings.EqualFold(spelling(file), name) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// Open reads one of the programs. Its disk is the folder that it lies in.
func (b *Bundle) Open(program string) (*File, error) {
	if !b.zipped {
		return Open(b.host, filepath.Join(b.path, filepath.FromSlash(program)))
	}
	f, err := read(b.tree, program)
	if err == nil {
		f.path, f.member = b.path, program
		f.Folder, err = fs.Sub(b.tree, path.Dir(program))
	}
	if err != nil {
		return nil, fmt.Errorf("%s in %s: %w", program, b.path, err)
	}
	return f, nil
}
