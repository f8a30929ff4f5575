package store

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retro/retro/internal/run"
)

// A sighting is a game's disk as it once was. It has no file's name, since a disk may be someone's Downloads.
type sighting struct {
	Place string `json:"place,omitempty"`
	Label uint32 `json:"label,omitempty"` // of the name that it was opened by, and the arguments
	// Former is for one whose place has been taken by a rebuilt disk, which could also have been another game.
	Former bool `json:"former,omitempty"`
	mount
	Files []fingerprint `json:"files"` // the program that was run comes first

	folder bool // it is one, and has a place, so its files may be changed one by one
	lone   bool // only the program was named, so the other files may have nothing to do with it
}

type fingerprint struct {
	Name uint32 `json:"name"`
	Sum  uint64 `json:"sum"`
	// Sketch is left out for a file that may become anything while its game stays the same.
	Sketch sketch `json:"sketch,omitempty"`
	Dir    string `json:"dir,omitempty"` // only of a program
}

func nameSum(name string) uint32 { return shortSum(strings.ToUpper(path.Base(name))) }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToUpper(path.Ext(name)))
}

func isProgram(name string) bool { return hasExtension(name, ".COM", ".EXE", ".BAT") }

// sight looks at a program's disk. It stops early in a large one.
func (s *Store) sight(p run.Program) sighting {
	const mostFiles, mostOfOne, mostRead, mostSettings = 200, 3 << 20, 32 << 20, 512
	m := p.Medium
	seen := sighting{Label: shortSum(strings.Join(append([]string{filepath.Base(p.Path)}, p.Args...), " ")), mount: mount{Top: path.Dir(m.Program)}}
	if place := string(s.absolute(m.Place)); filepath.IsAbs(place) { // the page's files have none
		seen.Place, seen.folder, seen.lone = strings.ToValidUTF8(place, "?"), !m.Packed, m.Start == ""
	}
	names, read := []string{m.Program}, 0
	if !m.Floppy {
		names = append(names, slices.DeleteFunc(filesOf(m.Tree), func(name string) bool { return name == m.Program })...)
	}
	for _, name := range names {
		if len(seen.Files) >= mostFiles || read > mostRead {
			break
		}
		mark := fingerprint{Name: nameSum(name)}
		if name == m.Program || isProgram(name) {
			mark.Dir = path.Dir(name)
		}
		if info, err := fs.Stat(m.Tree, name); err == nil && info.Size() > mostOfOne && name != m.Program {
			mark.Sum, mark.Sketch = uint64(info.Size()), sketchOf(nil) // in a ZIP, all of it would be unpacked
			seen.Files = append(seen.Files, mark)
			continue
		}
		data, _ := readAtMost(m.Tree, name, mostOfOne) // the game cannot read it either
		if len(data) == 0 && name != m.Program {
			continue // empty files all agree
		}
		mark.Sum = checksum(data)
		// Settings and captures come to lie in a folder.
		if name == m.Program || !seen.folder || len(data) > mostSettings && !hasExtension(name, ".REC", ".PNG", ".GIF", ".WAV", ".HTML") {
			mark.Sketch = sketchOf(data)
		}
		seen.Files, read = append(seen.Files, mark), read+len(data)
	}
	return seen
}

// filesOf lists some of a disk's files: the programs first, and the shallowest first.
func filesOf(tree fs.FS) []string {
	const mostNames, deepest = 2000, 4
	var programs, rest []string
	for queue := []string{"."}; len(queue) > 0 && len(queue)+len(rest) < mostNames; queue = queue[1:] {
		entries, _ := fs.ReadDir(tree, queue[0]) // the game cannot read it either
		for _, e := range entries {
			switch name := path.Join(queue[0], e.Name()); {
			case strings.HasPrefix(e.Name(), "."):
			case e.IsDir() && strings.Count(name, "/") < deepest:
				queue = append(queue, name)
			case e.Type().IsRegular() && isProgram(name):
				programs = append(programs, name)
			case e.Type().IsRegular():
				rest = append(rest, name)
			}
		}
	}
	return append(programs, rest...)
}
