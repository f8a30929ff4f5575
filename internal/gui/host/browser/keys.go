package browser

import (
	"strings"

	"github.com/retro/retro/internal/pc/keys"
)

// respelt turns a KeyboardEvent's code into our name for the key at that place.
var respelt = strings.NewReplacer(
	"Key", "", "Digit", "", "Arrow", "", "Equal", "equals", "BracketLeft", "leftbracket", "BracketRight", "rightbracket",
	"ShiftLeft", "shift", "ShiftRight", "rightshift", "ControlLeft", "ctrl", "ControlRight", "rightctrl", "AltLeft", "alt", "AltRight", "rightalt",
	"NumpadDecimal", "kpperiod", "NumpadSubtract", "kpminus", "NumpadAdd", "kpplus", "Numpad", "kp",
)

// keyAt reads a KeyboardEvent's code, or a character that a phone has typed.
func keyAt(code string) (keys.Key, bool) {
	if code == "ContextMenu" {
		return keys.Menu, true
	}
	return keys.Named(respelt.Replace(code))
}
