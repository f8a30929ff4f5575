package browser

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/retro/retro/internal/files"
)

// Files is a files.System in memory. A relative path is a file of this visit: one that
// the user has dropped, or one that is downloaded when it is written. An absolute path
// is one of retro's own, which the page keeps in the browser's storage.
type Files struct {
	// Download is given each finished file of this visit.
	Download func(name string, data []byte)
	// Store is told of each change to an absolute path. The file is nil if it has gone.
	Store func(name string, file *fstest.MapFile)

	mu   sync.Mutex
	tree fstest.MapFS // a file's data is never changed, so an open one needs no lock
}

// key returns a path's name in the tree. One that climbs out is not valid there.
func key(name string) string {
	if name == "" {
		return ""
	}
	top := "visit/"
	if name = path.Clean(name); path.IsAbs(name) {
		top = "stored"
	}
	return strings.TrimSuffix(strings.TrimSuffix(top+name, "/."), "/")
}

// Put sets a file, or removes it if that is nil, and tells nobody.
func (f *Files) Put(name string, file *fstest.MapFile) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.tree == nil {
		f.tree = fstest.MapFS{"visit": {Mode: fs.ModeDir}}
	}
	if delete(f.tree, key(name)); file != nil {
		f.tree[key(name)] = file
	}
}

// change is Put for the program's own changes.
func (f *Files) change(name string, file *fstest.MapFile) {
	if f.Put(name, file); path.IsAbs(name) {
		f.Store(path.Clean(name), file)
	}
}

// Open implements fs.FS.
func (f *Files) Open(name string) (fs.File, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	file, err := f.tree.Open(key(name))
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return file, nil
}

// Stat implements fs.StatFS.
func (f *Files) Stat(name string) (fs.FileInfo, error) {
	file, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	return file.Stat()
}

// Exists implements files.System.
func (f *Files) Exists(name string) bool {
	_, err := f.Open(name)
	return err == nil
}

// Abs only tidies a path, since the files of a visit have no absolute one.
func (*Files) Abs(name string) (string, error) { return path.Clean(name), nil }

// UserFile implements files.System.
func (*Files) UserFile(name string) (string, error) { return path.Join("/retro", name), nil }

// Lock has nothing to wait for: one tab is on show at a time, and the page passes on the others' changes.
func (*Files) Lock(string) (io.Closer, error) { return io.NopCloser(nil), nil }

// Rename implements files.System, for files.
func (f *Files) Rename(from, to string) error {
	data, err := fs.ReadFile(f, from)
	if err == nil {
		f.change(from, nil)
		f.change(to, &fstest.MapFile{Data: data})
	}
	return err
}

// MkdirAll implements files.System.
func (f *Files) MkdirAll(name string) error {
	if info, err := f.Stat(name); err != nil {
		f.change(name, &fstest.MapFile{Mode: fs.ModeDir})
	} else if !info.IsDir() {
		return fmt.Errorf("%q is a file: choose another name for the folder", name)
	}
	return nil
}

// Spool implements files.System.
func (*Files) Spool(from io.Reader) (fs.File, error) {
	data, err := io.ReadAll(from)
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{"spool": {Data: data}}.Open("spool")
}

// Create implements files.System.
func (f *Files) Create(name string) (files.Output, error) {
	if info, err := f.Stat(name); err == nil && info.IsDir() || !fs.ValidPath(key(name)) {
		return nil, fmt.Errorf("cannot write %q: give a file name", name)
	}
	return &output{files: f, name: name}, nil
}

// An output grows in memory. A download cannot be added to, so one that is published still waits for its end.
type output struct {
	bytes.Buffer
	files           *Files
	name            string
	published, done bool
}

func (o *output) Path() string { return o.name }

func (o *output) Patch(offset int64, p []byte) error {
	copy(o.Bytes()[offset:], p)
	return nil
}

func (o *output) Publish() error {
	o.published = true
	return nil
}

func (*output) CanRewrite() bool { return true }

func (o *output) Rewrite(edit func(old io.Reader, to io.Writer) error) error {
	var next bytes.Buffer
	err := edit(bytes.NewReader(o.Bytes()), &next)
	if err == nil {
		o.Buffer = next
	}
	return err
}

func (o *output) Commit() error {
	if o.done {
		return nil
	}
	o.done = true
	if o.files.change(o.name, &fstest.MapFile{Data: o.Bytes()}); !path.IsAbs(o.name) {
		o.files.Download(path.Base(o.name), o.Bytes())
	}
	return nil
}

func (o *output) Abort() {
	if o.published {
		_ = o.Commit() // it cannot fail
	}
	o.done = true
}

// Folder implements files.System.
func (f *Files) Folder(name string) files.Folder { return folder{f, name} }

type folder struct {
	files *Files
	top   string
}

func (f folder) within(name string, use func(full string) error) error {
	if !fs.ValidPath(name) {
		return &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return use(path.Join(f.top, name))
}

func (f folder) Open(name string) (file fs.File, err error) {
	err = f.within(name, func(full string) error {
		file, err = f.files.Open(full)
		return err
	})
	return file, err
}

func (f folder) MkdirAll(name string) error { return f.within(name, f.files.MkdirAll) }

func (f folder) WriteFile(name string, data []byte) error {
	return f.within(name, func(full string) error {
		err := f.files.MkdirAll(path.Dir(full))
		if err == nil {
			f.files.change(full, &fstest.MapFile{Data: bytes.Clone(data)})
		}
		return err
	})
}

func (f folder) Remove(name string) error {
	return f.within(name, func(full string) error {
		if inside, _ := fs.ReadDir(f.files, full); len(inside) > 0 {
			return errors.New("the folder " + name + " is not empty")
		}
		f.files.change(full, nil)
		return nil
	})
}
