//go:build cgo && (!linux || wayland)

package native

// watch has nothing to do: these systems report a lost window as a request to close it.
func (*window) watch() {}

func expectDestroy() {}
