package drive

// Size returns about how many bytes this drive holds that a later copy does not.
func (d *Drive) Size(later *Drive) int {
	const perName, perNode, perPage = 64, 256, 32
	size := perName * (len(d.changes) + len(d.vacated))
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
