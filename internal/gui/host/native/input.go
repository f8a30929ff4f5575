//go:build cgo

package native

import (
	"image"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/retro/retro/internal/gui/host"
)

func (w *window) send(e host.Event) { w.events = append(w.events, e) }

// listen turns GLFW's callbacks into events.
func (w *window) listen() {
	w.screen.size = image.Pt(w.glfw.GetFramebufferSize())
	w.glfw.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		if width > 0 && height > 0 { // Windows gives 0 for a minimised window
			w.screen.size, w.exposed = image.Pt(width, height), true
			w.send(host.Event{Kind: host.Resize, Size: w.screen.size})
		}
	})
	w.glfw.SetRefreshCallback(func(*glfw.Window) { w.exposed = true })
	w.glfw.SetCloseCallback(func(*glfw.Window) { w.send(host.Event{Kind: host.CloseAsked}) })
	w.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if w.focused = focused; !focused {
			w.send(host.Event{Kind: host.FocusLost})
		}
	})
	w.glfw.SetIconifyCallback(func(_ *glfw.Window, hidden bool) {
		if w.hidden = hidden; hidden {
			w.send(host.Event{Kind: host.Minimise})
		} else {
			w.send(host.Event{Kind: host.Restore})
		}
	})
	w.glfw.SetDropCallback(func(_ *glfw.Window, paths []string) {
		if len(paths) > 0 {
			w.send(host.Event{Kind: host.Drop, Path: paths[0]})
		}
	})
	w.glfw.SetKeyCallback(w.onKey)
	w.glfw.SetCursorPosCallback(func(*glfw.Window, float64, float64) { w.sendMouse(host.Event{Kind: host.MouseMove}) })
	w.glfw.SetScrollCallback(func(_ *glfw.Window, _, dy float64) { w.sendMouse(host.Event{Kind: host.Scroll, Wheel: dy}) })
	w.glfw.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case b > glfw.MouseButtonMiddle:
		case action == glfw.Press:
			w.sendMouse(host.Event{Kind: host.MouseDown, Button: host.Button(b)})
		default:
			w.sendMouse(host.Event{Kind: host.MouseUp, Button: host.Button(b)})
		}
	})
	w.glfw.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			w.send(host.Event{Kind: host.MouseLeave})
		}
	})
	w.glfw.SetInputMode(glfw.LockKeyMods, glfw.True)
	w.listenToPads()
}

func (w *window) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
	e := host.Event{Kind: host.KeyDown, Key: scancodes[key], Mods: modsOf(mods), Repeat: action == glfw.Repeat}
	if action == glfw.Release {
		e.Kind = host.KeyUp
	}
	if e.Key.String() != "" || e.Key != 0 && e.Kind == host.KeyDown {
		w.send(e)
	}
}

func modsOf(held glfw.ModifierKey) (mods host.Mods) {
	for i, mod := range [...]glfw.ModifierKey{glfw.ModShift, glfw.ModControl, glfw.ModAlt, glfw.ModNumLock, glfw.ModCapsLock} {
		if held&mod != 0 {
			mods |= 1 << i
		}
	}
	if runtime.GOOS == "darwin" { // a Mac's keypad always gives digits
		mods |= host.NumLock
	}
	return mods
}

// sendMouse adds the pointer's place, which GLFW gives in points, not pixels.
func (w *window) sendMouse(e host.Event) {
	x, y := w.glfw.GetCursorPos()
	width, _ := w.glfw.GetSize()
	density := float64(w.screen.size.X) / float64(max(width, 1))
	e.X, e.Y = x*density, y*density
	w.send(e)
}
