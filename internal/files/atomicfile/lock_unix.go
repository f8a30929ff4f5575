//go:build unix

package atomicfile

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const nonBlocking = unix.O_NONBLOCK

// lockDraft holds a lock until its result is closed, or the process dies.
// Where the file system has no locks, nothing is swept either.
func lockDraft(path string) *os.File {
	file, _ := lock(path, unix.LOCK_EX)
	return file
}

func removeIfAbandoned(path string, _ time.Duration) {
	file, err := lock(path, unix.LOCK_EX|unix.LOCK_NB)
	if err == nil {
		_ = os.Remove(path)
	}
	_ = file.Close()
}

func lock(path string, how int) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|nonBlocking, 0)
	if err == nil {
		err = unix.Flock(int(file.Fd()), how)
	}
	return file, err
}
