package runtime

import (
	"image"
	"math"
	"strings"

	"github.com/retro/retro/internal/game/guest"
)

// A Sprite is a picture with see-through parts. It never changes, so games may share one.
type Sprite struct{ shape guest.Shape }

// NewSprite makes a sprite from rows of width pixels. Those of the key colour are see-through.
func NewSprite(width int, pixels []Color, key Color) *Sprite {
	if width <= 0 {
		return new(Sprite)
	}
	return build(image.Pt(width, (len(pixels)+width-1)/width), func(x, y int) (Color, bool) {
		if i := y*width + x; i < len(pixels) {
			return pixels[i], pixels[i] != key
		}
		return 0, false
	})
}

// SpriteFromArt makes a sprite from text, one character a pixel. White space
// separates the rows, and a character that has no colour, such as '.', is see-through.
func SpriteFromArt(art string, colors map[rune]Color) *Sprite {
	var rows [][]rune
	width := 0
	for _, text := range strings.Fields(art) {
		row := []rune(text)
		rows, width = append(rows, row), max(width, len(row))
	}
	return build(image.Pt(width, len(rows)), func(x, y int) (Color, bool) {
		if x >= len(rows[y]) {
			return 0, false
		}
		c, solid := colors[rows[y][x]]
		return c, solid
	})
}

func build(size image.Point, pixel func(x, y int) (c Color, solid bool)) *Sprite {
	return &Sprite{guest.NewShape(size, func(x, y int) (byte, bool) {
		c, solid := pixel(x, y)
		return byte(c), solid
	})}
}

// Bounds returns the sprite's rectangle, which starts at (0, 0).
func (s *Sprite) Bounds() image.Rectangle { return s.shape.Bounds() }

// Sub returns the part of the sprite within r, such as one picture from a sheet.
func (s *Sprite) Sub(r image.Rectangle) *Sprite {
	r = r.Intersect(s.Bounds())
	return build(r.Size(), func(x, y int) (Color, bool) { return s.At(r.Min.Add(image.Pt(x, y))) })
}

// At returns one of the sprite's pixels, and whether it is solid. Those off the edge are not.
func (s *Sprite) At(p image.Point) (c Color, solid bool) {
	colour, solid := s.shape.At(p)
	return Color(colour), solid
}

// largestSprite is the most pixels on a side that a PNG may have, or that Scale gives.
const largestSprite = 4096

// Scale returns the sprite x times as wide and y times as tall, up to 4096 pixels.
// A negative factor flips it: Scale(-1, 1) faces the other way.
// It makes a new sprite, so keep the result rather than call it in each frame.
func (s *Sprite) Scale(x, y float64) *Sprite {
	columns, rows := stretch(s.Bounds().Dx(), x), stretch(s.Bounds().Dy(), y)
	return build(image.Pt(len(columns), len(rows)), func(x, y int) (Color, bool) { return s.At(image.Pt(columns[x], rows[y])) })
}

// stretch returns, for each pixel of a scaled line, the one that lies under its middle.
func stretch(length int, factor float64) []int {
	scaled := math.Round(float64(length) * math.Abs(factor))
	if math.IsNaN(scaled) {
		return nil
	}
	from := make([]int, int(min(scaled, largestSprite)))
	for i := range from {
		if from[i] = (2*i + 1) * length / (2 * len(from)); factor < 0 {
			from[i] = length - 1 - from[i]
		}
	}
	return from
}

// Recolor returns the sprite with each solid pixel passed through change.
func (s *Sprite) Recolor(change func(Color) Color) *Sprite {
	return build(s.Bounds().Size(), func(x, y int) (Color, bool) {
		c, solid := s.At(image.Pt(x, y))
		if solid {
			c = change(c)
		}
		return c, solid
	})
}

// Draw draws a sprite with its top left corner at p.
func (pc *PC) Draw(p image.Point, s *Sprite) { pc.guest().DrawShape(p, &s.shape) }
