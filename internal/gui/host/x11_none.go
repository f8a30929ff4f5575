//go:build cgo && (!linux || wayland)

package host

// watch has nothing to do: these systems report a lost window as a request to close it.
func (*Window) watch() {}

func expectDestroy() {}
