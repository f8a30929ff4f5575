package drive

// saving is how a node stands with the host.
type saving struct {
	unsaved     bool // the host has not been given this version
	onHost      bool // it has some version
	protected   bool // the host's is read-only
	rewriting   bool // it has been emptied, and not closed since
	cutShort    bool // and then the drive ran out of room
	overwriting bool // it is being written over from its start, and the end has not been reached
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
	n.rewriting, n.overwriting = false, false
	if !d.save(n) {
		return ErrDenied
	}
	return nil
}

// save is given a node that may be changed, and reports false if the host failed. An old file
// never goes before its replacement is safe, so one that is empty or cut short is left to the Journal.
func (d *Drive) save(n *node) bool {
	n.unsaved = true
	if d.replaces(n) && (n.Size == 0 || n.cutShort) {
		return true
	}
	if d.isLive() && d.put(n) != nil {
		return false
	}
	n.unsaved, n.onHost = false, true
	return true
}

// replaces reports whether saving a file would hide or overwrite an older one.
func (d *Drive) replaces(n *node) bool {
	return !n.isDir() && (n.inBase || n.onHost || d.vacated[n.place])
}

func (d *Drive) put(n *node) error {
	if n.isDir() {
		return d.base.host.MakeDirectory(n.place)
	}
	return d.base.host.Save(n.place, n.bytes())
}

func (n *node) bytes() []byte {
	data := make([]byte, n.Size)
	n.read(data, 0)
	return data
}

func (d *Drive) isLive() bool {
	d.base.mu.Lock()
	defer d.base.mu.Unlock()
	return d.base.live == d
}

// GoLive makes this the copy whose saves reach the host. Those that it has made so far are in its Journal.
func (d *Drive) GoLive() {
	d.base.mu.Lock()
	defer d.base.mu.Unlock()
	d.base.live = d
}
