package browser

import (
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/retro/retro/internal/files"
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

func open(r record) fs.File {
	var inside []fs.FileInfo
	for _, child := range r.Inside {
		inside = append(inside, info{child})
	}
	return files.InMemory(info{r}, r.data, inside...)
}
