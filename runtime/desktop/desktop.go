// Package desktop gives a game its window in one call.
//
// The window needs cgo and OpenGL 3.3. A program built without cgo still runs
// with --headless.
package desktop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/retro/retro/internal/cli/command"
	"github.com/retro/retro/internal/cli/measure"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/game/handle"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/runtime"
)

// Run plays a game in a window, as "retro run" plays the samples: with sound,
// the timer overlay, the keys that F1 lists, and the user's retro.toml, which
// overrides config. [runtime.Config] can turn those off. The title also names
// the game's saved scores, saved data and captures.
//
// Run takes the flags of "retro run" from the command line, and --replay FILE.
// A first argument of "profile" or "trace" gives those commands of retro's instead.
// A program with flags of its own calls [flag.Parse] first; Run then reads only
// those that follow a lone "--".
//
// Call Run from the main goroutine. It returns when the game does, the window
// is closed or the user presses Ctrl+C, with every file finished. The error is
// the game's own, or says in one line what else went wrong, or that SIGTERM or
// SIGHUP has ended the run.
func Run(title string, config runtime.Config, game func(*runtime.PC) error) error {
	if title == "" || game == nil {
		return errors.New("desktop.Run needs a title and a game")
	}
	return App{Title: title, Config: config, Game: game}.Run(context.Background(), command.OwnArgs())
}

// Main is [Run] as the whole of a program. It prints any error, and exits as retro
// does: with 0, with 2 for a bad flag or config file, with 128 and its number after
// SIGTERM or SIGHUP, or with 1 for any other failure.
func Main(title string, config runtime.Config, game func(*runtime.PC) error) {
	App{Title: title, Config: config, Game: game}.Main()
}

// An App is something to show in a window. It has a Title, and either a Game or a DOS program.
type App struct {
	Title  string
	Config runtime.Config
	Game   func(*runtime.PC) error
	// DOS comes from package runtime/dos. The files that it writes in a window are
	// kept for later runs, in the user's config folder.
	DOS *runtime.Executable
}

// Run is the function [Run], with flags from args and not from the command line.
// The window also closes when ctx is done.
func (a App) Run(ctx context.Context, args []string) error { return command.Run(a.command(ctx), args) }

// Main is the function [Main]. With --headless, a DOS program's exit code is the status.
func (a App) Main() { os.Exit(command.Main(a.command(context.Background()), command.OwnArgs())) }

func (a App) command(ctx context.Context) *cobra.Command {
	program, err := a.program()
	cmd := command.BrokenCommand(err)
	if err == nil {
		cmd = command.OwnCommand(program)
		measure.AddTo(cmd, program)
	}
	cmd.SetContext(cmp.Or(ctx, context.Background()))
	return cmd
}

func (a App) program() (program run.Program, err error) {
	var loaded *run.Program
	if a.DOS != nil {
		loaded = *handle.Slot(a.DOS)
	}
	if a.Title == "" || (a.Game == nil) == (loaded == nil) {
		return program, errors.New("the window needs a title, and either a game or a DOS program")
	}
	config := run.GameConfig(a.Config)
	if loaded == nil {
		program, err = run.Game(a.Title, config, guest.Bind(a.Game))
	} else {
		program, err = config.Over(*loaded)
		program.Name = a.Title
	}
	if err != nil {
		return program, fmt.Errorf("the Config of %s: %w", a.Title, err)
	}
	return program, nil
}
