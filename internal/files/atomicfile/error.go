package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"
)

var (
	errNoName   = errors.New("the name is empty: give a file name")
	errFolder   = errors.New("it is a folder: give a file name")
	errReadOnly = errors.New("it is read-only: allow writing to it, or choose another path")
	errNoReader = errors.New("nothing reads this pipe: start its reader first")
)

// An Error says in one line which output failed, why, and the way out.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("cannot write %q: %s", e.Path, cause(e.Err)) }

func (e *Error) Unwrap() error { return e.Err }

func cause(err error) string {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return "its folder does not exist: create it or choose another path"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return "permission denied: choose a path that you may write to"
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return "no space left on the disk: free some or choose another path"
	case errors.Is(err, syscall.EFBIG):
		return "file too large for this disk or for ulimit -f: make it shorter or choose another path"
	case errors.Is(err, syscall.EPIPE):
		return "broken pipe: its reader stopped before the end"
	}
	// The wrapper names the draft, which means nothing to the user.
	if inner := errors.Unwrap(err); inner != nil {
		return inner.Error()
	}
	return err.Error()
}
