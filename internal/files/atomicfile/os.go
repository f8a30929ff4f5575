package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/retro/retro/internal/files"
)

var OS files.System = system{}

type system struct{}

func (system) Open(path string) (file fs.File, err error) {
	err = retry(func() error { file, err = os.Open(path); return err })
	return file, err
}

func (system) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }
func (system) Abs(path string) (string, error)       { return filepath.Abs(path) }
func (system) Rename(from, to string) error          { return rename(from, to) }
func (system) MkdirAll(path string) error            { return os.MkdirAll(path, 0o777) }
func (system) Folder(path string) files.Folder       { return Folder(path) }

func (system) Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (system) UserFile(name string) (string, error) {
	folder, err := os.UserConfigDir()
	if xdg := os.Getenv("XDG_CONFIG_HOME"); err != nil && xdg != "" && !filepath.IsAbs(xdg) { // the specification says to ignore it
		folder, err = os.UserHomeDir()
		folder = filepath.Join(folder, ".config")
	}
	return filepath.Join(folder, "retro", name), err
}

func (system) Create(path string) (files.Output, error) {
	f, err := Create(path)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Lock takes a file of its own, since the one at path is replaced by each save.
func (system) Lock(path string) (io.Closer, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	lock, err := flock.New(path+".lock"), os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		_, err = lock.TryLockContext(ctx, 2*time.Millisecond)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("%s is locked by another copy of retro: close that one", path)
	} else if err != nil {
		return nil, &Error{Path: path, Err: err}
	}
	return lock, nil
}

func (system) Spool(from io.Reader) (fs.File, error) {
	file, err := os.CreateTemp("", "retro-*")
	if err == nil {
		_ = os.Remove(file.Name()) // so that a kill leaves nothing; Windows refuses until it is closed
		if _, err = io.Copy(file, from); err == nil {
			return spool{file}, nil
		}
		_ = spool{file}.Close()
	}
	return nil, fmt.Errorf("a copy cannot be kept in %s (%w): name a file instead of a pipe", os.TempDir(), errors.Unwrap(err))
}

type spool struct{ *os.File }

func (s spool) Close() error {
	defer func() { _ = os.Remove(s.Name()) }()
	return s.File.Close()
}
