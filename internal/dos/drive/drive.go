// Package drive is the disk that a DOS program sees: one folder of the host's,
// under DOS's names, with the program's changes laid over it.
//
// The folder is never written. Changes stay in memory, and are passed on to the
// host's saved files, which hide the folder's in a later run.
package drive

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// The limits on what a program can make the emulator hold.
const (
	// Capacity is the total size of the files that it may change. Beyond that the disk is full.
	Capacity = 32 << 20
	// MaxCreated is how many files and directories it may add.
	MaxCreated = 1024

	maxDepth = 16
)

// A Drive is one machine's view of the folder.
type Drive struct {
	base     *base
	root     *node
	provided *node // see Provide
	letters

	// Copies share what lies behind these maps. A drive changes in place only what bears its owner.
	changes map[string]*node // by path; they hide the base's
	vacated map[string]bool  // by place: the host may still have a file that was there
	owner   *owner
	open    []*node // by File

	used    int64
	created int
	edition Edition
}

// An owner stands for one drive, from one Clone to the next.
type owner struct{ _ byte }

// A node is a file or a directory.
type node struct {
	Entry
	path   string  // for DOS, as in \SUB\NAME; the root's is ""
	place  string  // for the host's save folder
	long   string  // see longName
	origin *origin // nil if the program created it
	owner  *owner

	original *origin // what the program's own folder has at its path
	edition  Edition // of the program's last change to it

	content
	held    bool // the content has taken the origin's place
	changed bool // since the last Commit
	removed bool
	inBase  bool // the base has something at its path
	saving
}

// New returns a drive. The host is not touched until a file is asked for.
func New(host Host) *Drive {
	root := &node{Entry: Entry{Attributes: Directory}, origin: &origin{in: [...]string{".", "."}}}
	d := &Drive{root: root, changes: map[string]*node{}, vacated: map[string]bool{}}
	d.base = &base{host: host, live: d, listings: map[*origin]*listing{}, contents: map[*origin][]byte{}, shown: map[*origin]bool{}, counts: map[*origin]int{}}
	d.volumes[driveC], d.selected, d.start, d.home = volume{root, root}, driveC, root, root
	return d
}

// Clone returns a copy, with the same files open, that may be used on another
// goroutine. It changes nothing on the host until GoLive.
func (d *Drive) Clone() *Drive {
	if d.owner != nil { // so that a drive at rest is only read
		d.owner = nil
	}
	c := *d
	c.open = slices.Clone(d.open)
	return &c
}

func (d *Drive) own() {
	if d.owner == nil {
		d.owner, d.changes, d.vacated = new(owner), maps.Clone(d.changes), maps.Clone(d.vacated)
	}
}

// edit returns a node that may be changed, in n's place.
func (d *Drive) edit(n *node) *node {
	if d.own(); n.owner != d.owner {
		old := n
		n = new(*old)
		n.owner, n.content = d.owner, slices.Clone(n.content)
		for i := range d.open {
			if d.open[i] == old {
				d.open[i] = n
			}
		}
	}
	d.edition++
	n.edition = d.edition
	if !n.removed {
		d.changes[n.path] = n
	}
	return n
}

func (d *Drive) Free() int64 { return Capacity - d.used }

// Used returns the total size of the files that the program has changed.
func (d *Drive) Used() int64 { return d.used }

func (n *node) isDir() bool { return n.Attributes&Directory != 0 }

func (n *node) exists() bool { return n != nil && !n.removed }

func (n *node) pathOf(child Name) string { return n.path + `\` + child.String() }

func (n *node) isIn(dir *node) bool {
	return strings.HasPrefix(n.path, dir.path) && strings.LastIndexByte(n.path, '\\') == len(dir.path)
}

// child returns what has a name in a directory, or once had it, or nil.
func (d *Drive) child(dir *node, name Name) *node {
	if n := d.changes[dir.pathOf(name)]; n != nil {
		return n
	}
	listing := d.base.list(dir)
	if i, ok := listing.search(name); ok && d.base.shows(listing.nodes[i]) {
		return listing.nodes[i]
	}
	if d.provides(dir, name) {
		return d.provided
	}
	return nil
}

// Provide puts a read-only file in the root of drive C, unless there is one of its name. No wildcard finds it.
func (d *Drive) Provide(name string, data []byte) {
	n := &node{origin: &origin{size: int64(len(data))}, saving: saving{protected: true}}
	n.Name, _ = ParseName(name)
	n.Attributes, n.Stamp, n.Size, n.path = ReadOnly, hostStamp, n.origin.size, wholeDisk
	d.provided, d.base.contents[n.origin] = n, data
}

func (d *Drive) provides(dir *node, name Name) bool {
	return d.provided != nil && name == d.provided.Name && dir.path == d.volumes[driveC].root.path
}

// named is child for a name as a program spells it. DOS cuts a long one short,
// but it must not lead to the file of another long name.
func (d *Drive) named(dir *node, part string) (*node, Name, bool) {
	name, ok := ParseName(part)
	long := longName(hostSpelling(part))
	if n := d.base.withLongName(dir, long); n != nil {
		return d.child(dir, n.Name), n.Name, true
	}
	if !ok || name.Wild() {
		return nil, name, false
	}
	n := d.child(dir, name)
	if same := d.base.list(dir).windows[name]; n == nil && long == "" && d.base.shows(same) {
		return d.child(dir, same.Name), same.Name, true
	}
	if n != nil && long != "" && n.long != "" {
		name = alias(long, func(name Name) bool { other := d.child(dir, name); return other != nil && other.long != long })
		n = d.child(dir, name)
	}
	return n, name, true
}

// split finds the directory that holds a path's last part.
func (d *Drive) split(path string) (dir *node, last string, err error) {
	dir, parts, err := d.parse(path)
	if err != nil {
		return nil, "", err
	}
	dir = d.walk(dir, parts[:len(parts)-1])
	if dir == nil {
		return nil, "", ErrNoPath
	}
	return dir, parts[len(parts)-1], nil
}

// walk returns the directory that some parts lead to, or nil.
func (d *Drive) walk(dir *node, parts []string) *node {
	for _, part := range parts {
		dir = d.step(dir, part)
		if !dir.exists() || !dir.isDir() {
			return nil
		}
	}
	return dir
}

func (d *Drive) step(dir *node, part string) *node {
	switch {
	case part == "" || part == ".":
		return dir
	case part != "..":
		n, _, _ := d.named(dir, part)
		return n
	case dir == d.root:
		return nil
	}
	parent, _, _ := d.split(wholeDisk + dir.path)
	return parent
}

func (d *Drive) find(path string) (*node, error) {
	dir, last, err := d.split(path)
	if err != nil {
		return nil, err
	}
	if n := d.step(dir, last); n.exists() {
		return n, nil
	}
	return nil, ErrNoFile
}

// vacancy returns a blank node for a new file or directory, not yet on the drive.
func (d *Drive) vacancy(text string) (*node, error) {
	dir, last, err := d.split(text)
	if err != nil {
		return nil, err
	}
	old, name, ok := d.named(dir, last)
	switch {
	case !ok:
		return nil, ErrNoPath
	case old.exists() || Device(last) != "" || strings.Count(dir.path, `\`) >= maxDepth:
		return nil, ErrDenied
	}
	n := &node{Entry: Entry{Name: name}, path: dir.pathOf(name), place: path.Join(dir.place, hostSpelling(name.String())), held: true}
	if cut, _ := ParseName(last); old != nil { // or the host would have both, under two spellings
		n.place, n.long, n.original, n.inBase = old.place, old.long, old.original, true
	} else if cut != name {
		n.long = longName(hostSpelling(last))
		n.place = path.Join(dir.place, n.long)
	}
	return n, nil
}

func (d *Drive) add(path string, attributes Attributes, now Stamp) (*node, error) {
	n, err := d.vacancy(path)
	if err != nil {
		return nil, err
	}
	n.Attributes, n.Stamp = attributes, now
	if d.created >= MaxCreated || n.isDir() && !d.save(n) {
		return nil, ErrDenied
	}
	d.created++
	return d.edit(n), nil
}
