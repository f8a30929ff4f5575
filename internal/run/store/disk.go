package store

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/run"
)

// mostHeld bounds the bytes that are read as their folder is listed, so that they cannot change before they are opened.
const mostHeld = 16 << 20

// A disk is a DOS program's saved layer: a folder as it was found, and then what arrives from other copies.
// A place is a path on the program's drive, and a name is one in the folder.
type disk struct {
	mu sync.Mutex // copies of the machine read on other goroutines
	view
	mount
	alert   func(error)
	trouble error // the first in reading, which no retry mends

	began    map[string]indexEntry        // the index then
	listings map[string][]drive.HostEntry // by place
	contents map[string][]byte            // by place, or an Arrival's From
	held     int64
	opened   map[string]bool // of those
	shipped  fs.FS           // the game's own files, or nil

	arrivals map[string]drive.Arrival // the latest, by place
	toGive   map[string]bool          // by place: arrivals that the drive has yet to be given, or given again
	writes
}

// openDisk returns nil, and says why, if the program has nowhere to save.
func (s *Store) openDisk(p run.Program, alert func(error)) *disk {
	game, err := s.Of(p)
	if err != nil {
		s.say("what %s saves will not be kept: %v", p.Name, err)
		return nil
	}
	if game.lookalike != "" {
		s.say(`this disk differs from one that you have saved in, so it has no saves; if it is the same game, run: retro saves %s --import "%s"`, game.ID, game.lookalike)
	}
	d := &disk{
		view:  view{folder: game.folder, title: path.Base(p.Name), seen: map[string]seenState{}, first: game.writeRecord},
		mount: game.mount, shipped: p.Medium.Tree, alert: alert, writes: writes{mine: map[string]*write{}, refused: map[string]error{}},
		listings: map[string][]drive.HostEntry{}, contents: map[string][]byte{}, opened: map[string]bool{},
		arrivals: map[string]drive.Arrival{}, toGive: map[string]bool{},
	}
	d.began, err = d.index()
	d.check(err)
	return d
}

// Peek returns a DOS program's saves for a trial run, which keeps nothing. It may be nil.
func (s *Store) Peek(p run.Program) drive.Saves {
	if d := Open(s.host, nil).openDisk(p, func(error) {}); d != nil {
		return unwritten{d}
	}
	return nil
}

type unwritten struct{ drive.Saves }

func (unwritten) Save(string, []byte) error  { return nil }
func (unwritten) MakeDirectory(string) error { return nil }

func (d *disk) check(err error) {
	d.trouble = cmp.Or(d.trouble, err)
}

// failure returns a reason why the folder is not as it should be, or nil.
func (d *disk) failure() error {
	if d.trouble != nil || len(d.refused) == 0 {
		return d.trouble
	}
	return d.refused[slices.Min(slices.Collect(maps.Keys(d.refused)))]
}

func (d *disk) List(dir string) ([]drive.HostEntry, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.list(dir), nil
}

func (d *disk) list(dir string) []drive.HostEntry {
	entries, listed := d.listings[dir]
	if listed || dir != "." && !slices.ContainsFunc(d.list(path.Dir(dir)), func(e drive.HostEntry) bool { return e.Dir && e.Name == path.Base(dir) }) {
		return entries // a directory that has been made since was empty
	}
	at := d.name(dir)
	entries, err := drive.List(d.tree(), d.at(at))
	if err != nil {
		d.check(fmt.Errorf("cannot list the saved files: %w", err))
	}
	entries = slices.DeleteFunc(entries, func(e drive.HostEntry) bool { return strings.HasPrefix(e.Name, ".") })
	for i, e := range entries {
		entries[i] = d.see(path.Join(dir, e.Name), e)
	}
	add := func(e drive.HostEntry) {
		if !slices.ContainsFunc(entries, func(other drive.HostEntry) bool { return other.Name == e.Name }) {
			entries = append(entries, e)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.began)) {
		// A deleted original's directory need not be in the folder.
		if place, ok := d.placeOf(name); ok && d.began[name].Deleted && within(dir, place) {
			if _, seen := d.seen[name]; !seen && path.Dir(place) == dir {
				d.seen[name] = seenState{state: state{indexEntry: d.began[name]}}
			}
			add(drive.HostEntry{Name: firstBelow(dir, place), Deleted: path.Dir(place) == dir, Dir: path.Dir(place) != dir})
		}
	}
	if within(dir, d.Top) {
		add(drive.HostEntry{Name: firstBelow(dir, d.Top), Dir: true})
	}
	d.listings[dir] = entries
	return entries
}

func within(dir, place string) bool {
	return dir == "." && place != "." || strings.HasPrefix(place, dir+"/")
}

func firstBelow(dir, place string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(place, dir+"/"), "/")
	return first
}

// see takes note of a listed file, and returns it as the drive is to have it.
func (d *disk) see(place string, e drive.HostEntry) drive.HostEntry {
	name := d.name(place)
	seen := seenState{state: state{kind: regular, indexEntry: d.began[name]}, why: found, large: !e.Dir}
	seen.Deleted = false
	if e.Dir {
		seen.kind = directory
	} else if d.held+e.Size <= mostHeld {
		if data, err := fs.ReadFile(d.tree(), d.at(name)); err == nil {
			seen.data, seen.large, e.Size = data, false, int64(len(data))
			d.contents[place], d.held = data, d.held+e.Size
		}
	}
	if _, later := d.seen[name]; !later {
		d.seen[name] = seen
	}
	e.Stamp, e.Attributes = seen.Stamp, seen.Attributes
	return e
}

func (d *disk) Open(place string) (fs.File, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.opened[place] = true
	for at, a := range d.arrivals {
		if seen := d.seen[d.name(at)]; a.From == place {
			seen.unread = false
			d.seen[d.name(at)] = seen
		}
	}
	if data, ok := d.contents[place]; ok {
		return heldFile{bytes.NewReader(data)}, nil
	}
	file, err := d.tree().Open(d.at(d.name(place)))
	if err != nil {
		return nil, err
	}
	// It was too large to hold. One that has been replaced since must not be read as a part of the old.
	info, err := file.Stat()
	if err != nil || !slices.ContainsFunc(d.list(path.Dir(place)), func(e drive.HostEntry) bool { return e.Name == path.Base(place) && e.Size == info.Size() }) {
		closeFile(file)
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	return file, nil
}

type heldFile struct{ *bytes.Reader }

func (heldFile) Close() error { return nil }

func (heldFile) Stat() (fs.FileInfo, error) { return nil, fs.ErrInvalid }
