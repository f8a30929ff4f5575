//go:build cgo

package native

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/retro/retro/internal/gui/host"
)

// mappingsVariable holds gamepad layouts in SDL's format, one to a line.
const mappingsVariable = "SDL_GAMECONTROLLERCONFIG"

func (w *window) addMappings(text string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !addMapping(line) {
			w.send(host.Event{Kind: host.Notice, Text: fmt.Sprintf(`%s holds %.40q, which is no gamepad's layout: write "GUID,name,a:b0,b:b1,..."`, mappingsVariable, line)})
		}
	}
}

// addMapping checks the line's form first, as GLFW passes over most mistakes in silence.
func addMapping(line string) (ok bool) {
	if formed, _ := regexp.MatchString(`^([[:xdigit:]]{32}|xinput),[^,]*,[^:,]+:`, line); !formed {
		return false
	}
	defer func() { ok = recover() == nil && ok }()
	ok = glfw.UpdateGamepadMappings(line)
	glfw.GetTime() // the binding keeps that call's error, and panics with it in the next
	return ok
}

// A joystick is what findPads needs of a glfw.Joystick.
type joystick interface {
	Present() bool
	IsGamepad() bool
	GetName() string
	GetGUID() string
	GetGamepadState() *glfw.GamepadState
}

func (w *window) listenToPads() {
	w.addMappings(os.Getenv(mappingsVariable))
	var all []joystick
	for j := glfw.Joystick1; j <= glfw.JoystickLast; j++ {
		all = append(all, j)
	}
	w.findPads(all)
	glfw.SetJoystickCallback(func(glfw.Joystick, glfw.PeripheralEvent) { w.findPads(all) })
}

// findPads keeps the gamepads, and says once of any other that it cannot be used.
func (w *window) findPads(all []joystick) {
	w.pads = nil
	for _, j := range all {
		switch {
		case j.IsGamepad():
			w.pads = append(w.pads, j)
		case j.Present() && !slices.Contains(w.unknown, j.GetGUID()):
			w.unknown = append(w.unknown, j.GetGUID())
			w.send(host.Event{Kind: host.Notice, Text: fmt.Sprintf("the layout of the gamepad %.60q (%s) is not known: give it in %s", j.GetName(), j.GetGUID(), mappingsVariable)})
		}
	}
}

func (w *window) HasPad() bool { return len(w.pads) > 0 }

// pollPads reports any change. Pads that are not being polled are at rest.
func (w *window) pollPads(polling bool) {
	pad := host.Pad{Plugged: w.HasPad()}
	for i := 0; polling && i < len(w.pads); i++ {
		if state := w.pads[i].GetGamepadState(); state != nil {
			addPad(&pad, state)
		}
	}
	if pad != w.pad {
		w.pad = pad
		w.send(host.Event{Kind: host.PadChange, Pad: pad})
	}
}

// padButtons is in the order of the bits of PadButtons.
var padButtons = [...]glfw.GamepadButton{
	glfw.ButtonA, glfw.ButtonB, glfw.ButtonX, glfw.ButtonY, glfw.ButtonBack, glfw.ButtonStart,
	glfw.ButtonDpadUp, glfw.ButtonDpadRight, glfw.ButtonDpadDown, glfw.ButtonDpadLeft,
}

func addPad(p *host.Pad, state *glfw.GamepadState) {
	for i, b := range padButtons {
		if state.Buttons[b] == glfw.Press {
			p.Buttons |= 1 << i
		}
	}
	p.Steer(float64(state.Axes[glfw.AxisLeftX]), float64(state.Axes[glfw.AxisLeftY]))
}
