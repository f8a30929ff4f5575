package arcade

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/retro/retro/runtime"
)

// A Hue is a ramp of eight palette entries. Shade 0 is nearly black, 4 is the
// pure colour, and 7 is nearly white.
type Hue runtime.Color

// The hues.
const (
	Red Hue = 32 + 8*iota
	Orange
	Yellow
	Green
	Teal
	Blue
	Violet
	Pink
	Steel
	Brown
)

// Other entries. Those from Spare up are each game's own.
const (
	Black runtime.Color = 0
	White runtime.Color = 15
	Spare runtime.Color = 128
	Clear runtime.Color = 255 // see-through, in a Picture
)

var pureHues = [...]color.RGBA{
	{R: 228, G: 52, B: 60}, {R: 248, G: 132, B: 32}, {R: 248, G: 204, B: 48}, {R: 72, G: 192, B: 72},
	{R: 32, G: 188, B: 196}, {R: 60, G: 108, B: 236}, {R: 148, G: 84, B: 228}, {R: 240, G: 100, B: 176},
	{R: 124, G: 136, B: 164}, {R: 156, G: 104, B: 60},
}

// Shade returns one of the hue's entries.
func (h Hue) Shade(n int) runtime.Color { return runtime.Color(h) + runtime.Color(min(max(n, 0), 7)) }

// Blend returns the colour that is part/whole of the way from a to b.
func Blend(a, b color.RGBA, part, whole int) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*part/whole) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 255}
}

// SetHues loads the hues into the palette.
func SetHues(pc *runtime.PC) {
	night, day := color.RGBA{R: 4, G: 4, B: 16}, color.RGBA{R: 255, G: 255, B: 255}
	for i, pure := range pureHues {
		var ramp [8]color.Color
		for shade, percent := range [...]int{10, 22, 44, 72, 100} {
			ramp[shade] = Blend(night, pure, percent, 100)
		}
		for shade := 5; shade < 8; shade++ {
			ramp[shade] = Blend(pure, day, shade*2-8, 7)
		}
		pc.SetPalette(Red.Shade(0)+runtime.Color(8*i), ramp[:]...)
	}
}

// Picture makes a sprite from a rule for its pixels.
func Picture(width, height int, pixel func(p image.Point) runtime.Color) *runtime.Sprite {
	pixels := make([]runtime.Color, width*height)
	for i := range pixels {
		pixels[i] = pixel(image.Pt(i%width, i/width))
	}
	return runtime.NewSprite(width, pixels, Clear)
}

// Mirror flips sprite art from left to right.
func Mirror(art string) string {
	rows := strings.Fields(art)
	for i, row := range rows {
		pixels := []byte(row)
		slices.Reverse(pixels)
		rows[i] = string(pixels)
	}
	return strings.Join(rows, " ")
}

// Noise is a fixed scatter of numbers below n over the plane, for stars and textures.
func Noise(p image.Point, n int) int {
	h := uint32(p.X)*0x9E3779B1 ^ uint32(p.Y)*0x85EBCA77
	h = (h ^ h>>15) * 0x2C1B3C6D
	return int((h ^ h>>13) % uint32(n))
}

// Dither is the ordered-dither threshold at p, from 0 to 15.
func Dither(p image.Point) int {
	x, y := p.X^p.Y, p.Y
	return x&1<<3 | y&1<<2 | x&2 | y&2>>1
}
