package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/jsonfile"
)

// Names within a game's folder. DOS sees none that starts with a dot.
const (
	ownDir     = ".retro"
	indexName  = ownDir + "/files.json"
	recordName = ownDir + "/game.json"
	earlierDir = ownDir + "/earlier"
	// dataName stands for a Go game's saved data, which lies beside the folder.
	dataName = "saved data.json"
)

// A folder holds one game's files as ordinary ones, and in ownDir all else that is known of them.
type folder struct {
	store *Store
	root  string // on the host
	dir   string // within that; "." for a folder that the user has named
}

// A note is what the index has for a file.
type note struct {
	Stamp      drive.Stamp      `json:"stamp,omitzero"`
	Attributes drive.Attributes `json:"attributes,omitzero"`
	Deleted    bool             `json:"deleted,omitzero"` // the game's original is; a file of that name outranks this
}

// An index is written after each change, so it is all that another copy need watch.
type index struct {
	Version int                   `json:"version"`
	Files   map[string]indexEntry `json:"files"`
}

type indexEntry struct {
	note
	Change uint32 `json:"change"` // a new number each time
}

var indexFormat = jsonfile.Format[index]{What: "dates and deletions", Version: 1, MaxSize: 4 << 20}

// A state is what a name stands for.
type state struct {
	kind kind
	data []byte
	indexEntry
}

type kind int

const (
	absent kind = iota
	regular
	directory
)

func (s state) sameBytes(other state) bool {
	return s.kind == other.kind && bytes.Equal(s.data, other.data)
}

func (s state) same(other state) bool { return s.sameBytes(other) && s.note == other.note }

func (f folder) tree() files.Folder { return f.store.host.Folder(f.root) }

// at returns a name's path in the tree.
func (f folder) at(name string) string {
	if name == dataName && f.dir != "." {
		return f.dir + ".json"
	}
	return path.Join(f.dir, name)
}

// place returns a name's path on the host.
func (f folder) place(name string) jsonfile.Place {
	return jsonfile.Place{Files: f.store.host, Path: filepath.Join(f.root, filepath.FromSlash(f.at(name))), Notify: f.store.notify}
}

// locked calls change while no other copy may change the folder.
func (f folder) locked(change func() error) error {
	return f.store.locked(f.place(ownDir+"/saves").Path, change)
}

func (f folder) index() (map[string]indexEntry, error) {
	x, err := indexFormat.Load(f.place(indexName))
	return x.Files, err
}

// read takes what is neither a file nor a folder for absent, and writing it will then fail.
func (f folder) read(name string, x map[string]indexEntry) (s state, err error) {
	s.indexEntry = x[name]
	switch info, err := fs.Stat(f.tree(), f.at(name)); {
	case err != nil && !errors.Is(err, fs.ErrNotExist) && !f.underAFile(name):
		return s, fmt.Errorf("cannot read %q: %w", f.place(name).Path, files.Cause(err))
	case err == nil && info.IsDir():
		s.kind = directory
	case err == nil && info.Mode().IsRegular():
		s.kind = regular
		if s.data, err = fs.ReadFile(f.tree(), f.at(name)); err != nil {
			return s, err
		}
	default:
		s.note = note{Deleted: s.Deleted}
		return s, nil
	}
	s.Deleted = false
	return s, nil
}

func (f folder) underAFile(name string) bool {
	dir := path.Dir(name)
	if dir == "." {
		return false
	}
	info, err := fs.Stat(f.tree(), f.at(dir))
	return err == nil && !info.IsDir() || err != nil && f.underAFile(dir)
}

func (f folder) current(name string) (state, error) {
	x, err := f.index()
	if err != nil {
		return state{}, err
	}
	return f.read(name, x)
}

// walk returns the names of all that the game could see or has deleted, each folder before what is in it.
func (f folder) walk() ([]string, error) {
	const most = 4 * drive.MaxCreated // the user may have named their whole home
	x, err := f.index()
	names := slices.Collect(maps.Keys(x))
	for queue := []string{"."}; len(queue) > 0 && err == nil && len(names) < most; queue = queue[1:] {
		var entries []drive.HostEntry
		entries, err = drive.List(f.tree(), f.at(queue[0]))
		for _, e := range entries {
			if name := path.Join(queue[0], e.Name); !strings.HasPrefix(e.Name, ".") || e.Name == upDir {
				names = append(names, name)
				if e.Dir {
					queue = append(queue, name)
				}
			}
		}
	}
	if f.dir != "." && f.store.host.Exists(f.place(dataName).Path) {
		names = append(names, dataName)
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// replace puts one state in the place of the current one, which it keeps if there is a reason.
// It returns the number of that version, or 0. The lock must be held. The index is left to annotate.
func (f folder) replace(name string, old, want state, why reason) (number int, err error) {
	if old.kind == regular && !old.sameBytes(want) && why != "" {
		if number, err = f.keep(name, old, why); err != nil {
			return 0, err
		}
	}
	if old.kind == directory && want.kind == regular {
		err = f.empty(name)
	}
	if err == nil && old.kind != want.kind && old.kind != absent {
		err = f.tree().Remove(f.at(name))
	}
	switch {
	case err != nil || old.sameBytes(want):
	case want.kind == regular:
		err = f.tree().WriteFile(f.at(name), want.data)
	case want.kind == directory:
		err = f.tree().MkdirAll(f.at(name))
	}
	return number, err
}

// empty makes earlier versions of all that is in a directory. The originals that are deleted there stay so.
func (f folder) empty(dir string) error {
	names, err := f.walk()
	for _, name := range slices.Backward(names) {
		if err == nil && strings.HasPrefix(name, dir+"/") && f.store.host.Exists(f.place(name).Path) {
			err = f.set(name, state{})
		}
	}
	return err
}

// annotate writes a state's note to the index, and gives the state its new number.
func (f folder) annotate(name string, s *state) error {
	return indexFormat.Update(f.place(indexName), func(x *index) {
		if x.Files == nil {
			x.Version, x.Files = indexFormat.Version, map[string]indexEntry{}
		}
		s.Change = cmp.Or(rand.Uint32(), 1)
		x.Files[name] = s.indexEntry
		if s.kind != regular && !s.Deleted {
			s.Change = 0
			delete(x.Files, name)
		}
	})
}

// set is replace and annotate, for a change that the user has asked for.
func (f folder) set(name string, want state) error {
	old, err := f.current(name)
	if err != nil || old.same(want) && old.Change == 0 && want.kind != regular {
		return err
	}
	if _, err = f.replace(name, old, want, found); err != nil {
		return err
	}
	return f.annotate(name, &want)
}

// snapshot returns all that walk names.
func (f folder) snapshot() (map[string]state, error) {
	names, err := f.walk()
	x, _ := f.index() // walk has read it
	all := map[string]state{}
	for _, name := range names {
		if err == nil {
			all[name], err = f.read(name, x)
		}
	}
	return all, err
}

func (f folder) setAll(all map[string]state) error {
	return f.locked(func() error {
		for _, name := range slices.Sorted(maps.Keys(all)) {
			if err := f.set(name, all[name]); err != nil {
				return err
			}
		}
		return nil
	})
}

// removeAll deletes for good what is in a directory, apart from the locks and one more name.
func (f folder) removeAll(dir, spare string) error {
	entries, err := fs.ReadDir(f.tree(), f.at(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, e := range entries {
		name := path.Join(dir, e.Name())
		if e.IsDir() {
			err = cmp.Or(err, f.removeAll(name, spare))
		}
		if spare == "" || name != spare && name != ownDir && (dir != ownDir || path.Ext(name) != ".lock") {
			err = cmp.Or(err, f.tree().Remove(f.at(name)))
		}
	}
	return err
}
