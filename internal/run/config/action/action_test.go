package action

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestEveryActionHasANameALabelAndKeysOfItsOwn(t *testing.T) {
	m := Defaults()
	for a := range All {
		if info := a.Info(); info.Name == "" || info.Label == "" || info.Menu == "" || m[a].String() != info.Default {
			t.Errorf("action %d is %+v, with the keys %v", a, *info, m[a])
		}
		for b := range All {
			shared := slices.ContainsFunc(m[a].List(), func(c Chord) bool { return slices.Contains(m[b].List(), c) })
			if a.Meets(b) && shared || a != b && a.Info().Name == b.Info().Name {
				t.Errorf("%s and %s clash", a.Info().Name, b.Info().Name)
			}
		}
	}
}

func TestParseKeys(t *testing.T) {
	for text, want := range map[string]string{
		"F9": "f9", " Shift + Control + PgUp ,menu": "ctrl+shift+pageup, menu", "None": "none", "alt+left": "alt+left",
	} {
		if got, err := ParseKeys(text); err != nil || got.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"": "missing", "ctrl+,": "ctrl+comma", "super+p": "use ctrl, alt or shift", "hoem": "home", "\x1b[2Jzzzz": `\x1b`,
		"ctrl+alt": "only changes", "numlock": "only changes", "shift+esc": "steers", "a,b,c,d": "up to 3",
	} {
		if _, err := ParseKeys(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q in an error", text, err, want)
		}
	}
}

func TestBindTakesAKeyOnlyFromActionsThatItMeets(t *testing.T) {
	m := Defaults()
	m.Bind(GIF, Keys{m[Pause][0], m[ShowTimer][0]})
	for a, want := range map[Action]string{GIF: "f9, f2", Pause: "pause", ShowTimer: "none", Restart: "f2"} {
		if m[a].String() != want {
			t.Errorf("%s has %v, want %s", a.Info().Name, m[a], want)
		}
	}
}

func TestTheManualNamesEveryAction(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/window.md")
	for a := range All {
		if !strings.Contains(string(manual), "`"+a.Info().Name+"`") {
			t.Errorf("docs/window.md does not name %s (%v)", a.Info().Name, err)
		}
	}
}
