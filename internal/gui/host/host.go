// Package host is what the window needs of the system that it runs on: pictures out,
// events in, sound out, and files. It knows nothing of games.
package host

import (
	"errors"
	"image"
	"image/color"
	"time"

	"github.com/retro/retro/internal/files"
	"github.com/retro/retro/internal/gui/host/audio"
	"github.com/retro/retro/internal/pc/keys"
)

// A Host is a system that can show a window.
type Host interface {
	// OpenWindow takes a size in pixels, or zero to suit the monitor. Its error wraps ErrNoWindow.
	OpenWindow(size image.Point, fullscreen bool) (Window, error)
	// OpenSound's error is one line to show before going on without sound.
	OpenSound() (*audio.Player, error)
	Files() files.System
}

// ErrNoWindow says that a host has no window to give.
var ErrNoWindow = errors.New("cannot open a window")

// A Window belongs to the goroutine that opened it, but for Wake.
type Window interface {
	// Serve calls f, which may use the window. If the display or the window is taken away
	// meanwhile, f is cut short, and Serve returns why. Only Wake and Close may follow that.
	Serve(f func()) error
	// Wait returns the next events, which stay valid until it is called again. It
	// returns none after the timeout, on Wake, or when the window is Stale.
	Wait(timeout time.Duration) []Event
	Wake()
	Size() image.Point // in pixels
	Locks() Mods       // those that were on when the window opened
	HasPad() bool      // a gamepad was connected then
	Stale() bool       // the last frame must be drawn again
	Draw(*Frame)       // it may wait for the monitor
	SetTitle(string)
	SetFullscreen(bool)
	HidePointer(bool)
	Close()
}

// A Kind says what an Event reports.
type Kind int

// The kinds of Event, each with the fields that it sets.
const (
	KeyDown    Kind = iota + 1 // Key, Mods, Repeat
	KeyUp                      // Key, Mods
	FlipLock                   // Key: a lock changed with no press of its key. The window works this out
	MouseLeave                 //
	MouseMove                  // X, Y
	MouseDown                  // X, Y, Button
	MouseUp                    // X, Y, Button
	Scroll                     // X, Y, Wheel
	PadChange                  // Pad
	FocusLost                  //
	Drop                       // Path
	Resize                     // Size
	Minimise                   //
	Restore                    //
	CloseAsked                 //
	Notice                     // Text: one line for the user
	Act                        // Name: an action, from a Page's control bar
	Set                        // Name, Text: a Field and its new value
	Cover                      // a Page's controls have the keyboard, or hide the picture
	Uncover                    //
	Home                       // a Page asks for the first scene again
)

// An Event is something that the user or the desktop did.
type Event struct {
	Kind   Kind
	Key    keys.Key // by its place on the keyboard, whatever the layout
	Mods   Mods
	Repeat bool    // the key was already down
	X, Y   float64 // the pointer, in pixels from the top left
	Button Button
	Wheel  float64 // notches, positive away from the user
	Pad    Pad
	Path   string
	Name   string
	Text   string
	Size   image.Point // in pixels
}

// Mods is a set of the modifier keys that are held, and the locks that are on.
type Mods uint8

// The modifier keys.
const (
	Shift Mods = 1 << iota
	Ctrl
	Alt
	NumLock
	CapsLock
)

type Button int

const (
	LeftButton Button = iota
	RightButton
	MiddleButton
)

// A Pad is the state of all connected gamepads, taken as one.
type Pad struct {
	X, Y    int8 // the left stick: negative is left or up, and 0 is at rest
	Buttons PadButtons
	Plugged bool // there is one
}

// PadButtons is a set of gamepad buttons, named as on an Xbox pad.
type PadButtons uint16

const (
	PadA PadButtons = 1 << iota
	PadB
	PadX
	PadY
	PadBack
	PadStart
	PadUp
	PadRight
	PadDown
	PadLeft
)

// A Look is how pictures are drawn.
type Look struct {
	CRT   bool // scan lines and a phosphor mask
	Blend bool // fade from each frame to the next, so that 70 Hz is smooth at 60
}

// A Frame is everything in the window: pictures on a background, under a layer.
type Frame struct {
	Background color.RGBA
	Pictures   []Picture
	Look       Look
	Time       time.Time // when its pictures were current; blending needs it
	Layer      Layer
}

// A Picture is an image stretched over a rectangle of the window.
type Picture struct {
	Image   *image.RGBA
	Version uint64 // differs whenever Image does
	Place   image.Rectangle
}

// A Layer is an image of the window's size, with premultiplied alpha.
type Layer struct {
	Image   *image.RGBA
	Changed []image.Rectangle // since the last Draw
	Used    []image.Rectangle // disjoint; all else is transparent
}
