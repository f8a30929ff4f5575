package browser

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// A record is a file or a folder, as the page holds it.
type record struct {
	Name   string `json:"name"` // its whole path
	Folder bool   `json:"folder"`
	Gone   bool   `json:"gone"`
	Size   int64  `json:"size"`
	Time   int64  `json:"time"` // in microseconds since 1970; 0 if it is not known
	// Inside lists a folder that has been asked for.
	Inside []record `json:"inside,omitempty"`

	data []byte // never changed, so an open file needs no lock
}

// A tree holds records. A folder is there if anything is in it, though it may have no record of its own.
type tree interface {
	get(name string) (record, error)
	// change makes all of the changes, or none. Only the first may have data.
	change(changes ...record) error
}

// memory is a tree that lasts as long as the program.
type memory struct {
	mu      sync.Mutex
	records map[string]record
}

func (m *memory) get(name string) (record, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	found, ok := m.records[name]
	if ok && !found.Folder {
		return found, nil
	}
	prefix, inside := strings.TrimPrefix(name+"/", "./"), map[string]record{}
	for other, r := range m.records {
		if rest, ok := strings.CutPrefix(other, prefix); ok {
			child, _, deeper := strings.Cut(rest, "/")
			if deeper {
				r = record{Name: prefix + child, Folder: true}
			}
			inside[child] = r
		}
	}
	folder := record{Name: name, Folder: true, Gone: !ok && len(inside) == 0 && name != "."}
	for _, r := range inside {
		folder.Inside = append(folder.Inside, r)
	}
	return folder, nil
}

func (m *memory) change(changes ...record) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.records == nil {
		m.records = map[string]record{}
	}
	for _, r := range changes {
		r.Size = int64(len(r.data))
		m.records[r.Name] = r
		if r.Gone {
			delete(m.records, r.Name)
		}
	}
	return nil
}

// info is a record as an fs.FileInfo.
type info struct{ r record }

func (i info) Name() string { return path.Base(i.r.Name) }
func (i info) Size() int64  { return i.r.Size }
func (i info) IsDir() bool  { return i.r.Folder }
func (info) Sys() any       { return nil }

func (i info) Mode() fs.FileMode {
	if i.r.Folder {
		return fs.ModeDir | 0o777
	}
	return 0o666 // DOS takes a file with no write bit for a read-only one
}

func (i info) ModTime() time.Time {
	if i.r.Time == 0 || i.r.Folder {
		return time.Time{}
	}
	return time.UnixMicro(i.r.Time)
}

// An openFile is a record as an fs.File.
type openFile struct {
	*bytes.Reader
	info   info
	unread []fs.DirEntry
}

func open(r record) *openFile {
	f := &openFile{Reader: bytes.NewReader(r.data), info: info{r}}
	for _, child := range r.Inside {
		f.unread = append(f.unread, fs.FileInfoToDirEntry(info{child}))
	}
	slices.SortFunc(f.unread, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return f
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (*openFile) Close() error                 { return nil }

func (f *openFile) Read(p []byte) (int, error) {
	if f.info.IsDir() {
		return 0, &fs.PathError{Op: "read", Path: f.info.r.Name, Err: errFolder}
	}
	return f.Reader.Read(p)
}

func (f *openFile) ReadDir(n int) ([]fs.DirEntry, error) {
	switch {
	case !f.info.IsDir():
		return nil, &fs.PathError{Op: "readdir", Path: f.info.r.Name, Err: errNotFolder}
	case n > 0 && len(f.unread) == 0:
		return nil, io.EOF
	case n <= 0 || n > len(f.unread):
		n = len(f.unread)
	}
	entries := f.unread[:n:n]
	f.unread = f.unread[n:]
	return entries, nil
}
