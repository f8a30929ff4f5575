// Package bricks is a ball-and-bat game: break the wall, and catch the capsules that fall from it.
package bricks

import (
	"image"
	"time"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// Config returns the machine that the game asks for.
func Config() runtime.Config { return runtime.Config{Revision: "2", Rewindable: true} }

// Play is the game.
func Play(pc *runtime.PC) error { return cabinet.Run(pc) }

var cabinet = arcade.Cabinet{
	Title:   "BRICKS",
	Tagline: "Break the wall. Catch what falls.",
	Hue:     arcade.Orange,
	Keys:    [][2]string{{"Arrows", "move"}, {"Space", "serve"}, {"Mouse", "move, serve"}},
	Theme: arcade.Tune(2, `C4 - E4 G4 C5 . G4 -  A4 - F4 A4 C5 . . -  B4 - G4 B4 D5 . B4 -  C5 G4 E4 G4 C5 . . -
		E5 - C5 E5 G5 . E5 -  F5 E5 D5 C5 A4 . . -  G4 A4 B4 D5 F5 . B4 -  C5 . . . - - - -`),
	Round:    "LEVEL",
	Lives:    3,
	Centre:   image.Pt(field.Min.X+field.Dx()/2, 140),
	Parade:   parade,
	NewLevel: newLevel,
}

var (
	batSound     = arcade.Tune(1, "G4")
	wallSound    = arcade.Tune(1, "C4")
	clangSound   = arcade.Tune(1, "B6")
	capsuleSound = arcade.Tune(1, "E5 A5 C#6 E6")
	lostSound    = arcade.Tune(1, "G4 E4 C4 A3 F3 D3 . .")
	// Each brick in a rally sounds a step higher.
	rallyScale = arcade.Tune(1, "C5 D5 E5 G5 A5 C6 D6 E6 G6")
)

// parade explains the capsules.
func parade(s *arcade.Stage, centre image.Point, age time.Duration) {
	for i, p := range powers {
		at := centre.Add(image.Pt(68*i-102, -6))
		hop := 0
		if int(age/(time.Second/3))%len(powers) == i {
			hop = 2
		}
		castCapsule(s, at.Sub(image.Pt(0, hop)), power(i))
		s.Caption(at.Add(image.Pt(0, 10)), p.name, p.hue.Shade(5))
	}
}
