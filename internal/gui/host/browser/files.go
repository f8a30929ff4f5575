package browser

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/retro/retro/internal/files"
)

// Files is a page's files.System. A relative path is a file of this visit: one that
// the user has dropped, or one that is downloaded when it is written. An absolute path
// is one of retro's own, in the browser's storage.
type Files struct {
	download func(name string, data []byte)
	visit    memory
	stored   storage
}

func (f *Files) treeOf(name string) tree {
	if path.IsAbs(name) {
		return &f.stored
	}
	return &f.visit
}

// isValid is false for a path that climbs out of the visit.
func isValid(name string) bool {
	return name != "" && !strings.HasPrefix(path.Clean(name)+"/", "../")
}

func (f *Files) find(name string) (r record, err error) {
	err = fs.ErrNotExist
	if isValid(name) {
		r, err = f.treeOf(name).get(path.Clean(name))
	}
	if r.Gone {
		err = fs.ErrNotExist
	}
	if err != nil {
		return record{}, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return r, nil
}

// change makes changes within one tree.
func (f *Files) change(changes ...record) error {
	for i := range changes {
		changes[i].Name = path.Clean(changes[i].Name)
	}
	if err := f.treeOf(changes[0].Name).change(changes...); err != nil {
		return fmt.Errorf("cannot write %s: %w", path.Base(changes[0].Name), err)
	}
	return nil
}

// Open implements fs.FS.
func (f *Files) Open(name string) (fs.File, error) {
	r, err := f.find(name)
	if err != nil {
		return nil, err
	}
	return open(r), nil
}

// Stat implements fs.StatFS.
func (f *Files) Stat(name string) (fs.FileInfo, error) {
	r, err := f.find(name)
	if err != nil {
		return nil, err
	}
	return info{r}, nil
}

// Exists implements files.System.
func (f *Files) Exists(name string) bool {
	_, err := f.find(name)
	return err == nil
}

// Abs only tidies a path, since the files of a visit have no absolute one.
func (*Files) Abs(name string) (string, error) { return path.Clean(name), nil }

// UserFile implements files.System.
func (*Files) UserFile(name string) (string, error) { return path.Join("/retro", name), nil }

// Lock implements files.System.
func (f *Files) Lock(name string) (io.Closer, error) { return f.stored.lock(path.Clean(name)) }

// Rename implements files.System, for a file that stays in its tree.
func (f *Files) Rename(from, to string) error {
	r, err := f.find(from)
	switch {
	case err != nil:
		return err
	case r.Folder || path.IsAbs(from) != path.IsAbs(to) || !isValid(to):
		return &fs.PathError{Op: "rename", Path: from, Err: fs.ErrInvalid}
	case r.Name == path.Clean(to):
		return nil
	}
	return f.change(record{Name: to, data: r.data}, record{Name: from, Gone: true})
}

// MkdirAll implements files.System.
func (f *Files) MkdirAll(name string) error {
	r, err := f.find(name)
	switch {
	case err == nil && !r.Folder:
		return fmt.Errorf("%q is a file: choose another name for the folder", name)
	case !errors.Is(err, fs.ErrNotExist) || !isValid(name):
		return err
	}
	if above := path.Dir(path.Clean(name)); above != "/" {
		if err := f.MkdirAll(above); err != nil {
			return err
		}
	}
	return f.change(record{Name: name, Folder: true})
}

// Spool implements files.System.
func (*Files) Spool(from io.Reader) (fs.File, error) {
	data, err := io.ReadAll(from)
	if err != nil {
		return nil, err
	}
	return open(record{Name: "spool", Size: int64(len(data)), data: data}), nil
}

// Create implements files.System.
func (f *Files) Create(name string) (files.Output, error) {
	if r, _ := f.find(name); r.Folder || !isValid(name) {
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
	err             error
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
		return o.err
	}
	o.done, o.err = true, o.files.change(record{Name: o.name, data: o.Bytes()})
	if !path.IsAbs(o.name) && o.files.download != nil {
		o.files.download(path.Base(o.name), o.Bytes())
	}
	return o.err
}

func (o *output) Abort() {
	if o.published {
		_ = o.Commit() // a download cannot fail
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
		if r, _ := f.files.find(full); r.Folder {
			return &fs.PathError{Op: "write", Path: name, Err: files.ErrFolder}
		}
		if err := f.files.MkdirAll(path.Dir(full)); err != nil {
			return err
		}
		return f.files.change(record{Name: full, data: bytes.Clone(data)})
	})
}

func (f folder) Remove(name string) error {
	return f.within(name, func(full string) error {
		switch r, err := f.files.find(full); {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case len(r.Inside) > 0:
			return errors.New("the folder " + name + " is not empty")
		}
		return f.files.change(record{Name: full, Gone: true})
	})
}
