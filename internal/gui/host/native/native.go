// Package native is the desktop as a host: GLFW for events, OpenGL 3.3 for pictures
// and oto for sound. Without cgo it still builds, and explains that there is no window.
package native

import (
	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/files/atomicfile"
	"github.com/retro/retro/internal/gui/host/audio"
)

// Host is a host.Host. On macOS, only the main goroutine may open its window.
type Host struct{}

// Files returns the operating system's.
func (Host) Files() files.System { return atomicfile.OS }

// OpenSound opens the sound card.
func (Host) OpenSound() (*audio.Player, error) { return audio.Open() }
