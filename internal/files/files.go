// Package files is how the rest of retro reaches files, without knowing whose
// they are. What belongs below it is the reading of typed text, and the safe
// replacing of a file on the operating system's disks.
package files

import (
	"errors"
	"io"
	"io/fs"
)

// A System is a host's files. Paths are spelt as its users spell them, so unlike
// those of io/fs they may be absolute. Errors from writing name the path and the way out.
type System interface {
	fs.StatFS
	// Exists reports whether a name is taken, even by a link to nothing.
	Exists(path string) bool
	Abs(path string) (string, error)
	// UserFile returns the path for one of retro's own files, such as the scores.
	UserFile(name string) (string, error)

	// Create starts a file. What is at the path stays until Commit.
	Create(path string) (Output, error)
	Rename(from, to string) error
	// MkdirAll makes a folder, and those above it.
	MkdirAll(path string) error
	// Lock waits until no other run is changing a file, and makes the folders above it.
	Lock(path string) (io.Closer, error)
	// Spool keeps a stream so that it can be read twice. The result is an io.ReaderAt.
	Spool(io.Reader) (fs.File, error)
	Folder(path string) Folder
}

// An Output is a file on its way to a path. After a write has failed, every later call returns that error.
type Output interface {
	io.Writer
	Path() string
	// Patch overwrites bytes already written, unless they have gone down a pipe.
	Patch(offset int64, p []byte) error
	// Publish puts the file in place and keeps it open.
	Publish() error
	// Commit closes the file and puts it in place.
	Commit() error
	// Abort discards the file, unless it is in place.
	Abort()
}

// A Rewriter is an Output that may be able to take back what it has been given.
type Rewriter interface {
	// CanRewrite is false for a pipe or a device.
	CanRewrite() bool
	// Rewrite replaces a published file, in one step, with what edit makes of it, and keeps it open.
	// If that fails, either nothing has changed or every later call fails too.
	Rewrite(edit func(old io.Reader, to io.Writer) error) error
}

// A Folder is a tree of files that can be changed. Names are spelt as in io/fs, and none leads outside.
type Folder interface {
	fs.FS
	// WriteFile replaces a file in one step, and makes the folders above it.
	WriteFile(name string, data []byte) error
	MkdirAll(name string) error
	// Remove deletes a file or an empty folder. It is no error if there is none.
	Remove(name string) error
}

func Write(s System, path string, data []byte) error {
	f, err := s.Create(path)
	if err != nil {
		return err
	}
	_, _ = f.Write(data) // Commit reports it
	return f.Commit()
}

// Cause drops the operation and path from a file error, for a message that names the file itself.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
