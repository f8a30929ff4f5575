// Package catalog lists the sample games.
package catalog

import (
	"strings"

	"github.com/retro/retro/games/bricks"
	"github.com/retro/retro/games/letter"
	"github.com/retro/retro/games/maze"
	"github.com/retro/retro/games/raster"
	"github.com/retro/retro/games/skyguard"
	"github.com/retro/retro/games/tempo"
	"github.com/retro/retro/internal/game/guest"
	"github.com/retro/retro/internal/machine"
	"github.com/retro/retro/runtime"
)

// A Game is a Go game with what it asks of its machine.
type Game struct {
	Name   string
	About  string
	Config runtime.Config
	Play   func(*runtime.PC) error
}

// Games lists the samples in the order that the menu shows them.
func Games() []Game {
	return []Game{
		{"bricks", "Ball and bat: break the wall", bricks.Config(), bricks.Play},
		{"skyguard", "A turret against helicopters and parachutists", skyguard.Config(), skyguard.Play},
		{"maze", "A mouse, four cats and a pantry full of crumbs", maze.Config(), maze.Play},
		{"letter", "A letter crosses the screen at 200 pixels a second", letter.Config(), letter.Play},
		{"tempo", "One tune, from the frame loop and from the interrupt", tempo.Config(), tempo.Play},
		{"raster", "Colour bars made by timer interrupts in mid-frame", raster.Config(), raster.Play},
	}
}

// Find finds a sample by name, in any letter case.
func Find(name string) (Game, bool) {
	for _, g := range Games() {
		if strings.EqualFold(g.Name, name) {
			return g, true
		}
	}
	return Game{}, false
}

// Program returns the game in the form that a machine runs.
func (g Game) Program() machine.Program {
	return guest.Program(g.Name, guest.Config(g.Config), guest.Bind(g.Play))
}

// Defaults returns the settings that the game runs with unless the user says otherwise.
func (g Game) Defaults() (machine.Settings, error) { return guest.Config(g.Config).Settings() }
