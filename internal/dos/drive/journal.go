package drive

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Unfinished ends the name of a saved file that was caught half written. DOS does not see it.
const Unfinished = ".unfinished"

// A Journal says how a program's disk differs from what it was given. Asking changes nothing.
type Journal interface {
	Edition() Edition
	// Changes are in order of place.
	Changes() []Change
	// Busy reports whether the program is using a file, so that no Arrival may take its place.
	Busy(place string) bool
	// WillFind reports whether a run that has been a replay will find the host's saved file by itself, with no Arrival.
	WillFind(place string) bool
}

// An Edition counts a program's changes to its disk.
type Edition int64

// A Change is a file or a directory as the program has left it so far.
type Change struct {
	Entry
	Place    string // its path for the host
	Edition  Edition
	Progress Progress
	Shipped  bool          // the program's own folder has something there
	Data     func() []byte // good until the program runs on; nil if only the Entry has changed
}

// Progress is how far a Change has come.
type Progress int

// A file that is being written may be only a part of what the program means it to be.
const (
	Closed      Progress = iota
	Updating             // open, and changed in place or added to
	Begun                // open, and new
	Overwriting          // open, and part of the way through its old contents
	Rewriting            // open, and emptied first
	CutShort             // and then the drive ran out of room
	Emptied              // and closed so
	Deleted
)

func (d *Drive) Edition() Edition { return d.edition }

// Changes implements Journal. A file that the program has both made and deleted is not among them.
func (d *Drive) Changes() (changes []Change) {
	for n := range maps.Values(d.changes) {
		if n.edition == 0 || !n.held && !n.removed && !n.onHost {
			continue
		}
		c := Change{Entry: n.Entry, Place: n.place, Edition: n.edition, Progress: d.progress(n), Shipped: n.original != nil}
		if n.held {
			c.Data = n.bytes
		}
		changes = append(changes, c)
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Place, b.Place) })
	return changes
}

func (d *Drive) progress(n *node) Progress {
	switch {
	case n.removed:
		return Deleted
	case !n.unsaved:
		return Closed
	case !d.replaces(n):
		return Begun
	case n.cutShort:
		return CutShort
	case n.rewriting || n.Size == 0 && slices.Contains(d.open, n):
		return Rewriting
	case n.Size == 0:
		return Emptied
	case n.overwriting:
		return Overwriting
	}
	return Updating
}

func (d *Drive) Busy(place string) bool {
	return slices.ContainsFunc(d.open, func(n *node) bool { return n != nil && fold(n.place) == fold(place) })
}

func (d *Drive) WillFind(place string) bool {
	n := d.root
	for part := range strings.SplitSeq(place, "/") {
		nodes := d.base.list(n).nodes
		i := slices.IndexFunc(nodes, func(n *node) bool { return path.Base(n.origin.in[Saved]) == part })
		if i < 0 {
			return false
		}
		n = nodes[i]
		if shown, asked := d.base.answer(n); asked && !shown || d.changes[n.path] != nil {
			return false
		}
	}
	return n.origin.fresh
}

// An Arrival is a change to the saved layer that something else has made during the run, such as
// another copy of the game. It reaches a machine as an event. Its Name is a whole path.
type Arrival struct {
	HostEntry
	From string `json:"from,omitzero"` // where the saved layer gives its bytes; empty if it has none any more
}

// Check implements machine.OwnSetting.
func (a Arrival) Check() error {
	if !fs.ValidPath(a.Name) || a.Name == "." || a.Size < 0 || a.Size > Capacity || a.Dir {
		return errors.New("no disk has such a file")
	}
	return nil
}

// Receive takes in an Arrival, unless the program has a directory in its way or a file in its path.
func (d *Drive) Receive(a Arrival) {
	d.own()
	dir, parts := d.root, strings.Split(a.Name, "/")
	for i, part := range parts {
		old, last := d.atPlace(dir, part), i == len(parts)-1
		if old == nil || old.exists() && old.isDir() == last || last && d.Busy(old.place) {
			return
		}
		if !last && old.exists() {
			dir = old
			continue
		}
		n := &node{Entry: Entry{Name: old.Name}, path: old.path, place: path.Join(dir.place, part), long: old.long, origin: new(origin), original: old.original}
		switch {
		case !last:
			n.take(HostEntry{Dir: true}, Saved, "")
		case a.From == "" && !a.Deleted && old.original != nil:
			n.take(HostEntry{Size: old.original.size}, Shipped, old.original.in[Shipped])
		default:
			n.take(a.HostEntry, Saved, a.From)
			n.removed = a.From == ""
		}
		if old.exists() && old.held {
			d.used -= old.Size
		}
		d.changes[n.path], dir = n, n
	}
}

// atPlace returns what has a host's name in a directory, or else a removed node that could, or nil.
func (d *Drive) atPlace(dir *node, hostName string) *node {
	spelt, _ := charmap.CodePage437.NewEncoder().String(hostName)
	if n := d.base.withLongName(dir, longName(hostName)); n != nil {
		return d.child(dir, n.Name)
	}
	n, name, ok := d.named(dir, spelt)
	if n == nil && ok {
		n = &node{Entry: Entry{Name: name}, path: dir.pathOf(name), long: longName(hostName), removed: true}
	}
	return n
}
