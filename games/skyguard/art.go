package skyguard

import (
	"image"
	"sync"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

const (
	longRotor  = "......wwwwwwwwwwwwwwwww."
	shortRotor = "..........wwwwwwwww....."
	fuselage   = `
		..............d.........
		w..........GGGGGGG......
		Gw........GGGGGGbBb.....
		gGGGGGGGGGGGgggGbBBb....
		wgggggggggggggggbbbbb...
		.........dgggrrgggggg...
		..........ddddddddd.....
		...........s.....s...s..
		.........ssssssssssss...`

	jetArt = `
		ww....................
		wSw...................
		.wSw.........bBb......
		yowSSSSSSSSSSSSSSSSw..
		oysssswwwwwsssssssssrr
		.....wSSSs............
		....wss...............`

	canopy = `
		....rrwrr....
		..rrrwwwrrr..
		.wrrrwwwrrrw.
		wwrrwwwwwrrww
		wwrrwwwwwrrww
		S...S...S...S
		.S..S...S..S.
		..S..S.S..S..
		...S.S.S.S...`
	hanging = `
		....GfffG....
		....GfffG....
		.....GGG.....
		.....GGG.....
		.....ggg.....
		.....g.g.....
		.....g.g.....
		.....d.d.....`

	spreadArt = "G.fff.G .GfffG. ..GGG.. ..GGG.. ..ggg.. .g...g. g.....g d.....d"
	torso     = "..ggg.. ..fff.. ..GGG.. .rGGGG. .rGGG.."
	bombArt   = "..y.. .rrr. rrwrr rrrrr rrrrr .rrr."

	bunkerArt = `
		...............SSSSSS...............
		.............SSwwSSSSss.............
		............SwwSSSSSssss............
		...........SSwSSSSSSssssk...........
		...........SSSSSSSSsssskk...........
		..........SSSSSSSsssssskkk..........
		..........ssssssssssskkkkk..........
		........tttttttttttttttttttt........
		.......SSSSSSSSSSSSSSSSSSSSSk.......
		......Sssssssssssssssssssssskk......
		.....Ssssssssssssssssssssssskkk.....
		.....Sssyyyysssyyyyyysssyyyyskk.....
		....Sssskkkkssskkkkkkssskkkksskk....
		....Sssssssssssssssssssssssssskk....
		...Sskssssskssssskssssskssssskskk...
		...Ssssssssssssssssssssssssssskkk...
		..Ssssskssssskssssskssssskssssskkk..
		.Ssssssssssssssssssssssssssssssskkk.
		Sskssssskssssskssssskssssskssssskkkk
		kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk`
)

var inks = map[rune]runtime.Color{
	'w': arcade.Steel.Shade(7), 'S': arcade.Steel.Shade(5), 's': arcade.Steel.Shade(4), 'k': arcade.Steel.Shade(2),
	'G': arcade.Green.Shade(5), 'g': arcade.Green.Shade(4), 'd': arcade.Green.Shade(3),
	'B': arcade.Teal.Shade(7), 'b': arcade.Teal.Shade(5), 't': arcade.Teal.Shade(4),
	'r': arcade.Red.Shade(4), 'o': arcade.Orange.Shade(4), 'y': arcade.Yellow.Shade(5), 'f': arcade.Orange.Shade(6),
}

// In the gallery, a first index of 0 faces left and 1 right.
type gallery struct {
	helicopter, marcher               [2][2]*runtime.Sprite
	jet                               [2]*runtime.Sprite
	parachutist, spread, bomb, bunker *runtime.Sprite
	blast                             [4]*runtime.Sprite
	barrel                            [2*notches + 1]*runtime.Sprite
}

var art = sync.OnceValue(func() *gallery {
	draw := func(art string) *runtime.Sprite { return runtime.SpriteFromArt(art, inks) }
	g := &gallery{parachutist: draw(canopy + hanging), spread: draw(spreadArt), bomb: draw(bombArt), bunker: draw(bunkerArt)}
	for side, face := range [...]func(string) string{arcade.Mirror, func(art string) string { return art }} {
		g.helicopter[side] = [...]*runtime.Sprite{draw(face(longRotor + fuselage)), draw(face(shortRotor + fuselage))}
		g.marcher[side] = [...]*runtime.Sprite{draw(face(torso + " ..ggg.. .g...g. .d...d.")), draw(face(torso + " ..ggg.. ...g... ...dd.."))}
		g.jet[side] = draw(face(jetArt))
	}
	for stage := range g.blast {
		g.blast[stage] = blastArt(stage)
	}
	for i := range g.barrel {
		g.barrel[i] = barrelArt(heading(i - notches))
	}
	return g
})

// blastArt is a ball of fire that swells, cools and hollows out.
func blastArt(stage int) *runtime.Sprite {
	radius := [...]int{4, 7, 8, 8}[stage]
	fire := [...]runtime.Color{arcade.White, arcade.Yellow.Shade(5), arcade.Orange.Shade(4), arcade.Red.Shade(4), arcade.Red.Shade(2)}
	return arcade.Picture(2*radius+1, 2*radius+1, func(p image.Point) runtime.Color {
		d := p.Sub(image.Pt(radius, radius))
		out := (d.X*d.X+d.Y*d.Y)*100/(radius*radius) + arcade.Noise(p.Div(2), 30) // percent of the way to the edge
		if out > 115 || out < 50*(stage-1) {
			return arcade.Clear
		}
		return fire[min(out/40+(stage+1)/2, len(fire)-1)]
	})
}

// barrelBox is the pixels that the barrel can cover, from the pivot.
func barrelBox(h image.Point) image.Rectangle {
	return image.Rectangle{h.Mul(5).Div(unit), h.Mul(barrel).Div(unit)}.Canon().Inset(-2)
}

func barrelArt(h image.Point) *runtime.Sprite {
	box := barrelBox(h)
	return arcade.Picture(box.Dx(), box.Dy(), func(p image.Point) runtime.Color {
		d := p.Add(box.Min).Mul(2).Add(image.Pt(1, 1)) // the pixel's centre, in half pixels
		along, across := (d.X*h.X+d.Y*h.Y)/2, (d.X*h.Y-d.Y*h.X)/2
		switch {
		case along < 6*unit || along > barrel*unit || arcade.Abs(across) > 8*unit/5:
			return arcade.Clear
		case along > (barrel-2)*unit:
			return arcade.Teal.Shade(5)
		case across > 0:
			return arcade.Steel.Shade(7)
		}
		return arcade.Steel.Shade(5)
	})
}
