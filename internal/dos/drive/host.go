package drive

import (
	"errors"
	"io/fs"
	"path"

	"github.com/retro/retro/internal/files"
)

// A Layer is one of the two folders behind a drive.
type Layer int

// A saved file hides a shipped one.
const (
	Shipped Layer = iota // the program's own folder
	Saved
)

// A Host is all that a drive knows of the world outside. Paths are spelt as in io/fs.
type Host interface {
	// List returns a directory's files and directories, in any order.
	List(layer Layer, dir string) ([]HostEntry, error)
	Open(layer Layer, path string) (fs.File, error)

	// These change the saved layer.
	Save(path string, data []byte) error
	MakeDirectory(path string) error
	Remove(path string) error
}

// A HostEntry is a file or a directory of the host's.
type HostEntry struct {
	Name          string
	Size          int64
	Dir, ReadOnly bool
}

// Folders is the usual Host. A nil folder is empty, and forgets what it is given.
type Folders struct {
	Shipped fs.FS
	Saves   files.Folder
}

func (f Folders) folder(layer Layer) fs.FS {
	if layer == Saved {
		return f.Saves
	}
	return f.Shipped
}

// List leaves out devices, pipes and links that cannot be followed. Only a
// saved file is ever read-only, since a shipped one is never written.
func (f Folders) List(layer Layer, dir string) (list []HostEntry, err error) {
	folder := f.folder(layer)
	if folder == nil {
		return nil, nil
	}
	entries, err := fs.ReadDir(folder, dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || entry.Type()&^fs.ModeDir != 0 {
			info, err = fs.Stat(folder, path.Join(dir, entry.Name()))
		}
		switch {
		case err != nil:
		case info.IsDir():
			list = append(list, HostEntry{Name: entry.Name(), Dir: true})
		case info.Mode().IsRegular():
			list = append(list, HostEntry{Name: entry.Name(), Size: info.Size(), ReadOnly: layer == Saved && info.Mode()&0o222 == 0})
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return list, err
}

// Open opens a file that List gave.
func (f Folders) Open(layer Layer, path string) (fs.File, error) { return f.folder(layer).Open(path) }

// Save replaces a file.
func (f Folders) Save(path string, data []byte) error {
	return f.change(func(saves files.Folder) error { return saves.WriteFile(path, data) })
}

// MakeDirectory adds a directory.
func (f Folders) MakeDirectory(path string) error {
	return f.change(func(saves files.Folder) error { return saves.MkdirAll(path) })
}

// Remove deletes a file or an empty directory.
func (f Folders) Remove(path string) error {
	return f.change(func(saves files.Folder) error { return saves.Remove(path) })
}

func (f Folders) change(how func(files.Folder) error) error {
	if f.Saves == nil {
		return nil
	}
	return how(f.Saves)
}
