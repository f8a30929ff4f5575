//go:build cgo

package native

import "runtime"

// Cocoa works only on the process's first thread. Elsewhere any one thread
// will do, and headless runs are quicker with the main goroutine left free.
func init() { runtime.LockOSThread() }
