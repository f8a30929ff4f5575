// Package atomicfile writes a file so that its name holds either the old
// contents or the whole of the new, whatever happens meanwhile.
//
// A device or a pipe cannot be replaced, so it is written directly. A symbolic
// link stays, and the file that it points at is replaced.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// A File is a files.Output, Rewriter and Shared. It is not buffered.
type File struct {
	path   string       // as the user gave it
	target string       // with links followed; empty for a device or a pipe
	draft  string       // where the bytes are until they take the target's place
	lock   *flock.Flock // marks the draft as in use
	file   *os.File
	stream *Stream // in front of a device or a pipe
	err    error
	done   bool
	sharing
}

// Create starts a file. Call it before the work that fills the file, so that a
// path that cannot be written fails early; what is at the path stays until Commit.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		return nil, f.fail(err)
	}
	return f, nil
}

func (f *File) open() error {
	if f.path == "" {
		return errNoName
	}
	old, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return errFolder
	case isStream(f.path, old):
		f.file, err = openStream(f.path, old)
		f.stream = &Stream{To: f.file}
		return err
	case old.Mode()&0o222 == 0:
		return errReadOnly
	default:
		// A rename would get round the file's protection.
		probe, err := os.OpenFile(f.path, os.O_WRONLY, 0)
		if errors.Is(err, fs.ErrPermission) {
			return err
		}
		_ = probe.Close()
	}
	f.target = followLinks(f.path)
	folder, name := filepath.Split(f.target)
	if name == "" {
		return errFolder
	}
	if err := f.startDraft(folder); err != nil {
		return err
	}
	if old != nil {
		_ = f.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return nil
}

func (f *File) Path() string { return f.path }

func (f *File) Write(p []byte) (int, error) {
	if f.step("write") != nil {
		return 0, f.err
	}
	write := f.file.Write
	if f.stream != nil {
		write = f.stream.Write
	}
	n, err := write(p)
	return n, f.fail(err)
}

// Patch overwrites bytes already written, such as a length in a header. Those
// sent to a device or a pipe are gone, and it does nothing.
func (f *File) Patch(offset int64, p []byte) error {
	if f.target == "" || f.step("write") != nil {
		return f.err
	}
	_, err := f.file.WriteAt(p, offset)
	return f.fail(err)
}

// Publish puts what has been written in place and keeps the file open, for a
// log that should survive a kill. From then on Abort removes nothing.
// What was at a reserved path is not replaced, but displaced.
func (f *File) Publish() error {
	if f.draft == "" {
		return f.err
	}
	if f.reserved && f.err == nil {
		_ = f.fail(f.displace())
	}
	err := f.publish()
	if err != nil {
		f.putBack()
	}
	return err
}

func (f *File) publish() error {
	// Windows cannot rename an open file.
	if err := f.finish(); err != nil {
		return err
	}
	file, err := os.OpenFile(f.target, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return f.fail(err)
	}
	f.file, f.done = file, false
	return nil
}

func (f *File) CanRewrite() bool { return f.target != "" }

func (f *File) Rewrite(edit func(old io.Reader, to io.Writer) error) error {
	old, err := os.Open(f.target)
	if err != nil {
		return &Error{Path: f.path, Err: err}
	}
	next, err := Create(f.path)
	if err == nil {
		if err = edit(old, next); err != nil {
			next.Abort()
		}
	}
	if _ = old.Close(); err != nil {
		return err
	}
	_ = f.close() // Windows cannot replace an open file
	next.sharing = f.sharing
	*f = *next
	return f.publish()
}

// Commit closes the file and puts it in place. If that or any write failed,
// the path keeps what it had. A finished file that cannot be put in place is
// kept under another name, which the error gives.
func (f *File) Commit() error {
	defer f.release()
	return f.finish()
}

func (f *File) finish() error {
	defer f.discard()
	if f.done {
		return f.err
	}
	if f.target != "" && f.step("sync") == nil {
		_ = f.fail(f.file.Sync())
	}
	if f.step("close") == nil && f.fail(f.close()) == nil && f.draft != "" {
		_ = f.fail(f.replace())
		f.draft = ""
	}
	return f.err
}

func (f *File) replace() error {
	if f.check != nil {
		if err := f.check(); err != nil {
			return f.keepDraft(err.Error())
		}
	}
	if err := rename(f.draft, f.target); err != nil {
		return f.keepDraft(fmt.Sprintf("it cannot be replaced (%s): close what has it open", errors.Unwrap(err)))
	}
	return nil
}

// Abort discards the file. After Commit it does nothing, so it can be deferred.
func (f *File) Abort() {
	f.discard()
	f.release()
}

func (f *File) discard() {
	_ = f.close()
	if f.draft != "" {
		_ = os.Remove(f.draft)
		f.draft = ""
	}
	if f.lock != nil {
		_ = f.lock.Close()
	}
}

func (f *File) close() error {
	wasOpen := !f.done
	f.done = true
	if !wasOpen || f.file == os.Stdout || f.file == os.Stderr {
		return nil
	}
	return f.file.Close()
}

// fail keeps the first error, and returns it.
func (f *File) fail(err error) error {
	if err != nil && f.err == nil {
		f.err = &Error{Path: f.path, Err: err}
	}
	return f.err
}

// Fault lets a test fail a step (write, sync, close or rename) on the way to a path.
var Fault = func(step, path string) error { return nil }

// step returns the error, if any, that rules out the next step.
func (f *File) step(name string) error {
	if f.err != nil {
		return f.err
	}
	return f.fail(Fault(name, f.path))
}
