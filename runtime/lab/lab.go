// Package lab gives a program of your own what "retro compare" has: the race in a
// window, the table, the JSON and the report. [Race] runs your pacing methods beside
// ours, and [Compare] runs your game under each method and on each machine.
//
// It is a package of its own so that a game which only plays does not link the lab.
// The window needs cgo and OpenGL 3.3; a program built without cgo prints the table.
package lab

import (
	"errors"
	"fmt"

	"github.com/retro/retro/internal/cli/compare"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/pacing"
)

// Race gives each method a lane beside ours, in every experiment. A lane shows its
// method's loop if the file that it was compiled from can still be read.
//
// Race takes the experiment's name and the flags of "retro compare" from the command
// line. A program with flags of its own calls [flag.Parse] first; Race then reads
// only what follows a lone "--".
//
// Call Race from the main goroutine. It returns when the window is closed or the
// results are written. A method that fails says why in its own lane and row; the
// error says in one line what else went wrong.
func Race(methods ...pacing.Method) error { return compare.Own(nil, methods) }

// Compare is Race with a game in place of the lab's sprite: several copies run at
// once, so the game must keep its state in local variables. The methods may be none.
//
// A game that paces itself, and calls [runtime.PC.MarkFrame], is compared across machines.
func Compare(title string, config runtime.Config, game func(*runtime.PC) error, methods ...pacing.Method) error {
	if title == "" || game == nil {
		return errors.New("lab.Compare needs a title and a game")
	}
	program, err := run.Game(title, run.GameConfig(config), guest.Bind(game))
	if err != nil {
		return fmt.Errorf("the Config of %s: %w", title, err)
	}
	return compare.Own(&program, methods)
}
