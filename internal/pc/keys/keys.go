// Package keys names the keys of a PC keyboard by their set 1 scancodes.
package keys

import (
	"fmt"
	"strings"
)

// A Key is a make code in its low seven bits, plus Extended if E0h comes first.
type Key uint8

// Extended marks the keys that the 101-key keyboard added.
const Extended Key = 0x80

// The keys that code refers to. Named gives any other.
const (
	Esc        Key = 0x01
	Backspace  Key = 0x0E
	Tab        Key = 0x0F
	Enter      Key = 0x1C
	Ctrl       Key = 0x1D
	LeftShift  Key = 0x2A
	RightShift Key = 0x36
	Alt        Key = 0x38
	Space      Key = 0x39
	CapsLock   Key = 0x3A
	F1         Key = 0x3B
	NumLock    Key = 0x45
	Pause          = Extended | NumLock
	Up             = Extended | 0x48
	Left           = Extended | 0x4B
	Right          = Extended | 0x4D
	Down           = Extended | 0x50
)

// Menu is on today's keyboards, for the window to use. It has no name, and no program is sent it.
const Menu = Extended | 0x5D

// rows lists runs of keys with consecutive codes. Recordings store these names.
var rows = []struct {
	first Key
	names string
}{
	{Esc, "esc 1 2 3 4 5 6 7 8 9 0 minus equals backspace tab q w e r t y u i o p leftbracket rightbracket enter ctrl"},
	{0x1E, "a s d f g h j k l semicolon quote backquote shift backslash z x c v b n m comma period slash rightshift"},
	{0x37, "kpmultiply alt space capslock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numlock scrolllock"},
	{0x47, "kp7 kp8 kp9 kpminus kp4 kp5 kp6 kpplus kp1 kp2 kp3 kp0 kpperiod"},
	{0x56, "intlbackslash f11 f12"},
	{Extended | Enter, "kpenter rightctrl"},
	{Extended | 0x35, "kpdivide"},
	{Extended | Alt, "rightalt"},
	{Pause, "pause"},
	{Extended | 0x47, "home up pageup"},
	{Left, "left"},
	{Right, "right"},
	{Extended | 0x4F, "end down pagedown insert delete"},
}

var aliases = map[string]string{
	"break": "pause", "escape": "esc", "return": "enter", "control": "ctrl", "leftctrl": "ctrl", "leftalt": "alt",
	"iso": "intlbackslash", "leftshift": "shift", "pgup": "pageup", "pgdn": "pagedown", "ins": "insert", "del": "delete",
	"-": "minus", "=": "equals", "[": "leftbracket", "]": "rightbracket", ";": "semicolon",
	"'": "quote", "`": "backquote", `\`: "backslash", ",": "comma", ".": "period", "/": "slash",
}

var names = func() (table [256]string) {
	for _, row := range rows {
		for i, name := range strings.Fields(row.names) {
			table[int(row.first)+i] = name
		}
	}
	return table
}()

// Named finds a key by its name or a common other spelling, in any letter case.
func Named(name string) (Key, bool) {
	name = strings.ToLower(name)
	if proper, ok := aliases[name]; ok {
		name = proper
	}
	for k, known := range names {
		if known == name && name != "" {
			return Key(k), true
		}
	}
	return 0, false
}

// Names lists every key's name, in scancode order.
func Names() []string { return strings.Fields(strings.Join(names[:], " ")) }

// Code returns the make code, without any prefix.
func (k Key) Code() byte { return byte(k &^ Extended) }

// IsModifier reports whether the key is a Shift, Ctrl or Alt.
func (k Key) IsModifier() bool {
	k &^= Extended
	return k == Ctrl || k == Alt || k == LeftShift || k == RightShift
}

// IsFunction reports whether the key is one of F1 to F12.
func (k Key) IsFunction() bool { return k >= F1 && k < F1+10 || k == 0x57 || k == 0x58 }

// Cursor returns the cursor or editing key whose twin on the keypad is k, or else k.
// The twin would type a digit under Shift.
func (k Key) Cursor() Key {
	const home = 0x47
	if k >= home && names[k|Extended] != "" {
		return k | Extended
	}
	return k
}

func (k Key) String() string { return names[k] }

// MarshalText gives the key's name.
func (k Key) MarshalText() ([]byte, error) {
	if names[k] == "" {
		return nil, fmt.Errorf("no key has scancode %02Xh", byte(k))
	}
	return []byte(names[k]), nil
}

// UnmarshalText reads a key's name.
func (k *Key) UnmarshalText(text []byte) error {
	found, ok := Named(string(text))
	if !ok {
		return fmt.Errorf("unknown key %q", text)
	}
	*k = found
	return nil
}
