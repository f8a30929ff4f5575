//go:build cgo

package host

import (
	"image"
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func (w *Window) send(e Event) { w.events = append(w.events, e) }

// listen turns GLFW's callbacks into events.
func (w *Window) listen() {
	w.screen.size = image.Pt(w.glfw.GetFramebufferSize())
	w.glfw.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		if width > 0 && height > 0 { // Windows gives 0 for a minimised window
			w.screen.size, w.exposed = image.Pt(width, height), true
			w.send(Event{Kind: Resize, Size: w.screen.size})
		}
	})
	w.glfw.SetRefreshCallback(func(*glfw.Window) { w.exposed = true })
	w.glfw.SetCloseCallback(func(*glfw.Window) { w.send(Event{Kind: CloseAsked}) })
	w.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if w.focused = focused; !focused {
			w.send(Event{Kind: FocusLost})
		}
	})
	w.glfw.SetIconifyCallback(func(_ *glfw.Window, hidden bool) {
		if w.hidden = hidden; hidden {
			w.send(Event{Kind: Minimise})
		} else {
			w.send(Event{Kind: Restore})
		}
	})
	w.glfw.SetDropCallback(func(_ *glfw.Window, paths []string) {
		if len(paths) > 0 {
			w.send(Event{Kind: Drop, Path: paths[0]})
		}
	})
	w.glfw.SetKeyCallback(w.onKey)
	w.glfw.SetCursorPosCallback(func(*glfw.Window, float64, float64) { w.sendMouse(Event{Kind: MouseMove}) })
	w.glfw.SetScrollCallback(func(_ *glfw.Window, _, dy float64) { w.sendMouse(Event{Kind: Scroll, Wheel: dy}) })
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case b > glfw.MouseButtonMiddle:
		case action == glfw.Press:
			w.sendMouse(Event{Kind: MouseDown, Button: Button(b)})
		default:
			w.sendMouse(Event{Kind: MouseUp, Button: Button(b)})
		}
	})
	w.findPads()
	glfw.SetJoystickCallback(func(glfw.Joystick, glfw.PeripheralEvent) { w.findPads() })
}

func (w *Window) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
	e := Event{Kind: KeyDown, Key: scancodes[key], Repeat: action == glfw.Repeat, Pause: key == glfw.KeyPause}
	if action == glfw.Release {
		e.Kind = KeyUp
	}
	for i, mod := range [...]glfw.ModifierKey{glfw.ModShift, glfw.ModControl, glfw.ModAlt} {
		if mods&mod != 0 {
			e.Mods |= 1 << i
		}
	}
	if e.Key != 0 || e.Pause && e.Kind == KeyDown {
		w.send(e)
	}
}

// sendMouse adds the pointer's place, which GLFW gives in points, not pixels.
func (w *Window) sendMouse(e Event) {
	x, y := w.glfw.GetCursorPos()
	width, _ := w.glfw.GetSize()
	density := float64(w.screen.size.X) / float64(max(width, 1))
	e.X, e.Y = x*density, y*density
	w.send(e)
}

func (w *Window) findPads() {
	w.pads = nil
	for j := glfw.Joystick1; j <= glfw.JoystickLast; j++ {
		if j.IsGamepad() {
			w.pads = append(w.pads, j)
		}
	}
}

// pollPads reports any change. Pads that are not being polled are at rest.
func (w *Window) pollPads(polling bool) {
	var pad Pad
	for i := 0; polling && i < len(w.pads); i++ {
		if state := w.pads[i].GetGamepadState(); state != nil {
			pad.add(state)
		}
	}
	if pad != w.pad {
		w.pad = pad
		w.send(Event{Kind: PadChange, Pad: pad})
	}
}

// padButtons is in the order of the bits of PadButtons.
var padButtons = [...]glfw.GamepadButton{
	glfw.ButtonA, glfw.ButtonB, glfw.ButtonX, glfw.ButtonY, glfw.ButtonBack, glfw.ButtonStart,
	glfw.ButtonDpadUp, glfw.ButtonDpadRight, glfw.ButtonDpadDown, glfw.ButtonDpadLeft,
}

func (p *Pad) add(state *glfw.GamepadState) {
	for i, b := range padButtons {
		if state.Buttons[b] == glfw.Press {
			p.Buttons |= 1 << i
		}
	}
	if p.X == 0 && p.Y == 0 {
		p.X, p.Y = axis(state.Axes[glfw.AxisLeftX]), axis(state.Axes[glfw.AxisLeftY])
	}
}

// axis ignores the slack at a stick's centre, and keeps few enough steps that
// a trembling thumb does not flood a recording.
func axis(v float32) int8 {
	const slack, steps = 0.2, 16
	travel := min(max(math.Abs(float64(v))-slack, 0)/(1-slack), 1)
	return int8(math.Copysign(math.Round(travel*steps)*math.MaxInt8/steps, float64(v)))
}
