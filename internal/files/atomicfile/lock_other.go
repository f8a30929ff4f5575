//go:build !unix

package atomicfile

import (
	"os"
	"time"
)

const nonBlocking = 0

// Windows removes no file that is open, so a draft needs no lock.
func lockDraft(string) *os.File { return nil }

// removeIfAbandoned leaves time for a draft that has been closed to be renamed.
func removeIfAbandoned(path string, age time.Duration) {
	if age > time.Minute {
		_ = os.Remove(path)
	}
}
