package browser

import (
	"strings"

	"github.com/retro/retro/internal/pc/keys"
	"github.com/retro/retro/internal/run/config/action"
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

// browsersOwn reports whether a browser's user expects a key to reload, fill the
// screen or open the tools, or the browser will not hand it over at all.
func browsersOwn(c action.Chord) bool {
	switch c.Key.String() {
	case "f5", "f11", "f12":
		return true
	case "f4":
		return c.Ctrl || c.Alt
	case "pageup", "pagedown", "tab", "w", "t", "n":
		return c.Ctrl
	}
	return false
}
