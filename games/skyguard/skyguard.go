// Package skyguard is a turret game: hold a hill against helicopters, the
// parachutists that they drop, and later jets.
package skyguard

import (
	"image"
	"time"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// Config returns the machine that the game asks for.
func Config() runtime.Config { return runtime.Config{Revision: "2", Rewindable: true} }

// Play is the game.
func Play(pc *runtime.PC) error {
	setSky(pc)
	return cabinet.Run(pc)
}

var cabinet = arcade.Cabinet{
	Title:   "SKYGUARD",
	Tagline: "Let nobody reach the bunker.",
	Hue:     arcade.Teal,
	Keys:    [][2]string{{"Arrows", "aim"}, {"Space", "fire"}, {"Mouse", "aim, fire"}},
	Theme: arcade.Tune(2, `D4 - D4 - A4 . . G4  F4 - E4 - D4 . A3 -  A#3 - D4 - F4 . . G4  A4 . . . A3 . . -
		D5 - D5 - C5 . . A4  A#4 - A4 - G4 . F4 -  E4 F4 G4 A#4 A4 . C#4 -  D4 . . . - - - -`),
	Round:    "WAVE",
	Lives:    fullShield,
	Centre:   image.Pt(pivot.X, 96),
	Parade:   parade,
	NewLevel: newWave,
}

var (
	shotSound   = arcade.Tune(1, "A3")
	blastSound  = arcade.Tune(1, "D3 A2 C3 F2 D2")
	hitSound    = arcade.Tune(1, "E6 A5")
	fallSound   = arcade.Tune(1, "A6 G6 F6 E6 D6 C6")
	landedSound = arcade.Tune(1, "F4 - F4")
	bombSound   = arcade.Tune(1, "C7 B6 A#6 A6")
	damageSound = arcade.Tune(1, "A2 D2 G2 C2 F2 A1 D2 A1 . .")
)

// parade shows what each enemy is worth.
func parade(s *arcade.Stage, centre image.Point, age time.Duration) {
	flicker := int(age/(2*runtime.DefaultTick)) % 2
	for i, enemy := range [...]struct {
		sprite *runtime.Sprite
		points int
	}{
		{art().helicopter[1][flicker], helicopterPoints}, {art().parachutist, trooperPoints},
		{art().jet[1], jetPoints}, {art().bomb, bombPoints},
	} {
		at := centre.Add(image.Pt(72*i-122, 0))
		s.Centred(at, enemy.sprite)
		s.Number(at.Add(image.Pt(enemy.sprite.Bounds().Dx()/2+22, -4)), enemy.points, arcade.Yellow.Shade(5))
	}
}
