// Package maze is a maze chase: a mouse clears the pantry of crumbs while four
// cats, each with its own character, come after it. Cheese turns the tables.
package maze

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
	Title:   "MAZE",
	Tagline: "Eat the crumbs. Cheese scares cats.",
	Hue:     arcade.Violet,
	Keys:    [][2]string{{"Arrows", "run"}, {"WASD", "run"}},
	Theme: arcade.Tune(2, `E4 - G4 - A4 - A#4 B4  - - E5 - D5 B4 A4 -  G4 - A4 - B4 - G4 E4  - - D4 D#4 E4 . - -
		A4 - C5 - D5 - D#5 E5  - - G5 - E5 D5 B4 -  C5 - B4 - A4 G4 F#4 D#4  E4 . . . - - - -`),
	Round:    "LEVEL",
	Lives:    3,
	Centre:   centreOf(den),
	Parade:   parade,
	NewLevel: newLevel,
}

var (
	crumbSounds = [...][]runtime.Note{arcade.Tune(1, "E5"), arcade.Tune(1, "B4")}
	cheeseSound = arcade.Tune(1, "E4 G#4 B4 E5 G#5 B5")
	chasedSound = arcade.Tune(1, "B5 E6 B6 E6 B6")
	caughtSound = arcade.Tune(1, "B5 C6 B5 A5 F#5 D#5 B4 F#4 D#4 B3 . .")
	bonusSound  = arcade.Tune(1, "E6 - E6 - E6 - B6 .")
)

// parade introduces the cats.
func parade(s *arcade.Stage, centre image.Point, age time.Duration) {
	for i, c := range characters {
		at := centre.Add(image.Pt(76*i-114, -7))
		s.Centred(at, art().cats[i][(int(age/time.Second)+i)%len(arcade.Ways)])
		s.Caption(at.Add(image.Pt(0, 11)), c.habit, c.hue.Shade(5))
	}
}
