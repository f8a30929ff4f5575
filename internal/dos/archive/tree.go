package archive

import (
	"cmp"
	"io/fs"
	"math"
	"strings"
	"time"

	"github.com/retro/retro/internal/dos/drive"
	"github.com/retro/retro/internal/files"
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
		var inside []fs.FileInfo
		for _, child := range e.children {
			inside = append(inside, child)
		}
		return files.InMemory(e, nil, inside...), nil
	}
	data, err := z.content(e)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: drive.Loss{Name: name, Cause: err}}
	}
	return files.InMemory(e, data), nil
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
