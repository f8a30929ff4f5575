package desktop_test

import (
	"context"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/desktop"
	"github.com/retro/retro/runtime/dos"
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

func TestRunDoesNotTakeSIGTERMForSuccess(t *testing.T) {
	self := runtime.Must(os.FindProcess(os.Getpid()))
	kill := sync.OnceValue(func() error { return self.Signal(syscall.SIGTERM) })
	app := desktop.App{Title: "Endless", Config: runtime.Config{Locked: true}, Game: func(pc *runtime.PC) error {
		for range pc.Frames() {
			if err := kill(); err != nil {
				return err
			}
		}
		return nil
	}}
	if err := app.Run(t.Context(), []string{"--headless", "--for", "300d"}); err == nil || !strings.Contains(err.Error(), "stopped by a signal") {
		t.Errorf("got %v", err)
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

func TestAShippedDOSGameRefusesAuto(t *testing.T) {
	game, err := dos.Load(fstest.MapFS{"GAME.COM": {Data: []byte{0xC3}}}, "GAME.COM")
	if err == nil {
		err = desktop.App{Title: "Old", DOS: game}.Run(t.Context(), []string{"--headless", "--machine", "auto"})
	}
	if err == nil || !strings.Contains(err.Error(), "Old comes with its own machine") {
		t.Errorf("got %v", err)
	}
}

func TestADOSProgramThatExitsWithZeroIsNoError(t *testing.T) {
	game, err := dos.Load(fstest.MapFS{"GAME.COM": {Data: []byte{0xC3}}}, "GAME.COM")
	if err == nil {
		err = desktop.App{Title: "Old", DOS: game}.Run(t.Context(), []string{"--headless"})
	}
	if err != nil {
		t.Error(err)
	}
}
