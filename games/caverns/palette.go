package caverns

import (
	"image"
	"image/color"
	"sync"

	"github.com/retro/retro/games/internal/arcade"
	"github.com/retro/retro/runtime"
)

// The first 48 entries of the palette are scenery, in each cave's own colours.
// They come three more times, each in a brighter light, so adding 48 lights a pixel up.
const (
	black runtime.Color = 0
	// The haze has the 15 entries after black, from dark to light.
	hazeShades = 15

	rock   arcade.Hue = 16
	growth arcade.Hue = 24
	liquid arcade.Hue = 32
	wood   arcade.Hue = 40

	sceneryColors = 48
	brightest     = 3
)

// The rest give their own light.
const (
	flow arcade.Hue = sceneryColors*(brightest+1) + 8*iota // rotates
	gold
	red
	blue
	skin
	steel
	ice
	violet // its last shade is arcade.Clear
)

// flowTime is the beats between turns of the flowing colours.
const flowTime = 4

var (
	white = steel.Shade(7)
	ink   = steel.Shade(0)
)

func haze(shade int) runtime.Color { return 1 + runtime.Color(min(max(shade, 0), hazeShades-1)) }

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xFF}
}

func (c *cave) palette() color.Palette {
	var entries [256]color.RGBA
	night, day := arcade.Blend(rgb(0x04030C), c.haze, 1, 16), rgb(0xFFFCE8)
	for shade := range hazeShades {
		entries[haze(shade)] = arcade.Blend(night, c.haze, shade*(shade+10), (hazeShades-1)*(hazeShades+9))
	}
	for _, ramp := range [...]struct {
		hue  arcade.Hue
		pure color.RGBA
	}{
		{rock, c.rock}, {growth, c.growth}, {liquid, c.liquid}, {wood, rgb(0xA86C38)},
		{gold, rgb(0xF8B820)}, {red, rgb(0xE03838)}, {blue, rgb(0x3868E0)}, {skin, rgb(0xE89868)},
		{steel, rgb(0x98A0B8)}, {ice, rgb(0x28C8F0)}, {violet, rgb(0x9858D8)},
	} {
		for shade, percent := range [...]int{6, 22, 42, 68, 100} {
			entries[ramp.hue.Shade(shade)] = arcade.Blend(night, ramp.pure, percent, 100)
		}
		for shade, percent := range [...]int{28, 58, 92} {
			entries[ramp.hue.Shade(5+shade)] = arcade.Blend(ramp.pure, day, percent, 100)
		}
	}
	foam := entries[liquid.Shade(6)]
	if c.molten {
		foam = rgb(0xFFE040)
	}
	for i, part := range [...]int{0, 0, 1, 2, 3, 5, 8, 3} {
		entries[flow.Shade(i)] = arcade.Blend(entries[liquid.Shade(3)], foam, part, 8)
	}
	for i, dark := range entries[:sceneryColors] {
		lit := color.RGBA{R: brighten(dark.R, 90, 44), G: brighten(dark.G, 55, 28), B: brighten(dark.B, 5, 8)}
		for light := 1; light <= brightest; light++ {
			entries[i+light*sceneryColors] = arcade.Blend(dark, lit, light, brightest+1)
		}
	}
	palette := make(color.Palette, len(entries))
	for i, entry := range entries {
		palette[i] = entry
	}
	return palette
}

func brighten(level uint8, percent, plus int) uint8 {
	return uint8(min(int(level)*(100+percent)/100+plus, 0xFF))
}

// A lamp lights the scenery round a point, by reading its pixels back and raising them.
type lamp struct {
	pixels [4 * widestGlow * widestGlow]runtime.Color
}

const (
	widestGlow = 46
	glowCost   = 3 // instructions a pixel, by way of a table
)

func (l *lamp) shine(pc *runtime.PC, centre image.Point, radius int) {
	area := image.Rect(-radius, -radius, radius, radius)
	pixels := l.pixels[:4*radius*radius]
	pc.ReadPixels(area.Add(centre), pixels)
	pc.Spend(glowCost * len(pixels))
	lit := litColors()
	for i, light := range glows()[radius][(centre.X+centre.Y)&1][:len(pixels)] {
		pixels[i] = lit[light&3][pixels[i]]
	}
	pc.WritePixels(area.Add(centre), pixels)
}

// glows has the rings of each radius, chequered each way.
var glows = sync.OnceValue(func() *[widestGlow + 1][2][]uint8 {
	var all [widestGlow + 1][2][]uint8
	for radius := range all {
		all[radius] = [2][]uint8{rings(radius, 0), rings(radius, 1)}
	}
	return &all
})

// rings returns the light, from 0 to 3, on each pixel of a glow: three rings, with a chequered edge to each.
func rings(radius, chequer int) (lights []uint8) {
	outer, middle, inner, edge := radius*radius, radius*radius/2, radius*radius/5, 3*radius
	for y := -radius; y < radius; y++ {
		for x := -radius; x < radius; x++ {
			light := uint8(0)
			for _, ring := range [...]int{outer, middle, inner} {
				if x*x+y*y+(x+y+chequer)&1*edge < ring {
					light++
				}
			}
			lights = append(lights, light)
		}
	}
	return lights
}

// litColors has what each colour becomes in each light.
var litColors = sync.OnceValue(func() *[4][256]runtime.Color {
	var lit [4][256]runtime.Color
	for light := range runtime.Color(len(lit)) {
		for i := range lit[light] {
			c := runtime.Color(i)
			if light > 0 && c < flow.Shade(0) {
				c = max(c, c%sceneryColors+light*sceneryColors)
			}
			lit[light][i] = c
		}
	}
	return &lit
})

// iris blacks out all but a circle, which covers the screen when it is fully open.
func iris(pc *runtime.PC, centre image.Point, open int) {
	if open == irisTime {
		return
	}
	radius := 380 * open * open / (irisTime * irisTime)
	for y, half := 0, 0; y < runtime.Height; y++ {
		room := radius*radius - (y-centre.Y)*(y-centre.Y)
		for half*half < room {
			half++
		}
		for half > 0 && half*half > room {
			half--
		}
		pc.Fill(image.Rectangle{image.Pt(0, y), image.Pt(centre.X-half, y+1)}, black)
		pc.Fill(image.Rectangle{image.Pt(centre.X+half, y), image.Pt(runtime.Width, y+1)}, black)
	}
}
