package caverns

import (
	"image"
	"strings"
	"sync"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// paints are the letters of data/sprites.txt.
var paints = map[rune]runtime.Color{
	'k': ink, 'S': steel.Shade(3), 's': steel.Shade(5), 'W': white, '*': steel.Shade(1),
	'o': gold.Shade(3), 'y': gold.Shade(4), 'Y': gold.Shade(6),
	'R': red.Shade(3), 'r': red.Shade(4), 'i': red.Shade(6),
	'B': blue.Shade(3), 'b': blue.Shade(5),
	'h': skin.Shade(2), 'p': skin.Shade(3), 'F': skin.Shade(4), 'f': skin.Shade(5),
	'u': violet.Shade(3), 'v': violet.Shade(5), 'V': violet.Shade(6),
	'D': ice.Shade(2), 'd': ice.Shade(3), 'c': ice.Shade(4), 'C': ice.Shade(6),
	'X': wood.Shade(1), 'x': wood.Shade(3), 'w': wood.Shade(4), 'z': wood.Shade(5),
	'G': growth.Shade(3), 'g': growth.Shade(4), 'm': growth.Shade(5), 'M': growth.Shade(7),
	'1': rock.Shade(1), '2': rock.Shade(2), '3': rock.Shade(3), '4': rock.Shade(4), '5': rock.Shade(6),
}

// A pose is a picture facing left, and facing right.
type pose [2]*runtime.Sprite

func facingRight(s *runtime.Sprite) pose { return pose{s.Scale(-1, 1), s} }

func (p pose) facing(way int) *runtime.Sprite { return p[min(max(way, 0), 1)] }

// art is the pictures that all the caves share.
type art struct {
	stand, crouch, leap, drop pose
	hurt                      *runtime.Sprite
	running                   [4]pose
	beetle, urchin            [2]pose
	bat                       [4]*runtime.Sprite
	fish, flame               [2]*runtime.Sprite // going up, and coming down

	gem, surface                [8]*runtime.Sprite
	spring, pressedSpring       *runtime.Sprite
	lantern, litLantern, door   *runtime.Sprite
	spikes, depths, slab, lift  *runtime.Sprite
	plank, cascade, rail, chain *runtime.Sprite
	plants                      [4]*runtime.Sprite
	crystals                    [3]*runtime.Sprite
	vines, dripstones           [2]*runtime.Sprite
}

var pictures = sync.OnceValue(func() *art {
	drawings := map[string]string{}
	for _, entry := range strings.Split(string(file("sprites.txt")), ": ")[1:] {
		name, rows, _ := strings.Cut(entry, "\n")
		drawings[strings.TrimSpace(name)] = rows
	}
	plain := func(name string) *runtime.Sprite { return runtime.SpriteFromArt(drawings[name], paints) }
	inked := func(name string) *runtime.Sprite { return outline(plain(name)) }
	miner := func(body string) *runtime.Sprite {
		return runtime.SpriteFromArt(drawings["head"]+drawings[body], paints)
	}
	posed := func(body string) pose { return facingRight(outline(miner(body))) }
	rooted := func(name string) *runtime.Sprite { return inCell(plain(name), 0) }
	a := &art{
		stand: posed("stand"), leap: posed("leap"), drop: posed("drop"),
		crouch:  facingRight(outline(miner("stand").Scale(1.15, 0.8))),
		hurt:    outline(miner("drop").Scale(1, -1)),
		running: [...]pose{posed("run1"), posed("run2"), posed("run3"), posed("run4")},
		beetle:  [...]pose{facingRight(inked("beetle1")), facingRight(inked("beetle2"))},
		urchin:  [...]pose{facingRight(inked("urchin1")), facingRight(inked("urchin2"))},
		bat:     [...]*runtime.Sprite{inked("bat1"), inked("bat2"), inked("bat3"), inked("bat2")},
		fish:    [...]*runtime.Sprite{inked("fish"), inked("fish").Scale(1, -1)},
		flame:   [...]*runtime.Sprite{inked("flame"), inked("flame").Scale(1, -1)},

		spring: inked("spring"), pressedSpring: outline(plain("spring").Scale(1.3, 0.5)),
		lantern: inked("lantern"), door: arcade.Picture(32, 32, doorway),
		spikes: inCell(inked("spikes"), 1), slab: inked("slab"), lift: inked("lift"), plank: plain("plank"),
		depths: arcade.Picture(tile, tile, func(p image.Point) runtime.Color { return underSurface(p.Add(image.Pt(0, tile))) }),

		cascade: arcade.Picture(tile, tile, fallingWater), rail: arcade.Picture(tile, tile, link), chain: arcade.Picture(tile, tile, uprightLink),

		plants:     [...]*runtime.Sprite{rooted("plant1"), rooted("plant2"), rooted("plant3"), rooted("plant4")},
		crystals:   [...]*runtime.Sprite{rooted("crystal1"), rooted("crystal2"), rooted("crystal3")},
		vines:      [...]*runtime.Sprite{plain("vine1"), plain("vine2")},
		dripstones: [...]*runtime.Sprite{plain("dripstone1"), plain("dripstone2")},
	}
	a.litLantern = a.lantern.Recolor(func(c runtime.Color) runtime.Color {
		if c == paints['*'] {
			return gold.Shade(7)
		}
		return c
	})
	for i, turn := range [...]float64{1, 1, 1, 0.8, 0.35, -0.35, -0.8, -1} {
		a.gem[i] = inCell(outline(plain("gem").Scale(turn, 1)), wave(i, 8, 1)-3)
		a.surface[i] = arcade.Picture(tile, tile, func(p image.Point) runtime.Color { return rippling(p, i) })
	}
	return a
})

// outline puts a dark line round a sprite, which sets it off from any background.
func outline(s *runtime.Sprite) *runtime.Sprite {
	return arcade.Picture(s.Bounds().Dx()+2, s.Bounds().Dy()+2, func(p image.Point) runtime.Color {
		p = p.Sub(image.Pt(1, 1))
		if c, solid := s.At(p); solid {
			return c
		}
		for _, way := range arcade.Ways {
			if _, solid := s.At(p.Add(way)); solid {
				return ink
			}
		}
		return arcade.Clear
	})
}

// inCell makes a tile of a sprite that stands on the cell's floor, sunk by so many pixels.
func inCell(s *runtime.Sprite, sunk int) *runtime.Sprite {
	corner := image.Pt((tile-s.Bounds().Dx())/2, tile-s.Bounds().Dy()+sunk)
	return arcade.Picture(tile, tile, func(p image.Point) runtime.Color {
		if c, solid := s.At(p.Sub(corner)); solid {
			return c
		}
		return arcade.Clear
	})
}

func rippling(p image.Point, frame int) runtime.Color {
	switch crest := 4 + wave(p.X+2*frame, tile, 3)/2; {
	case p.Y < crest:
		return arcade.Clear
	case p.Y < crest+3:
		return liquid.Shade([...]int{7, 5, 4}[p.Y-crest])
	}
	return underSurface(p)
}

// underSurface has streaks of the flowing colours, which fade with depth.
func underSurface(p image.Point) runtime.Color {
	if along := (p.X + arcade.Noise(image.Pt(0, p.Y), tile)) % tile; p.Y%4 == 1 && along < 8-p.Y/5 {
		return flow.Shade((along + p.Y) % 8)
	}
	if p.Y < 7+arcade.Dither(p)/2 {
		return liquid.Shade(4)
	}
	return liquid.Shade(3)
}

func fallingWater(p image.Point) runtime.Color {
	if (p.X < 2 || p.X >= tile-2) && (p.X+p.Y)%2 == 0 {
		return arcade.Clear
	}
	return flow.Shade((p.Y/2 + arcade.Noise(image.Pt(p.X*2/3, 5), 8)) % 8)
}

// link is the chain that a lift runs along.
func link(p image.Point) runtime.Color {
	if open := p.X%4 < 3; p.Y == 4 && p.X%4 != 1 || (p.Y == 3 || p.Y == 5) && open {
		return rock.Shade(7 - p.Y)
	}
	return arcade.Clear
}

func uprightLink(p image.Point) runtime.Color { return link(image.Pt(p.Y, p.X-4)) }

// doorway is an arch of stones with daylight beyond.
func doorway(p image.Point) runtime.Color {
	x, y := 2*p.X-31, min(2*p.Y-31, 0)
	switch r := hypot(x, y) / 2; {
	case r > 15:
		return arcade.Clear
	case r == 15 || r == 10:
		return ink
	case r > 10 && (y == 0 && p.Y%6 == 4 || y < 0 && (arcade.Abs(x) == 7 || arcade.Abs(arcade.Abs(x)+2*y) < 2 || arcade.Abs(x)+y == 0)):
		return rock.Shade(2)
	case r > 10:
		return rock.Shade(4 + r/13)
	default:
		return gold.Shade(7 - (r*r/2+arcade.Dither(p))/16)
	}
}
