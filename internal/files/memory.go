package files

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// ErrFolder is the failure to use a folder as a file.
var ErrFolder = errors.New("it is a folder")

// InMemory opens a file that holds data, or a folder that holds others. The result is an io.ReaderAt.
func InMemory(info fs.FileInfo, data []byte, inside ...fs.FileInfo) fs.File {
	f := &openFile{Reader: bytes.NewReader(data), info: info}
	for _, child := range inside {
		f.unread = append(f.unread, fs.FileInfoToDirEntry(child))
	}
	slices.SortFunc(f.unread, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return f
}

type openFile struct {
	*bytes.Reader
	info   fs.FileInfo
	unread []fs.DirEntry
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (*openFile) Close() error                 { return nil }

func (f *openFile) Read(p []byte) (int, error) {
	if f.info.IsDir() {
		return 0, &fs.PathError{Op: "read", Path: f.info.Name(), Err: ErrFolder}
	}
	return f.Reader.Read(p)
}

func (f *openFile) ReadDir(n int) ([]fs.DirEntry, error) {
	switch {
	case !f.info.IsDir():
		return nil, &fs.PathError{Op: "readdir", Path: f.info.Name(), Err: errors.New("it is not a folder")}
	case n > 0 && len(f.unread) == 0:
		return nil, io.EOF
	case n <= 0 || n > len(f.unread):
		n = len(f.unread)
	}
	entries := f.unread[:n:n]
	f.unread = f.unread[n:]
	return entries, nil
}
