// Package desktop gives a game its window in one call.
//
// The window needs cgo and OpenGL 3.3. A program built without cgo still runs
// with --headless.
package desktop

import (
	"errors"
	"fmt"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/runtime"
)

// Run plays a game in a window, as "retro run" plays the samples: with sound,
// the timer overlay, the keys that F1 lists, and the user's retro.toml, which
// overrides config. The title also names the game's saved scores and captures.
//
// Run takes the flags of "retro run" from the command line, and --replay FILE.
// A program with flags of its own calls [flag.Parse] first; Run then reads only
// those that follow a lone "--".
//
// Call Run from the main goroutine. It returns when the game does, the window
// is closed or the user presses Ctrl+C, with every file finished. The error is
// the game's own, or says in one line what else went wrong.
func Run(title string, config runtime.Config, game func(*runtime.PC) error) error {
	if title == "" || game == nil {
		return errors.New("desktop.Run needs a title and a game")
	}
	program, err := run.Game(title, run.GameConfig(config), guest.Bind(game))
	if err != nil {
		return fmt.Errorf("the Config of %s: %w", title, err)
	}
	return command.Run(command.OwnCommand(program), command.OwnArgs())
}
