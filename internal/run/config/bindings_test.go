package config

import (
	"strings"
	"testing"

	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/internal/run/config/action"
)

func TestBindings(t *testing.T) {
	defaults := Defaults(run.Defaults())
	edit := Layers{}.edit("f", "[keys]\nslower_tick = 'f4'\nfaster_tick = 'F3'\nsave_screenshot = Alt+S, f9\nrestart = 'f6'\nnext_pacing = 'f6'")
	got := edit.Apply(defaults, defaults).Keys
	for a, want := range map[action.Action]string{
		action.SlowerTick: "f4", action.FasterTick: "f3", action.Screenshot: "alt+s, f9", action.Pause: "pause", action.Help: "f1",
	} {
		if edit.Err != nil || got[a].String() != want {
			t.Errorf("%s has %v, want %s (%v)", a.Info().Name, got[a], want, edit.Err)
		}
	}
	if back := edit.Layers.edit("f", "").Apply(Config{Keys: got}, defaults); back.Keys != action.Defaults() {
		t.Errorf("with the lines taken out, the keys are %v", back.Keys)
	}
	for text, want := range map[string]string{
		"[keys]\nlouder = 'alt+p'\npause = 'f9, Alt+P'": "f:3: alt+p is given to pause here and to louder on line 2",
		"[keys]\npuase = 'p'":                           "pause",
		"[keys]\npause = 'cmd+p'":                       "f:2: \"cmd\" cannot be held",
	} {
		if _, err := parse("f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
