package drive

import (
	"os"
	"slices"
)

// A File is an open file. Its user keeps the position.
type File struct {
	drive *Drive
	node  *node
	host  *os.File // nil if the content was in memory at opening
}

// Open opens a file that exists.
func (d *Drive) Open(path string, write bool) (*File, error) {
	n, err := d.find(path)
	switch {
	case err != nil:
		return nil, err
	case n.isDir(), write && n.Attributes&ReadOnly != 0:
		return nil, ErrDenied
	}
	f := &File{drive: d, node: n}
	if !n.held {
		if f.host, err = d.openHost(n); err != nil {
			return nil, ErrDenied
		}
	}
	d.open = append(d.open, f)
	return f, nil
}

// Create makes a file, or empties the one that is there, and opens it.
func (d *Drive) Create(path string, now Stamp) (*File, error) {
	n, err := d.find(path)
	if err != nil {
		if n, err = d.add(path, Archive, now); err != nil {
			return nil, err
		}
	}
	if n.Attributes&(Directory|ReadOnly) != 0 {
		return nil, ErrDenied
	}
	n.held = true
	f := &File{drive: d, node: n}
	d.open = append(d.open, f)
	f.Resize(0, now)
	return f, nil
}

// Entry describes the file as it is now.
func (f *File) Entry() Entry { return f.node.Entry }

// SetStamp changes the file's date and time, in memory only.
func (f *File) SetStamp(s Stamp) { f.node.Stamp = s }

// Read fills p from an offset, and returns how many bytes there were.
func (f *File) Read(p []byte, offset int64) int {
	switch {
	case offset >= f.node.Size:
		return 0
	case f.node.held:
		return copy(p, f.node.data[offset:])
	}
	n, _ := f.host.ReadAt(p[:min(int64(len(p)), f.node.Size-offset)], offset) // a failure looks like the file's end
	return n
}

// Write stores p at an offset, and returns how many bytes there was room for.
func (f *File) Write(p []byte, offset int64, now Stamp) int {
	if !f.drive.hold(f.node) {
		return 0
	}
	end := min(offset+int64(len(p)), f.node.Size+f.drive.Free())
	if end <= offset {
		return 0
	}
	f.Resize(max(end, f.node.Size), now)
	return copy(f.node.data[offset:end], p)
}

// Resize cuts the file short or extends it with zeros, if there is room.
func (f *File) Resize(size int64, now Stamp) {
	d, n := f.drive, f.node
	if !d.hold(n) || size-int64(len(n.data)) > d.Free() {
		return
	}
	growth := size - int64(len(n.data))
	if growth < 0 {
		n.data = slices.Clone(n.data[:size]) // so that the memory is really given back
	} else {
		n.data = append(n.data, make([]byte, growth)...)
	}
	d.used += growth
	n.Size, n.Stamp, n.unsaved = size, now, true
}

// hold brings a host file into memory so that it can be changed, if there is room.
func (d *Drive) hold(n *node) bool {
	if n.held || n.Size > d.Free() {
		return n.held
	}
	file, err := d.openHost(n)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, n.Size)
	if _, err := file.ReadAt(data, 0); err != nil {
		return false
	}
	n.data, n.held = data, true
	d.used += n.Size
	return true
}

// Commit saves the file if it has changed, and returns how many bytes that took.
func (f *File) Commit() int64 {
	n := f.node
	if !n.unsaved || n.removed {
		return 0
	}
	n.unsaved = false
	f.drive.save(n)
	return n.Size
}

// Close commits the file and ends its use.
func (f *File) Close() {
	if f.host != nil {
		_ = f.host.Close() // it was only read
	}
	f.Commit()
	f.drive.open = slices.DeleteFunc(f.drive.open, func(other *File) bool { return other == f })
	f.drive.release(f.node)
}

// Used returns the total size of the files that the program has changed.
func (d *Drive) Used() int64 { return d.used }
