//go:build !cgo

package native

import (
	"fmt"
	"image"

	"github.com/retro/retro/internal/gui/host"
)

// OpenWindow says that this build has no window.
func (Host) OpenWindow(image.Point, bool) (host.Window, error) {
	return nil, fmt.Errorf("%w: this build has none (it was made without cgo); use --headless, or build with CGO_ENABLED=1", host.ErrNoWindow)
}
