//go:build !cgo

package host

import (
	"fmt"
	"image"
	"time"
)

// A Window cannot exist in a build without cgo.
type Window struct{}

// Open says that this build has no window.
func Open(Options) (*Window, error) {
	return nil, fmt.Errorf("%w: this build has none (it was made without cgo); use --headless, or build with CGO_ENABLED=1", ErrNoWindow)
}

func (*Window) Wait(time.Duration) []Event { return nil }
func (*Window) Wake()                      {}
func (*Window) Size() image.Point          { return image.Point{} }
func (*Window) Draw(*Frame)                {}
func (*Window) Stale() bool                { return false }
func (*Window) SetTitle(string)            {}
func (*Window) SetFullscreen(bool)         {}
func (*Window) Locks() Mods                { return 0 }
func (*Window) Serve(func()) error         { return nil }
func (*Window) Close()                     {}
