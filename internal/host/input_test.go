//go:build cgo

package host

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/retro/retro/internal/keys"
)

func TestEveryPCKeyHasOneHostKey(t *testing.T) {
	var names []string
	for _, k := range slices.Sorted(maps.Values(scancodes)) {
		names = append(names, k.String())
	}
	if !slices.Equal(names, keys.Names()) {
		t.Errorf("the host's keys are %v, want %v", names, keys.Names())
	}
	for key, want := range map[glfw.Key]keys.Key{glfw.KeyA: 0x1E, glfw.Key0: 0x0B, glfw.KeyF12: 0x58, glfw.KeyKP5: 0x4C, glfw.KeyGraveAccent: 0x29} {
		if scancodes[key] != want {
			t.Errorf("GLFW key %d is %02Xh, want %02Xh", key, byte(scancodes[key]), byte(want))
		}
	}
}

func TestPadsAreTakenAsOne(t *testing.T) {
	var resting, pushed glfw.GamepadState
	resting.Axes[glfw.AxisLeftX], resting.Buttons[glfw.ButtonStart] = 0.15, glfw.Press
	pushed.Axes[glfw.AxisLeftX], pushed.Axes[glfw.AxisLeftY], pushed.Buttons[glfw.ButtonDpadLeft] = -1, 0.6, glfw.Press
	var pad Pad
	pad.add(&resting)
	pad.add(&pushed)
	if want := (Pad{X: -127, Y: 63, Buttons: PadStart | PadLeft}); pad != want {
		t.Errorf("got %+v, want %+v", pad, want)
	}
}
