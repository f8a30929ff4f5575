// Package catalog lists the sample games.
package catalog

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/retro/retro/games/bricks"
	"github.com/retro/retro/games/caverns"
	"github.com/retro/retro/games/letter"
	"github.com/retro/retro/games/maze"
	"github.com/retro/retro/games/raster"
	"github.com/retro/retro/games/skyguard"
	"github.com/retro/retro/games/tempo"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/run"
	"github.com/retro/retro/runtime"
)

// Games lists the samples in the order that the menu shows them.
func Games() []run.Program {
	return []run.Program{
		sample("bricks", "Ball and bat: break the wall", bricks.Config(), bricks.Play),
		sample("skyguard", "A turret against helicopters and parachutists", skyguard.Config(), skyguard.Play),
		sample("maze", "A mouse, four cats and a pantry full of crumbs", maze.Config(), maze.Play),
		sample("caverns", "Run and jump through four scrolling caves, at 70 Hz", caverns.Config(), caverns.Play),
		letterSample(),
		sample("tempo", "One tune, from the frame loop and from the interrupt", tempo.Config(), tempo.Play),
		sample("raster", "Colour bars made by timer interrupts in mid-frame", raster.Config(), raster.Play),
	}
}

// IsDemonstration reports whether a sample is there to be watched, not played.
func IsDemonstration(name string) bool {
	return name == "letter" || name == "tempo" || name == "raster"
}

func letterSample() run.Program {
	program := sample("letter", "A letter crosses the screen at 200 pixels a second", letter.Config(), letter.Play)
	program.Guide = &run.Guide{Name: "letter", Box: image.Rect(0, 90, 11, 103), PixelTime: time.Second / 200}
	return program
}

// Find finds a sample by name, in any letter case.
func Find(name string) (run.Program, bool) {
	for _, g := range Games() {
		if strings.EqualFold(g.Name, name) {
			return g, true
		}
	}
	return run.Program{}, false
}

// AsRecorded returns a sample at the revision that a recording names, if it can still play that one.
// The games with an initials screen can play revision 1, in which that did not wait.
func AsRecorded(game run.Program, revision string) run.Program {
	if game.Revision == "2" && revision == "1" {
		game.Revision = revision
	}
	return game
}

func sample(name, about string, config runtime.Config, play func(*runtime.PC) error) run.Program {
	program, err := run.Game(name, run.GameConfig(config), guest.Bind(play))
	if err != nil {
		panic(fmt.Sprintf("the Config of %s: %v", name, err))
	}
	program.About = about
	return program
}
