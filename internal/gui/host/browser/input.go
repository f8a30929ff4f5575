package browser

import (
	"image"

	"github.com/retro/retro/internal/gui/host"
)

// An input is an event as the page sends it, with the fields that its kind needs.
type input struct {
	Code   string
	Mods   host.Mods
	Repeat bool
	X, Y   float64
	Button int // as a MouseEvent has it
	Wheel  float64
	Name   string
	Text   string
	Pads   []gamepad
	Touch  bool // with a size: the screen is a phone's or a tablet's
}

// A gamepad is in the browser's standard layout.
type gamepad struct {
	X, Y    float64
	Pressed uint32 // a bit for each button
}

var kinds = map[string]host.Kind{
	"keydown": host.KeyDown, "keyup": host.KeyUp, "blur": host.FocusLost,
	"pointerleave": host.MouseLeave, "pointermove": host.MouseMove, "pointerdown": host.MouseDown, "pointerup": host.MouseUp, "wheel": host.Scroll,
	"pads": host.PadChange, "drop": host.Drop, "resize": host.Resize, "hidden": host.Minimise, "visible": host.Restore,
	"close": host.CloseAsked, "act": host.Act, "set": host.Set, "cover": host.Cover, "uncover": host.Uncover, "home": host.Home,
	"notice": host.Notice,
}

var (
	mouseButtons = [...]host.Button{host.LeftButton, host.MiddleButton, host.RightButton}
	padButtons   = [...]host.PadButtons{
		0: host.PadA, host.PadB, host.PadX, host.PadY, 8: host.PadBack, host.PadStart, 12: host.PadUp, host.PadDown, host.PadLeft, host.PadRight,
	}
)

// event returns false for a key or a button that a PC does not have.
func (in input) event(kind string) (e host.Event, ok bool) {
	e = host.Event{Mods: in.Mods, Repeat: in.Repeat, X: in.X, Y: in.Y, Wheel: in.Wheel, Name: in.Name, Text: in.Text}
	switch e.Kind, ok = kinds[kind]; e.Kind {
	case host.KeyDown, host.KeyUp:
		e.Key, ok = keyAt(in.Code)
		ok = ok && (e.Key.String() != "" || e.Kind == host.KeyDown)
	case host.MouseDown, host.MouseUp:
		if ok = in.Button < len(mouseButtons); ok {
			e.Button = mouseButtons[in.Button]
		}
	case host.Resize:
		e.Size = image.Pt(max(int(in.X), 32), max(int(in.Y), 24)) // a frame may be given no room at all
	case host.Drop:
		e.Path = in.Name
	case host.PadChange:
		e.Pad.Plugged = len(in.Pads) > 0
		for _, pad := range in.Pads {
			e.Pad.Steer(pad.X, pad.Y)
			for i, button := range padButtons {
				if pad.Pressed>>i&1 != 0 {
					e.Pad.Buttons |= button
				}
			}
		}
	}
	return e, ok
}
