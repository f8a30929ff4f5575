//go:build cgo && !windows && (!linux || wayland)

package native

import "github.com/retro/retro/internal/gui/host"

// lamps cannot ask here, so the first key that is pressed tells.
func lamps() host.Mods { return modsOf(0) }
