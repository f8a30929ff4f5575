package drive

import (
	"maps"
	"slices"
)

// Retrace is for a copy that goes over what the live drive has done. Until
// GoLive it takes whatever it would save as saved, and leaves the host alone.
func (d *Drive) Retrace() { d.retracing = true }

// bringBack gives the host again the files that this drive has, and a later one deleted or emptied.
func (d *Drive) bringBack() {
	for _, path := range slices.Sorted(maps.Keys(d.base.gone)) {
		n, err := d.find(path)
		if err != nil || !n.onHost && !n.inBase {
			continue
		}
		if !n.isDir() && n.origin != nil && (!n.held || n.rewriting) {
			data, err := d.base.content(n.origin, true)
			if !d.check(err) {
				continue
			}
			n = &node{Entry: Entry{Size: int64(len(data))}, place: n.place, content: newContent(data)}
		}
		if d.check(d.put(n.place, n)) {
			delete(d.base.gone, path)
		}
	}
}

// Size returns about how many bytes this drive holds that a later copy does not.
func (d *Drive) Size(later *Drive) int {
	const perName, perNode, perPage = 64, 256, 32
	size := perName * (len(d.changes) + len(d.doomed))
	add := func(n, other *node) {
		if n == nil || n == other {
			return
		}
		size += perNode + perPage*len(n.content)
		for i, p := range n.content {
			if other == nil || i >= len(other.content) || !p.is(other.content[i]) {
				size += cap(p.data)
			}
		}
	}
	for path, n := range d.changes {
		add(n, later.changes[path])
	}
	for i, n := range d.open {
		switch {
		case n.exists(): // it is among the changes, or is the host's
		case i < len(later.open):
			add(n, later.open[i])
		default:
			add(n, nil)
		}
	}
	return size
}

func (p page) is(other page) bool {
	return len(p.data) == 0 || len(other.data) > 0 && &p.data[0] == &other.data[0]
}
