//go:build cgo && unix

package audio

import (
	"os"

	"golang.org/x/sys/unix"
)

// hasDevice leaves it to oto, which reports that there is none.
func hasDevice() bool { return true }

// hideStderr sends standard error, C libraries' included, nowhere until restore
// is called. If it cannot, the noise shows, and that is all.
func hideStderr() (restore func()) {
	saved, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	if null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0); err == nil {
		_ = unix.Dup2(int(null.Fd()), unix.Stderr)
		_ = null.Close()
	}
	return func() {
		_ = unix.Dup2(saved, unix.Stderr)
		_ = unix.Close(saved)
	}
}
