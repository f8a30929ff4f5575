package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// readerWait is how long a named pipe's reader gets to start. A blocking open
// would wait for ever, deaf to Ctrl+C.
var readerWait = 5 * time.Second

// isStream reports whether path is something that a rename must not replace.
// /dev/stdout is one even when the shell has pointed it at an ordinary file.
func isStream(path string, info fs.FileInfo) bool {
	return !info.Mode().IsRegular() || standardStream(info) != nil ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(own, info) {
			return stream
		}
	}
	return nil
}

func openStream(path string, info fs.FileInfo) (*os.File, error) {
	stream := standardStream(info)
	if info.Mode()&fs.ModeNamedPipe == 0 {
		if stream != nil {
			return stream, nil
		}
		return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	// A broken pipe on os.Stdout kills the process with its other files
	// unfinished. On a descriptor of our own it is only an error.
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		file, err := os.OpenFile(path, os.O_WRONLY|nonBlocking, 0)
		switch {
		case err != nil && stream != nil:
			return stream, nil
		case !errors.Is(err, syscall.ENXIO):
			return file, err
		case time.Since(start) > readerWait:
			return nil, errNoReader
		}
	}
}

// followLinks returns the file that path leads to, which need not exist yet.
// Nothing is cleaned: "link/.." is not "." when link is a folder elsewhere.
func followLinks(path string) string {
	const mostLinks = 255
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path)
			next = folder + next
		}
		path = next
	}
	return path
}

// Same reports whether two paths name one file, whether or not it exists yet.
func Same(a, b string) bool {
	if sameExisting(a, b) {
		return true
	}
	folderA, nameA := filepath.Split(followLinks(a))
	folderB, nameB := filepath.Split(followLinks(b))
	return nameA == nameB && sameExisting(folderA+".", folderB+".")
}

func sameExisting(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
