package drive

import (
	"slices"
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
	n.Attributes = n.Attributes&Directory | a&^(Directory|Label)
	return nil
}

// Directory returns the current directory, with no drive and no leading backslash.
func (d *Drive) Directory() string { return d.current.path() }

func (n *node) path() string {
	var parts []string
	for _, step := range n.lineage() {
		parts = append(parts, step.Name.String())
	}
	return strings.Join(parts, `\`)
}

// ChangeDirectory sets the current directory.
func (d *Drive) ChangeDirectory(path string) error {
	const longest = 63
	n, err := d.find(path)
	if err != nil || !n.isDir() || len(n.path()) > longest {
		return ErrNoPath
	}
	d.current = n
	return nil
}

// MakeDirectory adds a directory.
func (d *Drive) MakeDirectory(path string, now Stamp) error {
	n, err := d.add(path, Directory, now)
	if err == nil {
		d.save(n)
	}
	return err
}

// RemoveDirectory removes an empty directory.
func (d *Drive) RemoveDirectory(path string) error {
	n, err := d.find(path)
	switch {
	case err != nil || !n.isDir():
		return ErrNoPath
	case n == d.current:
		return ErrInUse
	}
	if d.list(n); n == d.root || len(n.children) > 0 {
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
	d.unsave(n.in[saved])
	n.detach()
	n.removed = true
	if !n.original {
		d.created--
	}
	d.release(n)
}

// release gives back a deleted file's space once nothing has it open.
func (d *Drive) release(n *node) {
	if n.removed && !slices.ContainsFunc(d.open, func(f *File) bool { return f.node == n }) {
		d.used -= int64(len(n.data))
		n.data = nil
	}
}

// Rename moves a file, and returns its size. Directories cannot be renamed.
func (d *Drive) Rename(from, to string) (size int64, err error) {
	n, err := d.find(from)
	if err != nil {
		return 0, err
	}
	dir, name, err := d.vacancy(to)
	if err != nil {
		return 0, err
	}
	if n.isDir() || !d.hold(n) {
		return 0, ErrDenied
	}
	old := n.in[saved]
	n.detach()
	n.Name, n.hostName, n.in = name, hostSpelling(name), [layers]string{}
	dir.adopt(n)
	if d.save(n) {
		d.unsave(old)
	}
	return n.Size, nil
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
	pattern, _ := ParseName(last)
	return Search{Directory: `\` + dir.path() + `\`, Pattern: pattern}, nil
}

// Next returns the first match whose name sorts after the given one, so files
// may come and go during a search. The zero Name starts it.
func (d *Drive) Next(s Search, after Name, directories bool) (Entry, bool) {
	dir, _, err := d.split(s.Directory)
	if err != nil {
		return Entry{}, false
	}
	i, found := dir.search(after)
	if found {
		i++
	}
	for _, n := range dir.children[i:] {
		if s.Pattern.Matches(n.Name) && (directories || !n.isDir()) {
			return n.Entry, true
		}
	}
	return Entry{}, false
}
