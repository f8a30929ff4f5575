package archive

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos/drive"
)

func (z *ZIP) find(op, name string) (*entry, error) {
	e := z.root
	if name == "." {
		return e, nil
	}
	for part := range strings.SplitSeq(name, "/") {
		e = cmp.Or(e.children[part], e.children[folderKey(part)])
		if e == nil {
			return nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
		}
	}
	return e, nil
}

// Stat implements fs.StatFS, and unpacks nothing.
func (z *ZIP) Stat(name string) (fs.FileInfo, error) {
	e, err := z.find("stat", name)
	if err != nil {
		return nil, err
	}
	return e, nil
}

// Open implements fs.FS. A file is also an io.ReaderAt and an io.Seeker.
func (z *ZIP) Open(name string) (fs.File, error) {
	e, err := z.find("open", name)
	if err != nil {
		return nil, err
	}
	if e.IsDir() {
		return &openFolder{e, e.list()}, nil
	}
	data, err := z.content(e)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: drive.Loss{Name: name, Cause: err}}
	}
	return openFile{bytes.NewReader(data), e}, nil
}

func (e *entry) list() (list []fs.DirEntry) {
	for _, child := range e.children {
		list = append(list, fs.FileInfoToDirEntry(child))
	}
	slices.SortFunc(list, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return list
}

func (e *entry) Name() string { return e.name }

func (e *entry) IsDir() bool { return e.member == nil }

func (e *entry) Size() int64 {
	if e.IsDir() {
		return 0
	}
	return int64(min(e.member.UncompressedSize64, math.MaxInt32)) // or DOS would not see it, and nobody could say why
}

func (e *entry) Mode() fs.FileMode {
	if e.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

// ModTime is the time on the clock of whoever packed the file, in their zone.
func (e *entry) ModTime() time.Time {
	if e.IsDir() {
		return time.Time{}
	}
	return e.member.Modified
}

// Sys is a file's drive.Stamp.
func (e *entry) Sys() any {
	if e.IsDir() {
		return nil
	}
	return drive.StampOf(e.member.Modified)
}

type openFile struct {
	*bytes.Reader
	entry *entry
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.entry, nil }

func (openFile) Close() error { return nil }

type openFolder struct {
	entry  *entry
	unread []fs.DirEntry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.entry, nil }

func (*openFolder) Close() error { return nil }

func (*openFolder) Read([]byte) (int, error) { return 0, fs.ErrInvalid }

func (f *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	switch {
	case count > 0 && len(f.unread) == 0:
		return nil, io.EOF
	case count <= 0 || count > len(f.unread):
		count = len(f.unread)
	}
	list := f.unread[:count:count]
	f.unread = f.unread[count:]
	return list, nil
}
