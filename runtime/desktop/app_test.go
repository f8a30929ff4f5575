package desktop_test

import (
	"context"
	"strings"
	"testing"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/desktop"
)

func TestAnAppEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	frames := 0
	app := desktop.App{Title: "Endless", Config: runtime.Config{Locked: true}, Game: func(pc *runtime.PC) error {
		for range pc.Frames() {
			frames++
			cancel()
		}
		return nil
	}}
	if err := app.Run(ctx, []string{"--headless", "--for", "300d"}); err != nil || frames == 0 || frames > 1_000_000 {
		t.Errorf("%d frames, and %v", frames, err)
	}
}

func TestABadAppSaysWhatItLacks(t *testing.T) {
	for want, app := range map[string]desktop.App{
		"needs a title":        {Game: hello},
		"either a game":        {Title: "Empty", DOS: new(runtime.Executable)},
		"the Config of Wrong:": {Title: "Wrong", Game: hello, Config: runtime.Config{Machine: "z80"}},
	} {
		if err := app.Run(t.Context(), []string{"--headless"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
