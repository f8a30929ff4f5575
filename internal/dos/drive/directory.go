package drive

import (
	"cmp"
	"strings"
)

// Stat describes a file or a directory.
func (d *Drive) Stat(path string) (Entry, error) {
	n, err := d.find(path)
	if err != nil {
		return Entry{}, err
	}
	return n.Entry, nil
}

// SetAttributes changes a file's attributes, in memory only.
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

// Directory returns the current directory, with no drive and no leading backslash.
func (d *Drive) Directory() string { return strings.TrimPrefix(d.current.path, `\`) }

// FullPath spells a path from the root, as in \SUB\NAME. No part of it need exist.
func (d *Drive) FullPath(path string) (string, error) {
	dir, parts, err := d.parse(path)
	if err != nil {
		return "", err
	} else if path == "" {
		return "", ErrNoFile
	}
	full := dir.path
	for _, part := range parts {
		name, ok := ParseName(part)
		if dir, err := d.find(full + `\`); err == nil {
			if _, short, known := d.named(dir, part); known {
				name, ok = short, true
			}
		}
		switch {
		case part == "" || part == ".":
		case part == ".." && full != "":
			full = full[:strings.LastIndexByte(full, '\\')]
		case ok:
			full += `\` + name.String()
		default:
			return "", ErrNoPath
		}
	}
	return cmp.Or(full, `\`), nil
}

// ShortName returns the name under which DOS sees a host's file in the root, if it can have one.
func (d *Drive) ShortName(hostName string) (Name, bool) {
	if long := longName(hostName); long != "" {
		if n := d.base.list(d.root).long[long]; n != nil {
			return n.Name, true
		}
	}
	return cutName(hostName)
}

// ChangeDirectory sets the current directory.
func (d *Drive) ChangeDirectory(path string) error {
	const longest = 63
	n, err := d.find(path)
	if err != nil || !n.isDir() || len(n.path)-1 > longest {
		return ErrNoPath
	}
	d.current = n
	return nil
}

// MakeDirectory adds a directory.
func (d *Drive) MakeDirectory(path string, now Stamp) error {
	_, err := d.add(path, Directory, now)
	return err
}

// RemoveDirectory removes an empty directory.
func (d *Drive) RemoveDirectory(path string) error {
	n, err := d.find(path)
	switch {
	case err != nil || !n.isDir():
		return ErrNoPath
	case n.path == d.current.path:
		return ErrInUse
	}
	if n == d.root || d.first(n, Name{}, func(*node) bool { return true }) != nil {
		return ErrDenied
	}
	d.remove(n)
	return nil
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
	marker := &node{Entry: n.Entry, path: n.path, place: n.place, long: n.long, inBase: n.inBase, removed: true}
	if delete(d.changes, n.path); n.inBase {
		d.changes[n.path] = marker
	}
	if n.onHost {
		d.doom(marker)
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
	moved.inBase, moved.saving = vacant.inBase, saving{cutShort: n.cutShort}
	if !d.save(&moved) {
		return 0, ErrDenied
	}
	d.vacate(n)
	*n = moved
	return d.edit(n).Size, nil
}

// A Search is a walk through one directory.
type Search struct {
	Directory string // from the root, ending in a backslash
	Pattern   Name
}

// NewSearch splits a path with wildcards into its directory and its pattern.
func (d *Drive) NewSearch(path string) (Search, error) {
	dir, last, err := d.split(path)
	if err != nil {
		return Search{}, err
	}
	_, pattern, _ := d.named(dir, last)
	return Search{Directory: dir.path + `\`, Pattern: pattern}, nil
}

// Next returns the first match whose name sorts after the given one, so files
// may come and go during a search. The zero Name starts it. A hidden file,
// a system file or a directory matches only if that attribute is wanted.
func (d *Drive) Next(s Search, after Name, wanted Attributes) (Entry, bool) {
	dir, _, err := d.split(s.Directory)
	if err != nil {
		return Entry{}, false
	}
	if n := d.first(dir, after, func(n *node) bool {
		return s.Pattern.Matches(n.Name) && n.Attributes&^wanted&(Hidden|System|Directory) == 0
	}); n != nil {
		return n.Entry, true
	}
	return Entry{}, false
}

// first returns the wanted node of a directory that comes next after a name, or nil.
func (d *Drive) first(dir *node, after Name, wanted func(*node) bool) (best *node) {
	listing := d.base.list(dir)
	i, _ := listing.search(after)
	for _, n := range listing.nodes[i:] {
		if n.Name != after && wanted(n) && d.changes[n.path] == nil {
			best = n
			break
		}
	}
	for _, n := range d.changes {
		if n.exists() && n.isIn(dir) && n.Name.compare(after) > 0 && wanted(n) && (best == nil || n.Name.compare(best.Name) < 0) {
			best = n
		}
	}
	return best
}
