package drive

import (
	"slices"
	"strings"
)

func (d *Drive) Stat(path string) (Entry, error) {
	n, err := d.find(path)
	if err != nil {
		return Entry{}, err
	}
	return n.Entry, nil
}

func (d *Drive) SetAttributes(path string, a Attributes) error {
	n, err := d.find(path)
	if err != nil {
		return err
	}
	if n.protected && a&ReadOnly == 0 {
		return ErrDenied
	}
	if n != d.root {
		d.edit(n).Attributes = n.Attributes&Directory | a&^(Directory|Label)
	}
	return nil
}

// FullPath spells a path in full, as in C:\SUB\NAME. No part of it need exist.
func (d *Drive) FullPath(path string) (string, error) {
	dir, parts, err := d.parse(path)
	if err != nil {
		return "", err
	} else if path == "" {
		return "", ErrNoFile
	}
	number, _ := d.cutLetter(path)
	full := dir.path
	for _, part := range parts {
		name, ok := ParseName(part)
		if dir, err := d.find(wholeDisk + full + `\`); err == nil {
			if _, short, known := d.named(dir, part); known {
				name, ok = short, true
			}
		}
		switch {
		case part == "" || part == ".":
		case part == ".." && full != d.volume(number).root.path:
			full = full[:strings.LastIndexByte(full, '\\')]
		case ok:
			full += `\` + name.String()
		default:
			return "", ErrNoPath
		}
	}
	return d.spell(number, full), nil
}

func (d *Drive) MakeDirectory(path string, now Stamp) error {
	_, err := d.add(path, Directory, now)
	return err
}

func (d *Drive) RemoveDirectory(path string) error {
	n, err := d.find(path)
	switch {
	case err != nil || !n.isDir():
		return ErrNoPath
	case slices.ContainsFunc(d.volumes[:], func(v volume) bool { return v.current != nil && v.current.path == n.path }):
		return ErrInUse
	}
	if n == d.root || !d.isEmpty(n) {
		return ErrDenied
	}
	d.remove(n)
	return nil
}

func (d *Drive) isEmpty(dir *node) bool {
	for _, n := range d.changes {
		if n.exists() && n.isIn(dir) {
			return false
		}
	}
	listed, gone := 0, 0
	for _, n := range d.base.list(dir).nodes {
		shown, asked := d.base.answer(n)
		if n.exists() && (shown || !asked) {
			listed++
		}
		if n.exists() && shown && d.changes[n.path] != nil {
			gone++
		}
	}
	return gone >= d.base.count(dir, listed)
}

// Remove deletes a file. One that is open can still be used until it is closed.
func (d *Drive) Remove(path string) error {
	n, err := d.find(path)
	switch {
	case err != nil:
		return err
	case n.Attributes&(Directory|ReadOnly) != 0:
		return ErrDenied
	}
	d.remove(n)
	return nil
}

func (d *Drive) remove(n *node) {
	n = d.edit(n)
	d.vacate(n)
	n.removed = true
	if n.origin == nil {
		d.created--
	}
	d.release(n)
}

// vacate frees a node's name.
func (d *Drive) vacate(n *node) {
	delete(d.changes, n.path)
	if n.inBase {
		d.changes[n.path] = &node{Entry: n.Entry, path: n.path, place: n.place, long: n.long, original: n.original, edition: n.edition, inBase: true, removed: true}
	}
	if len(d.vacated) > MaxCreated { // scratch files may not pile up without end
		clear(d.vacated)
	}
	if n.onHost {
		d.vacated[n.place] = true
	}
}

// Rename moves a file, and returns its size. Directories cannot be renamed.
func (d *Drive) Rename(from, to string) (size int64, err error) {
	n, err := d.find(from)
	if err != nil {
		return 0, err
	}
	vacant, err := d.vacancy(to)
	if err != nil {
		return 0, err
	}
	if n.isDir() || n.protected {
		return 0, ErrDenied
	}
	if n = d.edit(n); !d.hold(n) {
		return 0, ErrDenied
	}
	moved := *n
	moved.Name, moved.path, moved.place, moved.long = vacant.Name, vacant.path, vacant.place, vacant.long
	moved.inBase, moved.original, moved.saving = vacant.inBase, vacant.original, saving{cutShort: n.cutShort}
	if !d.save(&moved) {
		return 0, ErrDenied
	}
	d.vacate(n)
	*n = moved
	return d.edit(n).Size, nil
}

// A Search is a walk through one directory.
type Search struct {
	Directory string // a path that ends in a backslash, and means the same whatever is current
	Root      bool   // of a drive, which has no entries . and ..
	Pattern   Name
	home      string // to be searched if that has no match
}

// NewSearch splits a path with wildcards into its directory and its pattern.
func (d *Drive) NewSearch(path string) (Search, error) {
	dir, last, err := d.split(path)
	if err != nil {
		return Search{}, err
	}
	_, pattern, _ := d.named(dir, last)
	number, _ := d.cutLetter(path)
	s := Search{Directory: wholeDisk + dir.path + `\`, Root: dir.path == d.volume(number).root.path, Pattern: pattern}
	if s.Root && d.home.path != dir.path && d.home.isWithin(dir) && !strings.Contains(path, "..") {
		s.home = wholeDisk + d.home.path + `\`
	}
	return s, nil
}

// Next returns the first match whose name sorts after the given one, so files
// may come and go during a search. The zero Name starts it. A hidden file,
// a system file or a directory matches only if that attribute is wanted.
func (d *Drive) Next(s Search, after Name, wanted Attributes) (Entry, bool) {
	dir, _, err := d.split(s.Directory)
	if err != nil {
		return Entry{}, false
	}
	matches := func(n *node) bool {
		return s.Pattern.Matches(n.Name) && n.Attributes&^wanted&(Hidden|System|Directory) == 0
	}
	if s.home != "" && !d.provides(dir, s.Pattern) && d.first(dir, Name{}, matches) == nil {
		return d.Next(Search{Directory: s.home, Pattern: s.Pattern}, after, wanted)
	}
	if n := d.first(dir, after, matches); n != nil {
		return n.Entry, true
	}
	if after == (Name{}) && d.provides(dir, s.Pattern) {
		return d.provided.Entry, true
	}
	return Entry{}, false
}

// first returns the wanted node of a directory that comes next after a name, or nil.
func (d *Drive) first(dir *node, after Name, wanted func(*node) bool) (best *node) {
	beats := func(n *node) bool { return best == nil || n.Name.compare(best.Name) < 0 }
	for _, n := range d.changes {
		if n.exists() && n.isIn(dir) && n.Name.compare(after) > 0 && wanted(n) && beats(n) {
			best = n
		}
	}
	listing := d.base.list(dir)
	i, _ := listing.search(after)
	for _, n := range listing.nodes[i:] {
		if !beats(n) {
			break
		}
		if n.exists() && n.Name != after && wanted(n) && d.changes[n.path] == nil && d.base.shows(n) {
			return n
		}
	}
	return best
}
