//go:build cgo

package native

import (
	"time"

	"golang.org/x/sys/unix"
)

// Nap implements realtime.Napper. On Linux, Go's timers wait in whole milliseconds.
func (*window) Nap(d time.Duration) {
	span := unix.NsecToTimespec(d.Nanoseconds())
	_ = unix.Nanosleep(&span, nil) // a signal only ends it early
}
