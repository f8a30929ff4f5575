// Package drive is the disk that a DOS program sees: one folder of the host's,
// under DOS's names, with the program's changes laid over it.
//
// The folder is never written. Changes stay in memory, and are also copied to a
// second folder if there is one, whose files hide the first's. Every access to
// the host goes through an os.Root, so no path or link leads out of the two.
package drive

import (
	"slices"
	"strings"
)

// The limits on what a program can make the emulator hold.
const (
	// Capacity is the total size of the files that it may change. Beyond that the disk is full.
	Capacity = 32 << 20
	// MaxCreated is how many files and directories it may add.
	MaxCreated = 1024

	maxNodes = 1 << 16 // of the host's files; links can make a folder endless
	maxDepth = 16
)

// Config says what lies behind a drive. Either folder may be "", for none.
type Config struct {
	Folder, SaveFolder string
	// SaveFailed is told when a change could not be copied to SaveFolder.
	SaveFailed func(error)
}

// A Drive is one machine's view of the folder.
type Drive struct {
	host
	root, current *node
	open          []*File

	used           int64
	nodes, created int
}

// A node is a file or a directory.
type node struct {
	Entry
	parent   *node
	hostName string
	in       [layers]string // its path in each host folder that has it

	children []*node // sorted by name
	listed   bool

	data     []byte // the content, once it is held in memory
	held     bool
	unsaved  bool
	removed  bool
	original bool // the program did not create it
}

// New returns a drive. The host is not touched until a file is asked for.
func New(config Config) *Drive {
	root := &node{Entry: Entry{Attributes: Directory}, in: [layers]string{".", "."}}
	return &Drive{host: host{config: config}, root: root, current: root}
}

// Close saves and closes every open file, and lets go of the host's folders.
func (d *Drive) Close() {
	for len(d.open) > 0 {
		d.open[0].Close()
	}
	d.closeFolders()
}

// Free returns the bytes that can still be written.
func (d *Drive) Free() int64 { return Capacity - d.used }

func (n *node) isDir() bool { return n.Attributes&Directory != 0 }

func (n *node) search(name Name) (int, bool) {
	return slices.BinarySearchFunc(n.children, name, func(c *node, name Name) int { return slices.Compare(c.Name[:], name[:]) })
}

func (n *node) child(name Name) *node {
	if i, ok := n.search(name); ok {
		return n.children[i]
	}
	return nil
}

func (n *node) adopt(c *node) {
	i, _ := n.search(c.Name)
	c.parent, n.children = n, slices.Insert(n.children, i, c)
}

func (n *node) detach() {
	n.parent.children = slices.DeleteFunc(n.parent.children, func(c *node) bool { return c == n })
}

// lineage returns the directories from the root's child down to n.
func (n *node) lineage() (line []*node) {
	for ; n.parent != nil; n = n.parent {
		line = append(line, n)
	}
	slices.Reverse(line)
	return line
}

// split finds the directory that holds a path's last part. Drives A to C are
// all this one, since many games insist on their floppy.
func (d *Drive) split(path string) (dir *node, last string, err error) {
	if len(path) >= 2 && path[1] == ':' {
		if letter := upper(path[0]); letter < 'A' || letter > 'C' {
			return nil, "", ErrNoPath
		}
		path = path[2:]
	}
	path, dir = strings.ReplaceAll(path, "/", `\`), d.current
	if strings.HasPrefix(path, `\`) {
		dir = d.root
	}
	parts := strings.Split(path, `\`)
	for _, part := range parts[:len(parts)-1] {
		if dir = d.step(dir, part); dir == nil || !dir.isDir() {
			return nil, "", ErrNoPath
		}
	}
	d.list(dir)
	return dir, parts[len(parts)-1], nil
}

func (d *Drive) step(dir *node, part string) *node {
	switch part {
	case "", ".":
		return dir
	case "..":
		return dir.parent // the root has none
	}
	name, ok := ParseName(part)
	if !ok {
		return nil
	}
	d.list(dir)
	return dir.child(name)
}

func (d *Drive) find(path string) (*node, error) {
	dir, last, err := d.split(path)
	if err != nil {
		return nil, err
	}
	if n := d.step(dir, last); n != nil {
		return n, nil
	}
	return nil, ErrNoFile
}

// vacancy finds the place for a new file or directory.
func (d *Drive) vacancy(path string) (*node, Name, error) {
	dir, last, err := d.split(path)
	name, ok := ParseName(last)
	switch {
	case err != nil || !ok || name.Wild():
		return nil, name, ErrNoPath
	case dir.child(name) != nil || Device(last) != "" || len(dir.lineage()) >= maxDepth:
		return nil, name, ErrDenied
	}
	return dir, name, nil
}

func (d *Drive) add(path string, attributes Attributes, now Stamp) (*node, error) {
	dir, name, err := d.vacancy(path)
	if err != nil {
		return nil, err
	}
	if d.created >= MaxCreated {
		return nil, ErrDenied
	}
	d.created++
	n := &node{Entry: Entry{Name: name, Attributes: attributes, Stamp: now}, hostName: hostSpelling(name), listed: true, held: true}
	dir.adopt(n)
	return n, nil
}
