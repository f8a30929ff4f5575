package drive

import (
	"maps"
	"slices"
	"strings"
)

// unfinished ends the name of a file that the run's end caught half written. DOS does not see it.
const unfinished = ".unfinished"

// saving is how a node stands with the host. The rule is that an old file never
// goes before its replacement is safe. Any file may be the replacement, so what
// the program deletes or empties stays on the host until the run has ended well.
type saving struct {
	unsaved   bool // the host lacks this version
	onHost    bool // the save folder has some version
	protected bool // the host's is read-only
	rewriting bool // it has been emptied, and not closed since
	cutShort  bool // and then the drive ran out of room
}

// Save passes an open file to the host, if it has changed.
func (d *Drive) Save(f File) error { return d.finish(d.node(f)) }

// SavePath is Save for a file that need not be open.
func (d *Drive) SavePath(path string) error {
	n, err := d.find(path)
	if err != nil {
		return err
	}
	return d.finish(n)
}

func (d *Drive) finish(n *node) error {
	if !n.unsaved || n.removed {
		return nil
	}
	n = d.edit(n)
	if n.rewriting = false; !d.save(n) {
		return ErrDenied
	}
	return nil
}

// save is given a node that may be changed, and reports false if the host failed.
func (d *Drive) save(n *node) bool {
	waits := !d.isLive() || d.replaces(n) && (n.Size == 0 || n.cutShort)
	n.unsaved = true
	return waits || d.store(n)
}

// replaces reports whether saving a file would hide or overwrite an older one.
func (d *Drive) replaces(n *node) bool {
	return !n.isDir() && (n.inBase || n.onHost || d.doomed[n.place] != nil)
}

func (d *Drive) store(n *node) bool {
	d.own()
	inTheWay := func(old *node) bool { return strings.HasPrefix(old.place+"/", n.place+"/") }
	if old := d.doomed[n.place]; old != nil && old.isDir() != n.isDir() && !d.purge(inTheWay) {
		return false
	}
	if d.preserve(n.path); !d.check(d.put(n.place, n)) {
		return false
	}
	if !d.retracing {
		delete(d.base.gone, n.path)
	}
	delete(d.doomed, n.place)
	n.unsaved, n.onHost = false, true
	return true
}

func (d *Drive) put(place string, n *node) error {
	if d.retracing {
		return nil
	}
	if n.isDir() {
		return d.base.host.MakeDirectory(place)
	}
	data := make([]byte, n.Size)
	n.read(data, 0)
	return d.base.host.Save(place, data)
}

// preserve reads the saved file that was at a path before the run, which a copy of the drive may yet want.
func (d *Drive) preserve(path string) {
	before := Drive{base: d.base, root: d.root, current: d.root}
	if n, err := before.find(path); err == nil && n.onHost && !n.isDir() && n.Size <= Capacity {
		_, _ = d.base.content(n.origin, true)
	}
}

// doom marks a file for deletion. A program's scratch files may not pile up without end.
func (d *Drive) doom(marker *node) {
	d.doomed[marker.place] = marker
	scratch := func(n *node) bool { return !n.inBase }
	if !scratch(marker) || !d.isLive() || d.base.failed {
		return
	}
	var size int64
	for _, n := range d.doomed {
		if scratch(n) {
			size += max(n.Size, Capacity/MaxCreated)
		}
	}
	if size > Capacity {
		d.purge(scratch)
	}
}

// purge deletes some of what is doomed, each directory after its files.
func (d *Drive) purge(chosen func(*node) bool) bool {
	for _, place := range slices.Backward(slices.Sorted(maps.Keys(d.doomed))) {
		if n := d.doomed[place]; chosen(n) {
			if !d.retracing {
				if d.preserve(n.path); !d.check(d.base.host.Remove(place)) {
					return false
				}
				d.base.gone[n.path] = true
			}
			delete(d.doomed, place)
		}
	}
	return true
}

func (d *Drive) check(err error) bool {
	if err != nil {
		d.base.failed = true
		d.base.report(err)
	}
	return err == nil
}

func (d *Drive) isLive() bool {
	d.base.mu.Lock()
	defer d.base.mu.Unlock()
	return d.base.live == d || d.retracing
}

// GoLive makes this the copy whose changes reach the host, starting with the
// files that it has finished. What another copy saved is not taken back.
func (d *Drive) GoLive() {
	d.base.mu.Lock()
	d.base.live = d
	d.base.mu.Unlock()
	if d.retracing {
		d.retracing = false
		d.bringBack()
		return
	}
	for _, n := range d.unsavedNodes() {
		if !n.rewriting {
			d.save(n)
		}
	}
}

func (d *Drive) unsavedNodes() (nodes []*node) {
	for _, path := range slices.Sorted(maps.Keys(d.changes)) {
		if n := d.changes[path]; n.unsaved {
			nodes = append(nodes, d.edit(n))
		}
	}
	return nodes
}

// End saves what is left when a run is over. Unless the program has exited, a
// file that it was writing afresh may be only a part, and replaces nothing.
func (d *Drive) End(exited bool) {
	if !d.isLive() || d.retracing {
		return
	}
	whole, emptied := true, []*node(nil)
	for _, n := range d.unsavedNodes() {
		switch partial := n.cutShort || n.rewriting && !exited; {
		case d.replaces(n) && partial:
			if whole = false; n.Size > 0 {
				d.check(d.put(n.place+unfinished, n))
			}
		case d.replaces(n) && n.Size == 0:
			emptied = append(emptied, n)
		default:
			whole = d.store(n) && whole && !partial
		}
	}
	if !whole || d.base.failed {
		return
	}
	for _, n := range emptied {
		d.base.gone[n.path] = d.store(n)
	}
	d.own()
	d.purge(func(*node) bool { return true })
}
