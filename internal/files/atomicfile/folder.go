package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/retro/retro/internal/files"
)

var (
	errOutside = errors.New("a link there leads out of the folder, or nowhere: move it away")
	errSpecial = errors.New("something that is not a file has that name: move it away")
)

// A Folder is the files.Folder at a path. Links are followed as long as they end inside it.
type Folder string

// within calls use with the real place of a name, relative to the folder's root.
func (f Folder) within(name string, use func(root *os.Root, place string) error) error {
	top, err := filepath.Abs(string(f))
	if err == nil {
		top, err = filepath.EvalSymlinks(top)
	}
	if err != nil {
		return err
	}
	place, err := locate(top, name)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(top) // which also stops at Windows's junctions
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return use(root, place)
}

// locate follows the links in a name whose last parts need not exist.
func locate(top, name string) (string, error) {
	full := filepath.Join(top, name)
	if _, err := os.Lstat(full); errors.Is(err, fs.ErrNotExist) && name != "." {
		parent, err := locate(top, path.Dir(name))
		return filepath.Join(parent, path.Base(name)), err
	} else if err != nil {
		return "", err
	}
	full, err := filepath.EvalSymlinks(full)
	if err == nil {
		full, err = filepath.Rel(top, full)
	}
	if err != nil || !filepath.IsLocal(full) {
		return "", errOutside
	}
	return full, nil
}

func (f Folder) Open(name string) (file fs.File, err error) {
	err = f.within(name, func(root *os.Root, place string) error {
		file, err = root.Open(place)
		return err
	})
	return file, err
}

// Stat does not open the file, which for a pipe would wait.
func (f Folder) Stat(name string) (info fs.FileInfo, err error) {
	err = f.within(name, func(root *os.Root, place string) error {
		info, err = root.Stat(place)
		return err
	})
	return info, err
}

// WriteFile replaces a file, and makes the folders above it.
func (f Folder) WriteFile(name string, data []byte) error {
	return f.explain(name, f.within(name, func(root *os.Root, place string) error {
		if info, err := root.Stat(place); err == nil && !info.Mode().IsRegular() {
			return errSpecial
		}
		if err := root.MkdirAll(filepath.Dir(place), 0o777); err != nil {
			return err
		}
		return errors.Unwrap(files.Write(OS, filepath.Join(root.Name(), place), data))
	}))
}

func (f Folder) MkdirAll(name string) error {
	return f.explain(name, f.within(name, func(root *os.Root, place string) error { return root.MkdirAll(place, 0o777) }))
}

// Remove deletes a file or an empty folder. Of a link it deletes only the link.
func (f Folder) Remove(name string) error {
	err := f.within(path.Dir(name), func(root *os.Root, parent string) error {
		return retry(func() error { return root.Remove(filepath.Join(parent, path.Base(name))) })
	})
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fmt.Errorf("cannot delete %q: %s", filepath.Join(string(f), name), cause(err))
}

func (f Folder) explain(name string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Path: filepath.Join(string(f), name), Err: err}
}
