//go:build !cgo

package native

import (
	"fmt"
	"image"
	"runtime"

	"github.com/retro/retro/internal/gui/host"
)

// OpenWindow says that this build has no window. Go turns cgo off, without a word, when it builds for another system.
func (Host) OpenWindow(image.Point, bool) (host.Window, error) {
	way := "with CGO_ENABLED=1"
	if runtime.GOOS == "windows" {
		way += `, as "retro ship windows" does`
	}
	return nil, fmt.Errorf("%w: this build has none (it was made without cgo); use --headless, or build %s", host.ErrNoWindow, way)
}
