package drive

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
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
	// Shows is asked once, when the program first comes upon something that was listed, by its name
	// or in a search. What it refuses is not on the drive. Nothing else in a listing can affect a run.
	Shows(Sighting) bool
	// Count is asked once, when the program tries to remove a directory, which tells it none of the names there.
	// It is given DOS's path and how many entries were listed, and returns how many there are.
	Count(dir string, listed int) int

	// These change the saved layer, and the program is told if they fail. The rest of what it does is in the Journal.
	Save(path string, data []byte) error
	MakeDirectory(path string) error
}

// A Sighting is a file or a directory that a program has come upon.
type Sighting struct {
	Name Name
	In   [Saved + 1]string // its path in each layer that has it
}

// A HostEntry is a file or a directory of the host's.
type HostEntry struct {
	Name       string     `json:"name"`
	Size       int64      `json:"size,omitzero"`
	Dir        bool       `json:"dir,omitzero"`
	ReadOnly   bool       `json:"read_only,omitzero"` // on the host, so the program cannot lift it
	Deleted    bool       `json:"deleted,omitzero"`   // it only hides the shipped one
	Stamp      Stamp      `json:"stamp,omitzero"`
	Attributes Attributes `json:"attributes,omitzero"`
	Given      Name       `json:"-"` // DOS's name for it, if that is settled already
	Fresh      bool       `json:"-"` // a replay has it from the host as it is now, and not from its recording
}

// A Loss is why a file that is listed can never be opened: its ZIP holds it in a way that cannot be unpacked.
type Loss struct {
	Name  string
	Cause error
}

func (l Loss) Error() string {
	return fmt.Sprintf("the ZIP's %.100q cannot be read: %v", l.Name, l.Cause)
}

// Saves is a Host's saved layer. What it lists and opens stays as it first was, whatever is saved since.
type Saves interface {
	fs.FS
	List(dir string) ([]HostEntry, error)
	Save(path string, data []byte) error
	MakeDirectory(path string) error
}

// A Medium is what a program came on, by which its saves are known. The zero value is for one that is built in.
type Medium struct {
	Tree    fs.FS  // the drive's root
	Program string // its path in that
	Place   string // the host's path for the folder, ZIP or image
	Packed  bool   // that is one file
	Start   string // the path of what is started, if the drive is all of a folder or a ZIP: the program, or a batch file
	Floppy  bool   // the program is the whole of it
}

// Folders is the usual Host. A nil layer is empty, and forgets what it is given.
type Folders struct {
	Shipped fs.FS
	Saves   Saves
}

// List gives no shipped file as read-only, since none is ever written.
func (f Folders) List(layer Layer, dir string) ([]HostEntry, error) {
	switch {
	case layer == Saved && f.Saves != nil:
		return f.Saves.List(dir)
	case layer == Saved || f.Shipped == nil:
		return nil, nil
	}
	list, err := List(f.Shipped, dir)
	for i := range list {
		list[i].ReadOnly = false
	}
	return list, err
}

// List reads a folder, which need not exist. It leaves out devices, pipes and links that cannot be followed.
func List(folder fs.FS, dir string) (list []HostEntry, err error) {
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
			stamp, _ := info.Sys().(Stamp) // only in a ZIP
			list = append(list, HostEntry{Name: entry.Name(), Size: info.Size(), Stamp: stamp, ReadOnly: info.Mode()&0o222 == 0})
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return list, err
}

// Open opens a file that List or an Arrival gave.
func (f Folders) Open(layer Layer, path string) (fs.File, error) {
	folder := f.Shipped
	if layer == Saved {
		folder = f.Saves
	}
	if folder == nil {
		return nil, fs.ErrNotExist
	}
	return folder.Open(path)
}

// Shows hides nothing.
func (Folders) Shows(Sighting) bool { return true }

// Count goes by the listing.
func (Folders) Count(_ string, listed int) int { return listed }

func (f Folders) Save(path string, data []byte) error {
	if f.Saves == nil {
		return nil
	}
	return f.Saves.Save(path, data)
}

func (f Folders) MakeDirectory(path string) error {
	if f.Saves == nil {
		return nil
	}
	return f.Saves.MakeDirectory(path)
}
