package keys

import "testing"

func TestScancodes(t *testing.T) {
	for name, want := range map[string]Key{
		"Escape": 0x01, "0": 0x0B, "q": 0x10, "]": 0x1B, "ctrl": 0x1D, "A": 0x1E, "l": 0x26, "shift": 0x2A, "m": 0x32,
		"rightshift": 0x36, "space": 0x39, "f10": 0x44, "kp8": 0x48, "kpperiod": 0x53, "f12": 0x58,
		"up": Extended | 0x48, "delete": Extended | 0x53, "rightctrl": Extended | 0x1D,
	} {
		if got, ok := Named(name); !ok || got != want {
			t.Errorf("%s is %02X, want %02X", name, byte(got), byte(want))
		}
	}
}

func TestEveryNameSurvivesText(t *testing.T) {
	for _, name := range Names() {
		var k Key
		if err := k.UnmarshalText([]byte(name)); err != nil {
			t.Fatal(err)
		}
		if text, err := k.MarshalText(); err != nil || string(text) != name {
			t.Errorf("%s came back as %s, %v", name, text, err)
		}
	}
	if _, ok := Named(""); ok {
		t.Error("the empty name is a key")
	}
}
