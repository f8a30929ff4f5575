package recording

import (
	"fmt"
	"io/fs"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retro/retro/internal/dos/drive"
)

// searchNames bounds a search below a folder, which may be someone's whole home.
const searchNames = 50_000

// Places yields the files that may hold a recorded DOS program, the likeliest first: those of its
// name beside the recording or in the working folder, those in lastSeen, and then those below the two folders.
func (r *Recording) Places(lastSeen []string) iter.Seq[string] {
	stored, folder := filepath.FromSlash(string(r.Program.Path)), filepath.Dir(r.Path)
	name := filepath.Base(stored)
	if !filepath.IsAbs(stored) { // before format 3, it led from the recording to the program
		stored = filepath.Join(folder, stored)
	}
	return func(yield func(string) bool) {
		tried := map[string]bool{}
		try := func(place string) bool {
			full, _ := r.host.Abs(place)
			info, err := r.host.Stat(place)
			if tried[full] || err != nil || !info.Mode().IsRegular() {
				return true
			}
			tried[full] = true
			return yield(place)
		}
		for _, place := range slices.Concat([]string{stored}, r.spellings(stored), []string{filepath.Join(folder, name), name}, lastSeen) {
			if !try(place) {
				return
			}
		}
		_ = r.searchBelow(folder, try) && r.searchBelow(".", try)
	}
}

// searchBelow tries each file that has the name of the program or of its ZIP, the shallowest first.
// Names may differ in letter case, as they do when a game is unpacked again.
func (r *Recording) searchBelow(root string, try func(string) bool) bool {
	names := []string{path.Base(string(r.Program.Path)), path.Base(string(r.Program.Name))}
	for queue, seen := []string{root}, 0; len(queue) > 0 && seen < searchNames; queue = queue[1:] {
		entries, _ := fs.ReadDir(r.host.Folder(queue[0]), ".") // one that cannot be read holds nothing of use
		seen += len(entries)
		for _, e := range entries {
			place := filepath.Join(queue[0], e.Name())
			wanted := slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, e.Name()) })
			if e.IsDir() && !strings.HasPrefix(e.Name(), ".") {
				queue = append(queue, place)
			} else if wanted && !try(place) {
				return false
			}
		}
	}
	return true
}

// Fits reports whether a disk has, unchanged, every file of the game's own that the run read.
func (r *Recording) Fits(disk fs.FS) bool {
	return len(r.disk.changed(drive.Folders{Shipped: disk})) == 0
}

// NotFound is the error for a DOS program that is in none of its Places.
func (r *Recording) NotFound() error {
	return fmt.Errorf("%s needs the program %q, and it was not found: put it, with its files, beside the recording or in a folder below", r.Path, path.Base(string(r.Program.Path)))
}

// spellings returns the files that a path may have meant in version 1, which stored U+FFFD for each byte that is not UTF-8.
func (r *Recording) spellings(path string) []string {
	if r.Version > 1 {
		return nil
	}
	slashed := filepath.ToSlash(path)
	found, _ := fs.Glob(r.host, strings.NewReplacer("\uFFFD", "?", "*", "?", "[", "?").Replace(slashed))
	return slices.DeleteFunc(found, func(other string) bool { return !slices.Equal([]rune(other), []rune(slashed)) })
}
