package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/retro/retro/internal/gui/host"
	"github.com/retro/retro/internal/pc/keys"
)

// The codes are those of the W3C's "UI Events KeyboardEvent code Values", in the order of their scancodes.
func TestEveryKeyHasItsCode(t *testing.T) {
	each := func(prefix, names string) (codes string) {
		for _, name := range names {
			codes += " " + prefix + string(name) + " "
		}
		return codes
	}
	codes := "Escape" + each("Digit", "1234567890") + "Minus Equal Backspace Tab" + each("Key", "QWERTYUIOP") + "BracketLeft BracketRight Enter ControlLeft" +
		each("Key", "ASDFGHJKL") + "Semicolon Quote Backquote ShiftLeft Backslash" + each("Key", "ZXCVBNM") + "Comma Period Slash ShiftRight NumpadMultiply AltLeft Space CapsLock" +
		each("F", "123456789") + "F10 NumLock ScrollLock" + each("Numpad", "789") + "NumpadSubtract" + each("Numpad", "456") + "NumpadAdd" + each("Numpad", "1230") +
		"NumpadDecimal IntlBackslash F11 F12 NumpadEnter ControlRight NumpadDivide AltRight Pause Home ArrowUp PageUp ArrowLeft ArrowRight End ArrowDown PageDown Insert Delete"
	var got []string
	for code := range strings.FieldsSeq(codes) {
		key, _ := keyAt(code)
		got = append(got, key.String())
	}
	if !slices.Equal(got, keys.Names()) {
		t.Errorf("got %q, want %q", got, keys.Names())
	}
}

func TestGamepadsAreTakenAsOne(t *testing.T) {
	const a, start, left = 1 << 0, 1 << 9, 1 << 14 // in the W3C's standard layout
	e, _ := input{Pads: []gamepad{{X: 0.1, Pressed: a | 1<<4}, {X: -1, Y: 1, Pressed: start | left}}}.event("pads")
	if want := (host.Pad{X: -127, Y: 127, Buttons: host.PadA | host.PadStart | host.PadLeft, Plugged: true}); e.Pad != want {
		t.Errorf("got %+v, want %+v", e.Pad, want)
	}
}
