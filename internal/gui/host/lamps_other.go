//go:build cgo && !windows && (!linux || wayland)

package host

// lamps cannot ask here, so the first key that is pressed tells.
func lamps() Mods { return modsOf(0) }
