//go:build cgo

package native

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/pc/keys"
)

func TestEveryPCKeyHasOneHostKey(t *testing.T) {
	var names []string
	for _, k := range slices.Sorted(maps.Values(scancodes)) {
		if name := k.String(); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if !slices.Equal(names, keys.Names()) {
		t.Errorf("the host's keys are %v, want %v", names, keys.Names())
	}
	for key, want := range map[glfw.Key]keys.Key{glfw.KeyA: 0x1E, glfw.Key0: 0x0B, glfw.KeyF12: 0x58, glfw.KeyKP5: 0x4C, glfw.KeyWorld1: 0x56, glfw.KeyWorld2: 0x56, glfw.KeyGraveAccent: 0x29} {
		if scancodes[key] != want {
			t.Errorf("GLFW key %d is %02Xh, want %02Xh", key, byte(scancodes[key]), byte(want))
		}
	}
}

func TestPadsAreTakenAsOne(t *testing.T) {
	var resting, pushed glfw.GamepadState
	resting.Axes[glfw.AxisLeftX], resting.Buttons[glfw.ButtonStart] = 0.15, glfw.Press
	pushed.Axes[glfw.AxisLeftX], pushed.Axes[glfw.AxisLeftY], pushed.Buttons[glfw.ButtonDpadLeft] = -1, 0.6, glfw.Press
	var pad host.Pad
	addPad(&pad, &resting)
	addPad(&pad, &pushed)
	if want := (host.Pad{X: -127, Y: 63, Buttons: host.PadStart | host.PadLeft}); pad != want {
		t.Errorf("got %+v, want %+v", pad, want)
	}
}

type strangePad struct{ joystick }

func (strangePad) Present() bool   { return true }
func (strangePad) IsGamepad() bool { return false }
func (strangePad) GetName() string { return "Odd Pad" }
func (strangePad) GetGUID() string { return "0123" }

func TestUnknownPadIsNamedOnce(t *testing.T) {
	var w window
	w.findPads([]joystick{strangePad{}})
	w.findPads([]joystick{strangePad{}})
	if len(w.events) != 1 || !strings.Contains(w.events[0].Text, `"Odd Pad" (0123)`) || len(w.pads) != 0 {
		t.Errorf("got %+v", w.events)
	}
}

func TestFullScreenGivesWayWhereItWouldStayOnTop(t *testing.T) {
	for system, want := range map[string]int{"windows": glfw.True, "darwin": glfw.True, "linux": glfw.False} {
		if autoIconify(system) != want {
			t.Errorf("on %s the hint is %d", system, autoIconify(system))
		}
	}
}
