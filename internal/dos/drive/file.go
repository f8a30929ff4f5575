package drive

import (
	"errors"
	"slices"
)

// A File is the number of an open file, on a drive and on its later copies. Its
// user keeps the position. The zero File is none.
type File int

// Open opens a file that exists.
func (d *Drive) Open(path string, write bool) (File, error) {
	n, err := d.find(path)
	switch {
	case err != nil:
		return 0, err
	case n.isDir(), write && n.Attributes&ReadOnly != 0:
		return 0, ErrDenied
	case !n.held:
		_, err := d.base.content(n.origin, false)
		if loss, ok := errors.AsType[Loss](err); ok {
			return 0, loss
		} else if err != nil {
			return 0, ErrDenied
		}
	}
	return d.number(n), nil
}

// Create makes a file, or empties the one that is there, and opens it.
func (d *Drive) Create(path string, now Stamp) (File, error) {
	n, err := d.find(path)
	if err != nil {
		if n, err = d.add(path, Archive, now); err != nil {
			return 0, err
		}
	}
	if n.Attributes&(Directory|ReadOnly) != 0 {
		return 0, ErrDenied
	}
	if n = d.edit(n); !n.held {
		n.held, n.Size = true, 0
	}
	f := d.number(n)
	d.Resize(f, 0, now)
	return f, nil
}

func (d *Drive) number(n *node) File {
	if !slices.Contains(d.open, nil) {
		d.open = append(d.open, nil)
	}
	i := slices.Index(d.open, nil)
	d.open[i] = n
	return File(i + 1)
}

func (d *Drive) node(f File) *node { return d.open[f-1] }

// Entry describes a file as it is now.
func (d *Drive) Entry(f File) Entry { return d.node(f).Entry }

func (d *Drive) SetStamp(f File, s Stamp) { d.edit(d.node(f)).Stamp = s }

// Read returns count bytes from an offset, or as many as there are.
func (d *Drive) Read(f File, count int, offset int64) ([]byte, error) {
	n := d.node(f)
	data := make([]byte, max(0, min(int64(count), n.Size-offset)))
	if n.held || len(data) == 0 {
		n.read(data, offset)
	} else if d.base.read(n.origin, data, offset) != nil {
		return nil, ErrDenied
	}
	return data, nil
}

// Write stores p at an offset, and returns how many bytes there was room for.
func (d *Drive) Write(f File, p []byte, offset int64, now Stamp) int {
	n := d.edit(d.node(f))
	room := 0
	if d.hold(n) {
		room = int(max(0, min(int64(len(p)), n.Size+d.Free()-offset)))
	}
	if room > 0 {
		n.rewriting = n.rewriting || n.unsaved && n.Size == 0 // emptied, closed, and opened again
		n.overwriting = (n.overwriting || offset == 0) && offset+int64(room) < n.Size
		d.Resize(f, max(offset+int64(room), n.Size), now)
		n.write(p[:room], offset, d.owner)
	}
	n.cutShort = n.cutShort || room < len(p) && n.rewriting
	return room
}

// Resize cuts a file short or extends it with zeros, if there is room.
func (d *Drive) Resize(f File, size int64, now Stamp) {
	n := d.edit(d.node(f))
	if !d.hold(n) || size-n.Size > d.Free() {
		return
	}
	if size == 0 {
		n.rewriting, n.cutShort = true, false
	}
	d.used += size - n.Size
	n.content, n.Size, n.Stamp, n.changed, n.unsaved = n.resized(size), size, now, true, true
}

// hold gives a node from edit its origin's content, if there is room.
func (d *Drive) hold(n *node) bool {
	if !n.held && n.Size <= d.Free() {
		if data, err := d.base.content(n.origin, true); err == nil {
			n.content, n.held = newContent(data), true
			d.used += n.Size
		}
	}
	return n.held
}

// Commit returns how many bytes a real disk would now have to write.
func (d *Drive) Commit(f File) int64 {
	n := d.node(f)
	if !n.changed || n.removed {
		return 0
	}
	d.edit(n).changed = false
	return n.Size
}

// Close ends a file's use. It does not Save it.
func (d *Drive) Close(f File) {
	n := d.node(f)
	d.open[f-1] = nil
	d.release(n)
}

// release gives back a deleted file's space once nothing has it open.
func (d *Drive) release(n *node) {
	if n.removed && n.held && !slices.Contains(d.open, n) {
		d.used -= n.Size
	}
}
